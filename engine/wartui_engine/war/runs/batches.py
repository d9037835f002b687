"""Playing ranges of games on the lanes, and sharing them out among the cores."""

from collections.abc import Callable, Generator, Iterator, Sequence
from copy import copy
from ctypes import c_int64
from functools import partial
from queue import Empty, SimpleQueue
from time import perf_counter
from typing import cast

import numpy as np

from wartui_engine.jobs import Job, available_cores, in_order
from wartui_engine.war.encoding import Encoded, encode
from wartui_engine.war.kernels.compiled import as_record
from wartui_engine.war.kernels.lanes.dealing import Batch
from wartui_engine.war.kernels.lanes.late_cycles import find_late_cycles
from wartui_engine.war.kernels.lanes.pots import gathering_orders
from wartui_engine.war.kernels.lanes.state import RESULT, Lanes, Results, new_lanes
from wartui_engine.war.kernels.lanes.sweep import play_in_lanes
from wartui_engine.war.kernels.referee import no_chance_in_play
from wartui_engine.war.kernels.state import UNFINISHED, Deck, Game
from wartui_engine.war.runs.results import tally_of
from wartui_engine.war.runs.tally import Tally
from wartui_engine.war.setup import Setup

Play = Callable[[range], Tally]
"""Plays a range of games. It is safe on many threads at once, and releases the GIL."""

BATCH_SECONDS = 0.04
"""A kernel cannot be interrupted, so batches are sized to take about this long."""
_MOST_GAMES = 2**19
_MOST_GROWTH = 8

_spare_lanes: SimpleQueue[Lanes] = SimpleQueue()
"""Lanes take over a megabyte, which costs more to map afresh than a small batch does to play."""


def random_games(setup: Setup, seed: int) -> Play:
    """The games of a seed. The kernels are loaded, or compiled, before this returns."""
    # Every seed has to reach the kernel as the same type, or it would be compiled again.
    encoded, signed_seed = encode(setup), c_int64(seed).value

    def play(games: range) -> Tally:
        batch = Batch(signed_seed, games.start, len(games))
        return tally_of(results_of(encoded, batch), games.start)

    play(range(0))
    return play


def walked_deals(dealt: Callable[[int], Encoded], spans: Sequence[range]) -> Play:
    """Numbered deals: `dealt` gives a batch's first, and the lanes step its `spans` onward."""
    first, second, *_ = *spans, range(0), range(0)
    walked = (first.start, first.stop, second.start, second.stop)

    def play(deals: range) -> Tally:
        batch = Batch(0, 0, len(deals), walked)
        return tally_of(results_of(dealt(deals.start), batch), deals.start)

    play(range(0))
    return play


def results_of(encoded: Encoded, batch: Batch) -> Results:
    """The result of each game of a batch."""
    try:
        lanes = _spare_lanes.get_nowait()
    except Empty:
        lanes = new_lanes()
    rules, results = encoded.rules, np.empty(batch.games, RESULT)
    play_in_lanes(lanes, _deck_of(encoded), batch, rules, gathering_orders(rules.pickup), results)
    _spare_lanes.put(lanes)
    # An empty batch is there to load the kernels, so it goes to appeal too.
    if no_chance_in_play(rules) and (not batch.games or UNFINISHED in results["outcome"]):
        find_late_cycles(
            as_record(Game()), as_record(Game()), _deck_of(encoded), batch, rules, results
        )
    return results


def _deck_of(encoded: Encoded) -> Deck:
    """A copy, since a kernel may walk it."""
    return cast(Deck, as_record(copy(encoded.deck)))


def in_batches(
    play: Play, games: range, threads: int | None, job: Job, games_per_second: float = 0.0
) -> Generator[Tally, None, None]:
    """The tallies of consecutive batches. Their sizes follow the speed, first known or guessed."""
    cores = threads or available_cores()
    size = games_per_second * BATCH_SECONDS / cores

    def timed(batch: range) -> Tally:
        nonlocal size
        began = perf_counter()
        tally = play(batch)
        size = len(batch) * min(BATCH_SECONDS / (perf_counter() - began), _MOST_GROWTH)
        return tally

    def tasks() -> Iterator[Callable[[], Tally]]:
        left = games
        while left:
            # Towards the end batches shrink, so that the cores finish together.
            count = max(int(min(size, max(len(left) / cores / 2, size / 8), _MOST_GAMES)), 1)
            yield partial(timed, left[:count])
            left = left[count:]

    return in_order(tasks(), threads, job)
