"""Exact censuses, by counting lattice paths. This module imports NumPy: import it late.

Read a deal from its top card down. After each card, Alice has had A cards and Bob B, so a deal is a
path of points (A, B), one for each cut. The margin of that cut is (a − φb) + φ(A − φB), where a and
b are the sizes of the hands. So Alice can force a win exactly when the path crosses a line.

The floats that place those lines are safe: up to 10,000 cards, no point is within 1e-6 of one.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate, islice
from math import comb, exp, floor, isqrt, lgamma, log
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wartui_engine.jobs import Job
from wartui_engine.peer_pressure.cuts import PHI, Cut, outnumbers

_NEGLIGIBLE = 1e-300
_TOP_CARDS = 450
"""Below this many cards from the top, only level 1 adds a guaranteed battle, to within 1e-10."""


def sure_wins(own: int, rival: int) -> int:
    """The deals of `own` cards against `rival` in which the first hand can force a win."""
    under_the_line = [1]
    for rival_high in range(rival + 1):
        points = min(max(floor(rival + rival_high - (own - rival_high) / PHI) + 1, 0), own + 1)
        under_the_line += [0] * (points - len(under_the_line))
        under_the_line = list(accumulate(under_the_line[:points]))
    return comb(own + rival, own) - sum(under_the_line[own:])


class _Paths(NamedTuple):
    """The chance of each number of own cards, from `first` up, among `dealt` tossed by coin."""

    dealt: int
    first: int
    chances: NDArray[np.float64]

    def tossed(self, share: float) -> "_Paths":
        """These paths one card on. One that becomes too unlikely for a float is dropped."""
        chances = np.convolve(self.chances, (1 - share, share))
        start, stop = int(chances[0] < _NEGLIGIBLE), len(chances) - (chances[-1] < _NEGLIGIBLE)
        return _Paths(self.dealt + 1, self.first + start, chances[start:stop])

    def at_least(self, least: int) -> "_Paths":
        return _Paths(
            self.dealt, max(least, self.first), self.chances[max(least - self.first, 0) :]
        )

    def at_most(self, most: int) -> "_Paths":
        return _Paths(self.dealt, self.first, self.chances[: max(most + 1 - self.first, 0)])


_NO_CARDS = _Paths(0, 0, np.ones(1))


def split_chances(own: int, rival: int, job: Job) -> tuple[float, float]:
    """The chances that `own` cards can force a win against `rival`, and that they cannot.

    Each is summed by itself, so a tiny one keeps its digits. The cards are tossed by a coin, given
    that the hands come out at the right sizes.
    """
    if outnumbers(own, rival) or outnumbers(rival, own):
        return float(own > rival), float(own < rival)
    cards, share = own + rival, own / (own + rival)

    def log_chance(held: int, dealt: int) -> float:
        ways = lgamma(dealt + 1) - lgamma(held + 1) - lgamma(dealt - held + 1)
        return ways + held * log(share) + (dealt - held) * log(1 - share)

    paths, crossed, given = _NO_CARDS, 0.0, log_chance(own, cards)
    while paths.dealt < cards and len(paths.chances):
        job.check()
        paths = paths.tossed(share).at_most(own).at_least(paths.dealt + 1 - rival)
        line = floor((PHI * rival - own + PHI**2 * paths.dealt) / PHI**3)
        for held, chance in enumerate(paths.at_least(line + 1).chances.tolist(), line + 1):
            crossed += chance * exp(log_chance(own - held, cards - paths.dealt) - given)
        paths = paths.at_most(line)
    return crossed, float(paths.chances.sum()) / exp(given)


def coin_chances(cards: int, share: float, job: Job) -> tuple[float, float]:
    """The same two chances, when each card is the player's own with probability `share`.

    Part each deal at its best cut. Going up from there the player stays ahead, with A > φB, and
    going down stays behind. The two parts are independent, so their paths are counted apart.
    """

    def ahead(paths: _Paths) -> _Paths:
        return paths.tossed(share).at_least(floor((paths.dealt + 1) / PHI) + 1)

    def behind(paths: _Paths) -> _Paths:
        return paths.tossed(share).at_most(floor((paths.dealt + 1) / PHI))

    wins = fails = 0.0
    high_parts = _walk(_NO_CARDS, ahead, cards)
    high: _Paths | None = _NO_CARDS
    for low in _walk_back(behind, cards):
        job.check()
        while high and high.dealt < cards - low.dealt:
            high = next(high_parts, None)
        if high is None:
            break
        lead = np.arange(high.first, high.first + len(high.chances)) - high.dealt / PHI
        most = np.floor(low.dealt / PHI - PHI**2 * lead).astype(np.int64)
        too_few = most + 1 - low.first
        below = np.concatenate(([0.0], np.cumsum(low.chances)))
        above = np.concatenate((np.cumsum(low.chances[::-1])[::-1], [0.0]))
        wins += (high.chances * above.take(too_few, mode="clip")).sum()
        fails += (high.chances * below.take(too_few, mode="clip")).sum()
    return float(wins), float(fails)


def _walk(paths: _Paths, step: Callable[[_Paths], _Paths], last: int) -> Iterator[_Paths]:
    while len(paths.chances) and paths.dealt <= last:
        yield paths
        paths = step(paths)


def _walk_back(step: Callable[[_Paths], _Paths], last: int) -> Iterator[_Paths]:
    """A walk from its end. Retracing it stretch by stretch saves holding all of it."""
    stretch = isqrt(last)
    for start in reversed(list(islice(_walk(_NO_CARDS, step, last), 0, None, stretch))):
        yield from reversed(list(_walk(start, step, min(start.dealt + stretch - 1, last))))


def total_battles(hand: int, job: Job) -> int:
    """A player's guaranteed battles, summed over all deals of `hand` cards each."""
    short = _short_of_battles(hand, hand, 2 * hand, object, job)
    return int(hand * comb(2 * hand, hand) - short[:, hand].sum())


