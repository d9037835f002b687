"""Teaches numba the plain modules of this folder, and compiles entry points ahead of their use."""

from array import array
from collections.abc import Callable
from typing import Any, cast

import numba
from numba.extending import intrinsic

from wartui_engine.compiling import functions_of, inlined, kernel, twin_of
from wartui_engine.peer_pressure.kernels import (
    battles,
    indifference,
    lemmas,
    rules,
    search,
    simplex,
)

Compiled = Callable[..., Any]

INT = numba.int64
BYTES = numba.typeof(bytearray())
WORDS = numba.typeof(array("q"))
INTS = numba.int64[::1]
RANKS = numba.int32[::1]
FLOATS = numba.float64[::1]
FLOAT_ROWS = numba.float64[:, ::1]
FLAG_ROWS = numba.boolean[:, ::1]


def entry_point(*argument_types: Any) -> Callable[[Compiled], Compiled]:
    """Compile now, so that the whole wait falls in the import, where the caller can announce it."""

    def compile_now(function: Compiled) -> Compiled:
        dispatcher: Any = kernel(function)
        dispatcher.compile(argument_types)
        dispatcher.disable_compile()
        return cast(Compiled, dispatcher)

    return compile_now


def _count(_typing: Any, _hand: Any) -> Any:
    return INT(INT), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


def _places(_typing: Any, _hand: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        zeros = builder.ctlz(arguments[0], context.get_constant(numba.boolean, False))
        return builder.sub(context.get_constant(INT, 64), zeros)

    return INT(INT), generate


def _set_bits(_typing: Any, _words: Any, _index: Any, _bits: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        words, index, bits = arguments
        data = context.make_array(INTS)(context, builder, words).data
        return builder.atomic_rmw("or", builder.gep(data, [index]), bits, "monotonic")

    return INT(INTS, INT, INT), generate


set_bits_atomically = intrinsic(_set_bits)
"""`words[index] |= bits`, without losing what another thread sets in the same word."""


# numba knows neither int.bit_count nor int.bit_length. Each is one instruction.
_count_instruction, _places_instruction = intrinsic(_count), intrinsic(_places)
twin_of(rules.count)(lambda hand: _count_instruction(hand))
twin_of(rules.places)(lambda hand: _places_instruction(hand))

for _function in functions_of(rules, lemmas, search, simplex, indifference, battles):
    if _function not in (rules.count, rules.places):
        inlined(_function)
