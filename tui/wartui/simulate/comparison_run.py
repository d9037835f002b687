"""The comparison in the app: playing and saving it on a thread, and reading it for the screen."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from textual.widget import Widget

from wartui.simulate.pace import TICK_SECONDS, RedrawPace
from wartui.simulate.runner import State
from wartui.text.stops import COMPARE_STOP
from wartui.widgets.background import Background
from wartui_engine.jobs import Job
from wartui_engine.war.runs.comparing import Comparison, compare_on
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.saves.autosave import Autosave
from wartui_engine.war.saves.run_format import SavedComparison
from wartui_engine.war.setup import Setup

WORTH_SAVING_SECONDS = 2.0
"""Passing through the view starts a comparison, which is not to be offered as the last run."""


@dataclass
class _Playing:
    """One comparison, written by the playing thread. A late thread cannot touch the next one."""

    setup: Setup
    comparison: Comparison
    stop: Stop
    autosave: Autosave

    def play(self, job: Job, threads: int | None) -> None:
        try:
            for comparison in compare_on(self.comparison, self.stop, threads=threads, job=job):
                job.check()
                self.comparison = comparison
                self._save(self.autosave.save_if_due)
        finally:
            self._save(self.autosave.save)

    def close(self) -> str | None:
        self._save(self.autosave.save)
        self.autosave.close()
        return self.autosave.trouble

    def _save(self, save: Callable[[SavedComparison], None]) -> None:
        if self.comparison.seconds >= WORTH_SAVING_SECONDS:
            save(SavedComparison(self.setup, self.comparison, self.stop))


class ComparisonRun:
    """Calls `changed` when `now`, `state` or `chosen` has, saying whether plots are due as well."""

    def __init__(
        self,
        owner: Widget,
        setup: Setup,
        comparison: Comparison,
        stop: Stop | None,
        threads: int | None,
        changed: Callable[[bool], None],
    ) -> None:
        self.now = comparison
        self.chosen_stop = stop
        self.state = State.PAUSED
        self.chosen = 0
        """The place of the row under the cursor."""
        self._owner, self._threads, self._changed = owner, threads, changed
        self._player = Background(owner)
        self._playing = _Playing(setup, comparison, stop or COMPARE_STOP, Autosave())
        self._pace = RedrawPace()
        self._watched = False
        self._paused = False

    @property
    def setup(self) -> Setup:
        """What the rows are variations of."""
        return self._playing.setup

    @property
    def stop(self) -> Stop:
        return self._playing.stop

    @property
    def trouble(self) -> str | None:
        return self._playing.autosave.trouble

    def begin(
        self,
        setup: Setup,
        comparison: Comparison,
        stop: Stop | None = None,
        path: Path | None = None,
    ) -> None:
        """Put the last comparison away safely, and take up this one, which came from `path`."""
        self._player.cancel()
        if trouble := self.save():
            self._owner.notify(trouble, title="The last comparison", severity="warning", timeout=15)
        stop = stop or self.chosen_stop or COMPARE_STOP
        self._playing = _Playing(setup, comparison, stop, Autosave(path))
        self.chosen, self._paused = min(self.chosen, len(comparison.rows) - 1), False
        self._steer()

    def save(self) -> str | None:
        """Save for the last time, from any thread. Returns what went wrong, if anything did."""
        return self._playing.close()

    def set_watched(self, watched: bool) -> None:
        self._watched = watched
        self._steer()

    def pause(self) -> None:
        self._paused = True
        self._steer()

    def carry_on(self) -> None:
        self._aim_at(self.next_stop if self.state is State.DONE else self.stop)

    @property
    def next_stop(self) -> Stop:
        """Where `carry_on` goes after the stop: the default, or else four times as long."""
        if self.now.waiting(COMPARE_STOP):
            return COMPARE_STOP
        return Stop(seconds=max(round(4 * self.now.seconds, -1), 10))

    def choose_stop(self, stop: Stop) -> None:
        self.chosen_stop = stop
        self._aim_at(stop)

    def choose(self, place: int) -> None:
        self.chosen = min(max(place, 0), len(self.now.rows) - 1)
        self._changed(True)

    def _aim_at(self, stop: Stop) -> None:
        self._playing.stop, self._paused = stop, False
        self._steer()

    def _steer(self) -> None:
        self._player.cancel()
        if self._watched and not self._paused and self._playing.comparison.waiting(self.stop):
            self._pace = RedrawPace()
            play = partial(self._playing.play, threads=self._threads)
            self._player.start(play, lambda _: self._read(), self._tick, every=TICK_SECONDS)
        self._read()

    def _tick(self, _job: Job) -> None:
        if self.now.games:
            self._pace.tick()
        if self._pace.figures_due:
            self._read(plots=self._pace.plots_due)

    def _read(self, plots: bool = True) -> None:
        self.now = self._playing.comparison
        if self._player.running:
            self.state = State.RUNNING if self.now.games else State.COMPILING
        else:
            self.state = State.PAUSED if self.now.waiting(self.stop) else State.DONE
        self._changed(plots)
