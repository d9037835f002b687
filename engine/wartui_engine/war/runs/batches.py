"""Playing ranges of games on the lanes, and sharing them out among the cores."""

from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from queue import Empty, SimpleQueue
from time import perf_counter

import numpy as np

from wartui_engine.jobs import Job, available_cores, in_order
from wartui_engine.war.encoding import Encoded, encode
from wartui_engine.war.kernels.chance import game_key
from wartui_engine.war.kernels.compiled import as_record, judge_compiled
from wartui_engine.war.kernels.lane_dealing import Batch
from wartui_engine.war.kernels.lane_pots import gathering_orders
from wartui_engine.war.kernels.lane_state import RESULT, Lanes, new_lanes
from wartui_engine.war.kernels.lanes import play_in_lanes
from wartui_engine.war.kernels.referee import no_chance_in_play
from wartui_engine.war.kernels.state import UNFINISHED
from wartui_engine.war.runs.results import Results, tally_of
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
    encoded = encode(setup)

    def play(games: range) -> Tally:
        return tally_of(results_of(encoded, seed, games), games.start)

    play(range(0))
    return play


def walked_deals(dealt: Callable[[int], Encoded], spans: Sequence[range]) -> Play:
    """Numbered deals: `dealt` gives a batch's first, and the lanes step its `spans` onward."""
    first, second, *_ = *spans, range(0), range(0)
    walked = (first.start, first.stop, second.start, second.stop)

    def play(deals: range) -> Tally:
        encoded = dealt(deals.start)
        results = fill_lanes(encoded, Batch(0, 0, len(deals), walked))
        for place in undecided(results, encoded):
            deck = dealt(deals[place]).deck
            results["outcome"][place] = judge_compiled(deck, 0, encoded.rules)[0]
        return tally_of(results, deals.start)

    play(range(0))
    return play


def results_of(encoded: Encoded, seed: int, games: range) -> Results:
    """The result of each of these games of a seed."""
    results = fill_lanes(encoded, Batch(_signed(seed), games.start, len(games)))
    for place in undecided(results, encoded):
        key = game_key(seed, games[place])
        results["outcome"][place] = judge_compiled(encoded.deck, key, encoded.rules)[0]
    return results


def fill_lanes(encoded: Encoded, batch: Batch) -> Results:
    try:
        lanes = _spare_lanes.get_nowait()
    except Empty:
        lanes = new_lanes()
    results, orders = np.empty(batch.games, RESULT), gathering_orders(encoded.rules.pickup)
    play_in_lanes(lanes, as_record(encoded.deck), batch, encoded.rules, orders, results)
    _spare_lanes.put(lanes)
    return results


def undecided(results: Results, encoded: Encoded) -> list[int]:
    """The places of the games that reached the cap, and may have closed a cycle on the way."""
    if not no_chance_in_play(encoded.rules):
        return []
    return np.flatnonzero(results["outcome"] == UNFINISHED).tolist()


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


def _signed(word: int) -> int:
    """The same 64 bits as a signed integer, so that every seed uses the same compiled code."""
    return word - (word >> 63 << 64)
