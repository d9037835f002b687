"""Runs: the games of one set-up and seed, played in order on all cores."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from math import inf
from time import perf_counter, process_time

from wartui_engine.jobs import COMPILING, Job
from wartui_engine.quantities import MAX_SEED, checked_count
from wartui_engine.war.naming import title
from wartui_engine.war.runs.pacing import paced
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.runs.tally import Tally
from wartui_engine.war.setup import Setup

DEFAULT_STOP = Stop(precision=0.0005)
PLAYING = "playing"
"""The stage that a run reports to its job once it has its kernels."""

_UNPLAYED = Tally()
_IDLE_ALLOWED_SECONDS = 0.2


@dataclass(frozen=True, repr=False)
class Run:
    """A run as it stands at one moment. This is all that it takes to carry on."""

    setup: Setup
    seed: int
    tally: Tally = _UNPLAYED
    seconds: float = 0.0
    """The time spent playing, which leaves out compiling, pauses and time spent suspended."""

    def __post_init__(self) -> None:
        # A notebook may give one of numpy's integers, which JSON could not hold.
        object.__setattr__(self, "seed", checked_count(self.seed, "seed", least=0, most=MAX_SEED))
        if self.tally is _UNPLAYED:
            object.__setattr__(self, "tally", Tally.blank(self.setup))

    def __repr__(self) -> str:
        return f"<Run of {title(self.setup)}, seed {self.seed}: {self.tally!r}>"

    @property
    def games_per_second(self) -> float:
        return self.tally.games / self.seconds if self.seconds else 0.0


def simulate(
    setup: Setup,
    seed: int,
    stop: Stop = DEFAULT_STOP,
    *,
    threads: int | None = None,
    job: Job | None = None,
) -> Run:
    """Play a run from its first game to its stop."""
    return deque(play_on(Run(setup, seed), stop, threads=threads, job=job), maxlen=1).pop()


def play_on(
    run: Run, stop: Stop, *, threads: int | None = None, job: Job | None = None
) -> Iterator[Run]:
    """Carry a run on to its stop, yielding it afresh many times a second.

    To pause, cancel the job or drop the iterator; to resume, pass the last run back in. Neither
    that nor the number of threads changes the tally at a given game or precision.
    """
    stop.check_fits(run.setup)
    job = job or Job()
    job.report(None, COMPILING)
    play = _player_of(run, job)
    job.report(stop.fraction(run.tally, run.seconds), PLAYING)
    clock = _Stopwatch(run.seconds)
    # Batches also end at the time limit, and then go on if some of that time was spent suspended.
    while not stop.reached(run.tally, run.seconds):
        with closing(_batches(play, run, stop, threads, job)) as batches:
            for batch in batches:
                tally = run.tally + batch
                enough = stop.precise_at(tally, run.tally.games) or tally.games
                if enough < tally.games:
                    batches.close()
                    tally = run.tally + play(range(batch.first, tally.first + enough), job)
                run = replace(run, tally=tally, seconds=clock.read())
                yield run
                job.report(stop.fraction(tally, run.seconds), PLAYING)
                if stop.reached(tally, run.seconds):
                    return
        run = replace(run, seconds=clock.read())
        yield run


def _player_of(run: Run, job: Job) -> Callable[[range, Job], Tally]:
    from wartui_engine.war.runs.batches import random_games
    from wartui_engine.war.runs.tallying import tallier

    play, tally_of = random_games(run.setup, run.seed, job), tallier(run.setup, job, run.tally)
    return lambda games, job: tally_of(play(games, job), games.start)


def _batches(
    play: Callable[[range, Job], Tally], run: Run, stop: Stop, threads: int | None, job: Job
) -> Generator[Tally, None, None]:
    tally, seconds = run.tally, (stop.seconds or inf) - run.seconds
    games = range(
        tally.end, tally.first + (1 if tally.exact and stop.precision else stop.most_games)
    )
    return paced(play, run.setup, games, threads, job, run.games_per_second, seconds)


class _Stopwatch:
    """Time spent playing. A suspended process uses no processor, which is how that time is told."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._wall, self._busy = seconds, perf_counter(), process_time()

    def read(self) -> float:
        wall, busy = perf_counter(), process_time()
        self._seconds += min(wall - self._wall, busy - self._busy + _IDLE_ALLOWED_SECONDS)
        self._wall, self._busy = wall, busy
        return self._seconds
