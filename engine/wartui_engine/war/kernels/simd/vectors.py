"""Vectors along a row: `WIDTH` neighbouring cards of one game.

These are written in portable LLVM, which picks AVX-512, AVX2 or NEON instructions for them. A
comparison gives a mask: an integer with a bit for each place, lowest bit first. Rows end in spare
room, so a whole vector can always be read and written.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from wartui_engine.war.kernels.simd.llvm import (
    I1,
    I8,
    I16,
    I32,
    I64,
    Vector,
    broadcast,
    call,
    has_feature,
    operation,
    to_bits,
    to_flags,
)
from wartui_engine.war.kernels.state import SUIT_BITS

WIDTH = 16

_HALF = WIDTH // 2
_CLOSING_ORDERS = [
    sorted(range(_HALF), key=lambda place: not mask >> place & 1) for mask in range(2**_HALF)
]
_CARDS, _PAIRS, _ORDER = Vector(I16, WIDTH), Vector(I32, WIDTH), Vector(I8, WIDTH)


def _address(builder: Any, row: Any, place: Any, kind: ir.Type) -> Any:
    return builder.bitcast(builder.gep(row, [place]), kind.as_pointer())


def _pick(builder: Any, left: Any, right: Any, places: list[int]) -> Any:
    return builder.shuffle_vector(left, right, ir.VectorType(I32, len(places))(places))


@operation(_CARDS)
def load(builder: Any, row: Any, place: Any) -> Any:
    return builder.load(_address(builder, row, place, _CARDS.llvm), align=2)


@operation(types.none)
def store(builder: Any, row: Any, place: Any, vector: Any) -> None:
    builder.store(vector, _address(builder, row, place, vector.type), align=2)


@operation(types.none)
def exchange(builder: Any, row: Any, start: Any, one: Any, other: Any) -> None:
    """Swap two cards. From one base address, a run of swaps needs no additions."""
    base = builder.gep(row, [start])
    here, there = builder.gep(base, [one]), builder.gep(base, [other])
    first, second = builder.load(here), builder.load(there)
    builder.store(second, here)
    builder.store(first, there)


@operation(_CARDS)
def repeat(builder: Any, card: Any) -> Any:
    return broadcast(builder, card, _CARDS)


@operation(_CARDS)
def levels(builder: Any, cards: Any) -> Any:
    return builder.lshr(cards, _CARDS.llvm([SUIT_BITS] * WIDTH))


@operation(_CARDS)
def gap(builder: Any, left: Any, right: Any) -> Any:
    return call(builder, "abs", builder.sub(left, right), I1(0))


@operation(_CARDS)
def higher(builder: Any, left: Any, right: Any) -> Any:
    return call(builder, "smax", left, right)


@operation(_CARDS)
def lower(builder: Any, left: Any, right: Any) -> Any:
    return call(builder, "smin", left, right)


@operation(types.int64)
def equal(builder: Any, left: Any, right: Any) -> Any:
    return to_bits(builder, builder.icmp_signed("==", left, right))


@operation(types.int64)
def greater(builder: Any, left: Any, right: Any) -> Any:
    return to_bits(builder, builder.icmp_signed(">", left, right))


@operation(_CARDS)
def load_halves(builder: Any, row: Any, place: Any, other_row: Any, other_place: Any) -> Any:
    """Half a vector from each of two rows."""
    half = ir.VectorType(I16, _HALF)
    left, right = (
        builder.load(_address(builder, *source, half), align=2)
        for source in ((row, place), (other_row, other_place))
    )
    return _pick(builder, left, right, list(range(WIDTH)))


@operation(_CARDS)
def push_front(builder: Any, front: Any, cards: Any) -> Any:
    """The first card of `front`, then all but the last of `cards`."""
    return _pick(builder, cards, front, [WIDTH, *range(WIDTH - 1)])


@operation(_CARDS)
def drop_front(builder: Any, cards: Any) -> Any:
    return _pick(builder, cards, cards, [*range(1, WIDTH), 0])


@operation(_CARDS)
def repeat_front(builder: Any, cards: Any) -> Any:
    return _pick(builder, cards, cards, [0] * WIDTH)


@operation(_ORDER)
def load_order(builder: Any, table: Any, place: Any) -> Any:
    """A permutation, from a table of bytes."""
    return builder.load(_address(builder, table, place, _ORDER.llvm), align=1)


@operation(_CARDS)
def arrange(builder: Any, cards: Any, order: Any) -> Any:
    """`cards[order]`."""
    if has_feature("avx512bw") and has_feature("avx512vl"):
        return call(builder, "x86.avx512.permvar.hi.256", cards, builder.zext(order, _CARDS.llvm))
    # Other processors can permute sixteen bytes, so the cards go as two vectors of those.
    both = builder.bitcast(cards, ir.VectorType(I8, 2 * WIDTH))
    low, high = (
        _index(builder, _pick(builder, both, both, list(range(byte, 2 * WIDTH, 2))), order)
        for byte in (0, 1)
    )
    return builder.bitcast(_interleave(builder, low, high), _CARDS.llvm)


@operation(_ORDER)
def followed_by(builder: Any, order: Any, later: Any) -> Any:
    """The one permutation that does both."""
    return _index(builder, order, later)


def _index(builder: Any, vector: Any, places: Any) -> Any:
    """Permute sixteen bytes. LLVM knows the portable steps for one instruction, but only late."""
    if has_feature("avx2"):
        return call(builder, "x86.ssse3.pshuf.b.128", vector, places)
    result = vector.type(ir.Undefined)
    for place in map(I32, range(WIDTH)):
        element = builder.extract_element(vector, builder.extract_element(places, place))
        result = builder.insert_element(result, element, place)
    return result


def _interleave(builder: Any, left: Any, right: Any) -> Any:
    places = [place + side for place in range(WIDTH) for side in (0, WIDTH)]
    return _pick(builder, left, right, places)


@operation(_PAIRS)
def pair_up(builder: Any, left: Any, right: Any, swapped: Any) -> Any:
    """Each left card followed by its right card, or the other way round where `swapped` says."""
    pairs = builder.bitcast(_interleave(builder, left, right), _PAIRS.llvm)
    turned = call(builder, "fshl", pairs, pairs, _PAIRS.llvm([I16.width] * WIDTH))
    return builder.select(to_flags(builder, swapped, WIDTH), turned, pairs)


@operation(types.none)
def store_kept(builder: Any, row: Any, place: Any, pairs: Any, mask: Any) -> None:
    """Store the pairs that `mask` names, closed up. What follows them in the row is arbitrary."""
    if has_feature("avx512f"):
        part, close_up = WIDTH, _compress
    elif has_feature("avx2"):
        part, close_up = _HALF, _permute
    else:
        # With SVE, LLVM 22 miscompiles a compress that is wider than one 128-bit register.
        part, close_up = WIDTH // 4, _compress
    for start in range(0, WIDTH, part):
        some = _pick(builder, pairs, pairs, list(range(start, start + part)))
        kept = builder.and_(builder.lshr(mask, I64(start)), I64(2**part - 1))
        store(builder, row, place, close_up(builder, some, kept))
        place = builder.add(place, builder.mul(builder.ctpop(kept), I64(2)))


def _compress(builder: Any, pairs: Any, mask: Any) -> Any:
    flags = to_flags(builder, mask, pairs.type.count)
    return call(builder, "experimental.vector.compress", pairs, flags, pairs.type(ir.Undefined))


def _permute(builder: Any, pairs: Any, mask: Any) -> Any:
    """AVX2 cannot close a vector up, and LLVM would go pair by pair. So look up a permutation."""
    orders = ir.ArrayType(ir.VectorType(I32, _HALF), len(_CLOSING_ORDERS))(_CLOSING_ORDERS)
    table = cgutils.global_constant(builder, "closing_orders", orders)
    return call(builder, "x86.avx2.permd", pairs, builder.load(builder.gep(table, [I64(0), mask])))


@operation(types.int64)
def count_set(builder: Any, mask: Any) -> Any:
    return builder.ctpop(mask)


@operation(types.int64)
def first_set(builder: Any, mask: Any) -> Any:
    """The place of the lowest bit of a mask that is not empty."""
    return builder.cttz(mask, I1(1))


@operation(types.int64)
def high_product(builder: Any, left: Any, right: Any) -> Any:
    """The top half of the 128-bit product of two words."""
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(left, wide), builder.zext(right, wide))
    return builder.trunc(builder.lshr(product, wide(64)), I64)
