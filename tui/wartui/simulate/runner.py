"""The pane's current run: starting, pausing and stopping it, and what the views are to show."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from pathlib import Path

from textual.widget import Widget

from wartui.simulate.exact_job import ExactJob
from wartui.simulate.pace import TICK_SECONDS, RedrawPace
from wartui.simulate.simulation import SLOW_GAMES, Arrival, Simulation
from wartui.text.stops import APP_STOP, further
from wartui.widgets.background import Background
from wartui_engine.intervals import Estimate
from wartui_engine.jobs import Job
from wartui_engine.war.exact.deals import is_one_game
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.runs.run import PLAYING, Run
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.saves.autosave import Autosave


class State(Enum):
    """What a run, or a comparison, is doing."""

    COMPILING = auto()
    RUNNING = auto()
    PAUSED = auto()
    DONE = auto()

    @property
    def space_actions(self) -> dict[str, bool]:
        """Which of the space bar's three actions applies."""
        return {
            "pause": self in (State.COMPILING, State.RUNNING),
            "resume": self is State.PAUSED,
            "go_on": self is State.DONE,
        }


@dataclass(frozen=True)
class Moment:
    """The run as it was last read. Every widget draws from the same one, so they all agree."""

    run: Run
    stop: Stop
    state: State
    one_game: bool = False
    slow: bool = False
    arrivals: tuple[Arrival, ...] = ()
    trouble: str | None = None

    def share(self, outcome: Outcome) -> Estimate:
        share = self.run.tally.share(outcome)
        return Estimate.exactly(share.estimate) if self.one_game else share


class Runner:
    """Calls `changed` when `now` or `exact_job` has, saying whether plots are due as well."""

    def __init__(
        self, owner: Widget, run: Run, threads: int | None, changed: Callable[[bool], None]
    ) -> None:
        self.chosen_stop: Stop | None = None
        """The user's own limits, which outlast a restart or an edit."""
        self.threads = threads
        self.exact_job = ExactJob(owner, run.setup, threads, changed)
        self.now = Moment(run, APP_STOP, State.PAUSED)
        self._owner, self._changed = owner, changed
        self._player = Background(owner)
        self._simulation = Simulation(run, APP_STOP, Autosave())
        self._pace = RedrawPace()
        self._one_game = False
        self._compiled = False
        self._awake = False

    def begin(
        self, run: Run, stop: Stop | None = None, path: Path | None = None, slow: bool = False
    ) -> None:
        """Put the last run away safely, and take up this one. `path` is where it came from."""
        self._player.cancel()
        if trouble := self.save():
            self._owner.notify(trouble, title="The last run", severity="warning", timeout=15)
        self._one_game = is_one_game(run.setup)
        usual = Stop(games=1) if self._one_game else APP_STOP
        stop = stop or self.chosen_stop or usual
        self._simulation = Simulation(run, stop, Autosave(path), slow)
        self.exact_job.turn_to(run.setup)
        if self._awake:
            self.exact_job.find_if_cheap()
            self._play()
        else:
            self.now = Moment(run, stop, State.PAUSED)

    @property
    def run(self) -> Run:
        """The very latest, which `now` may lag behind."""
        return self._simulation.run

    def wake(self) -> None:
        """Start playing when the run is first looked at, and not for a comparison alone."""
        if not self._awake:
            self._awake = True
            self.exact_job.find_if_cheap()
            self._play()

    def sleep(self) -> None:
        """Leave the next run unplayed until `wake`."""
        self._awake = False

    def pause(self) -> None:
        self._player.cancel()
        self._read()

    def carry_on(self) -> None:
        """Resume after a pause, or go further after a stop."""
        if self.now.state is State.DONE:
            self._aim_at(self.next_stop)
        else:
            self._play()

    @property
    def next_stop(self) -> Stop:
        """Where `carry_on` goes once the run has stopped."""
        run, stop = self.now.run, self._simulation.stop
        return further(run, APP_STOP if stop.reached(run.tally, run.seconds) else stop)

    def choose_stop(self, stop: Stop) -> None:
        self.chosen_stop = stop
        self._aim_at(stop)

    def speed_up(self) -> None:
        self._aim_at(self._simulation.stop)

    def save(self) -> str | None:
        """Save for the last time, from any thread. Returns what went wrong, if anything did."""
        return self._simulation.close()

    def _aim_at(self, stop: Stop) -> None:
        self._simulation.stop, self._simulation.slow = stop, False
        self._play()

    def _play(self) -> None:
        work = partial(self._simulation.play, threads=self.threads)
        self._pace = RedrawPace(ticks_a_plot=4) if self._simulation.slow else RedrawPace()
        self._player.start(work, self._stopped, self._tick, every=TICK_SECONDS)
        self._read()

    def _stopped(self, _nothing: None) -> None:
        self._compiled = True
        self._read()

    def _tick(self, job: Job) -> None:
        self._compiled |= job.stage == PLAYING or bool(self._simulation.arrivals)
        if self._compiled:
            self._pace.tick()
        if self._pace.figures_due:
            self._read(plots=self._pace.plots_due)

    def _read(self, plots: bool = True) -> None:
        simulation = self._simulation
        run, slow = simulation.run, simulation.slow
        stop = Stop(games=SLOW_GAMES) if slow else simulation.stop
        if self._player.running:
            state = State.RUNNING if self._compiled else State.COMPILING
        else:
            state = State.DONE if stop.reached(run.tally, run.seconds) else State.PAUSED
        self.now = Moment(
            run, stop, state, self._one_game, slow, simulation.arrivals, simulation.autosave.trouble
        )
        self._changed(plots)
