"""A comparison in words, as a table and as a grid, for the pane and the command alike."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from wartui.text.figures import count, number_parts, percent_parts, playing_time, with_margin
from wartui.text.war import OUTCOME_NAMES, followed_heading, followed_text, mean_text, share_text
from wartui_engine.intervals import Estimate
from wartui_engine.war import LENGTH, Comparison, Outcome, Tally, Variant, title
from wartui_engine.wording import counted, percent

DIFFERENCE = "Difference"
_LONGEST_VALUE = 20


@dataclass(frozen=True)
class TextColumn:
    """A column of the table, with a cell for each row that was asked for."""

    sort: str
    """Its name in `Comparison.columns`."""
    heading: str
    cells: list[str]


def varied_names(comparison: Comparison) -> str:
    return " × ".join(variation.name for variation in comparison.variations)


def shared_title(comparison: Comparison) -> str:
    """The parts of a title that hold for every row, and the seed."""
    first, *rest = (title(row.run.setup).split(" · ") for row in comparison.rows)
    shared = [part for part in first if all(part in parts for parts in rest)]
    return " · ".join([*shared, f"seed {comparison.seed}"])


def row_label(row: Variant, longest: int = _LONGEST_VALUE) -> str:
    """A number, or on and off, says nothing without the name of its option."""
    (name, first), *others = row.values.items()
    named = [name] if len(first) <= 3 and not others else []
    return clipped(" ".join([*named, ", ".join(row.values.values())]), longest)


def clipped(text: str, longest: int = _LONGEST_VALUE) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def figure_columns(
    comparison: Comparison, places: Sequence[int], follow: str, against: int, pace: float
) -> Iterator[TextColumn]:
    """The figures of some rows, the most telling first: what is followed, and how it differs."""
    tallies = [comparison.rows[place].run.tally for place in places]

    def column(sort: str, heading: str, text: Callable[[Tally], str]) -> TextColumn:
        return TextColumn(sort, heading, [text(tally) if tally.games else "–" for tally in tallies])

    def followed(name: str) -> TextColumn:
        return column(name, followed_heading(name), lambda t: followed_text(name, t.estimate(name)))

    def shares(outcome: Outcome) -> TextColumn:
        return column(outcome, OUTCOME_NAMES[outcome], lambda t: share_text(t.share(outcome)))

    def half_over(tally: Tally) -> str:
        rounds = tally.over_by(50)
        return "never" if rounds is None else playing_time(rounds, pace)

    differences = comparison.differences(follow, against)
    seats, no_winner = comparison.outcomes[:-3], comparison.outcomes[-3:]
    yield followed(follow)
    yield TextColumn(follow, DIFFERENCE, [_difference(differences[at], follow) for at in places])
    minutes = column("median", "Half over in", half_over)
    yield from [minutes] if follow == LENGTH else []
    # A share of endless games says more than a mean that leaves them out.
    for outcome in no_winner:
        if any(row.run.tally.outcomes[outcome] for row in comparison.rows):
            yield shares(outcome)
    yield from [] if follow == LENGTH else [followed(LENGTH)]
    yield from (followed(seat) for seat in seats if seat != follow)
    yield column("games", "Games", lambda tally: count(tally.games))
    yield from [] if follow == LENGTH else [minutes]
    yield column("wars", "Wars a game", lambda tally: mean_text(tally.wars_per_game))


def mark_of(difference: Estimate | None) -> str:
    """Which way a difference goes, if it is beyond chance."""
    if difference is None or difference.holds(0):
        return ""
    return "▲" if difference.estimate > 0 else "▼"


def _difference(difference: Estimate | None, follow: str) -> str:
    if difference is None or not (mark := mark_of(difference)):
        return ""
    scale = (1 if follow == LENGTH else 100) * (1 if difference.estimate > 0 else -1)
    ends = sorted((difference.low * scale, difference.high * scale))
    return f"{mark} {with_margin(Estimate(difference.estimate * scale, *ends))}"


def grid_rows(comparison: Comparison, follow: str, against: int) -> list[list[str]]:
    """Two varied options: the first down the side, and the second across under its headings."""
    down, across = comparison.variations
    marks = map(mark_of, comparison.differences(follow, against))
    cells = [
        f"{_briefly(tally.estimate(follow), follow)}{' *'[often_endless(tally)]}{mark or ' '}"
        for tally, mark in zip((row.run.tally for row in comparison.rows), marks, strict=True)
    ]
    width = len(across.values)
    return [
        ["", *(f"{clipped(value)}  " for value in across.values)],
        *([clipped(value), *cells[at * width :][:width]] for at, value in enumerate(down.values)),
    ]


def grid_title(comparison: Comparison, follow: str) -> str:
    down, across = comparison.variations
    return f"{followed_heading(follow)}, by {down.name} (rows) and {across.name} (columns)"


def grid_margin(comparison: Comparison, follow: str) -> str:
    """One "±" that is wide enough for every cell."""
    figures = (row.run.tally.estimate(follow) for row in comparison.rows)
    widest = max((figure.margin for figure in figures if figure and figure.bounded), default=0)
    if not widest:
        return ""
    widest *= 1 if follow == LENGTH else 100
    unit = 10.0 ** floor(log10(widest))
    return f"each within ± {ceil(widest / unit) * unit:,g}"


def _briefly(figure: Estimate | None, follow: str) -> str:
    if figure is None:
        return "–"
    if follow == LENGTH:
        return f"{figure.estimate:,.1f}" if figure.margin < 3 else number_parts(figure)[0]
    return percent(figure.estimate) if figure.margin < 0.03 else percent_parts(figure)[0]


def comparison_notes(comparison: Comparison, done: bool) -> list[str]:
    """What a reader of the table could otherwise miss."""
    tallies, notes = [row.run.tally for row in comparison.rows], []
    if done and (empty := sum(not tally.games for tally in tallies)):
        notes.append(f"{counted(empty, 'row')} of {len(tallies)} finished no game in the time.")
    if capped := sum(tally.outcomes[Outcome.UNFINISHED] > 0 for tally in tallies):
        where = counted(capped, "set-up")
        notes.append(f"In {where}, the cap on rounds stopped games. The lengths leave those out.")
    if endless := sum(map(often_endless, tallies)):
        where = counted(endless, "set-up") + " (* in the grid)" * (len(comparison.variations) == 2)
        notes.append(f"In {where}, over 1% of games never end: nobody wins those.")
    return notes


def often_endless(tally: Tally) -> bool:
    return 100 * tally.outcomes[Outcome.CYCLE] > tally.games
