"""Cards, hands and decks."""

from dataclasses import dataclass
from typing import Literal

from wartui_engine.war.kernels import state

Suit = Literal["", "♠", "♥", "♦", "♣"]
SUITS: tuple[Suit, ...] = ("♠", "♥", "♦", "♣")
FACES = {11: "J", 12: "Q", 13: "K", 14: "A"}
ACE = 14
STANDARD_RANKS = 13
PACK_RANKS = range(2, ACE + 1)
JOKER_RANK = 10**9
MAX_CARDS = state.MOST_CARDS


@dataclass(frozen=True)
class Card:
    """A card. Only `rank` matters in play; `name` and `suit` are how it is shown."""

    rank: int
    name: str
    suit: Suit = ""

    def __str__(self) -> str:
        return self.name + self.suit

    @property
    def from_a_pack(self) -> bool:
        """Whether a face or a suit shows this to be a playing card, rather than just a number."""
        return bool(self.suit) or self.name in FACES.values()


JOKER = Card(JOKER_RANK, "joker")


@dataclass(frozen=True)
class Hand:
    """A typed hand, top card first. With `rest`, the remainder of the deck lies shuffled below."""

    cards: tuple[Card, ...] = ()
    rest: bool = False

    def __str__(self) -> str:
        return " ".join([*map(str, self.cards), *["rest"] * self.rest])


def numbered(rank: int) -> Card:
    return Card(rank, str(rank))


def playing_card(rank: int, suit: Suit = "") -> Card:
    return Card(rank, FACES.get(rank, str(rank)), suit)
