"""What the app is opened on, and what one pane may ask of another."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter, Token

from wartui_engine.quantities import parse_count
from wartui_engine.war.setup import Setup

PaneName = Literal["step", "simulate", "solve"]
Marker = Literal["braille", "block", "ascii"]


def _parse_count(_type: type, tokens: Sequence[Token]) -> int:
    return parse_count(tokens[0].value, (tokens[0].keyword or "").removeprefix("--"), least=0)


Count = Annotated[int, Parameter(converter=_parse_count, metavar="N")]
"""A whole number from 0, which may be written 1,000 or 1k."""


@dataclass(frozen=True, kw_only=True)
class StepOptions:
    """The launch options of Step."""

    game: Count = 0
    """The game to open in Step, counted from 0."""
    round: Count = 0
    """Open that game at the end of this round."""
    move: int = 0
    """Open it this many moves into the next round."""


@dataclass(frozen=True, kw_only=True)
class SimulateOptions:
    """The launch options of Simulate."""

    resume: Path | None = None
    """A saved run to continue in Simulate."""


@dataclass(frozen=True, kw_only=True)
class SolveOptions:
    """The launch options of Solve."""

    position: str | None = None
    """The Peer Pressure position to open in Solve, such as AABAB."""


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
    pane: PaneName = "step"
    marker: Marker = "braille"
    view: str | None = None
    step: StepOptions = field(default_factory=StepOptions)
    simulate: SimulateOptions = field(default_factory=SimulateOptions)
    solve: SolveOptions = field(default_factory=SolveOptions)

    @property
    def war_request(self) -> WarRequest:
        step = self.step
        return WarRequest(self.setup, self.seed, step.game, step.round, self.simulate.resume)
