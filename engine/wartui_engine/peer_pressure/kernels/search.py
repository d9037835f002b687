"""The boolean search for a card that Alice can announce and still win against every reply."""

from collections.abc import MutableSequence

from wartui_engine.peer_pressure.kernels.lemmas import fit_intervals, wins_by_main_lemma
from wartui_engine.peer_pressure.kernels.rules import (
    after_battle,
    cards_to_try,
    cheapest_winner,
    count,
    highest,
    lowest,
    other_hand,
    places,
)

NO_WIN, WIN, OPEN = 0, 1, 2

MEMO_SLOTS = 1 << 21
"""Each slot is one word that holds both a position and its result, so threads can share the memo
without locks. A newcomer overwrites what was there, so the memo never grows."""

SCRATCH_LENGTH = 64
_SCATTER = 0x1E3779B97F4A7C15

Words = MutableSequence[int]


def memo_key(alice: int, size: int) -> int:
    return alice | 1 << size


def memo_slot(key: int) -> int:
    return (key * _SCATTER >> 40) & (MEMO_SLOTS - 1)


def remember(memo: Words, alice: int, size: int, result: int) -> None:
    key = memo_key(alice, size)
    memo[memo_slot(key)] = key << 1 | result


def spoiled_by_intervals(alice: int, size: int, above: Words, blocks: Words) -> bool:
    held = count(alice)
    for place in range(held):
        above[place] = size - places(alice) - place
        alice ^= highest(alice)
    return fit_intervals(above, held, size - held, blocks) >= 0


def result_at_sight(alice: int, size: int, memo: Words, above: Words, blocks: Words) -> int:
    """What the paper's arguments or the memo say, without looking ahead."""
    if wins_by_main_lemma(alice, size):
        return WIN
    if spoiled_by_intervals(alice, size, above, blocks):
        return NO_WIN
    key = memo_key(alice, size)
    entry = memo[memo_slot(key)]
    return entry & 1 if entry >> 1 == key else OPEN


def cards_to_announce(alice: int, size: int) -> int:
    """The cards to try, less each lone card that lies between two of Bob's.

    When such a card is beaten Alice is simply without it, so her lowest card does at least as well
    against either reply.
    """
    not_lone = (alice | 1 << size) >> 1
    return cards_to_try(alice) & (not_lone | lowest(alice))


def search(
    root_size: int,
    budget: int,
    memo: Words,
    cursor: Words,
    hands: Words,
    untried: Words,
    above: Words,
    blocks: Words,
) -> int:
    """Whether Alice wins with `hands[root_size]`, or OPEN if `budget` positions did not tell.

    Every battle removes one card, so the path is stored by size: `hands` has Alice's hand, and
    `untried` her cards that may yet win. The highest of them is on trial, first against Bob's
    cheapest winner and then against his lowest card; `on_second_reply` has a bit for each size.
    `cursor` starts as (root_size, 0), and lets another call carry on where this one stopped.
    """
    size, on_second_reply = cursor[0], cursor[1]
    alice = hands[size]
    while True:
        result = result_at_sight(alice, size, memo, above, blocks)
        if result == OPEN:
            hands[size], untried[size] = alice, cards_to_announce(alice, size)
            on_second_reply &= ~(1 << size)
            budget -= 1
            if budget < 0:
                cursor[0], cursor[1] = size, on_second_reply
                return OPEN
        while result != OPEN:
            if size == root_size:
                return result
            size += 1
            if result == WIN and not on_second_reply >> size & 1:
                on_second_reply |= 1 << size
                break
            untried[size] ^= highest(untried[size])
            on_second_reply &= ~(1 << size)
            if result == NO_WIN and untried[size]:
                break
            remember(memo, hands[size], size, result)
        card, bob = highest(untried[size]), other_hand(hands[size], size)
        reply = lowest(bob) if on_second_reply >> size & 1 else cheapest_winner(bob, card)
        alice, size = after_battle(hands[size], card, reply), size - 1