def mean_battles(hand: int, job: Job) -> float:
    """Their mean over those deals, to 1e-9, which is the sum of the chances of reaching each count.

    The top cards are followed one by one. Below them a count t is reached where A − B = t, and
    reflecting a path in that line shows that as many reach it as end at (hand + t, hand − t).
    """
    counts, top = min(hand, max(6 * isqrt(hand), _TOP_CARDS // 3)), min(2 * hand, _TOP_CARDS)
    short, rest = _short_of_battles(hand, counts, top, float, job), 2 * hand - top
    ways = accumulate(range(rest), lambda ways, held: ways * (rest - held) // (held + 1), initial=1)
    deals = comb(2 * hand, hand)
    endings = np.array([count / deals for count in ways] + [0.0] * (top + counts + 1))
    to_come = hand - np.arange(short.shape[1])
    never = endings[to_come] - endings[to_come + np.arange(1, counts + 1)[:, None]]
    return float(counts - (short * never).sum())


def _short_of_battles(hand: int, counts: int, top: int, kind: type, job: Job) -> NDArray[Any]:
    """The ways to deal the `top` cards with no cut among them that guarantees t battles.

    There is a row for each t from 1 to `counts`, and a column for each number of own cards.
    """
    ways: NDArray[Any] = np.zeros((counts, min(top, hand) + 1), kind)
    ways[:, 0] = 1
    wanted = np.arange(1, counts + 1)[:, None]
    for dealt in range(1, top + 1):
        job.check()
        possible = range(max(dealt - hand, 0), min(dealt, hand) + 1)
        cuts = (Cut(hand - own, hand - dealt + own, own, dealt - own, None) for own in possible)
        sure = np.full(ways.shape[1], hand)
        sure[possible] = [hand - cut.least_deficit for cut in cuts]
        ways[:, 1:] = ways[:, 1:] + ways[:, :-1]
        ways[sure >= wanted] = 0
    return ways
