"""Players, positions and battles, in the user's own card numbers."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from operator import index

from wartui_engine.errors import InputError, LimitError

CARD_LIMIT = 10_000
"""The most cards in a position."""


class Player(StrEnum):
    """One of the two sides."""

    ALICE = "alice"
    BOB = "bob"

    @property
    def other(self) -> "Player":
        return Player.BOB if self is Player.ALICE else Player.ALICE

    @property
    def label(self) -> str:
        return self.value.title()


class Verdict(StrEnum):
    """Who has a winning strategy: one that can be announced and still always wins."""

    ALICE = "alice"
    BOB = "bob"
    NEITHER = "neither"

    @property
    def winner(self) -> Player | None:
        return None if self is Verdict.NEITHER else Player(self.value)


def check_size(cards: int) -> None:
    if cards > CARD_LIMIT:
        raise LimitError(f"A position holds at most {CARD_LIMIT:,} cards, not {cards:,}.")


@dataclass(frozen=True, init=False)
class Position:
    """Two hands of distinct integers, each in ascending order. An empty hand has lost."""

    alice: tuple[int, ...]
    bob: tuple[int, ...]

    def __init__(self, alice: Iterable[int], bob: Iterable[int]) -> None:
        object.__setattr__(self, "alice", tuple(sorted(map(index, alice))))
        object.__setattr__(self, "bob", tuple(sorted(map(index, bob))))
        if self.size == 0:
            raise InputError("Both hands are empty. Give at least one player a card.")
        check_size(self.size)
        if len(self._owner_of) < self.size:
            [(card, _)] = Counter(self.alice + self.bob).most_common(1)
            raise InputError(f"Card {card} appears more than once. Give each card its own number.")

    def __str__(self) -> str:
        return " vs ".join(" ".join(map(str, self.hand(player))) or "none" for player in Player)

    @cached_property
    def _owner_of(self) -> dict[int, Player]:
        return {card: player for player in Player for card in self.hand(player)}

    @cached_property
    def cards(self) -> tuple[int, ...]:
        return tuple(sorted(self._owner_of))

    @property
    def size(self) -> int:
        return len(self.alice) + len(self.bob)

    @property
    def owners(self) -> str:
        """Who holds each card, lowest first, such as AABAB. Nothing else affects the game."""
        return "".join(self.owner(card).name[0] for card in self.cards)

    @property
    def winner(self) -> Player | None:
        """Who has won, if the game is over."""
        return next((player for player in Player if not self.hand(player.other)), None)

    def hand(self, player: Player) -> tuple[int, ...]:
        return self.alice if Player(player) is Player.ALICE else self.bob

    def owner(self, card: int) -> Player:
        if card not in self._owner_of:
            raise InputError(f"Card {card} is not in play. Choose a card from one of the hands.")
        return self._owner_of[card]

    def swapped(self) -> "Position":
        return Position(self.bob, self.alice)

    def moved(self, card: int) -> "Position":
        """The position with this card in the other hand."""
        self.owner(card)
        return Position({card} ^ set(self.alice), {card} ^ set(self.bob))

    def added(self, player: Player) -> "Position":
        """The position with a new top card in this player's hand."""
        card = self.cards[-1] + 1
        to_alice = Position((*self.alice, card), self.bob)
        return to_alice if Player(player) is Player.ALICE else to_alice.moved(card)

    def without(self, card: int) -> "Position":
        self.owner(card)
        return Position(set(self.alice) - {card}, set(self.bob) - {card})

    def battle(self, alice_card: int, bob_card: int) -> "Battle":
        for player, card in zip(Player, (alice_card, bob_card), strict=True):
            if self._owner_of.get(card) is not player:
                raise InputError(f"{player.label} does not hold {card}. Play a card of that hand.")
        return Battle(self, alice_card, bob_card)


@dataclass(frozen=True)
class Battle:
    """One round: the higher card leaves the game, and its player takes the lower one."""

    before: Position
    alice_card: int
    bob_card: int

    def __str__(self) -> str:
        return (
            f"{self.winner.label}'s {self.discarded} beats {self.captured}: "
            f"{self.winner.label} takes {self.captured}, and {self.discarded} leaves the game."
        )

    def card(self, player: Player) -> int:
        return self.alice_card if Player(player) is Player.ALICE else self.bob_card

    @property
    def discarded(self) -> int:
        return max(self.alice_card, self.bob_card)

    @property
    def captured(self) -> int:
        return min(self.alice_card, self.bob_card)

    @property
    def winner(self) -> Player:
        return self.before.owner(self.discarded)

    @cached_property
    def after(self) -> Position:
        return self.before.moved(self.captured).without(self.discarded)
