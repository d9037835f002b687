"""The estimate in large type, and how the run is getting on."""

from collections.abc import Callable, Iterator
from itertools import zip_longest

from textual.content import Content

from wartui.launch import Marker
from wartui.simulate.run_view import RunLines
from wartui.simulate.runner import State
from wartui.text.figures import duration, percent_parts
from wartui.text.stops import limit_met, stop_text
from wartui.text.war import games_text, rate_text, share_text
from wartui.widgets.gauges import bar, large
from wartui.widgets.lines import Lines, Row, as_many_as_fit, muted, spread, wrapped
from wartui_engine.intervals import Estimate
from wartui_engine.war.outcome import Outcome
from wartui_engine.wording import percent

_LARGE_WIDTH = 21
"""Room for 19.113%, kept while the figure is shorter so that the words beside it hold still."""
_WORDS_WIDTH = 29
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
    """Three rows: B's chance in large type, the same in words, and the progress."""

    def draw(self, width: int, height: int) -> Iterator[Row]:
        now = self.runner.now
        chance = now.share(Outcome.B) if now.run.tally.games else None
        digits = large(_figure(chance), "bold $player-b" if chance else "$faint", self.marker)
        digits_width = max(digits[0].cell_length + 2, _LARGE_WIDTH + 1)
        if width < digits_width + _WORDS_WIDTH + 22:
            digits, digits_width = [], 0
        status_width = min(width - digits_width - _WORDS_WIDTH, 48)
        rows = zip_longest(
            digits, self._words(chance), self._status(status_width), fillvalue=Content()
        )
        for figure, words, status in rows:
            left = figure.pad_right(digits_width - figure.cell_length) + words
            status = status.truncate(status_width, ellipsis=True, pad=True)
            yield spread(left, status, width)

    def _words(self, chance: Estimate | None) -> list[Content]:
        now = self.runner.now
        if chance is None:
            return [Content.styled("B wins", "bold $player-b"), muted("no games yet")]
        wins = Content.assemble(("B wins ", "bold $player-b"), (share_text(chance), "bold"))
        games = games_text(now.run.tally.games)
        if now.one_game:
            return [wins, muted("Every game is the same:"), muted("nothing is left to chance")]
        if now.slow:
            games = f"{now.run.tally.outcomes[Outcome.B]} of {games}"
        rate = [] if now.slow else [rate_text(now.run.games_per_second)]
        return [wins, muted(_interval_text(chance)), Content(" · ".join([games, *rate]))]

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


class Trouble(Lines):
    """Stays on screen for as long as the run cannot be saved where it should be."""

    def __init__(self, trouble: Callable[[], str | None]) -> None:
        super().__init__()
        self._trouble = trouble

    def redraw(self) -> None:
        self.display = self._trouble() is not None
        if self.display:
            super().redraw()

    def draw(self, width: int, height: int) -> list[Content]:
        return wrapped(f"! {self._trouble() or ''}", width)


def _figure(chance: Estimate | None) -> str:
    if chance is None:
        return "..%"
    return percent(chance.estimate) if chance.estimate in (0, 1) else percent_parts(chance)[0]


def _interval_text(chance: Estimate) -> str:
    decimals = len(percent_parts(chance)[0].rstrip("%").partition(".")[2])
    return f"95%: {chance.low:.{decimals}%} to {chance.high:.{decimals}%}"
