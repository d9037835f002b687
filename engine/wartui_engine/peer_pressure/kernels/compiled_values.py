"""The values of many positions of one size, from the values of the positions one battle later.

Swapping the hands turns a value v into 1 − v, so only positions in which Bob holds the top card
are stored. The *key* of one is Alice's hand. A *layer* holds solved positions of one size in three
arrays: `present` has a bit for every key, `values` has a number for every bit that is set, and
`ranks` counts the bits before each word of `present`. Neighbouring keys lead to neighbouring keys,
so a pass in order stays in the processor's cache, where a hash table would not.

A value is exactly 0 or 1 only when the result is forced.
"""

from collections.abc import MutableSequence

import numpy as np
from numpy.typing import NDArray

from .compiler import FLOATS, INT, INTS, RANKS, entry_point, inlined, set_bits_atomically
from .lemmas import wins_by_main_lemma
from .rules import after_battle, cards_to_try, count, lowest, other_hand, without_lowest
from .simplex import MAX_GAP, TOLERANCE, simplex, strictly_between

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


@inlined
def mark(wanted: Ints, alice: int, size: int) -> None:
    key = key_of(alice, size)
    bit = 1 << (key & 63)
    if not wanted[key >> 6] & bit:
        set_bits_atomically(wanted, key >> 6, bit)


@inlined
def value_of(alice: int, size: int, present: Ints, ranks: Ranks, values: Floats) -> float:
    key = key_of(alice, size)
    earlier = present[key >> 6] & ((1 << (key & 63)) - 1)
    value: float = values[ranks[key >> 6] + count(earlier)]
    return value if key == alice else 1 - value


@entry_point(INTS, INT, INTS)
def mark_positions(hands: Ints, size: int, wanted: Ints) -> None:
    for alice in hands:
        mark(wanted, alice, size)


@entry_point(INTS, INT, INTS)
def mark_successors(keys: Ints, size: int, wanted: Ints) -> None:
    """Mark every position that the matrices of `keys` will read."""
    for alice in keys:
        cards = 0 if is_settled(alice, size) else cards_to_try(alice)
        while cards:
            replies = cards_to_try(other_hand(alice, size))
            while replies:
                mark(wanted, after_battle(alice, lowest(cards), lowest(replies)), size - 1)
                replies = without_lowest(replies)
            cards = without_lowest(cards)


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


@entry_point(INTS, INT, INTS, RANKS, FLOATS, FLOATS, FLOATS, FLOATS, INTS, FLOATS)
def solve_positions(
    keys: Ints,
    size: int,
    present: Ints,
    ranks: Ranks,
    values: Floats,
    solved: Floats,
    payoffs: MutableSequence[float],
    tableau: MutableSequence[float],
    labels: MutableSequence[int],
    mixes: MutableSequence[float],
) -> None:
    """Fill `solved` from the layer one card smaller, with NaN where the duality gap stays open."""
    for index in range(len(keys)):
        alice = keys[index]
        if is_settled(alice, size):
            solved[index] = wins_by_main_lemma(alice, size)
            continue
        cards, all_replies = cards_to_try(alice), cards_to_try(other_hand(alice, size))
        rows, columns = count(cards), count(all_replies)
        width = columns + 1
        alice_forces, bob_forcers = False, all_replies
        for row in range(rows):
            replies, sure = all_replies, True
            for column in range(columns):
                successor = after_battle(alice, lowest(cards), lowest(replies))
                value = value_of(successor, size - 1, present, ranks, values)
                payoffs[row * width + column] = value
                sure &= value == 1
                bob_forcers &= ~(lowest(replies) * (value > 0))
                replies = without_lowest(replies)
            alice_forces |= sure
            cards = without_lowest(cards)
        if alice_forces or bob_forcers:
            solved[index] = alice_forces
            continue
        least, most = simplex(payoffs, rows, columns, width, TOLERANCE, tableau, labels, mixes)
        solved[index] = strictly_between((least + most) / 2) if most - least <= MAX_GAP else np.nan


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
        found[index] = value_of(hands[index], size, present, ranks, values)
