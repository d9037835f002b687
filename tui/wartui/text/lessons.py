"""How the lesson on intervals is worded and charted, for its view and its command alike."""

from collections.abc import Sequence
from math import floor, log10, sqrt

from wartui.text.figures import percent_tick
from wartui.text.war import games_text, share_text
from wartui.widgets.plot.chart import Axis, Chart, Dots, Line
from wartui_engine.intervals import LEVEL, wilson
from wartui_engine.war import Experiment, Lesson
from wartui_engine.wording import counted, percent, short_percent

_STANDARD_ERRORS_SHOWN = 4


def plan_text(lesson: Lesson) -> str:
    return (
        f"Each experiment plays {counted(lesson.size, 'game')}, and gives a "
        f"{percent_tick(lesson.level)} interval for {lesson.follow.upper()}'s chance."
    )


def truth_figure(lesson: Lesson) -> str:
    truth = lesson.truth
    if truth.games:
        return share_text(wilson(round(truth.value * truth.games), truth.games))
    return short_percent(truth.value) if truth.basis != "exact" else percent(truth.value, 3)


def truth_basis(lesson: Lesson) -> str:
    truth = lesson.truth
    return f"({f'from {games_text(truth.games)}' if truth.games else truth.basis})"


def moral(lesson: Lesson) -> str:
    return (
        "The true chance never moves. The intervals do, from one experiment to the next, and about "
        f"{percent_tick(lesson.level)} of them cover it. Those who miss have no way to tell."
    )


def score_text(shown: Sequence[Experiment]) -> str:
    covering = sum(each.covers for each in shown)
    return f"{covering} of {len(shown)} cover{'s' * (covering == 1)} it"


def interval_text(lesson: Lesson, experiment: Experiment) -> str:
    decimals = 1 if lesson.size < 3000 else 2
    return f"{percent(experiment.low, decimals)} to {percent(experiment.high, decimals)}"


def long_run_text(lesson: Lesson) -> str:
    return f"In the long run {percent(lesson.coverage)} would."


def lesson_columns(shown: Sequence[Experiment]) -> dict[str, list[float]]:
    """`covers` is 1 or 0, which a spreadsheet can add up."""
    return {name: [+getattr(each, name) for each in shown] for name in Experiment._fields}


def chance_axis(lesson: Lesson, roomy: bool = False) -> Axis:
    """It holds every interval, and hardly moves with the level, so they are seen to widen.

    A `roomy` one also keeps still while the experiments grow threefold.
    """
    chance, size = lesson.truth.value, lesson.size
    size = max(10 ** floor(log10(size)), size // 3) if roomy else size
    arm, level = (
        _STANDARD_ERRORS_SHOWN * sqrt(chance * (1 - chance) / size),
        max(lesson.level, LEVEL),
    )
    low = min(max(chance - arm, 0), wilson(min(lesson.wins), lesson.size, level).low)
    high = max(min(chance + arm, 1), wilson(max(lesson.wins), lesson.size, level).high)
    return Axis(low, high, percent_tick, name=f"{lesson.follow.upper()}'s chance of winning")


def lesson_chart(lesson: Lesson, shown: Sequence[Experiment]) -> Chart:
    def dots(covers: bool, symbol: str, style: str, label: str) -> Dots:
        chosen = [each for each in shown if each.covers == covers]
        xs, ys = [each.experiment for each in chosen], [each.estimate for each in chosen]
        lows, highs = [each.low for each in chosen], [each.high for each in chosen]
        return Dots(xs, ys, lows, highs, symbol=symbol, style=style, label=label)

    chance, truth = chance_axis(lesson), f"{truth_figure(lesson)} {truth_basis(lesson)}"
    numbers = 0, len(lesson.wins) + 1
    return Chart(
        Axis(*numbers, whole=True, name=f"experiments of {counted(lesson.size, 'game')} each"),
        chance,
        [
            dots(True, "●", "$player-a", "covers the true chance"),
            dots(False, "✗", "$error", "misses it"),
            Line(numbers, [lesson.truth.value] * 2, "$foreground", f"the true chance: {truth}"),
        ],
        title=f"{percent_tick(lesson.level)} intervals for a true chance: {score_text(shown)}",
    )
