"""An estimate of a position's value, at once and at any size.

A deal is read as *signs*, lowest card first: +1 for a card of the player whose chance is wanted,
and −1 for one of the rival's. Its *strength* is the number z for which that chance is Φ(z). A
forced result has an infinite strength.

In a large deck of n cards, the strength is close to Σ ±4^(rank/n) / √n: the highest card is worth
four of the lowest. Nine corrections, which fade as the deck grows, make it good for small decks.
Swapping the hands changes the sign of every term, so the two players' chances add up to 1.

`scripts/fit_estimate.py` fits `COEFFICIENTS` to exact values, and measures `ERRORS`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import erfc, inf, isinf, sqrt
from operator import mul

from wartui_engine.peer_pressure.cuts import PHI
from wartui_engine.peer_pressure.kernels.simplex import strictly_between
from wartui_engine.peer_pressure.position import Player, Position

COEFFICIENTS = (3.114, 3.193, -8.679, 0.3457, 0.7476, 4.173, 0.5843, 79.01, 0.8385)
"""One for each of `corrections`."""

ERRORS = {6: 1.2, 8: 2.7, 10: 3.2, 12: 3.2, 15: 2.7, 19: 2.9, 24: 2.2, 32: 2.1}
"""For decks of up to so many cards, the multiple of `roughness` that 98% of errors are within."""

MEASURED_UP_TO = max(ERRORS)
"""No larger deck has exact values to measure errors against."""

_UNMEASURED_ERROR = 2 * ERRORS[MEASURED_UP_TO]
_GREATEST_CORRECTION = 3.0
"""Corrections are fitted to small decks, and must not run wild in a large one that is sorted."""
_NEARNESS = 0.8
"""How much a card counts in the stretch below another, beside the next card up."""


@dataclass(frozen=True)
class ValueEstimate:
    """A winning chance, with a range that holds the true one at least 95 times in 100.

    All three figures are exactly 0 or 1 if the result is forced, and otherwise none is.
    """

    value: float
    low: float
    high: float

    @property
    def is_exact(self) -> bool:
        return self.low == self.high


def estimate_value(position: Position, player: Player = Player.ALICE) -> ValueEstimate:
    """This player's chance with best play, from the model alone."""
    signs = signs_of(position, player)
    error = next((ERRORS[most] for most in ERRORS if len(signs) <= most), _UNMEASURED_ERROR)
    middle = strength(signs)
    reach = error * roughness(signs, middle)
    return ValueEstimate(*map(chance_of, (middle, middle - reach, middle + reach)))


def signs_of(position: Position, player: Player) -> list[int]:
    hand = set(position.hand(player))
    return [1 if card in hand else -1 for card in position.cards]


def chance_of(strength: float) -> float:
    chance = erfc(-strength / sqrt(2)) / 2
    return chance if isinf(strength) else strictly_between(chance)


def strength(signs: Sequence[int]) -> float:
    own, rival = margins(signs)
    if max(own, rival) > 0:
        return inf if own > 0 else -inf
    correction = sum(map(mul, COEFFICIENTS, corrections(signs, own, rival)))
    return plain_strength(signs) + max(-_GREATEST_CORRECTION, min(correction, _GREATEST_CORRECTION))


def margins(signs: Sequence[int]) -> tuple[float, float]:
    """The margin of each side's best cut.

    A move takes hundreds of these, so they are in floats. That is safe: within the limit on cards
    no margin is nearer to 0 than 1e-5.
    """
    own = rival = own_best = rival_best = 0.0
    for sign in reversed(signs):
        if sign > 0:
            own, rival = own + 1, rival - PHI
            own_best = own if own > own_best else own_best
        else:
            own, rival = own - PHI, rival + 1
            rival_best = rival if rival > rival_best else rival_best
    return own + PHI * own_best, rival + PHI * rival_best


def plain_strength(signs: Sequence[int]) -> float:
    return _weighed(signs, _weights(len(signs)).worth) / sqrt(len(signs))


def corrections(signs: Sequence[int], own_margin: float, rival_margin: float) -> list[float]:
    size, root, weights = len(signs), sqrt(len(signs)), _weights(len(signs))
    count, top, high = sum(signs), _weighed(signs, weights.top), _weighed(signs, weights.high)
    leads = _leads(signs)
    lopsided = _in_lopsided_stretches(signs)
    top_heaviness = _weighed([lead * lead for lead in leads], weights.shallow) / size**2
    unevenness = _weighed(_squared_bends(leads), weights.deep) / size**3
    swing = (max(*leads, 0) - min(*leads, 0)) / size
    return [
        # In a small deck every card counts for more, and the top few most of all.
        count / size,
        top / root,
        top / size,
        # So does a card just above a stretch that is mostly in one hand.
        sum(lopsided) / size / root,
        _weighed(lopsided, weights.upper) / size / root,
        # The nearer a forced win, the more an advantage tells.
        (own_margin - rival_margin) / root * top_heaviness,
        count / root * ((own_margin + rival_margin) / size + 1 / PHI),
        # High cards tell more when the hands are not well mixed.
        high / root * unevenness,
        high / root * swing,
    ]


def roughness(signs: Sequence[int], strength: float) -> float:
    """What errors in strength grow with: a small deck, long odds, and hands that are ill mixed."""
    size = len(signs)
    unevenness = sum(_squared_bends(_leads(signs))) / size**3
    from_odds = (1 + min(strength**2, 9)) / min(size, MEASURED_UP_TO)
    return from_odds + 5 * unevenness * sqrt(unevenness * size)


def _leads(signs: Sequence[int]) -> list[int]:
    """How many more cards the player has than the rival, among the top 1, 2, 3, … cards."""
    return list(accumulate(reversed(signs)))


def _squared_bends(leads: Sequence[int]) -> list[float]:
    """How far each lead is from that of evenly mixed hands, squared."""
    slope = leads[-1] / len(leads)
    return [(lead - slope * depth) ** 2 for depth, lead in enumerate(leads, 1)]


def _in_lopsided_stretches(signs: Sequence[int]) -> list[float]:
    """Each sign, times the square of the lead among the cards just below it."""
    found, below = [], 0.0
    for sign in signs:
        found.append(sign * below * below)
        below = _NEARNESS * below + sign
    return found


def _weighed(amounts: Sequence[float], weights: Sequence[float]) -> float:
    total: float = sum(map(mul, amounts, weights))
    return total


class _Weights:
    """The weights of the terms, which depend only on the size of the deck."""

    def __init__(self, size: int) -> None:
        heights = [(place + 0.5) / size for place in range(size)]
        depths = range(1, size + 1)
        # From the lowest card up, like signs.
        self.worth = [4**height for height in heights]
        self.upper = [height**2 for height in heights]
        self.high = [height**8 for height in heights]
        self.top = [1 / (depth + 1) for depth in reversed(depths)]
        # From the highest card down, like leads.
        self.shallow = [1 / depth for depth in depths]
        self.deep = [(depth / size) ** 3 for depth in depths]


_weights = lru_cache(maxsize=8)(_Weights)
