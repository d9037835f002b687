"""Vectors across the lanes: one 32-bit number for each of `LANES` games.

Columns add, subtract, mask and shift like NumPy arrays, with an integer standing for a column of
it. Comparing them gives a set of lanes: an integer with a bit for each.
"""

import operator
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types

from wartui_engine.war.kernels.simd.llvm import (
    I32,
    Emitter,
    Vector,
    broadcast,
    call,
    define,
    operation,
    to_bits,
    to_flags,
)

LANES = 64
ALL_LANES, NO_LANES = -1, 0

_COLUMN = Vector(I32, LANES)


def _column(builder: Any, value: Any) -> Any:
    return value if value.type == _COLUMN.llvm else broadcast(builder, value, _COLUMN)


@operation(_COLUMN)
def read(builder: Any, field: Any) -> Any:
    """A field of the lanes' state, of 16 or 32 bits a lane."""
    stored = ir.VectorType(field.type.pointee, LANES)
    column = builder.load(builder.bitcast(field, stored.as_pointer()), align=2)
    return column if stored == _COLUMN.llvm else builder.zext(column, _COLUMN.llvm)


@operation(types.none)
def write(builder: Any, field: Any, value: Any) -> None:
    builder.store(
        _column(builder, value), builder.bitcast(field, _COLUMN.llvm.as_pointer()), align=4
    )


@operation(_COLUMN)
def where(builder: Any, lanes: Any, inside: Any, outside: Any) -> Any:
    flags = to_flags(builder, lanes, LANES)
    return builder.select(flags, _column(builder, inside), _column(builder, outside))


@operation(_COLUMN)
def least(builder: Any, left: Any, right: Any) -> Any:
    return call(builder, "smin", left, _column(builder, right))


@operation(_COLUMN)
def most(builder: Any, left: Any, right: Any) -> Any:
    return call(builder, "smax", left, _column(builder, right))


@operation(_COLUMN)
def bits_set(builder: Any, masks: Any) -> Any:
    return call(builder, "ctpop", masks)


def _compare(symbol: str, builder: Any, left: Any, right: Any) -> Any:
    return to_bits(builder, builder.icmp_signed(symbol, left, right))


def _define_operator(function: Any, returns: types.Type, emit: Emitter) -> None:
    def on_columns(builder: Any, left: Any, right: Any) -> Any:
        return emit(builder, _column(builder, left), _column(builder, right))

    for takes in ((_COLUMN, _COLUMN), (_COLUMN, types.Integer), (types.Integer, _COLUMN)):
        define(function, returns, on_columns, *takes)


for _function, _emit in {
    operator.add: ir.IRBuilder.add,
    operator.sub: ir.IRBuilder.sub,
    operator.mul: ir.IRBuilder.mul,
    operator.and_: ir.IRBuilder.and_,
    operator.or_: ir.IRBuilder.or_,
    operator.xor: ir.IRBuilder.xor,
    operator.lshift: ir.IRBuilder.shl,
    operator.rshift: ir.IRBuilder.lshr,
}.items():
    _define_operator(_function, _COLUMN, _emit)
for _function, _symbol in {
    operator.eq: "==",
    operator.lt: "<",
    operator.gt: ">",
    operator.le: "<=",
    operator.ge: ">=",
}.items():
    _define_operator(_function, types.int64, partial(_compare, _symbol))
define(
    operator.invert,
    _COLUMN,
    lambda builder, column: builder.xor(column, _COLUMN.llvm([-1] * LANES)),
    _COLUMN,
)
