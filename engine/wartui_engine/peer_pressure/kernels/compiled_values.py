"""The values of many positions of one size, from the values of the positions one battle later.

Swapping the hands turns a value v into 1 − v, so only positions in which Bob holds the top card
are stored. The *key* of one is Alice's hand. A *layer* holds solved positions of one size in three
arrays: `present` has a bit for every key, `values` has a number for every bit that is set, and
`ranks` counts the bits before each word of `present`. Neighbouring keys lead to neighbouring keys,
so a pass in order stays in the processor's cache, where a hash table would not.

A value is exactly 0 or 1 only when the result is forced.

Indexes in the tightest loops are unsigned, which spares them numba's test for a negative one.
"""

from collections.abc import MutableSequence, Sequence

import numpy as np
from numpy.typing import NDArray

from wartui_engine.compiling import inlined
from wartui_engine.peer_pressure.kernels.compiler import (
    FLOATS,
    INT,
    INTS,
    RANKS,
    entry_point,
    set_bits_atomically,
)
from wartui_engine.peer_pressure.kernels.indifference import equalise
from wartui_engine.peer_pressure.kernels.lemmas import wins_by_main_lemma
from wartui_engine.peer_pressure.kernels.rules import (
    after_battle,
    cards_to_try,
    count,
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


@inlined
def key_of(alice: int, size: int) -> int:
    return min(alice, other_hand(alice, size))


@inlined
def is_settled(alice: int, size: int) -> bool:
    return wins_by_main_lemma(alice, size) or wins_by_main_lemma(other_hand(alice, size), size)


@entry_point(INTS, INT, INTS)
def list_successors(keys: Ints, size: int, hands: Ints) -> int:
    """Write out the matrix of next hands of each key that the Main Lemma leaves open."""
    listed = 0
    for alice in keys:
        cards = 0 if is_settled(alice, size) else cards_to_try(alice)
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


@inlined
def all_equal(payoffs: Sequence[float], first: int, stride: int, length: int, result: int) -> bool:
    seen = 0
    while seen < length and payoffs[first + seen * stride] == result:
        seen += 1
    return seen == length


@inlined
def forced_result(payoffs: Sequence[float], rows: int, columns: int) -> int:
    """1 if a row wins against every column, 0 if a column wins against every row, or else -1."""
    for row in range(rows):
        if all_equal(payoffs, row * columns, 1, columns, 1):
            return 1
    for column in range(columns):
        if all_equal(payoffs, column, columns, rows, 0):
            return 0
    return -1


@entry_point(INTS, INT, FLOATS, FLOATS, FLOATS, INTS, FLOATS)
def solve_games(
    keys: Ints,
    size: int,
    successor_values: Sequence[float],
    solved: Floats,
    tableau: MutableSequence[float],
    labels: MutableSequence[int],
    mixes: MutableSequence[float],
) -> None:
    """Solve the matrices of `list_successors`. NaN stands where the duality gap stays open."""
    start = 0
    for index in range(len(keys)):
        alice = keys[index]
        if is_settled(alice, size):
            solved[index] = wins_by_main_lemma(alice, size)
            continue
        rows, columns = count(cards_to_try(alice)), count(cards_to_try(other_hand(alice, size)))
        payoffs = successor_values[start:]
        start += rows * columns
        solved[index] = forced_result(payoffs, rows, columns)
        if solved[index] < 0:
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
