"""Teaches numba the plain-Python modules of this folder. Kernels that call them import this."""

import ctypes
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wartui_engine.compiling import called, functions_of, inlined, kernel, twin_of
from wartui_engine.war.kernels import dealer, primitives, random_stream, referee, rows, rulebook
from wartui_engine.war.kernels.dealer import walk_deck
from wartui_engine.war.kernels.random_stream import game_key
from wartui_engine.war.kernels.referee import play_for, start
from wartui_engine.war.kernels.simd.llvm import iterate_over_bits
from wartui_engine.war.kernels.simd.shuffle import shuffle_front
from wartui_engine.war.kernels.simd.vectors import (
    WIDTH,
    count_set,
    equal,
    exchange,
    first_set,
    high_product,
    levels,
    load,
    repeat,
    store,
)
from wartui_engine.war.kernels.state import (
    MOST_CARDS,
    PLAYING,
    SUIT_BITS,
    Batch,
    Deck,
    Game,
    Referee,
    Row,
    Rules,
)

Results = NDArray[Any]
"""A `Scorecard`, or `Details`, for each game of a batch."""

_ROUNDS_A_CALL = 3_000_000


@kernel
def play_by_rulebook(
    referee: Referee, deck: Deck, batch: Batch, rules: Rules, results: Results, details: Results
) -> bool:
    """Play on, for a moment, at those games of a batch whose outcome is `PLAYING`.

    `details` is filled in unless it is empty. Returns whether the batch is done.
    """
    rounds, detailed = _ROUNDS_A_CALL, len(details) > 0
    while referee.place < batch.games:
        place = referee.place
        if results[place].outcome == PLAYING:
            if referee.scorecard.outcome != PLAYING:
                start(referee, deck, game_key(batch.seed, batch.first + place), rules, 0)
            rounds = play_for(referee, deck, rules, rounds, detailed)
            if referee.scorecard.outcome == PLAYING:
                return False
            results[place] = referee.scorecard
            if detailed:
                details[place] = referee.details
        walk_deck(deck)
        referee.place += 1
    return True


def as_record(struct: ctypes.Structure) -> Any:
    """The same memory, in the form that a kernel takes as an argument."""
    return np.frombuffer(memoryview(struct).cast("B"), dtype_of(type(struct)))[0]


@cache
def dtype_of(struct: type[ctypes.Structure]) -> np.dtype[Any]:
    return np.dtype(struct)


for _function in functions_of(random_stream, rows, rulebook, dealer, referee):
    if _function in (random_stream.shuffle_from, rulebook.play_round, referee.start):
        called(_function)
    else:
        inlined(_function)

iterate_over_bits(primitives.each)


@twin_of(primitives.first)
def _first(members: int) -> Any:
    return first_set(members)


@twin_of(primitives.wrap)
def _wrap(number: int) -> Any:
    return np.uint64(number)


@twin_of(primitives.overflow)
def _overflow(word: int, factor: int) -> Any:
    return high_product(word, factor)


@twin_of(primitives.level_at)
def _level_at(cards: Row, place: int) -> Any:
    return np.int64(cards[np.uint64(place)]) >> SUIT_BITS


@twin_of(primitives.copy_cards)
def _copy_cards(source: Row, start: int, count: int, target: Row, at: int) -> None:
    store(target, at, load(source, start))
    done = WIDTH
    while done < count:
        store(target, at + done, load(source, start + done))
        done += WIDTH


@twin_of(primitives.swap_cards)
def _swap_cards(cards: Row, start: int, one: int, other: int) -> None:
    exchange(cards, start, one, other)


@twin_of(primitives.count_level)
def _count_level(cards: Row, start: int, count: int, level: int) -> int:
    total = 0
    while count > 0:
        found = equal(levels(load(cards, start)), repeat(level))
        total += count_set(found & (1 << min(count, WIDTH)) - 1)
        start, count = start + WIDTH, count - WIDTH
    return total


@twin_of(primitives.same_levels)
def _same_levels(cards: Row, start: int, others: Row, other_start: int, count: int) -> bool:
    while count > 0:
        same = equal(levels(load(cards, start)), levels(load(others, other_start)))
        if first_set(~same) < min(count, WIDTH):
            return False
        start, other_start, count = start + WIDTH, other_start + WIDTH, count - WIDTH
    return True


@twin_of(primitives.head_start)
def _head_start(cards: Row, start: int, count: int, word: int, reach: int) -> int:
    store(cards, start, shuffle_front(load(cards, start), count, word, reach))
    return reach


_WAYS_UP_TO = np.array([random_stream.ways_up_to(count) for count in range(MOST_CARDS + 1)])


@twin_of(random_stream.ways_up_to)
def _ways_up_to(count: int) -> Any:
    return _WAYS_UP_TO[np.uint64(count)]


@twin_of(primitives.announce)
def _announce(game: Game, event: int, seat: int) -> None:
    pass
