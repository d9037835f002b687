"""Teaches numba the plain-Python modules of this folder. Kernels that call them import this."""

import ctypes
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from wartui_engine.compiling import called, functions_of, hot, inlined, kernel, twin_of
from wartui_engine.war.kernels import primitives, random_stream, referee, rulebook
from wartui_engine.war.kernels.simd.shuffle import shuffle_pairs
from wartui_engine.war.kernels.simd.vectors import (
    WIDTH,
    count_set,
    equal,
    first_set,
    high_product,
    levels,
    load,
    repeat,
    store,
)
from wartui_engine.war.kernels.state import SUIT_BITS, Deck, Game, Player, Row, Rules


def as_record(struct: ctypes.Structure) -> Any:
    """The same memory, in the form that a kernel takes as an argument."""
    return np.frombuffer(memoryview(struct).cast("B"), dtype_of(type(struct)))[0]


@cache
def dtype_of(struct: type[ctypes.Structure]) -> np.dtype[Any]:
    return np.dtype(struct)


def judge_compiled(deck: Deck, key: int, rules: Rules) -> tuple[int, int, int, int]:
    """`referee.judge`, a thousand times faster."""
    return _judge(as_record(Game()), as_record(Game()), as_record(deck), np.uint64(key), rules)


_judge: Callable[..., tuple[int, int, int, int]] = kernel(referee.judge)

for _function in functions_of(random_stream, rulebook, referee):
    if _function is random_stream.shuffle:
        hot(_function)
    elif _function is rulebook.play_round:
        called(_function)
    else:
        inlined(_function)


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
def _head_start(cards: Row, start: int, count: int, word: int) -> tuple[int, int, int]:
    shuffled, leftover, ways = shuffle_pairs(load(cards, start), count >> 1, word)
    store(cards, start, shuffled)
    return count & ~1, leftover, ways


@twin_of(primitives.announce)
def _announce(game: Game, event: int, player: Player) -> None:
    pass
