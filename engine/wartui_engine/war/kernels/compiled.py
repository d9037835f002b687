"""Teaches numba the plain-Python modules of this folder. Kernels that call them import this."""

import ctypes
from collections.abc import Callable
from functools import cache
from inspect import getmembers, isfunction
from typing import Any, TypeVar, cast

import numpy as np
from numba.extending import overload, register_jitable

from wartui_engine.compiling import kernel
from wartui_engine.war.kernels import chance, primitives, referee, rulebook
from wartui_engine.war.kernels.linking import LinkOnly
from wartui_engine.war.kernels.state import SUIT_BITS, Deck, Game, Player, Row, Rules
from wartui_engine.war.kernels.vectors import (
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

Function = TypeVar("Function", bound=Callable[..., Any])

# Nothing here allocates, so numba's reference counting can be left out.
_OPTIONS = {"error_model": "numpy", "_nrt": False}
_LINKED = _OPTIONS | {"pipeline_class": LinkOnly}
_INLINED = _LINKED | {"forceinline": True}


def inlined(function: Function) -> Function:
    """Let kernels call a function, at no cost for the call. In Python it stays as it is."""
    return cast(Function, register_jitable(**_INLINED)(function))


def called(function: Function) -> Function:
    """Like `inlined`, for a function large enough that copies of it would slow the compiler."""
    return cast(Function, register_jitable(**_LINKED)(function))


def hot(function: Function) -> Function:
    """Like `called`, for an inner loop: it is optimised by itself first, and comes out tighter."""
    return cast(Function, register_jitable(**_OPTIONS)(function))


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

_NOT_INLINED: dict[object, Callable[..., Any]] = {chance.shuffle: hot, rulebook.play_round: called}
for _module in (chance, rulebook, referee):
    for _, _function in getmembers(_module, isfunction):
        if _function.__module__ == _module.__name__:
            _register: Callable[..., Any] = _NOT_INLINED.get(_function, inlined)
            _register(_function)


def _twin_of(primitive: Callable[..., Any]) -> Callable[[Callable[..., Any]], None]:
    def register(twin: Callable[..., Any]) -> None:
        overload(primitive, jit_options=_INLINED, strict=False)(lambda *_: twin)

    return register


@_twin_of(primitives.wrap)
def _wrap(number: int) -> Any:
    return np.uint64(number)


@_twin_of(primitives.overflow)
def _overflow(word: int, factor: int) -> Any:
    return high_product(word, factor)


@_twin_of(primitives.level_at)
def _level_at(cards: Row, place: int) -> Any:
    return np.int64(cards[np.uint64(place)]) >> SUIT_BITS


@_twin_of(primitives.copy_cards)
def _copy_cards(source: Row, start: int, count: int, target: Row, at: int) -> None:
    store(target, at, load(source, start))
    done = WIDTH
    while done < count:
        store(target, at + done, load(source, start + done))
        done += WIDTH


@_twin_of(primitives.count_level)
def _count_level(cards: Row, start: int, count: int, level: int) -> int:
    total = 0
    while count > 0:
        found = equal(levels(load(cards, start)), repeat(level))
        total += count_set(found & (1 << min(count, WIDTH)) - 1)
        start, count = start + WIDTH, count - WIDTH
    return total


@_twin_of(primitives.same_levels)
def _same_levels(cards: Row, start: int, others: Row, other_start: int, count: int) -> bool:
    while count > 0:
        same = equal(levels(load(cards, start)), levels(load(others, other_start)))
        if first_set(~same) < min(count, WIDTH):
            return False
        start, other_start, count = start + WIDTH, other_start + WIDTH, count - WIDTH
    return True


@_twin_of(primitives.announce)
def _announce(game: Game, event: int, player: Player) -> None:
    pass
