"""Teaches numba the plain modules of this folder, and compiles entry points ahead of their use."""

import inspect
from array import array
from collections.abc import Callable
from types import ModuleType
from typing import Any, cast

import numba
from numba.extending import intrinsic, overload, register_jitable

from wartui_engine.compiling import kernel

from . import battles, equaliser, lemmas, rules, search, simplex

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


def inlined(function: Compiled) -> Compiled:
    """Let kernels call a function, and leave it plain for Python. It must allocate nothing."""
    options = {"_nrt": False, "forceinline": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    register_jitable(**options)(function)
    return function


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


def _use_instruction(function: Compiled, definition: Compiled) -> None:
    instruction = intrinsic(definition)
    overload(function, strict=False)(lambda hand: lambda hand: instruction(hand))


def _teach(module: ModuleType) -> None:
    """Make every function that a plain module defines callable from kernels."""
    # numba knows neither int.bit_count nor int.bit_length. Each is one instruction.
    instructions = {rules.count: _count, rules.places: _places}
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ != module.__name__:
            continue
        if function in instructions:
            _use_instruction(function, instructions[function])
        else:
            inlined(function)


for _module in (rules, lemmas, search, simplex, equaliser, battles):
    _teach(_module)
