"""What the app is opened on, and what one pane may ask of another."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal, get_args

from cyclopts import Parameter, Token

from wartui_engine.quantities import parse_count
from wartui_engine.war.setup import Setup

PaneName = Literal["step", "simulate", "solve"]
ChartName = Literal["chance", "held", "ratio", "cards", "battles"]
STEP_CHARTS = ("chance", "held")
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
    move: Count = 0
    """Open it this many moves into the next round."""
    reveal: Annotated[str | None, Parameter(metavar="N")] = None
    """Show its chart and log up to this later round, or all for the whole game."""
    hide_hands: Annotated[bool, Parameter(show_default=False)] = False
    """Open it with the hands hidden."""


@dataclass(frozen=True, kw_only=True)
class SimulateOptions:
    """The launch options of Simulate."""

    resume: Path | None = None
    """A saved run to continue in Simulate."""
    games: Annotated[str | None, Parameter(metavar="N")] = None
    """Simulate stops at this many games."""
    precision: Annotated[str | None, Parameter(metavar="P")] = None
    """Simulate stops at this precision, such as 0.1%."""
    seconds: Annotated[str | None, Parameter(metavar="S")] = None
    """Simulate stops after this long."""
    threads: Annotated[str | None, Parameter(metavar="N")] = None
    """The cores that Simulate uses. By default, all of them."""
    vary: Annotated[
        tuple[str, ...], Parameter(metavar="OPTION=V1,V2,…", json_list=False, show_default=False)
    ] = ()
    """What to compare in Simulate, as in wartui compare."""


@dataclass(frozen=True, kw_only=True)
class SolveOptions:
    """The launch options of Solve."""

    position: Annotated[str | None, Parameter(allow_leading_hyphen=True, metavar="TEXT")] = None
    """The Peer Pressure position to open in Solve: AABAB, "1 2 4 vs 3 5" or an example's name."""
    cards: Annotated[str | None, Parameter(metavar="N")] = None
    """Open Solve on a random deal of this many cards, or its theorem view on their census."""
    ratio: Annotated[str | None, Parameter(metavar="R")] = None
    """Alice's cards for each of Bob's in that deal, such as 1.5, 3:2 or phi."""
    dealing: Literal["split", "coin"] | None = None
    """Hands of fixed sizes, or a toss of a coin for each card."""
    battles: Annotated[str | None, Parameter(allow_leading_hyphen=True, metavar="TEXT")] = None
    """Battles already followed, or played, from there. Alice's card comes first: 1v3,2v5."""
    side: Literal["alice", "bob"] | None = None
    """Your side against the computer."""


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
    chart: str | None = None
    step: StepOptions = field(default_factory=StepOptions)
    simulate: SimulateOptions = field(default_factory=SimulateOptions)
    solve: SolveOptions = field(default_factory=SolveOptions)

    @property
    def panes_given_options(self) -> set[PaneName]:
        options = {name: getattr(self, name) for name in get_args(PaneName)}
        return {name for name, given in options.items() if given != type(given)()}

    @property
    def war_request(self) -> WarRequest:
        step = self.step
        return WarRequest(self.setup, self.seed, step.game, step.round, self.simulate.resume)
