"""The value of a position, its payoff matrix, and how both players should mix their cards."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from wartui_engine.jobs import Job
from wartui_engine.peer_pressure.kernels.rules import cards_to_try
from wartui_engine.peer_pressure.kernels.simplex import strictly_between
from wartui_engine.peer_pressure.matrix_game import solve_in_floats
from wartui_engine.peer_pressure.payoffs import (
    FRACTION_LIMIT,
    VALUE_LIMIT,
    card_at,
    cards_in,
    exact_value,
    pack,
    payoff_matrix,
)
from wartui_engine.peer_pressure.position import Player, Position, Verdict
from wartui_engine.peer_pressure.ruling import Ruling, judge
from wartui_engine.wording import short_percent

Mix = Mapping[int, float]
"""The probability of playing each card of a hand."""

_LONGEST_FRACTION_SHOWN = 11
_DIGITS = 13
"""Beyond these a probability is rounding noise, which would write a half as 0.49999999999999994."""


@dataclass(frozen=True)
class Solution:
    """All that is known of a position. A chance is exactly 0 or 1 only if the result is forced."""

    ruling: Ruling
    value: float | None = None
    """Alice's winning chance when both mix optimally. None if it is out of reach."""
    fraction: Fraction | None = None
    matrix: tuple[tuple[float, ...], ...] | None = field(default=None, repr=False)
    """Alice's chance after each pair of cards: a row for each of hers, a column for each of his."""
    alice_mix: Mix | None = None
    bob_mix: Mix | None = None
    seconds: float = field(default=0.0, compare=False)

    def __str__(self) -> str:
        return f"{self.ruling.headline} {self.summary}"

    def __repr__(self) -> str:
        return f"<Solution: {self}>"

    @property
    def position(self) -> Position:
        return self.ruling.position

    @property
    def verdict(self) -> Verdict:
        return self.ruling.verdict

    @property
    def summary(self) -> str:
        if self.value is None:
            return f"The value is out of reach: it is worked out for up to {VALUE_LIMIT} cards."
        if self.position.winner:
            return "The game is over."
        if winner := self.verdict.winner:
            return f"With best play {winner.label} always wins."
        if self.fraction is not None and len(str(self.fraction)) <= _LONGEST_FRACTION_SHOWN:
            return f"With best play Alice wins {self.fraction} ({short_percent(self.value)})."
        return f"With best play Alice wins {short_percent(self.value)}."

    def mix(self, player: Player) -> Mix | None:
        return self.alice_mix if Player(player) is Player.ALICE else self.bob_mix

    def chance(self, player: Player) -> float | None:
        if self.value is None or Player(player) is Player.ALICE:
            return self.value
        return 1 - self.value

    def chances(self, player: Player) -> dict[int, dict[int, float]]:
        """The matrix from one side: that player's chance, by their card and then the other's."""
        if self.matrix is None:
            return {}
        rows: Sequence[Sequence[float]] = self.matrix
        if Player(player) is Player.BOB:
            rows = [[1 - cell for cell in column] for column in zip(*rows, strict=True)]
        replies = self.position.hand(Player(player).other)
        return {
            card: dict(zip(replies, row, strict=True))
            for card, row in zip(self.position.hand(player), rows, strict=True)
        }

    def worth(self, player: Player) -> dict[int, float]:
        """This player's chance with each card against the other's mix, and best play after it."""
        mix = self.mix(Player(player).other) or {}
        return {card: _expected(row, mix) for card, row in self.chances(player).items()}


def solve(position: Position, job: Job | None = None) -> Solution:
    """Judge a position, and find its value and best play as far as they are within reach."""
    started, job = time.perf_counter(), job or Job()
    solution = Solution(judge(position, job))
    size = position.size
    if size <= FRACTION_LIMIT:
        solution = replace(solution, fraction=exact_value(pack(position), size))
    if size <= VALUE_LIMIT and not position.winner:
        solution = replace(solution, matrix=payoff_matrix(pack(position), size, job))
    if winner := solution.verdict.winner:
        solution = _with_forced_play(solution, winner)
    elif solution.matrix:
        solution = _with_mixed_play(solution)
    return replace(solution, seconds=time.perf_counter() - started)


def _with_mixed_play(solution: Solution) -> Solution:
    position, chances = solution.position, solution.chances(Player.ALICE)
    cards, replies = (
        [card_at(position, card) for card in cards_in(cards_to_try(pack(position, player)))]
        for player in Player
    )
    best = solve_in_floats([[chances[card][reply] for reply in replies] for card in cards])
    return replace(
        solution,
        value=strictly_between(float(solution.fraction or best.value)),
        alice_mix=_over_hand(position.alice, cards, best.row_mix),
        bob_mix=_over_hand(position.bob, replies, best.column_mix),
    )


def _with_forced_play(solution: Solution, winner: Player) -> Solution:
    position, card = solution.position, solution.ruling.cuts[winner].lowest_high
    mixes: dict[Player, Mix] = {player: {} for player in Player}
    if card is not None and not position.winner:
        mixes[winner] = _over_hand(position.hand(winner), [card], [1.0])
        mixes[winner.other] = _punishing_mix(solution, winner.other)
    value = float(winner is Player.ALICE)
    return replace(solution, value=value, alice_mix=mixes[Player.ALICE], bob_mix=mixes[Player.BOB])


def _punishing_mix(solution: Solution, loser: Player) -> Mix:
    """In a lost position every mix is optimal. This one does best against the winner's mistakes."""
    hand, chances = solution.position.hand(loser), solution.chances(loser)
    mistakes = sorted(set(solution.position.hand(loser.other)) - set(solution.ruling.winning_cards))
    if not (chances and mistakes):
        return _over_hand(hand, hand[:1], [1.0])
    best = solve_in_floats([[chances[card][mistake] for mistake in mistakes] for card in hand])
    return _over_hand(hand, hand, best.row_mix)


def _over_hand(hand: Sequence[int], cards: Sequence[int], weights: Sequence[float]) -> Mix:
    played = {card: round(weight, _DIGITS) for card, weight in zip(cards, weights, strict=True)}
    return dict.fromkeys(hand, 0.0) | played


def _expected(chances: Mapping[int, float], mix: Mix) -> float:
    """The mean under a mix, kept from rounding to a certainty or away from one."""
    possible = {chances[card] for card, weight in mix.items() if weight > 0}
    if len(possible) == 1:
        return possible.pop()
    return strictly_between(sum(weight * chances[card] for card, weight in mix.items()))
