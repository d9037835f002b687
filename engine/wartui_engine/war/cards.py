"""Cards, hands and decks."""

from dataclasses import dataclass
from typing import Literal

Suit = Literal["", "♠", "♥", "♦", "♣"]
SUITS: tuple[Suit, ...] = ("♠", "♥", "♦", "♣")
FACES = {11: "J", 12: "Q", 13: "K", 14: "A"}
ACE = 14
STANDARD_RANKS = 13
JOKER_RANK = 10**9
MAX_CARDS = 1024


@dataclass(frozen=True)
class Card:
    """A card. Only `rank` matters in play; `name` and `suit` are how it is shown."""

    rank: int
    name: str
    suit: Suit = ""

    def __str__(self) -> str:
        return self.name + self.suit


JOKER = Card(JOKER_RANK, "joker")


@dataclass(frozen=True)
class Hand:
    """A typed hand, top card first. With `rest`, the remainder of the deck lies shuffled below."""

    cards: tuple[Card, ...] = ()
    rest: bool = False

    def __str__(self) -> str:
        return " ".join([*map(str, self.cards), *["rest"] * self.rest])


def deck(ranks: int, suits: int, jokers: int) -> tuple[Card, ...]:
    """A deck, lowest card first. Up to 13 ranks count down from the ace; more are numbered."""
    if ranks <= STANDARD_RANKS:
        names = {rank: FACES.get(rank, str(rank)) for rank in range(ACE + 1 - ranks, ACE + 1)}
    else:
        names = {rank: str(rank) for rank in range(1, ranks + 1)}
    plain = [
        Card(rank, name, SUITS[copy % len(SUITS)])
        for rank, name in names.items()
        for copy in range(suits)
    ]
    return (*plain, *[JOKER] * jokers)
