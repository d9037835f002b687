"""The values of many positions of one size, from the values of the positions one battle later.

Swapping the hands turns a value v into 1 − v, so only positions in which Bob holds the top card
are stored. The *key* of one is Alice's hand. A *layer* holds solved positions of one size in three
arrays: `present` has a bit for every key, `values` has a number for every bit that is set, and
`ranks` counts the bits before each word of `present`. Neighbouring keys lead to neighbouring keys,
so a pass in order stays in the processor's cache, where a hash table would not.

A value is exactly 0 or 1 only when the result is forced.

Indexes in the tightest loops are unsigned, which spares them numba's test for a negative one.
"""

from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from wartui_engine.compiling import entry_point, functions_of, inlined, twin_of
from wartui_engine.peer_pressure.kernels import indifference, rules
from wartui_engine.peer_pressure.kernels import simplex as matrix_games
from wartui_engine.peer_pressure.kernels.indifference import equalise
from wartui_engine.peer_pressure.kernels.rules import (
    UNDECIDED,
    after_battle,
    cards_to_try,
    count,
    forced_result,
    lowest,
    other_hand,
    without_lowest,
)
from wartui_engine.peer_pressure.kernels.simplex import (
    MAX_GAP,
    TOLERANCE,
    simplex,
    strictly_between,
)

Ints = NDArray[np.int64]
Ranks = NDArray[np.int32]
Floats = NDArray[np.float64]

SCRATCH_LENGTH = 17 * 17
"""Room for the tableau of 32 cards, which have at most 16 runs a side."""

INT, INTS, RANKS, FLOATS = numba.int64, numba.int64[::1], numba.int32[::1], numba.float64[::1]


def _count(_typing: Any, _hand: Any) -> Any:
    return INT(INT), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


def _set_bits(_typing: Any, _words: Any, _index: Any, _bits: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        words, index, bits = arguments
        data = context.make_array(INTS)(context, builder, words).data
        return builder.atomic_rmw("or", builder.gep(data, [index]), bits, "monotonic")

    return INT(INTS, INT, INT), generate


set_bits_atomically = intrinsic(_set_bits)
"""`words[index] |= bits`, without losing what another thread sets in the same word."""

# numba does not know int.bit_count, which is one instruction.
_count_instruction = intrinsic(_count)
twin_of(count)(lambda hand: _count_instruction(hand))

for _function in functions_of(rules, matrix_games, indifference):
    if _function is not count:
        inlined(_function)


@inlined
def key_of(alice: int, size: int) -> int:
    return min(alice, other_hand(alice, size))


@entry_point(INTS, INT, INTS)
def list_successors(keys: Ints, size: int, hands: Ints) -> int:
    """Write out the matrix of next hands of each key in which nobody can force a win."""
    listed = 0
    for alice in keys:
        cards = cards_to_try(alice) if forced_result(alice, size) == UNDECIDED else 0
        while cards:
            replies = cards_to_try(other_hand(alice, size))
            while replies:
                hands[np.uint64(listed)] = after_battle(alice, lowest(cards), lowest(replies))
                listed += 1
                replies = without_lowest(replies)
            cards = without_lowest(cards)
    return listed


@entry_point(INTS, INT, INTS)
def mark(hands: Ints, size: int, wanted: Ints) -> None:
    for alice in hands:
        key = key_of(alice, size)
        bit = 1 << (key & 63)
        if not wanted[np.uint64(key >> 6)] & bit:
            set_bits_atomically(wanted, key >> 6, bit)


@entry_point(INTS, INTS, INTS)
def list_missing(wanted: Ints, present: Ints, keys: Ints) -> int:
    """Count the keys that are wanted and not present, and list as many as `keys` has room for."""
    found = 0
    for word in range(len(wanted)):
        missing = wanted[word] and wanted[word] & ~present[word]
        while missing:
            if found < len(keys):
                keys[found] = word << 6 | count(lowest(missing) - 1)
            found += 1
            missing = without_lowest(missing)
    return found


@entry_point(INTS, INT, FLOATS, FLOATS, FLOATS, INTS, FLOATS)
def solve_games(
    keys: Ints,
    size: int,
    successor_values: Any,
    solved: Floats,
    tableau: Any,
    labels: Any,
    mixes: Any,
) -> None:
    """Solve the matrices of `list_successors`. NaN stands where the duality gap stays open."""
    start = 0
    for index in range(len(keys)):
        alice = keys[index]
        solved[index] = forced_result(alice, size)
        if solved[index] != UNDECIDED:
            continue
        rows, columns = count(cards_to_try(alice)), count(cards_to_try(other_hand(alice, size)))
        payoffs = successor_values[start:]
        start += rows * columns
        least, most = equalise(payoffs, rows, columns, tableau, mixes)
        if not most - least <= MAX_GAP:  # A guess that divided by zero leaves NaN.
            least, most = simplex(payoffs, rows, columns, TOLERANCE, tableau, labels, mixes)
        value = strictly_between((least + most) / 2)
        solved[index] = value if most - least <= MAX_GAP else np.nan


@entry_point(INTS, FLOATS, INTS, FLOATS, INTS, RANKS, FLOATS)
def merge(
    keys: Ints,
    solved: Floats,
    old_present: Ints,
    old_values: Floats,
    present: Ints,
    ranks: Ranks,
    values: Floats,
) -> None:
    """Fill an empty layer with an old one and with `keys`, which are sorted and new."""
    for key in keys:
        present[key >> 6] |= 1 << (key & 63)
    old = new = 0
    for word in range(len(present)):
        added = present[word]
        both = added | old_present[word]
        if both:
            present[word], ranks[word] = both, old + new
        while both:
            if added & lowest(both):
                values[old + new] = solved[new]
                new += 1
            else:
                values[old + new] = old_values[old]
                old += 1
            both = without_lowest(both)


@entry_point(INTS, INT, INTS, RANKS, FLOATS, FLOATS)
def look_up(
    hands: Ints, size: int, present: Ints, ranks: Ranks, values: Floats, found: Floats
) -> None:
    for index in range(len(hands)):
        key = key_of(hands[index], size)
        word = np.uint64(key >> 6)
        earlier = present[word] & ((1 << (key & 63)) - 1)
        value = values[np.uint64(ranks[word] + count(earlier))]
        found[index] = value if key == hands[index] else 1 - value
