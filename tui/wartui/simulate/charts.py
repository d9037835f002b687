"""The charts of runs and comparisons, for the screen and for pictures. No Textual is needed."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from math import inf

from wartui.text.comparing import often_endless, row_label, varied_names
from wartui.text.figures import number_tick, percent_tick
from wartui.text.war import OUTCOME_NAMES, followed_name, share_text
from wartui.widgets.plot.chart import (
    Axis,
    Band,
    Bars,
    Chart,
    Dots,
    Layer,
    Limits,
    Line,
    Mark,
    snug_limits,
    steady_limits,
)
from wartui_engine.intervals import Estimate
from wartui_engine.war import (
    LENGTH,
    Comparison,
    ExactOdds,
    Lengths,
    Outcome,
    Run,
    Tally,
    Truth,
    Variant,
    exact_is_cheap,
    exact_odds,
    known_truth,
)
from wartui_engine.wording import percent

PAPER = (65, 30)
"""The room that a chart is given when it goes in a picture."""

_STOPS = [factor * 10**power for power in range(17) for factor in (1, 3)]
"""Where the axis of games may start and end."""
_FIRST_END = 100
_MOUTH = 3
"""The band fills the height at this many times the games at the left edge."""
_LABEL_COLUMNS = 5
_GAMES_A_BIN = 3
"""With fewer games than this for each bin, a histogram is a row of lone spikes."""


def style_of(name: str) -> str:
    """The colour of a seat, or of any other outcome or the length."""
    return f"$player-{name}" if len(name) == 1 else "$accent"


def _ticks_of(follow: str) -> Callable[[float], str]:
    return number_tick if follow == LENGTH else percent_tick


def _ceiling_of(follow: str) -> float:
    return inf if follow == LENGTH else 1


def games_axis(games: int, stops: int | None = 5) -> Axis:
    """It spans so many half powers of ten up to the end of the run, or with None the whole run."""
    end = bisect_left(_STOPS, max(games, _FIRST_END))
    return Axis(_STOPS[max(end - (stops or end), 0)], _STOPS[end], log=True, name="Games played")


def estimates_by_games(tally: Tally, follow: str, after: int = 0) -> dict[int, Estimate | None]:
    """The estimate at each milestone past `after` games, and at the end."""
    so_far = {at.games: Estimate(*at[1:]) for at in tally.convergence(follow, after)}
    return {**so_far, tally.games: tally.estimate(follow)}


def convergence_chart(
    tally: Tally, follow: str, truth: Truth | None, across: Axis, current: Limits | None = None
) -> Chart:
    """The estimate against the games played, inside its narrowing band."""
    name, ticks = followed_name(follow), _ticks_of(follow)
    heading = f"{name}, as the games add up"
    points = estimates_by_games(tally, follow, int(across.low) - 1)
    known = {games: figure for games, figure in points.items() if figure and figure.bounded}
    if not known:
        note = "Too few games have ended for an interval" if tally.games else ""
        return Chart(across, Axis(0, 1, ticks=()), note=note, title=heading)
    games = list(known)
    lows, highs = [each.low for each in known.values()], [each.high for each in known.values()]
    mouth = sum(count < across.low * _MOUTH for count in games[:-1])
    bounds = [*lows[mouth:], *highs[mouth:], *([truth.value] if truth else [])]
    if across.low == 1 and follow != LENGTH:
        bounds = [0.0, 1.0]
    limits = steady_limits(current, min(bounds), max(bounds), 0, _ceiling_of(follow))
    upward = Axis(*limits, ticks, name=name + " in rounds" * (follow == LENGTH))
    layers: list[Layer] = [
        Band(games, lows, highs, "$band" if follow == "b" else "$faint", "95% interval")
    ]
    estimates = [each.estimate for each in known.values()]
    line = Line(games, estimates, f"bold {style_of(follow)}", "estimate")
    if truth is None:
        return Chart(across, upward, [*layers, line], title=heading)
    value = f"{truth.value:,.6g}" if follow == LENGTH else percent_tick(round(truth.value, 6))
    label = f"{value} {truth.basis}"
    # A `Level` would pass behind the band, which is where the true value matters most.
    level = Line([across.low, across.high], [truth.value] * 2, "$success", label)
    key = Mark(across.high, upward.high, f" ── {label}", "$success", screen_only=True)
    return Chart(across, upward, [*layers, level, line, key], title=heading)


def length_chart(lengths: Lengths, width: int = PAPER[0], current: Limits | None = None) -> Chart:
    """The share of the games that ended, by their rounds."""
    if not lengths.games:
        blank = Axis(0, 1, ticks=())
        return Chart(blank, blank, note="No game has ended", title="Game length")
    columns = max(width - _LABEL_COLUMNS, 1)
    histogram = lengths.histogram(min(columns, max(lengths.games // _GAMES_A_BIN, 10)))
    shares = [games / lengths.games for games in histogram.counts]
    edges = [place * histogram.width for place in range(len(shares) + 1)]
    # Every bin gets the same whole number of columns, or the bars would alias after all.
    reach = histogram.width * columns / (columns // len(shares))
    upward = Axis(
        *snug_limits(current, 0, max(shares), 1),
        lambda share: percent_tick(share).rjust(_LABEL_COLUMNS - 1),
        name="Share of the games that ended",
    )
    across = Axis(0, reach, whole=True, name="Rounds")
    return Chart(across, upward, [Bars(edges, shares)], title="Game length")


def run_charts(run: Run, follow: str) -> list[Chart]:
    """For a picture. It works the exact odds out if that is quick."""
    tally, lengths = run.tally, length_chart(run.tally.lengths)
    if tally.exact:
        return [lengths]
    odds = exact_odds(run.setup) if exact_is_cheap(run.setup) else None
    truth = known_truth(run.setup, follow, tally, odds)
    return [convergence_chart(tally, follow, truth, games_axis(tally.games)), lengths]


def exact_charts(odds: ExactOdds) -> list[Chart]:
    """For a picture: a bar for each outcome, and the lengths if every deal was played."""
    chances = odds.chances.items()
    ticks = [
        (place, f"{OUTCOME_NAMES[outcome]}\n{percent(chance, 2)}")
        for place, (outcome, chance) in enumerate(chances)
    ]
    bars = [
        Bars([place - 0.35, place + 0.35], [chance], style_of(outcome))
        for place, (outcome, chance) in enumerate(chances)
    ]
    upward = Axis(*snug_limits(None, 0, max(odds.chances.values()), 1), percent_tick, name="Chance")
    chart = Chart(Axis(-0.5, len(bars) - 0.5, ticks=ticks), upward, bars, title="Exact odds")
    return [chart, length_chart(odds.tally.lengths)] if odds.tally else [chart]


def figures_of(comparison: Comparison, follow: str) -> dict[int, Estimate]:
    """By the places of the rows that have one. A mean with no interval yet is left out."""
    figures = (row.run.tally.estimate(follow) for row in comparison.rows)
    return {place: figure for place, figure in enumerate(figures) if figure and figure.bounded}


def figures_axis(figures: Sequence[Estimate], follow: str, current: Limits | None = None) -> Axis:
    low = min((figure.low for figure in figures), default=0)
    high = max((figure.high for figure in figures), default=1)
    name = f"{followed_name(follow)}{' in rounds' * (follow == LENGTH)}, with its 95% interval"
    return Axis(*snug_limits(current, low, high, _ceiling_of(follow)), _ticks_of(follow), name=name)


def figure_label(figure: Estimate, follow: str) -> str:
    return f"{figure.estimate:,.1f}" if follow == LENGTH else percent(figure.estimate)


def comparison_charts(comparison: Comparison, follow: str, order: Sequence[int]) -> list[Chart]:
    """For a picture: what is followed, and then the length if that is something else."""
    return [_dots(comparison, each, order) for each in dict.fromkeys((follow, LENGTH))]


def _label_in_a_picture(row: Variant) -> str:
    label, tally = row_label(row, 40), row.run.tally
    if not often_endless(tally):
        return label
    return f"{label} ({share_text(tally.share(Outcome.CYCLE))} endless)"


def _dots(comparison: Comparison, follow: str, order: Sequence[int]) -> Chart:
    figures = figures_of(comparison, follow)
    known = {-line: figures[place] for line, place in enumerate(order) if place in figures}
    dots = Dots(
        [figure.estimate for figure in known.values()],
        list(known),
        [figure.low for figure in known.values()],
        [figure.high for figure in known.values()],
        horizontal=True,
        style=style_of(follow),
    )
    ticks = [(-line, _label_in_a_picture(comparison.rows[at])) for line, at in enumerate(order)]
    return Chart(
        figures_axis(list(figures.values()), follow),
        Axis(0.5 - len(order), 0.5, ticks=ticks),
        [dots],
        title=f"{followed_name(follow)} by {varied_names(comparison)}",
    )
