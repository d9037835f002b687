"""Censuses: the share of deals in which somebody can force a win, and what else deals average."""

import sys
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property, partial
from math import comb, erfc, exp, pi, sqrt

from wartui_engine.compiling import require
from wartui_engine.errors import InputError, LimitError
from wartui_engine.intervals import Estimate, wilson
from wartui_engine.jobs import Job, in_order
from wartui_engine.peer_pressure import payoffs
from wartui_engine.peer_pressure.cuts import PHI, outnumbers
from wartui_engine.peer_pressure.dealing import (
    Dealing,
    alice_share,
    check_dealable,
    split_hand_size,
)
from wartui_engine.peer_pressure.position import CARD_LIMIT, Verdict
from wartui_engine.quantities import MAX_SEED, checked_count, fresh_seed

TABLE_LIMIT = 24
"""The most cards for an answer that needs the value of every position."""
COUNT_LIMIT = 200
"""The most cards for counts in whole numbers. Exact chances go on to `CARD_LIMIT`."""
CENSUS_LIMIT = 100_000
"""The most cards for a sample."""

DEFAULT_SAMPLES = 2000
MAX_SAMPLES = 10**9

SIZES = (
    *range(2, 25, 2),
    *(30, 36, 44, 52, 60, 80, 100, 140, 200),
    *(300, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000),
)
RATIOS = (
    *(1.0, 1.1, 1.2, 1.3, 1.4, 1.45, 1.5, 1.54, 1.57, 1.59, 1.6, 1.61),
    *(1.62, 1.63, 1.65, 1.7, 1.8, 1.9, 2.0),
)

_CARDS_A_BATCH = 2_000_000
_NEARLY_NEVER, _NEARLY_ALWAYS = sys.float_info.min, 1 - sys.float_info.epsilon / 2


class Method(StrEnum):
    """Whether a census counts every deal, or a random sample."""

    EXACT = "exact"
    SAMPLE = "sample"


@dataclass(frozen=True)
class Census:
    """Deals counted by who has a winning strategy. The fields are flat, to suit a data frame.

    The deals are equally likely. For an exact census by coin with a ratio of p/q, they are the
    (p + q)ⁿ ways to deal n cards with a die that has p faces for Alice and q for Bob.
    """

    cards: int
    ratio: float
    dealing: Dealing
    alice_cards: int | None
    bob_cards: int | None
    method: Method
    seed: int | None
    deals: int
    alice: int
    bob: int
    neither: int
    alice_chance: float | None
    bob_chance: float | None
    neither_chance: float | None

    def __str__(self) -> str:
        hands = f"{self.cards:,} cards by coin at r = {self.ratio:g}"
        if self.hands:
            hands = "{:,} against {:,}".format(*self.hands)
        if self.chances:
            shares = (f"{name.title()} {chance:.4g}" for name, chance in self.chances.items())
            return f"{hands}, the exact chance of a forced win: {', '.join(shares)}"
        counts = (f"{name.title()} {count:,}" for name, count in self.counts.items())
        return f"{hands}, forced wins in {self.deals:,} random deals: {', '.join(counts)}"

    @property
    def exact(self) -> bool:
        return self.method is Method.EXACT

    @property
    def hands(self) -> tuple[int, int] | None:
        """Alice's number of cards and Bob's, unless a coin decides them."""
        if self.alice_cards is None or self.bob_cards is None:
            return None
        return self.alice_cards, self.bob_cards

    @property
    def counts(self) -> dict[Verdict, int]:
        return dict(zip(Verdict, (self.alice, self.bob, self.neither), strict=True))

    @property
    def chances(self) -> dict[Verdict, float] | None:
        """The exact probability of each verdict, even beside a sample. None past 10,000 cards."""
        chances = (self.alice_chance, self.bob_chance, self.neither_chance)
        pairs = zip(Verdict, chances, strict=True)
        return {verdict: chance for verdict, chance in pairs if chance is not None} or None

    @cached_property
    def mean_value(self) -> float | None:
        """Alice's average chance with best play, worked out when asked for. None past 24 cards."""
        if self.cards > TABLE_LIMIT:
            return None
        return mean_value(self.cards, self.ratio, self.dealing)

    def share(self, count: int) -> Estimate:
        """One of the counts as a share of the deals, with its 95% interval if they are a sample."""
        return (
            Estimate.exactly(_share(count, self.deals)) if self.exact else wilson(count, self.deals)
        )

    @property
    def decided(self) -> Estimate:
        """The share of the counted deals in which somebody has a winning strategy."""
        return self.share(self.alice + self.bob)


