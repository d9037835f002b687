"""Deals that are worth playing: balanced ones, and face-up puzzles. The user is Alice.

Chance comes from `random.Random.random` alone, whose stream Python promises never to change.
"""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import count
from random import Random

from wartui_engine.jobs import Job
from wartui_engine.peer_pressure.cuts import winning_cards
from wartui_engine.peer_pressure.estimate import margins
from wartui_engine.peer_pressure.outlook import INSTANT_LIMIT, Outlook
from wartui_engine.peer_pressure.position import CARD_LIMIT, Player, Position
from wartui_engine.quantities import checked_count, fresh_seed

FEWEST_CARDS = 5
"""With fewer, one player always has a forced win."""

_EXACTLY_BALANCED = 0.15
_ESTIMATED_BALANCED = 0.07
"""How far from an even chance a deal may be. An estimate leaves room for its error."""
_EVEN_HANDS_TRIED = 200
_PUZZLES_TRIED = 100


def balanced_deal(cards: int, seed: int | None = None, job: Job | None = None) -> Position:
    """A random deal in which each player's chance is from 35% to 65%.

    The hands are as even as they can be, unless no such deal turns up.
    """
    cards, chance, job = _checked(cards), _stream("deal", seed), job or Job()
    for tried in count():
        job.check()
        spare = 1 if tried < _EVEN_HANDS_TRIED else 3
        held = (cards + 1 - spare) // 2 + int(chance.random() * (spare + cards % 2))
        position = _dealt(cards, sorted(range(1, cards + 1), key=lambda _: chance.random())[:held])
        odds = Outlook.of(position, Player.ALICE, INSTANT_LIMIT, job).chance
        if abs(odds.value - 0.5) <= (_EXACTLY_BALANCED if odds.is_exact else _ESTIMATED_BALANCED):
            break
    return position


class Grade(StrEnum):
    """How few of the user's cards win a puzzle's first battle."""

    EASY = "easy"
    """At least half."""
    MEDIUM = "medium"
    """More than one, but fewer than half."""
    HARD = "hard"
    """One."""


@dataclass(frozen=True)
class Puzzle:
    """A position in which a player has a forced win, to be played face up."""

    position: Position
    player: Player = Player.ALICE

    def __str__(self) -> str:
        winners, held = len(self.winning_cards), len(self.position.hand(self.player))
        return (
            f"{self.grade.title()} puzzle of {self.position.size:,} cards: "
            f"{winners:,} of your {held:,} {'keeps' if winners == 1 else 'keep'} the win."
        )

    @property
    def winning_cards(self) -> tuple[int, ...]:
        return winning_cards(self.position, self.player)

    @property
    def grade(self) -> Grade:
        winners = len(self.winning_cards)
        if 2 * winners >= len(self.position.hand(self.player)):
            return Grade.EASY
        return Grade.HARD if winners == 1 else Grade.MEDIUM


def random_puzzle(
    cards: int, grade: Grade = Grade.MEDIUM, seed: int | None = None, job: Job | None = None
) -> Puzzle:
    """A puzzle in which some card loses. A small deck may lack the grade, and gives the nearest."""
    cards, chance, job = _checked(cards), _stream("puzzle", seed), job or Job()
    grades, found = list(Grade), {}
    wanted = grades.index(Grade(grade))
    for tried in count():
        job.check()
        puzzle = Puzzle(_barely_won(cards, chance))
        if puzzle.winning_cards != puzzle.position.alice:
            found[abs(grades.index(puzzle.grade) - wanted)] = puzzle
        if 0 in found or (found and tried >= _PUZZLES_TRIED):
            break
    return found[min(found)]


def _barely_won(cards: int, chance: Random) -> Position:
    """Hand Alice cards, the higher ones a little sooner, until she has a forced win.

    Bob keeps the top card, which would be too plain a first move.
    """
    tilt = chance.random() / cards
    order = sorted(range(1, cards), key=lambda card: chance.random() - tilt * card)

    def wins_with(held: int) -> bool:
        hand = set(order[:held])
        return margins([1 if card in hand else -1 for card in range(1, cards + 1)])[0] > 0

    return _dealt(cards, order[: bisect_left(range(cards), True, key=wins_with)])


def _checked(cards: int) -> int:
    return checked_count(cards, "cards", least=FEWEST_CARDS, most=CARD_LIMIT)


def _stream(purpose: str, seed: int | None) -> Random:
    return Random(f"{purpose} {fresh_seed() if seed is None else seed}")


def _dealt(cards: int, alice: Iterable[int]) -> Position:
    hand = set(alice)
    return Position(hand, set(range(1, cards + 1)) - hand)
