"""The table of panes and views, with the launch options and the charts of each.

The command line is built from it, so nothing here may import Textual.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter, Token

from wartui_engine.quantities import parse_count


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
    watch: Literal["all", "a", "b", "c", "d", "e", "f"] | None = None
    """Whose chance and cards it charts. By default B's in the four-aces deal, or else all."""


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
    follow: Annotated[str | None, Parameter(metavar="WHAT")] = None
    """What Simulate follows: a player's chance, a to f, or the length."""
    round_seconds: Annotated[str | None, Parameter(metavar="S")] = field(
        default=None, compare=False
    )
    """The pace at which lengths are also given in minutes. By default 3."""
    threads: Annotated[str | None, Parameter(metavar="N")] = field(default=None, compare=False)
    """The cores that Simulate uses. By default, all of them."""


@dataclass(frozen=True, kw_only=True)
class CompareOptions:
    """The launch options of Compare."""

    vary: Annotated[
        tuple[str, ...], Parameter(metavar="OPTION=V1,V2,…", json_list=False, show_default=False)
    ] = ()
    """What to compare in Simulate, as in wartui compare."""
    sort: Annotated[str | None, Parameter(metavar="COLUMN")] = None
    """The column that the comparison is sorted by, as in wartui compare."""
    descending: Annotated[bool, Parameter(show_default=False)] = False
    """Sort the largest first."""


@dataclass(frozen=True, kw_only=True)
class BrowserOptions:
    """The launch options of a table: Games, or the one that `--view` names."""

    where: Annotated[
        tuple[str, ...], Parameter(metavar="CONDITION", json_list=False, show_default=False)
    ] = ()
    """The filter of the Games or Positions view, as in wartui games."""
    by: Annotated[str | None, Parameter(metavar="COLUMN")] = None
    """The column that the view sorts by, with --top or --bottom."""
    top: Annotated[str | None, Parameter(metavar="K")] = None
    """List the K rows that are largest in that column."""
    bottom: Annotated[str | None, Parameter(metavar="K")] = None
    """List the K smallest."""
    column: Annotated[str | None, Parameter(metavar="COLUMN")] = None
    """The column that the view draws."""


@dataclass(frozen=True, kw_only=True)
class LessonOptions:
    """The launch options of Lesson."""

    size: Annotated[str | None, Parameter(metavar="N")] = None
    """The games in each experiment of the lesson on intervals."""
    level: Annotated[str | None, Parameter(metavar="P")] = None
    """The level of its intervals, such as 90%."""
    shown: Count | None = None
    """Open it paused, after this many experiments."""


@dataclass(frozen=True, kw_only=True)
class SolveOptions:
    """The launch options of Solve."""

    position: Annotated[str | None, Parameter(allow_leading_hyphen=True, metavar="TEXT")] = None
    """The Peer Pressure position to open in Solve: AABAB, "1 2 4 vs 3 5" or an example's name."""
    cards: Annotated[str | None, Parameter(metavar="N")] = None
    """Open Solve on a random deal of this many cards, or on their census or their table."""
    ratio: Annotated[str | None, Parameter(metavar="R")] = None
    """Alice's cards for each of Bob's in that deal, such as 1.5, 3:2 or phi."""
    dealing: Literal["split", "coin"] | None = None
    """Hands of fixed sizes, or a toss of a coin for each card."""
    battles: Annotated[str | None, Parameter(allow_leading_hyphen=True, metavar="TEXT")] = None
    """Battles already followed, or played, from there. Alice's card comes first: 1v3,2v5."""


@dataclass(frozen=True, kw_only=True)
class PlayOptions:
    """The launch options of Play."""

    side: Literal["alice", "bob"] | None = None
    """Your side of the position, against the computer."""
    opponent: Literal["beginner", "strong", "perfect", "face-up"] | None = None
    """Play this opponent: on the position, or else on a fair deal of --cards."""
    puzzle: Literal["easy", "medium", "hard"] | None = None
    """Play a face-up puzzle of --cards."""


@dataclass(frozen=True)
class Place:
    """A pane or, if `view` is given, one of its views.

    The pane "solve" is `SolvePane` in `wartui.solve.pane`, and its view "play" is `PlayView` in
    `wartui.solve.views.play`. Each is imported when it is first shown.
    """

    pane: str
    view: str | None
    label: str
    options: type | None = None
    """Giving one of these opens the app here, unless its field has `compare=False`."""
    charts: tuple[str, ...] = ()
    """The names that `--chart` takes."""


PLACES = (
    Place("step", None, "Step", StepOptions, charts=("chance", "held")),
    Place("simulate", None, "Simulate", SimulateOptions),
    Place("simulate", "odds", "Odds"),
    Place("simulate", "why", "Why"),
    Place("simulate", "compare", "Compare", CompareOptions),
    Place("simulate", "exact", "Exact"),
    Place("simulate", "games", "Games", BrowserOptions),
    Place("simulate", "lesson", "Lesson", LessonOptions),
    Place("solve", None, "Solve", SolveOptions),
    Place("solve", "position", "Position"),
    Place("solve", "play", "Play", PlayOptions),
    Place(
        "solve", "theorem", "Theorem", charts=("ratio", "phi", "cards", "even", "battles", "value")
    ),
    Place("solve", "positions", "All positions"),
)

PANES = {place.pane: place for place in PLACES if place.view is None}
VIEWS = {place.view: place for place in PLACES if place.view is not None}
