"""A round as the moves that were made in it, and what is to be seen after each move."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from wartui_engine.war.cards import Card
from wartui_engine.war.outcome import Outcome

Seat = Outcome
"""A player goes by the outcome in which they win, as in `Setup.seats`."""


class Act(Enum):
    """What can happen in a round. Each of the last four ends it."""

    TURN_UP = auto()
    LAY_DOWN = auto()
    RESHUFFLE = auto()
    DROP_OUT = auto()
    """A player with too few cards for a war puts them on the table, and the game goes on."""
    TAKE = auto()
    TAKE_BACK = auto()
    """A standoff, in which all pick up their own cards."""
    DISCARD = auto()
    """A standoff, in which the table leaves the game."""
    RUN_SHORT = auto()
    """The game ends inside a war, for want of cards."""


_LAYING = (Act.TURN_UP, Act.LAY_DOWN, Act.DROP_OUT)
_STANDOFFS = (Act.TAKE_BACK, Act.DISCARD)


class Move(NamedTuple):
    """One act, with the cards laid, the new hand, or the table in the order it was picked up."""

    player: Seat | None
    """None for a standoff and for running short, which are no one player's doing."""
    act: Act
    cards: tuple[Card, ...]
    ties: int
    """How many ties the round has had once this move is made."""
    fighters: tuple[Seat, ...]
    """Who is then still in the running: all who turn up a card, and later those who tied."""


class Laid(NamedTuple):
    """A card on the table."""

    card: Card
    face_up: bool


@dataclass(frozen=True)
class Round:
    """A round with all its wars, or as much of one as has been played. Round 0 is the deal."""

    number: int
    moves: tuple[Move, ...]
    held: Mapping[Seat, int]
    """What each holds once the whole round is over, leaving out cards that stay on the table."""

    @property
    def act(self) -> Act | None:
        """The last thing that happened."""
        return self.moves[-1].act if self.moves else None

    @property
    def wars(self) -> int:
        """Its ties, counting one that ends in a standoff."""
        return self.moves[-1].ties if self.moves else 0

    @property
    def fighters(self) -> tuple[Seat, ...]:
        return self.moves[-1].fighters if self.moves else ()

    @property
    def standoff(self) -> bool:
        return self.act in _STANDOFFS

    @property
    def cleared(self) -> bool:
        """Whether the cards have left the table."""
        return self.act is Act.TAKE or self.standoff

    @property
    def winner(self) -> Seat | None:
        """Who took the table, if anyone did."""
        return self.moves[-1].player if self.act is Act.TAKE else None

    @property
    def pot(self) -> tuple[Card, ...]:
        """The cards that the winner took, in the order they were picked up."""
        return self.moves[-1].cards if self.winner else ()

    @property
    def discarded(self) -> tuple[Card, ...]:
        return self.moves[-1].cards if self.act is Act.DISCARD else ()

    @cached_property
    def stacks(self) -> dict[Seat, list[Laid]]:
        """Each player's cards, in the order laid."""
        stacks: dict[Seat, list[Laid]] = {seat: [] for seat in self.held}
        for player, act, cards, _, _ in self.moves:
            if player and act in _LAYING:
                stacks[player] += [Laid(card, act is Act.TURN_UP) for card in cards]
        return stacks

    @property
    def gain(self) -> list[Laid]:
        """The cards that the winner took from the others."""
        losers = [seat for seat in self.held if self.winner not in (None, seat)]
        return [laid for seat in losers for laid in self.stacks[seat]]

    @property
    def knocked_out(self) -> list[Seat]:
        """Who lost their last card in this round."""
        took_part = (seat for seat, stack in self.stacks.items() if stack)
        return [seat for seat in took_part if self.cleared and not self.held[seat]]

    def who(self, act: Act) -> list[Seat]:
        return [move.player for move in self.moves if move.player and move.act is act]

    def showing(self, player: Seat) -> Card:
        """The last card that the player turned up."""
        return next(laid.card for laid in reversed(self.stacks[player]) if laid.face_up)

    def captured(self, rank: int) -> list[Laid]:
        """The cards of a rank that changed hands."""
        return [laid for laid in self.gain if laid.card.rank == rank]

    def picked_up(self, player: Seat) -> tuple[Card, ...]:
        """What the player won or took back, in that order."""
        if self.act is not Act.TAKE_BACK:
            return self.pot if player is self.winner else ()
        start = sum(len(stack) for seat, stack in self.stacks.items() if seat < player)
        return self.moves[-1].cards[start : start + len(self.stacks[player])]


class Holding(NamedTuple):
    """One player's hand, top card first, and their pile of won cards."""

    hand: tuple[Card, ...]
    pile: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Holdings:
    """Where every card is that is not on the table. `position["a"].hand` is A's hand."""

    players: Mapping[Seat, Holding]
    discarded: tuple[Card, ...] = ()

    def __getitem__(self, player: Seat) -> Holding:
        return self.players[player]

    def __str__(self) -> str:
        lists: dict[str, tuple[Card, ...]] = {}
        for seat, (hand, pile) in self.players.items():
            lists |= {seat.name: hand} | ({f"{seat.name}'s pile": pile} if pile else {})
        lists |= {"Discarded": self.discarded} if self.discarded else {}
        return "\n".join(
            f"{name}: {' '.join(map(str, cards)) or 'none'}" for name, cards in lists.items()
        )


@dataclass(frozen=True)
class Frame:
    """The game just after one move."""

    round: Round
    moves_made: int
    """How many of the round's moves are behind this frame."""
    position: Holdings

    def __repr__(self) -> str:
        cards = ", ".join(f"{seat.name} {len(self.owned(seat)):,}" for seat in self.round.held)
        return f"<Frame of round {self.round.number:,}, move {self.moves_made}: cards {cards}>"

    @cached_property
    def so_far(self) -> Round:
        """The round with only the moves made, which tell nothing of how it will go."""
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
    def victor(self) -> Seat | None:
        """Who wins the round, once the move that settles it is made."""
        settled = self.moves_made >= len(self.round.moves) - 1
        return self.round.winner if settled else None

    def at_stake(self, player: Seat) -> tuple[Card, ...]:
        """The player's cards that are still on the table."""
        stack = () if self.so_far.cleared else self.so_far.stacks[player]
        return tuple(laid.card for laid in stack)

    def owned(self, player: Seat) -> tuple[Card, ...]:
        """The player's cards at stake, in hand and on the pile."""
        holding = self.position[player]
        return self.at_stake(player) + holding.hand + holding.pile