def census(
    cards: int,
    ratio: float = 1.0,
    dealing: Dealing = Dealing.SPLIT,
    *,
    samples: int | None = None,
    seed: int | None = None,
    job: Job | None = None,
) -> Census:
    """Count every deal of up to 200 cards, or a sample of larger ones.

    Over 24 cards, giving `samples` or `seed` asks for a sample. So does a coin whose counts would
    be too large for a float.
    """
    stages = growing_census(cards, ratio, dealing, samples=samples, seed=seed, job=job)
    return deque(stages, maxlen=1).pop()


def growing_census(
    cards: int,
    ratio: float = 1.0,
    dealing: Dealing = Dealing.SPLIT,
    *,
    samples: int | None = None,
    seed: int | None = None,
    job: Job | None = None,
) -> Iterator[Census]:
    """The census so far, as its sample grows. Each is what `census` gives for that many samples."""
    cards, dealing, job = _checked(cards, CENSUS_LIMIT, "A census"), Dealing(dealing), job or Job()
    wants_sample = cards > TABLE_LIMIT and (samples, seed) != (None, None)
    samples = DEFAULT_SAMPLES if samples is None else samples
    samples = checked_count(samples, "samples", least=1, most=MAX_SAMPLES)
    seed = checked_count(fresh_seed() if seed is None else seed, "seed", least=0, most=MAX_SEED)
    held = split_hand_size(cards, ratio) if dealing is Dealing.SPLIT else None
    hers, his = (None, None) if held is None else (held, cards - held)
    exact = chances(cards, ratio, dealing, job) if cards <= CARD_LIMIT else {}
    odds = {f"{verdict}_chance": exact.get(verdict) for verdict in Verdict}
    blank = Census(cards, float(ratio), dealing, hers, his, Method.EXACT, None, 0, 0, 0, 0, **odds)

    def counting(deals: int, alice: int, bob: int) -> Census:
        return replace(blank, deals=deals, alice=alice, bob=bob, neither=deals - alice - bob)

    if cards <= COUNT_LIMIT and not wants_sample:
        deals, alice, bob = _count(cards, ratio, dealing)
        if deals <= sys.float_info.max:
            yield counting(deals, alice, bob)
            return
    for counts in _sample(cards, held, alice_share(ratio), samples, seed, job):
        yield replace(counting(*counts), method=Method.SAMPLE, seed=seed)


def census_by_cards(
    ratio: float = 1.0,
    dealing: Dealing = Dealing.SPLIT,
    sizes: Iterable[int] = SIZES,
    *,
    samples: int | None = None,
    seed: int | None = None,
    job: Job | None = None,
) -> Iterator[Census]:
    """A census of each size in turn: the share tends to 0 below φ, and to 1 above it."""
    return (census(cards, ratio, dealing, samples=samples, seed=seed, job=job) for cards in sizes)


def census_by_ratio(
    cards: int,
    dealing: Dealing = Dealing.SPLIT,
    ratios: Iterable[float] = RATIOS,
    *,
    samples: int | None = None,
    seed: int | None = None,
    job: Job | None = None,
) -> Iterator[Census]:
    """A census at each ratio in turn: with more cards, the step at φ is sharper."""
    return (census(cards, ratio, dealing, samples=samples, seed=seed, job=job) for ratio in ratios)


