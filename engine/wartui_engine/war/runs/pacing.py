"""Cutting many games into batches of the right size, and sharing those out among the cores."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from math import inf
from time import perf_counter
from typing import TypeVar

from wartui_engine.jobs import CancelledError, Job, Subjob, available_cores, in_order
from wartui_engine.war.runs.tally import Tally
from wartui_engine.war.setup import Setup

Made = TypeVar("Made")

_BATCH_SECONDS = 0.04
"""Batches are sized to take about this long, so that results keep coming."""
_MOST_GAMES = 2**19
_MOST_GROWTH = 8
_GRACE_SECONDS = 0.15
"""How long after the clock has run out a batch may still finish."""
_ROUNDS_WORTH_A_THREAD = 8 * 10**6
_CAUTIOUS_ROUNDS_A_SECOND = 3 * 10**6
"""Sizes the first batch, so that even the slowest rules give a first result at once."""


def paced(
    play: Callable[[range, Job], Made],
    setup: Setup,
    games: range,
    threads: int | None,
    job: Job,
    games_per_second: float = 0.0,
    seconds: float = inf,
) -> Generator[Made, None, None]:
    """`in_batches`, except that a few games are played at once, on this thread."""
    long_game = Tally.blank(setup).sampling.long_game
    # However short a game is, it has to be dealt, and its result takes memory.
    if seconds == inf and len(games) * max(long_game, 100) <= _ROUNDS_WORTH_A_THREAD:
        yield play(games, job)
    else:
        speed = games_per_second or _CAUTIOUS_ROUNDS_A_SECOND / max(long_game, 500)
        yield from in_batches(play, games, threads, job, speed, seconds)


def in_batches(
    play: Callable[[range, Job], Made],
    games: range,
    threads: int | None,
    job: Job,
    games_per_second: float = 0.0,
    seconds: float = inf,
) -> Generator[Made, None, None]:
    """What `play` makes of consecutive batches, whose sizes follow the speed, known or guessed.

    Games under way are dropped when this is closed. It ends by itself soon after `seconds`.
    """
    cores, part = threads or available_cores(), Subjob(job, seconds + _GRACE_SECONDS)
    size = games_per_second * _BATCH_SECONDS / cores

    def timed(batch: range) -> Made:
        nonlocal size
        began = perf_counter()
        made = play(batch, part)
        size = len(batch) * min(_BATCH_SECONDS / (perf_counter() - began), _MOST_GROWTH)
        return made

    def tasks() -> Iterator[Callable[[], Made]]:
        left = games
        while left:
            # Towards the end batches shrink, so that the cores finish together.
            count = max(int(min(size, max(len(left) / cores / 2, size / 8), _MOST_GAMES)), 1)
            yield partial(timed, left[:count])
            left = left[count:]

    try:
        with closing(in_order(tasks(), threads, part)) as batches:
            yield from batches
    except CancelledError:
        job.check()
    finally:
        part.cancel()
