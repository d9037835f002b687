"""A lesson on intervals: a hundred small experiments, each held up against the true chance."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import exp, lgamma, log, sqrt
from typing import NamedTuple

from wartui_engine.errors import InputError, quoted
from wartui_engine.intervals import LEVEL, wilson
from wartui_engine.jobs import Job
from wartui_engine.quantities import MAX_SEED, checked_count, parse_number
from wartui_engine.war.dealing import dealing_of, is_one_game
from wartui_engine.war.runs.games import games
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.runs.truth import Truth, find_truth
from wartui_engine.war.setup import Setup

EXPERIMENTS = 100
USUAL_EXPERIMENT = 100
LARGEST_EXPERIMENT = 100_000
_LONG_RUN_FACTOR = 400
"""A run this many times as long as an experiment has a twentieth of its error."""
_QUICK_LONG_RUN, _QUICK_CARDS = 1_000_000, 64
_LONG_RUN_SEED = MAX_SEED
"""So the long run shares no games with the experiments, and is the same for every lesson."""


class Experiment(NamedTuple):
    """One small run, and whether its interval covers the true chance."""

    experiment: int
    first_game: int
    wins: int
    estimate: float
    low: float
    high: float
    covers: bool


@dataclass(frozen=True, repr=False)
class Lesson:
    """A sequence of `Experiment`s, which `pandas.DataFrame` takes as it is."""

    setup: Setup
    seed: int
    size: int
    """The games in each experiment. The first has games 0 to `size` - 1 of the seed, and so on."""
    level: float
    follow: str
    truth: Truth
    wins: tuple[int, ...]

    @cached_property
    def experiments(self) -> tuple[Experiment, ...]:
        rows = []
        for place, wins in enumerate(self.wins):
            share = wilson(wins, self.size, self.level)
            ends = share.estimate, share.low, share.high, share.holds(self.truth.value)
            rows.append(Experiment(place + 1, place * self.size, wins, *ends))
        return tuple(rows)

    def __iter__(self) -> Iterator[Experiment]:
        return iter(self.experiments)

    @property
    def covering(self) -> int:
        return sum(each.covers for each in self)

    @cached_property
    def coverage(self) -> float:
        """The share that cover in the long run. Wins are whole, so it is only near `level`."""
        chance, size = self.truth.value, self.size
        if chance in (0, 1):
            return 1.0

        def likelihood(wins: int) -> float:
            ways = lgamma(size + 1) - lgamma(wins + 1) - lgamma(size - wins + 1)
            return exp(ways + wins * log(chance) + (size - wins) * log(1 - chance))

        middle, reach = round(chance * size), round(3 * sqrt(size)) + 9
        near = range(max(middle - reach, 0), min(middle + reach, size) + 1)
        return sum(likelihood(k) for k in near if wilson(k, size, self.level).holds(chance))

    def __repr__(self) -> str:
        return (
            f"<Lesson: {self.covering} of {len(self.wins)} intervals at {self.level * 100:g}%, "
            f"from {self.size:,} games each, cover {self.truth.value:.4g} ({self.truth.basis})>"
        )


def lesson(
    setup: Setup,
    seed: int,
    size: int = USUAL_EXPERIMENT,
    level: float = LEVEL,
    follow: str = "b",
    *,
    earlier: Lesson | None = None,
    threads: int | None = None,
    job: Job | None = None,
) -> Lesson:
    """Estimate the chance of the seat `follow` a hundred times over, from `size` games each.

    The truth of an `earlier` lesson is used again, if it is the one that this lesson needs.
    """
    size = checked_count(size, "size", least=1, most=LARGEST_EXPERIMENT)
    level, follow, job = parse_level(str(level)), str(follow).lower(), job or Job()
    if follow not in setup.seats:
        raise InputError(f"A lesson follows a seat's chance: {', '.join(setup.seats)}.")
    if is_one_game(setup):
        raise InputError("Every game of this set-up is the same. A lesson needs some shuffling.")
    import numpy as np

    won = games(
        setup, seed, EXPERIMENTS * size, where=f"outcome={follow}", threads=threads, job=job
    )
    wins = np.bincount(won["game"] // size, minlength=EXPERIMENTS).tolist()
    stop = _long_run(setup, size, follow)
    if earlier and (earlier.setup, _long_run(setup, earlier.size, earlier.follow)) == (setup, stop):
        truth: Truth | None = earlier.truth
    else:
        truth = find_truth(setup, _LONG_RUN_SEED, stop, threads=threads, job=job)
    assert truth is not None, "Only a length can have no true value"
    return Lesson(setup, seed, size, level, follow, truth, tuple(wins))


def _long_run(setup: Setup, size: int, follow: str) -> Stop:
    is_small = setup.players == 2 and len(dealing_of(setup).cards) <= _QUICK_CARDS
    fewest = _QUICK_LONG_RUN if is_small and setup.chance_in_play else 0
    return Stop(games=max(_LONG_RUN_FACTOR * size, fewest), follow=follow)


def parse_level(text: str) -> float:
    """A level of confidence, written as 0.9, 90% or 90."""
    with suppress(InputError):
        number = parse_number(text, whole=False)
        level = round(number / 100 if number > 1 and "%" not in text else number, 12)
        if 0.01 <= level <= 0.9999:
            return level
    raise InputError(f"level must be from 1% to 99.99%, such as 90%, not {quoted(text)}.")
