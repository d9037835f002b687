"""Runs: the games of one set-up and seed, played in order on all cores."""

from collections import deque
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from time import perf_counter

from wartui_engine.jobs import COMPILING, Job
from wartui_engine.quantities import MAX_SEED, checked_count
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.runs.tally import Tally
from wartui_engine.war.setup import Setup

DEFAULT_STOP = Stop(precision=0.0005)
PLAYING = "playing"
"""The stage that a run reports to its job once it has its kernels."""


@dataclass(frozen=True)
class Run:
    """A run as it stands at one moment. This is all that it takes to carry on."""

    setup: Setup
    seed: int
    tally: Tally = field(default_factory=Tally)
    seconds: float = 0.0
    """The time spent playing, which leaves out compiling and pauses."""

    def __post_init__(self) -> None:
        # A notebook may give one of numpy's integers, which JSON could not hold.
        object.__setattr__(self, "seed", checked_count(self.seed, "seed", least=0, most=MAX_SEED))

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
    job = job or Job()
    job.report(None, COMPILING)
    from wartui_engine.war.runs.batches import in_batches, random_games
    from wartui_engine.war.runs.results import tally_of

    results_of = random_games(run.setup, run.seed, job)

    def play(games: range, job: Job) -> Tally:
        return tally_of(results_of(games, job), games.start)

    play(range(0), job)
    if stop.reached(run.tally, run.seconds):
        return
    job.report(stop.fraction(run.tally, run.seconds), PLAYING)
    began = perf_counter() - run.seconds
    games = range(run.tally.end, run.tally.first + stop.most_games)
    with closing(in_batches(play, games, threads, job, run.games_per_second)) as batches:
        for batch in batches:
            tally = run.tally + batch
            precise = next(filter(stop.precise, tally.curve[len(run.tally.curve) :]), None)
            if precise and precise.games < tally.games:
                batches.close()
                tally = run.tally + play(range(batch.first, tally.first + precise.games), job)
            run = replace(run, tally=tally, seconds=perf_counter() - began)
            yield run
            job.report(stop.fraction(tally, run.seconds), PLAYING)
            if stop.reached(tally, run.seconds):
                return
