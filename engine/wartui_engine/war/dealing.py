"""Where a set-up puts each card before any shuffle."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import factorial, prod

from wartui_engine.war.cards import JOKER, Card, Hand, numbered
from wartui_engine.war.decks import dressed
from wartui_engine.war.setup import Setup


@dataclass(frozen=True)
class Dealing:
    """All the cards in one row, the stretches of it that are shuffled, and where it is cut."""

    cards: tuple[Card, ...]
    sizes: tuple[int, int, int, int]
    """The lengths of A's hand, A's pile, B's hand and B's pile, in the order of the row."""
    shuffled: tuple[range, ...]
    """At most two stretches, which do not overlap."""


def dealing_of(setup: Setup) -> Dealing:
    cards = setup.untyped_cards()
    if setup.a is not None and setup.b is not None:
        return _typed(setup, setup.a, setup.b, cards)
    if setup.deal == "fair":
        in_b = len(cards) // 2
        return Dealing(cards, (len(cards) - in_b, 0, in_b, 0), (range(len(cards)),))
    in_b = sum(card.rank < cards[-1].rank for card in cards)
    in_a = len(cards) - in_b
    return Dealing(cards[in_b:] + cards[:in_b], (in_a, 0, in_b, 0), (range(in_a, len(cards)),))


def count_deals(setup: Setup) -> int:
    """How many deals there are, if those that differ only in suits are the same."""
    dealing = dealing_of(setup)
    return prod(orderings(dealing.cards[span.start : span.stop]) for span in dealing.shuffled)


def orderings(cards: Sequence[Card]) -> int:
    """How many orders these cards have, by rank alone."""
    copies = Counter(card.rank for card in cards).values()
    return factorial(len(cards)) // prod(map(factorial, copies))


def _typed(setup: Setup, a: Hand, b: Hand, rest: tuple[Card, ...]) -> Dealing:
    if _written_as_numbers(setup.typed_cards):
        rest = tuple(card if card == JOKER else numbered(card.rank) for card in rest)
    row: list[Card] = []
    sizes, shuffled = [], []
    for hand, pile in ((a, setup.a_pile), (b, setup.b_pile)):
        start = len(row)
        row += [*hand.cards, *(rest if hand.rest else ())]
        if setup.shuffle or hand.rest:
            shuffled.append(range(start if setup.shuffle else start + len(hand.cards), len(row)))
        sizes += [len(row) - start, len(pile)]
        row += pile
    return Dealing(dressed(row), (sizes[0], sizes[1], sizes[2], sizes[3]), tuple(shuffled))


def _written_as_numbers(typed: tuple[Card, ...]) -> bool:
    """Whether the user calls a king 13, in which case the rest of the deck follows suit."""
    above_ten = any(card.rank > 10 and card != JOKER for card in typed)
    return above_ten and not any(card.from_a_pack for card in typed)
