"""A round as the moves that were made in it."""

from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import NamedTuple

from wartui_engine.war.cards import Card


class Player(StrEnum):
    """One side of the table."""

    A = "A"
    B = "B"

    @property
    def other(self) -> "Player":
        return Player.B if self is Player.A else Player.A


class Act(Enum):
    """What a player can do. The first four are in the order of the rulebook's events."""

    TURN_UP = 0
    LAY_DOWN = 1
    RESHUFFLE = 2
    TAKE = 3
    RUN_SHORT = 4
    """The game ends inside a war, for want of cards."""


class Move(NamedTuple):
    """One act, with the card laid, the new hand, or the table in the order it was taken up."""

    player: Player
    act: Act
    cards: tuple[Card, ...]
    ties: int
    """How many ties the round has had once this move is made."""

    @property
    def lays(self) -> bool:
        return self.act in (Act.TURN_UP, Act.LAY_DOWN)


@dataclass(frozen=True)
class Round:
    """A round with all its wars, or as much of one as has been played. Round 0 is the deal."""

    number: int
    moves: tuple[Move, ...]
    a_cards: int
    b_cards: int
    """What each holds once the whole round is over, leaving out cards that stay on the table."""

    @property
    def wars(self) -> int:
        return self.moves[-1].ties if self.moves else 0

    @property
    def winner(self) -> Player | None:
        """Who took the table, if anyone did."""
        taken = self.moves and self.moves[-1].act is Act.TAKE
        return self.moves[-1].player if taken else None

    @property
    def pot(self) -> tuple[Card, ...]:
        """The cards taken, in the order they were taken up."""
        return self.moves[-1].cards if self.winner else ()

    @property
    def forfeit(self) -> list[Move]:
        """The loser's cards, as they were laid."""
        return self.laid(self.winner.other) if self.winner else []

    def laid(self, player: Player) -> list[Move]:
        return [move for move in self.moves if move.player is player and move.lays]

    def showing(self, player: Player) -> Card:
        """The last card that the player laid."""
        return self.laid(player)[-1].cards[0]

    def captured(self, rank: int) -> list[Move]:
        """The cards of a rank that changed hands."""
        return [move for move in self.forfeit if move.cards[0].rank == rank]
