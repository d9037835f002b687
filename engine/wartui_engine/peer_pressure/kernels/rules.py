"""The rules of Peer Pressure on bits.

A *card* is a single bit, and a higher bit is a higher card. A *hand* is a set of such bits. A
position is Alice's hand and the `size` of the deck, since Bob holds the rest. A *run* is a stretch
of neighbouring cards in one hand.
"""

OWN_LOW, RIVAL_LOW, OWN_HIGH, RIVAL_HIGH = 832_040, 1_346_269, 2_178_309, 3_524_578
"""Fibonacci numbers, so near 1 : φ : φ² : φ³ that up to 400,000 cards no margin changes sign."""

UNDECIDED = -1


def count(hand: int) -> int:
    return hand.bit_count()


def other_hand(hand: int, size: int) -> int:
    return hand ^ ((1 << size) - 1)


def lowest(hand: int) -> int:
    return hand & -hand


def without_lowest(hand: int) -> int:
    return hand & (hand - 1)


def discard(hand: int, card: int) -> int:
    """The hand once `card` has left the deck, and the cards above it have moved down."""
    below = card - 1
    return (hand & below) | ((hand >> 1) & ~below)


def after_battle(alice: int, alice_card: int, bob_card: int) -> int:
    """Alice's next hand: the higher card leaves the game, and its player takes the lower one."""
    if alice_card > bob_card:
        return discard(alice | bob_card, alice_card)
    return discard(alice & ~alice_card, bob_card)


def cards_to_try(hand: int) -> int:
    """The lowest card of each run.

    The cards of a run win the same battles and leave the same position when they do. When they
    lose, the Monotonicity Lemma says that the lowest is the best one to hand over.
    """
    return hand & ~(hand << 1)


def has_winning_cut(hand: int, rival: int) -> bool:
    """The cut theorem. The best cut is above every card, or else just under one of the runs."""
    all_low = OWN_LOW * count(hand) - RIVAL_LOW * count(rival)
    cards, best = cards_to_try(hand), 0
    while cards:
        high = -lowest(cards)
        gain = (OWN_HIGH - OWN_LOW) * count(hand & high)
        best = max(best, gain - (RIVAL_HIGH - RIVAL_LOW) * count(rival & high))
        cards = without_lowest(cards)
    return all_low + best > 0


def forced_result(alice: int, size: int) -> int:
    """1 if Alice can force a win, 0 if Bob can, and otherwise UNDECIDED."""
    bob = other_hand(alice, size)
    if has_winning_cut(alice, bob):
        return 1
    return 0 if has_winning_cut(bob, alice) else UNDECIDED
