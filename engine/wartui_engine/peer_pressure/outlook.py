"""One battle ahead: a player's chance after each pair of cards, and the best mixes.

Small positions are solved exactly. In larger ones the matrix is filled with estimates.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import ceil, isqrt
from operator import mul
from typing import TypeVar

from wartui_engine.jobs import Job
from wartui_engine.peer_pressure.cuts import best_cut, winning_cards
from wartui_engine.peer_pressure.estimate import (
    ValueEstimate,
    chance_of,
    estimate_value,
    signs_of,
    strength,
)
from wartui_engine.peer_pressure.matrix_game import solve_in_floats
from wartui_engine.peer_pressure.position import Player, Position
from wartui_engine.peer_pressure.solution import Mix, Solution, solve

Item = TypeVar("Item")

INSTANT_LIMIT = 22
"""The most cards that are solved exactly with no wait that a player would notice."""

_CARDS_READ = 100_000
"""A matrix of estimates reads about this many cards in all. A large deck gets fewer cells."""
_FEWEST_CARDS_TRIED = 4
_LONGEST_ODDS = 2.5
"""Past this strength all chances look alike, so mixes are found as if the odds were no longer."""


@dataclass(frozen=True)
class Outlook:
    """The next battle as one player sees it. Chances are that player's, with best play after it."""

    position: Position
    player: Player
    solution: Solution | None
    """None if the chances are estimates."""

    @classmethod
    def of(cls, position: Position, player: Player, exact_up_to: int, job: Job) -> "Outlook":
        is_exact = position.size <= exact_up_to and not position.winner
        return cls(position, player, solve(position, job) if is_exact else None)

    @cached_property
    def chance(self) -> ValueEstimate:
        exact = self.solution.chance(self.player) if self.solution else None
        if exact is None:
            return estimate_value(self.position, self.player)
        return ValueEstimate(exact, exact, exact)

    @property
    def most_cards_tried(self) -> int:
        return max(isqrt(_CARDS_READ // self.position.size), _FEWEST_CARDS_TRIED)

    def cards_to_try(self, player: Player, through: int) -> list[int]:
        """The lowest card of each of this player's runs, since no other card does better.

        If there are too many, it is a sample of the runs: the one with the card `through`, those
        at the ends, and others at equal steps. The step is odd, so that the hands still alternate.
        """
        runs = [list(run) for _, run in groupby(self.position.cards, self.position.owner)]
        step = ceil(len(runs) / (2 * self.most_cards_tried)) | 1
        start = next(place for place, run in enumerate(runs) if through <= run[-1]) % step
        lowest = {run[0] for run in (*runs[:2], *runs[start::step], *runs[-2:])}
        return sorted(card for card in lowest if self.position.owner(card) is player)

    def worth(self, cards: Sequence[int], rival_mix: Mix) -> dict[int, float]:
        """The chance with each of these cards against a mix of the rival's."""
        played = {reply: weight for reply, weight in rival_mix.items() if weight}
        rows = self._matrix(cards, list(played))
        return {
            card: row[0] if len(set(row)) == 1 else sum(map(mul, row, played.values()))
            for card, row in zip(cards, rows, strict=True)
        }

    def best_mix(self, player: Player, through: int) -> Mix:
        """How often either player should play each card. `through` is as for `cards_to_try`."""
        if self.solution:
            return self.solution.mix(player) or {}
        if player is not self.player:
            return Outlook(self.position, player, None).best_mix(player, through)
        if self.chance.value == 1:
            lowest_high = best_cut(self.position, player).lowest_high
            assert lowest_high is not None, "if all cards low wins, all cards high wins by more"
            return {lowest_high: 1.0}
        cards = self.cards_to_try(player, through)
        if self.chance.value == 0:
            return self._punishing_mix(cards)
        now = strength(self._signs)
        excess = now - max(-_LONGEST_ODDS, min(now, _LONGEST_ODDS))
        matrix = self._matrix(cards, self.cards_to_try(player.other, through), excess)
        return dict(zip(cards, solve_in_floats(matrix).row_mix, strict=True))

    @property
    def advice(self) -> Mix:
        """The player's own best mix."""
        return self.best_mix(self.player, self.position.cards[-1])

    def _punishing_mix(self, cards: Sequence[int]) -> Mix:
        """When all is lost: cards that leave the rival no forced win if they play a wrong one."""
        rival = self.player.other
        mistakes = sorted(set(self.position.hand(rival)) - set(winning_cards(self.position, rival)))
        if not mistakes:
            return {cards[-1]: 1.0}
        matrix = self._matrix(cards, spread(mistakes, self.most_cards_tried))
        escapes = [[float(chance > 0) for chance in row] for row in matrix]
        return dict(zip(cards, solve_in_floats(escapes).row_mix, strict=True))

    @cached_property
    def _signs(self) -> list[int]:
        return signs_of(self.position, self.player)

    def _matrix(
        self, cards: Sequence[int], replies: Sequence[int], handicap: float = 0.0
    ) -> list[list[float]]:
        if self.solution:
            chances = self.solution.chances(self.player)
            return [[chances[card][reply] for reply in replies] for card in cards]
        place_of = {card: place for place, card in enumerate(self.position.cards)}

        def chance_after(card: int, reply: int) -> float:
            captured, discarded = sorted((place_of[card], place_of[reply]))
            signs = self._signs.copy()
            signs[captured] *= -1
            del signs[discarded]
            return chance_of(strength(signs) - handicap)

        return [[chance_after(card, reply) for reply in replies] for card in cards]


def spread(items: Sequence[Item], most: int) -> Sequence[Item]:
    """At most so many of the items, at equal steps."""
    step = ceil(len(items) / most)
    return items[step // 2 :: step]
