"""The pane's run, at full speed or slowly, and its exact odds, worked out beside it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import monotonic, sleep

from textual.widget import Widget

from wartui.simulate.driving import SessionDriver, State, Wishes
from wartui.text.stops import APP_STOP
from wartui.widgets.background import Background
from wartui_engine.errors import InputError
from wartui_engine.jobs import Job
from wartui_engine.war import (
    MAX_GAMES,
    Autosave,
    ExactOdds,
    Outcome,
    Run,
    SavedRun,
    Session,
    Setup,
    Stop,
    Truth,
    check_exact_limits,
    exact_is_cheap,
    exact_odds,
    known_truth,
)

SLOW_GAMES = 100
SLOW_SECONDS_A_GAME = 0.4
_CARRY_ON_SECONDS = 10


@dataclass(frozen=True)
class Arrival:
    """One game, as it came in at the slow pace."""

    outcome: Outcome
    rounds: int
    """Zero unless it ended."""


@dataclass(frozen=True)
class Moment:
    """The run as it was last read."""

    run: Run
    stop: Stop
    state: State
    slow: bool = False
    arrivals: tuple[Arrival, ...] = ()

    @property
    def one_game(self) -> bool:
        return self.run.tally.exact


class Runner(SessionDriver[SavedRun]):
    """Calls `changed` when `now` or `exact_job` has."""

    DEFAULT = APP_STOP

    def __init__(
        self, owner: Widget, run: Run, wishes: Wishes, changed: Callable[[bool], None]
    ) -> None:
        session = Session(SavedRun(run, wishes.stop_for(APP_STOP, run.setup)))
        super().__init__(owner, session, wishes, changed)
        self.exact_job = ExactJob(owner, run.setup, wishes.threads, changed)
        self.now = Moment(run, session.stop, State.PAUSED)
        self._slow = False
        self._arrivals: list[Arrival] = []

    @property
    def run(self) -> Run:
        """The very latest, which `now` may lag behind."""
        return self.session.latest.run

    @property
    def truth(self) -> Truth | None:
        run = self.now.run
        return known_truth(run.setup, self.follow, run.tally, self.exact_job.odds)

    def begin(self, run: Run, slow: bool = False, follow: str | None = None) -> None:
        stop = self.wishes.stop_for(APP_STOP, run.setup, follow=follow)
        self._begin(Session(SavedRun(run, stop), Autosave()), slow)

    def resume(self, saved: SavedRun, path: Path, until: Stop | None) -> None:
        self._begin(Session(saved, Autosave(path), until), slow=False)

    def _begin(self, session: Session[SavedRun], slow: bool) -> None:
        self._arrivals = []
        self._set_slow(slow)
        self.exact_job.turn_to(session.latest.setup)
        self._take_up(session)
        if self._awake:
            self.exact_job.find_if_cheap()

    def wake(self) -> None:
        """Start playing when the run is first looked at, and not for a comparison alone."""
        if not self._awake:
            self.exact_job.find_if_cheap()
            self.set_awake(True)

    def speed_up(self) -> None:
        self._aim_at(self.session.stop)

    def _set_slow(self, slow: bool) -> None:
        self._slow, self.ticks_a_plot = slow, 4 if slow else SessionDriver.ticks_a_plot

    def _aim_at(self, stop: Stop) -> None:
        self._set_slow(False)
        super()._aim_at(stop)

    def _work(self) -> Callable[[Job], None]:
        return partial(_slowly, self.session, self._arrivals) if self._slow else super()._work()

    def _is_done(self) -> bool:
        return self.run.tally.games >= SLOW_GAMES if self._slow else self.session.done

    def _further(self) -> Stop:
        games = max(10 * self.run.tally.games, _CARRY_ON_SECONDS * self.run.games_per_second, 1)
        return Stop(games=min(int(float(f"{games:.1g}")), MAX_GAMES))

    def _take_snapshot(self) -> None:
        stop = Stop(SLOW_GAMES, follow=self.follow) if self._slow else self.session.stop
        self.now = Moment(self.run, stop, self.state, self._slow, tuple(self._arrivals))


def _slowly(session: Session[SavedRun], arrivals: list[Arrival], job: Job) -> None:
    while (before := session.latest.run.tally).games < SLOW_GAMES:
        next_game_at = monotonic() + SLOW_SECONDS_A_GAME
        session.play(job, until=Stop(games=before.games + 1))
        after = session.latest.run.tally
        outcome = next(
            name for name, games in after.outcomes.items() if games > before.outcomes[name]
        )
        arrivals.append(Arrival(outcome, after.lengths.total - before.lengths.total))
        while monotonic() < next_game_at:
            job.check()
            sleep(SLOW_SECONDS_A_GAME / 10)


class ExactJob:
    """At most one of `odds`, `job` (the work under way) and `refusal` is set."""

    def __init__(
        self, owner: Widget, setup: Setup, threads: int | None, changed: Callable[[bool], None]
    ) -> None:
        self.setup = setup
        self.odds: ExactOdds | None = None
        self.job: Job | None = None
        self.refusal: str | None = None
        self._threads, self._changed = threads, changed
        self._solver = Background(owner)

    @property
    def untried(self) -> bool:
        return not (self.odds or self.job or self.refusal)

    def turn_to(self, setup: Setup) -> None:
        if setup != self.setup:
            self._solver.cancel()
            self.setup, self.odds, self.job, self.refusal = setup, None, None, None

    def find_if_cheap(self) -> None:
        """Learning that the deck is too large is cheap too."""
        try:
            check_exact_limits(self.setup)
        except InputError as error:
            self.refusal = str(error)
        if exact_is_cheap(self.setup):
            self.find()

    def find(self) -> None:
        if self.untried:
            setup, threads = self.setup, self._threads
            self._solver.start(
                lambda job: exact_odds(setup, threads=threads, job=job),
                self._found,
                self._progress,
                self._refused,
            )
            self._progress(Job())

    def cancel(self) -> None:
        self._solver.cancel()
        self._progress(None)

    def _progress(self, job: Job | None) -> None:
        self.job = job
        self._changed(job is None)

    def _found(self, odds: ExactOdds) -> None:
        self.odds = odds
        self._progress(None)

    def _refused(self, error: InputError) -> None:
        self.refusal = str(error)
        self._progress(None)
