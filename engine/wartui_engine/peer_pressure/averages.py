"""Exact figures over all the deals of one kind: each verdict's chance, and what they average."""

import sys
from dataclasses import dataclass, field
from fractions import Fraction
from math import comb, erfc, exp, pi, sqrt

from wartui_engine.errors import InputError, LimitError
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import payoffs
from wartui_engine.peer_pressure.cuts import PHI, outnumbers
from wartui_engine.peer_pressure.dealing import (
    Dealing,
    alice_share,
    check_dealable,
    split_hand_size,
)
from wartui_engine.peer_pressure.position import CARD_LIMIT, Verdict
from wartui_engine.quantities import checked_count

TABLE_LIMIT = 24
"""The most cards for an answer that needs the value of every position."""
COUNT_LIMIT = 200
"""The most cards for counts in whole numbers. Exact chances go on to `CARD_LIMIT`."""

_NEARLY_NEVER, _NEARLY_ALWAYS = sys.float_info.min, 1 - sys.float_info.epsilon / 2


def chances(
    cards: int, ratio: float = 1.0, dealing: Dealing = Dealing.SPLIT, job: Job | None = None
) -> dict[Verdict, float]:
    """The exact probability of each verdict, to 1e-9. It is 0 or 1 only if that is certain."""
    from wartui_engine.peer_pressure import counting

    cards, job = checked_size(cards, CARD_LIMIT, "An exact chance"), job or Job()
    job.report(None, f"counting deals of {cards:,} cards")
    if cards <= TABLE_LIMIT:
        deals, alice, bob = count_verdicts(cards, ratio, Dealing(dealing))
        shares = (share_of(count, deals) for count in (alice, bob, deals - alice - bob))
        return dict(zip(Verdict, shares, strict=True))
    if Dealing(dealing) is Dealing.SPLIT:
        share = Fraction(held := split_hand_size(cards, ratio), cards)
        if outnumbers(max(held, cards - held), min(held, cards - held)):
            return dict(zip(Verdict, (float(share > 0.5), float(share < 0.5), 0.0), strict=True))
    else:
        share = alice_share(ratio)

    def wins_and_fails(own: Fraction) -> tuple[float, float]:
        if Dealing(dealing) is Dealing.COIN:
            return counting.coin_chances(cards, float(own), job)
        return counting.split_chances(int(own * cards), int((1 - own) * cards), job)

    hers = wins_and_fails(share)
    his = hers if 2 * share == 1 else wins_and_fails(1 - share)
    # Starting from the favourite's failures, no small chance is a difference of large ones.
    neither = hers[1] - his[0] if 2 * share > 1 else his[1] - hers[0]
    return dict(zip(Verdict, map(_uncertain, (hers[0], his[0], neither)), strict=True))


def limit_chance(cards: int, ratio: float, dealing: Dealing = Dealing.SPLIT) -> float:
    """What Alice's chance of a forced win approaches in large deals, with r near φ.

    It takes the deal for Brownian motion, and is derived rather than proved. At r = φ by coin it
    is φ/√5.
    """
    lead = cards * (ratio - PHI) / (ratio + 1) / sqrt(PHI * cards)
    if Dealing(dealing) is Dealing.SPLIT:
        return exp(-2 * min(lead, 0) ** 2)
    return erfc(-lead / sqrt(2)) / 2 + exp(-0.4 * lead**2) * erfc(lead / sqrt(10)) / sqrt(20)


def mean_value(
    cards: int, ratio: float = 1.0, dealing: Dealing = Dealing.SPLIT, job: Job | None = None
) -> float:
    """Alice's winning chance with best play, averaged over the deals."""
    import numpy as np

    cards = checked_size(cards, TABLE_LIMIT, "A mean value")
    ways = _ways_by_hand_size(cards, ratio, Dealing(dealing))
    if all(ways.get(cards - held) == count for held, count in ways.items()):
        return 0.5
    if all(outnumbers(max(held, cards - held), min(held, cards - held)) for held in ways):
        return float(2 * min(ways) > cards)
    deals = sum(count * comb(cards, held) for held, count in ways.items())
    weights = np.array([ways.get(held, 0) / deals for held in range(cards + 1)])
    held = np.bitwise_count(np.arange(1 << cards, dtype=np.uint32))
    hands = np.flatnonzero((weights > 0)[held])
    found = payoffs.values(hands, cards, job or Job())
    return _uncertain(float((np.bincount(held[hands], found, cards + 1) * weights).sum()))


@dataclass(frozen=True)
class EvenDeals:
    """The battles that Alice can guarantee, over all the deals with equal hands."""

    cards: int
    deals: int | None = field(repr=False)
    battles: int | None = field(repr=False)
    """Their total. Like `deals`, it is None past 200 cards."""
    mean: float
    limit: float
    """√(πn/8), which the mean grows like. The paper credits the order √n to Jacob Fox."""


def even_deals(cards: int, job: Job | None = None) -> EvenDeals:
    """The guaranteed battles when each player has half of an even number of cards."""
    from wartui_engine.peer_pressure import counting

    cards, job = checked_size(cards, CARD_LIMIT, "A mean of guaranteed battles"), job or Job()
    if cards % 2:
        raise InputError(f"{cards:,} cards cannot be dealt evenly. Give an even number.")
    limit = sqrt(pi * cards / 8)
    if cards > COUNT_LIMIT:
        return EvenDeals(cards, None, None, counting.mean_battles(cards // 2, job), limit)
    deals, battles = comb(cards, cards // 2), counting.total_battles(cards // 2, job)
    return EvenDeals(cards, deals, battles, battles / deals, limit)


def checked_size(cards: int, most: int, answer: str) -> int:
    check_dealable(cards)
    if cards > most:
        raise LimitError(f"{answer} takes at most {most:,} cards, not {cards:,}.")
    return checked_count(cards, "cards", least=2, most=most)


def share_of(count: int, deals: int) -> float:
    return _uncertain(count / deals) if 0 < count < deals else count / deals


def count_verdicts(cards: int, ratio: float, dealing: Dealing) -> tuple[int, int, int]:
    """All the deals, and those in which Alice and Bob can force a win."""
    from wartui_engine.peer_pressure.counting import sure_wins

    ways = _ways_by_hand_size(cards, ratio, dealing)
    wins = {own: sure_wins(own, cards - own) for own in {*ways, *(cards - held for held in ways)}}
    return (
        sum(count * comb(cards, held) for held, count in ways.items()),
        sum(count * wins[held] for held, count in ways.items()),
        sum(count * wins[cards - held] for held, count in ways.items()),
    )


def _uncertain(chance: float) -> float:
    """A chance that is not certain either way, kept from rounding to 0 or 1."""
    return min(max(chance, _NEARLY_NEVER), _NEARLY_ALWAYS)


def _ways_by_hand_size(cards: int, ratio: float, dealing: Dealing) -> dict[int, int]:
    """In how many equally likely ways a position is dealt, by the number of cards Alice holds."""
    if dealing is Dealing.SPLIT:
        return {split_hand_size(cards, ratio): 1}
    hers, faces = alice_share(ratio).as_integer_ratio()
    return {held: hers**held * (faces - hers) ** (cards - held) for held in range(cards + 1)}
