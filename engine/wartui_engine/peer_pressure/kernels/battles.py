"""The battles that Alice can guarantee, tabulated for every position of one size.

She has a winning strategy exactly when she can guarantee one battle for each of Bob's cards, so
the same table gives the exact census.
"""

from collections.abc import MutableSequence, Sequence

from wartui_engine.peer_pressure.kernels.rules import (
    after_battle,
    cards_to_try,
    cheapest_winner,
    count,
    lowest,
    other_hand,
    without_lowest,
)


def battles_after(smaller: Sequence[int], alice: int, card: int, reply: int) -> int:
    return (card > reply) + smaller[after_battle(alice, card, reply)]


def guaranteed(smaller: Sequence[int], alice: int, bob: int) -> int:
    """The most battles that an announced card secures, given the table for one card fewer."""
    best = 0
    untried = cards_to_try(alice) if bob else 0
    while untried:
        card = lowest(untried)
        if_beaten = battles_after(smaller, alice, card, cheapest_winner(bob, card))
        if_ducked = battles_after(smaller, alice, card, lowest(bob))
        best = max(best, min(if_beaten, if_ducked))
        untried = without_lowest(untried)
    return best


def tabulate(
    start: int,
    stop: int,
    size: int,
    smaller: Sequence[int],
    table: MutableSequence[int],
    sure_wins: MutableSequence[int],
    battles: MutableSequence[int],
) -> None:
    """Fill `table` for Alice's hands from `start` to `stop`, and total it by her hand's size."""
    for alice in range(start, stop):
        held = count(alice)
        secured = guaranteed(smaller, alice, other_hand(alice, size))
        table[alice] = secured
        sure_wins[held] += secured == size - held
        battles[held] += secured
