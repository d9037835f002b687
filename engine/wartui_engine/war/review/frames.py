"""What is to be seen at each moment of a game."""

from dataclasses import dataclass, replace
from functools import cached_property

from wartui_engine.war.cards import Card
from wartui_engine.war.review.rounds import Act, Move, Player, Round


@dataclass(frozen=True)
class Holding:
    """One player's hand, top card first, and their pile of won cards."""

    hand: tuple[Card, ...]
    pile: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Position:
    """What both players hold."""

    a: Holding
    b: Holding

    def __getitem__(self, player: Player) -> Holding:
        return self.a if player is Player.A else self.b

    def __str__(self) -> str:
        lines = []
        for player in Player:
            lines.append(" ".join([f"{player}:", *map(str, self[player].hand)]))
            if self[player].pile:
                lines.append(" ".join([f"{player}'s pile:", *map(str, self[player].pile)]))
        return "\n".join(lines)


@dataclass(frozen=True)
class Frame:
    """The game just after one move."""

    round: Round
    moves_made: int
    """How many of the round's moves are behind this frame."""
    position: Position

    @cached_property
    def so_far(self) -> Round:
        """The round with only the moves made, which tells nothing of how it will go."""
        return replace(self.round, moves=self.round.moves[: self.moves_made])

    @property
    def move(self) -> Move | None:
        """The move just made; None at the deal."""
        return self.round.moves[self.moves_made - 1] if self.moves_made else None

    @property
    def between_rounds(self) -> bool:
        return self.moves_made == len(self.round.moves)

    @property
    def rounds_done(self) -> int:
        return self.round.number if self.between_rounds else self.round.number - 1

    @property
    def tied(self) -> bool:
        """Whether the move just made brought about a tie."""
        ties = [0, 0, *(move.ties for move in self.so_far.moves[-2:])]
        return ties[-1] > ties[-2]

    @property
    def victor(self) -> Player | None:
        """Who wins the round, once the cards that settle it are face up."""
        settled = self.moves_made >= len(self.round.moves) - 1
        return self.round.winner if settled else None

    def at_stake(self, player: Player) -> tuple[Card, ...]:
        """The player's cards that are on the table and not yet taken."""
        if self.move is None or self.move.act is Act.TAKE:
            return ()
        return tuple(move.cards[0] for move in self.so_far.laid(player))

    def owned(self, player: Player) -> tuple[Card, ...]:
        """The player's cards at stake, in hand and on the pile."""
        holding = self.position[player]
        return self.at_stake(player) + holding.hand + holding.pile
