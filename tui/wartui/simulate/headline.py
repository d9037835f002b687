"""The estimate in large type, and how the run is getting on."""

from collections.abc import Callable, Iterator
from itertools import zip_longest

from textual.content import Content

from wartui.launch import Marker
from wartui.simulate.charts import style_of
from wartui.simulate.driving import State
from wartui.simulate.run_view import RunLines
from wartui.simulate.runner import Runner
from wartui.text.figures import duration, is_lopsided, number_parts, percent_parts
from wartui.text.stops import limit_met, stop_text
from wartui.text.war import (
    cap_text,
    followed_heading,
    followed_text,
    games_text,
    minutes_text,
    rate_text,
)
from wartui.widgets.gauges import bar, large
from wartui.widgets.lines import Lines, Row, as_many_as_fit, muted, spread, wrapped
from wartui_engine.intervals import Estimate
from wartui_engine.war import LENGTH, Outcome
from wartui_engine.wording import percent

_LARGE_WIDTH = 21
"""Room for 19.113%, kept while the figure is shorter so that the words beside it hold still."""
_WORDS_WIDTH = 30
_STATE_NAMES = {
    State.COMPILING: ("Compiling…", "bold $warning"),
    State.RUNNING: ("Running", "bold $accent"),
    State.PAUSED: ("Paused", "bold $warning"),
    State.DONE: ("Done", "bold $success"),
}


def progress_row(state: State, fraction: float | None, width: int, marker: Marker) -> Content:
    """The state in a word and, if the work has an end, a bar towards it."""
    name = Content.styled(*_STATE_NAMES[state])
    if fraction is None or state in (State.COMPILING, State.DONE) or width < 18:
        return name
    gauge = bar(fraction, width - 13, "$accent" if state is State.RUNNING else "$muted", marker)
    return Content.assemble(
        name.pad_right(8 - name.cell_length), gauge, f"{int(fraction * 100):4}%"
    )


def time_left(seconds: float | None) -> list[str]:
    """Whole seconds, which change seldom and claim no more than is known."""
    return (
        [] if seconds is None else [f"{duration(round(seconds) or 1).replace('.0 s', ' s')} left"]
    )


class Headline(RunLines):
    """Three rows: what is followed in large type, the same in words, and the progress."""

    def draw(self, width: int, height: int) -> Iterator[Row]:
        follow = self.runner.follow
        answer = self.runner.now.run.tally.estimate(follow)
        style = f"bold {style_of(follow)}" if answer else "$faint"
        digits, words = large(_figure(answer, follow), style, self.marker), self._words(answer)
        words_width = max(_WORDS_WIDTH, words[0].cell_length + 1)
        digits_width = max(digits[0].cell_length + 2, _LARGE_WIDTH + 1 - 4 * (follow == LENGTH))
        if width < digits_width + words_width + 22:
            digits, digits_width = [], 0
        status_width = min(width - digits_width - words_width, 48)
        rows = zip_longest(digits, words, self._status(status_width), fillvalue=Content())
        for figure, phrase, status in rows:
            left = figure.pad_right(digits_width - figure.cell_length) + phrase
            status = status.truncate(status_width, ellipsis=True, pad=True)
            yield spread(left, status, width)

    def _words(self, answer: Estimate | None) -> list[Content]:
        now, follow = self.runner.now, self.runner.follow
        tally = now.run.tally
        name = Content.styled(followed_heading(follow), f"bold {style_of(follow)}")
        if answer is None:
            return [name, muted("no game has ended" if tally.games else "no games yet")]
        heading = Content.assemble(name, " ", (followed_text(follow, answer), "bold"))
        games = games_text(tally.games)
        if now.one_game:
            return [heading, muted("Every game is the same:"), muted("nothing is left to chance")]
        if now.slow and follow != LENGTH:
            games = f"{tally.outcomes[Outcome(follow)]} of {games}"
        rate = [] if now.slow else [rate_text(now.run.games_per_second)]
        return [heading, muted(_interval_text(answer, follow)), Content(" · ".join([games, *rate]))]

    def _status(self, width: int) -> list[Content]:
        now = self.runner.now
        run, stop = now.run, now.stop
        progress = progress_row(
            now.state, stop.fraction(run.tally, run.seconds), width, self.marker
        )
        if now.state is State.COMPILING:
            return [progress, muted("slow only the first time")]
        if now.state is State.DONE:
            reason = f"stopped at {stop_text(limit_met(run, stop) or stop)}"
            spent = "" if now.slow else f" in {duration(run.seconds)}"
            onward = [] if now.one_game else [f"space: to {stop_text(self.runner.next_stop)}"]
            return [progress + spent, *map(muted, [reason, *onward])]
        if now.slow:
            return [progress, muted("the first 100, slowly"), muted("+: full speed")]
        left = time_left(stop.seconds_left(run.tally, run.seconds))
        goal = [f"stop: {stop_text(stop)}", "s changes it"]
        return [progress, muted("".join(left)), as_many_as_fit([*map(muted, goal)], width)]


class Notes(Lines):
    """Sentences that stay on screen for as long as they hold. Warnings start with "!"."""

    def __init__(
        self, notes: Callable[[], list[str]], warnings: Callable[[], list[str | None]]
    ) -> None:
        super().__init__()
        self._notes, self._warnings = notes, warnings

    def draw(self, width: int, height: int) -> Iterator[Content]:
        for note in filter(None, self._notes()):
            yield from wrapped(note, width)
        for warning in filter(None, self._warnings()):
            yield from wrapped(Content.styled(f"! {warning}", "$warning"), width)


def notes_on(runner: Runner) -> Notes:
    """The length in minutes, and whatever is amiss."""

    def warnings() -> list[str | None]:
        run = runner.now.run
        return [cap_text(run), runner.slowdown, runner.trouble]

    return Notes(lambda: [minutes_text(runner.now.run.tally, runner.wishes.pace)], warnings)


def _figure(answer: Estimate | None, follow: str) -> str:
    if follow == LENGTH:
        return number_parts(answer)[0] if answer else "..."
    if answer is None:
        return "..%"
    return percent(answer.estimate) if answer.estimate in (0, 1) else percent_parts(answer)[0]


def _interval_text(answer: Estimate, follow: str) -> str:
    if not answer.bounded:
        return "too few games for an interval"
    if is_lopsided(answer):
        return "with its 95% interval"
    decimals = len(_figure(answer, follow).rstrip("%").partition(".")[2])
    form = f",.{decimals}f" if follow == LENGTH else f".{decimals}%"
    return f"95%: {answer.low:{form}} to {answer.high:{form}}"
