"""The values of positions packed into bits: in fractions when they are small, or else in floats.

`kernels/rules.py` describes the packing.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from typing import TYPE_CHECKING

from wartui_engine.compiling import is_loaded, require
from wartui_engine.jobs import Job, detached
from wartui_engine.peer_pressure.kernels.rules import (
    UNDECIDED,
    after_battle,
    cards_to_try,
    forced_result,
    other_hand,
)
from wartui_engine.peer_pressure.matrix_game import solve_exactly
from wartui_engine.peer_pressure.position import Player, Position

if TYPE_CHECKING:
    from wartui_engine.peer_pressure.kernels.compiled_values import Floats, Ints

FRACTION_LIMIT = 10
"""The most cards for a value as a fraction, which needs no compiler. Denominators reach 10⁶¹."""
VALUE_LIMIT = 32
"""The most cards for a value, a payoff matrix and optimal mixes."""


def pack(position: Position, player: Player = Player.ALICE) -> int:
    """This player's hand, with a bit for each card."""
    owned = (position.owner(card) is player for card in position.cards)
    return sum(held << place for place, held in enumerate(owned))


def card_at(position: Position, bit: int) -> int:
    """The user's number for a packed card."""
    return position.cards[bit.bit_length() - 1]


def cards_in(hand: int) -> list[int]:
    """The single bits of a hand, lowest first."""
    return [1 << place for place in range(hand.bit_length()) if hand >> place & 1]


def successors(alice: int, size: int) -> list[list[int]]:
    """Alice's next hand for each pair of cards worth trying: a row for each of hers."""
    return _after_battles(alice, cards_to_try(alice), cards_to_try(other_hand(alice, size)))


@cache
def exact_value(alice: int, size: int) -> Fraction:
    """Alice's winning chance. The fractions grow too fast to go far past 10 cards."""
    if alice > (bob := other_hand(alice, size)):
        return 1 - exact_value(bob, size)
    if (result := forced_result(alice, size)) != UNDECIDED:
        return Fraction(result)
    matrix = [[exact_value(hand, size - 1) for hand in row] for row in successors(alice, size)]
    return solve_exactly(matrix).value


def values(hands: "Sequence[int] | Ints", size: int, job: Job) -> "Floats":
    """Alice's winning chance with each of these hands, in a deck of `size` cards."""
    if size <= FRACTION_LIMIT:
        import numpy as np

        return np.array([exact_value(int(hand), size) for hand in hands], float)
    require(_kernels_are_right, job)
    from wartui_engine.peer_pressure import tablebase

    return detached(partial(tablebase.values, hands, size, job), job)


def payoff_matrix(alice: int, size: int, job: Job) -> tuple[tuple[float, ...], ...]:
    """Alice's chance after every pair of cards, with a row for each of hers."""
    rows = _after_battles(alice, alice, other_hand(alice, size))
    if size <= FRACTION_LIMIT:
        return tuple(tuple(float(exact_value(hand, size - 1)) for hand in row) for row in rows)
    chances = values([hand for row in rows for hand in row], size - 1, job)
    return tuple(map(tuple, chances.reshape(len(rows), -1).tolist()))


def forget() -> None:
    """Free the memory of everything solved so far."""
    exact_value.cache_clear()
    if is_loaded(_kernels_are_right):
        from wartui_engine.peer_pressure import tablebase

        tablebase.forget()


def _after_battles(alice: int, cards: int, replies: int) -> list[list[int]]:
    each_reply = cards_in(replies)
    return [[after_battle(alice, card, reply) for reply in each_reply] for card in cards_in(cards)]


def _kernels_are_right() -> bool:
    from wartui_engine.peer_pressure import tablebase

    return tablebase.gives_known_answers()