def chances(
    cards: int, ratio: float = 1.0, dealing: Dealing = Dealing.SPLIT, job: Job | None = None
) -> dict[Verdict, float]:
    """The exact probability of each verdict, to 1e-9. It is 0 or 1 only if that is certain."""
    from wartui_engine.peer_pressure import counting

    cards, job = _checked(cards, CARD_LIMIT, "An exact chance"), job or Job()
    job.report(None, f"counting deals of {cards:,} cards")
    if cards <= TABLE_LIMIT:
        deals, alice, bob = _count(cards, ratio, Dealing(dealing))
        shares = (_share(count, deals) for count in (alice, bob, deals - alice - bob))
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

    cards = _checked(cards, TABLE_LIMIT, "A mean value")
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

    cards, job = _checked(cards, CARD_LIMIT, "A mean of guaranteed battles"), job or Job()
    if cards % 2:
        raise InputError(f"{cards:,} cards cannot be dealt evenly. Give an even number.")
    limit = sqrt(pi * cards / 8)
    if cards > COUNT_LIMIT:
        return EvenDeals(cards, None, None, counting.mean_battles(cards // 2, job), limit)
    deals, battles = comb(cards, cards // 2), counting.total_battles(cards // 2, job)
    return EvenDeals(cards, deals, battles, battles / deals, limit)


def battles_by_cards(job: Job | None = None) -> Iterator[EvenDeals]:
    """The guaranteed battles in even deals of 2 to 10,000 cards."""
    return (even_deals(cards, job) for cards in SIZES if cards <= CARD_LIMIT)


def _checked(cards: int, most: int, answer: str) -> int:
    check_dealable(cards)
    if cards > most:
        raise LimitError(f"{answer} takes at most {most:,} cards, not {cards:,}.")
    return checked_count(cards, "cards", least=2, most=most)


def _uncertain(chance: float) -> float:
    """A chance that is not certain either way, kept from rounding to 0 or 1."""
    return min(max(chance, _NEARLY_NEVER), _NEARLY_ALWAYS)


def _share(count: int, deals: int) -> float:
    return _uncertain(count / deals) if 0 < count < deals else count / deals


def _ways_by_hand_size(cards: int, ratio: float, dealing: Dealing) -> dict[int, int]:
    """In how many equally likely ways a position is dealt, by the number of cards Alice holds."""
    if dealing is Dealing.SPLIT:
        return {split_hand_size(cards, ratio): 1}
    hers, faces = alice_share(ratio).as_integer_ratio()
    return {held: hers**held * (faces - hers) ** (cards - held) for held in range(cards + 1)}


def _count(cards: int, ratio: float, dealing: Dealing) -> tuple[int, int, int]:
    """All the deals, and those in which Alice and Bob can force a win."""
    from wartui_engine.peer_pressure.counting import sure_wins

    ways = _ways_by_hand_size(cards, ratio, dealing)
    wins = {own: sure_wins(own, cards - own) for own in {*ways, *(cards - held for held in ways)}}
    return (
        sum(count * comb(cards, held) for held, count in ways.items()),
        sum(count * wins[held] for held, count in ways.items()),
        sum(count * wins[cards - held] for held, count in ways.items()),
    )


def _sample(
    cards: int, held: int | None, share: Fraction, samples: int, seed: int, job: Job
) -> Iterator[tuple[int, int, int]]:
    """Running counts like those of `_count`. They do not depend on the number of cores."""
    require(_sampler_is_right, job)
    from wartui_engine.peer_pressure.kernels.compiled_deals import BY_COIN, judge_deals

    batch, alice, bob = _CARDS_A_BATCH // cards, 0, 0
    judge = partial(judge_deals, cards, BY_COIN if held is None else held, float(share), seed)
    batches = range(0, samples, batch)
    tasks = (partial(judge, first, min(first + batch, samples)) for first in batches)
    for first, (hers, his) in zip(batches, in_order(tasks, job=job), strict=True):
        deals, alice, bob = min(first + batch, samples), alice + hers, bob + his
        yield deals, alice, bob
        job.report(deals / samples, f"judging deals of {cards:,} cards")


def _sampler_is_right() -> bool:
    from wartui_engine.peer_pressure.kernels.compiled_deals import KNOWN_ANSWERS, judge_deals

    return all(judge_deals(*asked) == answer for asked, answer in KNOWN_ANSWERS.items())
