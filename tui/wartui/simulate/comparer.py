"""The comparison in the app: playing it on a thread, and reading it for the screen."""

from collections.abc import Callable

from textual.widget import Widget

from wartui.simulate.pace import TICK_SECONDS, Pace
from wartui.simulate.runner import State
from wartui.stops import COMPARE_STOP
from wartui.widgets.background import Background
from wartui_engine.jobs import Job
from wartui_engine.war.runs.comparing import Comparison, compare_on
from wartui_engine.war.runs.stop import Stop


class Comparer:
    """Calls `changed` when `now`, `state` or `chosen` has, saying whether plots are due as well."""

    def __init__(
        self,
        owner: Widget,
        comparison: Comparison,
        stop: Stop | None,
        threads: int | None,
        changed: Callable[[bool], None],
    ) -> None:
        self.now = comparison
        self.chosen_stop = stop
        self.stop = stop or COMPARE_STOP
        self.state = State.PAUSED
        self.chosen = 0
        """The place of the row under the cursor."""
        self._threads, self._changed = threads, changed
        self._player = Background(owner)
        self._latest = [comparison]
        """The playing thread's mailbox: one a comparison, so a late thread does no harm."""
        self._pace = Pace()
        self._watched = False
        self._paused = False

    def begin(self, comparison: Comparison) -> None:
        self._latest, self.stop = [comparison], self.chosen_stop or COMPARE_STOP
        self.chosen, self._paused = min(self.chosen, len(comparison.rows) - 1), False
        self._steer()

    def set_watched(self, watched: bool) -> None:
        self._watched = watched
        self._steer()

    def pause(self) -> None:
        self._paused = True
        self._steer()

    def carry_on(self) -> None:
        if self.state is State.DONE:
            self.stop = self.next_stop
        self._paused = False
        self._steer()

    @property
    def next_stop(self) -> Stop:
        """Where `carry_on` goes after the stop: the default, or else four times as long."""
        if self.now.waiting(COMPARE_STOP):
            return COMPARE_STOP
        return Stop(seconds=max(round(4 * self.now.seconds, -1), 10))

    def choose_stop(self, stop: Stop) -> None:
        self.chosen_stop = self.stop = stop
        self._paused = False
        self._steer()

    def choose(self, place: int) -> None:
        self.chosen = min(max(place, 0), len(self.now.rows) - 1)
        self._changed(True)

    def _steer(self) -> None:
        latest, stop, threads = self._latest, self.stop, self._threads

        def play(job: Job) -> None:
            for comparison in compare_on(latest[0], stop, threads=threads, job=job):
                job.check()
                latest[0] = comparison

        self._player.cancel()
        if self._watched and not self._paused and latest[0].waiting(stop):
            self._pace = Pace()
            self._player.start(play, lambda _: self._read(), self._tick, every=TICK_SECONDS)
        self._read()

    def _tick(self, _job: Job) -> None:
        if self.now.games:
            self._pace.tick()
        if self._pace.figures_due:
            self._read(plots=self._pace.plots_due)

    def _read(self, plots: bool = True) -> None:
        self.now = self._latest[0]
        if self._player.running:
            self.state = State.RUNNING if self.now.games else State.COMPILING
        else:
            self.state = State.PAUSED if self.now.waiting(self.stop) else State.DONE
        self._changed(plots)
