"""A set-up: the cards, how they are dealt, and the rules of play."""

from dataclasses import dataclass
from typing import Literal

from wartui_engine.war.cards import Card, Hand

Deal = Literal["four-aces", "fair"]
Short = Literal["lose", "last-card", "draw"]
Pickup = Literal[
    "shuffle", "winner-first", "loser-first", "a-first", "high-first", "last-pair-first"
]
WonCards = Literal["under", "reshuffle"]

MAX_FACE_DOWN = 25
MAX_ROUNDS = 10**9
MAX_SEED = 2**64 - 1
MAX_GAMES = 10**15


@dataclass(frozen=True)
class Setup:
    """Everything but luck that decides a game. The defaults are the four-aces puzzle."""

    deal: Deal = "four-aces"
    ranks: int = 13
    suits: int = 4
    jokers: int = 0
    a: Hand | None = None
    b: Hand | None = None
    a_pile: tuple[Card, ...] = ()
    b_pile: tuple[Card, ...] = ()
    shuffle: bool = False
    face_down: int = 1
    short: Short = "lose"
    pickup: Pickup = "shuffle"
    won_cards: WonCards = "under"
    low_beats_high: bool = False
    max_rounds: int = 1_000_000

    @property
    def chance_in_play(self) -> bool:
        """Whether any chance follows the deal."""
        return self.pickup == "shuffle" or self.won_cards == "reshuffle"
