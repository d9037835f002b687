"""Helpers for positions packed into bits, as `kernels/rules.py` describes."""

from wartui_engine.peer_pressure.kernels.rules import after_battle, cards_to_try, other_hand
from wartui_engine.peer_pressure.position import Player, Position


def cards_in(hand: int) -> list[int]:
    """The single bits of a hand, lowest first."""
    return [1 << place for place in range(hand.bit_length()) if hand >> place & 1]


def successors(alice: int, size: int) -> list[list[int]]:
    """Alice's next hand for each pair of cards worth trying: a row for each of hers."""
    replies = cards_in(cards_to_try(other_hand(alice, size)))
    return [
        [after_battle(alice, card, reply) for reply in replies]
        for card in cards_in(cards_to_try(alice))
    ]


def pack(position: Position, player: Player = Player.ALICE) -> int:
    """This player's hand, with a bit for each card."""
    owned = (position.owner(card) is player for card in position.cards)
    return sum(held << place for place, held in enumerate(owned))


def card_at(position: Position, bit: int) -> int:
    """The user's number for a packed card."""
    return position.cards[bit.bit_length() - 1]
