"""What the app is opened on, and what one pane may ask of another."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeVar, cast

from wartui.views import SimulateOptions, StepOptions
from wartui_engine.war import Setup

Marker = Literal["braille", "block", "ascii"]
Options = TypeVar("Options")


@dataclass(frozen=True)
class WarRequest:
    """What Step or Simulate is to start on. Each reads the fields that concern it."""

    setup: Setup
    seed: int
    game: int = 0
    round: int = 0
    resume: Path | None = None


@dataclass(frozen=True)
class ResumeOffer:
    """A saved run that one key continues, and a line that describes it."""

    text: str
    path: Path


@dataclass(frozen=True)
class Launch:
    """The command line that opened the app."""

    setup: Setup
    seed: int
    pane: str = "step"
    marker: Marker = "braille"
    view: str | None = None
    chart: str | None = None
    given: Mapping[type, object] = field(default_factory=dict)
    """The records of options in `wartui.views` of which any option was given."""
    is_bare: bool = False
    """Whether nothing at all was asked for, as on a first visit."""

    def options(self, kind: type[Options]) -> Options:
        return cast(Options, self.given.get(kind) or kind())

    @property
    def war_request(self) -> WarRequest:
        step, resume = self.options(StepOptions), self.options(SimulateOptions).resume
        return WarRequest(self.setup, self.seed, step.game, step.round, resume)
