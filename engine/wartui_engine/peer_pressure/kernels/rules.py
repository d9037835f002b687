"""The rules of Peer Pressure on bits.

A *card* is a single bit, and a higher bit is a higher card. A *hand* is a set of such bits. A
position is Alice's hand and the `size` of the deck, since Bob holds the rest. A *run* is a stretch
of neighbouring cards in one hand.
"""


def count(hand: int) -> int:
    return hand.bit_count()


def places(hand: int) -> int:
    """The number of cards in the deck up to and including the highest in this hand."""
    return hand.bit_length()


def other_hand(hand: int, size: int) -> int:
    return hand ^ ((1 << size) - 1)


def lowest(hand: int) -> int:
    return hand & -hand


def highest(hand: int) -> int:
    return 1 << (places(hand) - 1)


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


def cheapest_winner(hand: int, card: int) -> int:
    """The lowest card of `hand` that beats `card`; failing that, its lowest card.

    By the Monotonicity Lemma the best reply to a known card is this one, or else `lowest(hand)`.
    """
    higher = hand & -card
    return lowest(higher if higher else hand)
