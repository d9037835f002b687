"""Vectors of cards for numba, in portable LLVM: AVX-512, AVX2 or NEON, as the processor allows.

A vector is `WIDTH` neighbouring cards of a row. A comparison gives a mask: an integer with a bit
for each place, lowest bit first. Rows end in spare room, so whole vectors can always be read and
written.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

WIDTH = 16

_I1, _I16, _I32, _I64, _I128 = map(ir.IntType, (1, 16, 32, 64, 128))
_CARDS, _PAIRS, _FLAGS = (ir.VectorType(element, WIDTH) for element in (_I16, _I32, _I1))


class _VectorType(types.Type):  # type: ignore[misc]
    """A numba type whose values are LLVM vectors."""

    def __init__(self, llvm_type: ir.VectorType) -> None:
        self.llvm_type = llvm_type
        super().__init__(f"vector({llvm_type})")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: _VectorType) -> None:
        super().__init__(manager, numba_type, numba_type.llvm_type)


Cards, Pairs = _VectorType(_CARDS), _VectorType(_PAIRS)


def _operation(returns: types.Type) -> Callable[[Callable[..., Any]], Any]:
    """Make a numba function from one that emits LLVM.

    The emitter gets rows as pointers to their first card, and all integers as 64 bits.
    """

    def decorate(emit: Callable[..., Any]) -> Any:
        def lower(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
            def plain(value: Any, kind: types.Type) -> Any:
                if isinstance(kind, types.Array):
                    return context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Integer):
                    return context.cast(builder, value, kind, types.int64)
                return value

            values = cgutils.unpack_tuple(builder, packed[0])
            result = emit(builder, *map(plain, values, signature.args[0]))
            return context.get_dummy_value() if returns is types.none else result

        def typed(_context: Any, *arguments: types.Type) -> Any:
            return returns(types.StarArgTuple.from_types(arguments)), lower

        typed.__name__ = emit.__name__
        return intrinsic(typed)

    return decorate


def _call(builder: Any, name: str, returns: ir.Type, *arguments: Any) -> Any:
    kind = ir.FunctionType(returns, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _address(builder: Any, row: Any, place: Any, kind: ir.Type) -> Any:
    return builder.bitcast(builder.gep(row, [place]), kind.as_pointer())


def _mask(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, ir.IntType(WIDTH)), _I64)


def _flags(builder: Any, mask: Any) -> Any:
    return builder.bitcast(builder.trunc(mask, ir.IntType(WIDTH)), _FLAGS)


@_operation(Cards)
def load(builder: Any, row: Any, place: Any) -> Any:
    return builder.load(_address(builder, row, place, _CARDS), align=2)


@_operation(types.none)
def store(builder: Any, row: Any, place: Any, vector: Any) -> None:
    builder.store(vector, _address(builder, row, place, vector.type), align=2)


@_operation(types.int64)
def load_four(builder: Any, row: Any, place: Any) -> Any:
    """Four cards as one word."""
    return builder.load(_address(builder, row, place, _I64), align=2)


@_operation(Cards)
def repeat(builder: Any, card: Any) -> Any:
    """One card in every place."""
    first = builder.insert_element(_CARDS(None), builder.trunc(card, _I16), _I32(0))
    return builder.shuffle_vector(first, first, _PAIRS(None))


@_operation(Cards)
def gap(builder: Any, left: Any, right: Any) -> Any:
    return _call(builder, f"llvm.abs.v{WIDTH}i16", _CARDS, builder.sub(left, right), _I1(0))


@_operation(types.int64)
def equal(builder: Any, left: Any, right: Any) -> Any:
    return _mask(builder, builder.icmp_signed("==", left, right))


@_operation(types.int64)
def greater(builder: Any, left: Any, right: Any) -> Any:
    return _mask(builder, builder.icmp_signed(">", left, right))


@_operation(Cards)
def highest(builder: Any, left: Any, right: Any) -> Any:
    return _call(builder, f"llvm.smax.v{WIDTH}i16", _CARDS, left, right)


@_operation(Cards)
def lowest(builder: Any, left: Any, right: Any) -> Any:
    return _call(builder, f"llvm.smin.v{WIDTH}i16", _CARDS, left, right)


@_operation(Cards)
def front_halves(builder: Any, left: Any, right: Any) -> Any:
    """The first half of `left`, then the first half of `right`."""
    order = [side + place for side in (0, WIDTH) for place in range(WIDTH // 2)]
    return builder.shuffle_vector(left, right, _PAIRS(order))


@_operation(Cards)
def push_front(builder: Any, front: Any, cards: Any) -> Any:
    """The first card of `front`, then all but the last of `cards`."""
    return builder.shuffle_vector(cards, front, _PAIRS([WIDTH, *range(WIDTH - 1)]))


@_operation(Cards)
def arrange(builder: Any, cards: Any, order: Any) -> Any:
    """`cards[order]`. LLVM recognises these steps as one permutation."""
    result = _CARDS(ir.Undefined)
    for place in map(_I32, range(WIDTH)):
        card = builder.extract_element(cards, builder.extract_element(order, place))
        result = builder.insert_element(result, card, place)
    return result


@_operation(Pairs)
def pair_up(builder: Any, left: Any, right: Any, swapped: Any) -> Any:
    """Each left card followed by its right card, or the other way round where `swapped` says."""
    order = [place + side for place in range(WIDTH) for side in (0, WIDTH)]
    woven = builder.shuffle_vector(left, right, ir.VectorType(_I32, 2 * WIDTH)(order))
    pairs = builder.bitcast(woven, _PAIRS)
    turned = _call(builder, f"llvm.fshl.v{WIDTH}i32", _PAIRS, pairs, pairs, _PAIRS([16] * WIDTH))
    return builder.select(_flags(builder, swapped), turned, pairs)


@_operation(Pairs)
def keep(builder: Any, pairs: Any, mask: Any) -> Any:
    """The pairs that `mask` names, closed up at the front. What follows them is arbitrary."""
    name = f"llvm.experimental.vector.compress.v{WIDTH}i32"
    return _call(builder, name, _PAIRS, pairs, _flags(builder, mask), _PAIRS(ir.Undefined))


@_operation(types.int64)
def count_set(builder: Any, mask: Any) -> Any:
    return builder.zext(builder.ctpop(builder.trunc(mask, _I32)), _I64)


@_operation(types.int64)
def first_set(builder: Any, mask: Any) -> Any:
    """The place of the lowest bit of a mask that is not empty."""
    return builder.cttz(mask, _I1(1))


@_operation(types.int64)
def high_product(builder: Any, left: Any, right: Any) -> Any:
    """The top half of the 128-bit product of two words."""
    product = builder.mul(builder.zext(left, _I128), builder.zext(right, _I128))
    return builder.trunc(builder.lshr(product, _I128(64)), _I64)
