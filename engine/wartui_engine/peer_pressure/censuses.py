"""Censuses: the deals in which somebody can force a win, all counted or sampled, and sweeps."""

import sys
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property, partial

from wartui_engine.compiling import require
from wartui_engine.intervals import Estimate, wilson
from wartui_engine.jobs import Job, in_order
from wartui_engine.peer_pressure.averages import (
    COUNT_LIMIT,
    TABLE_LIMIT,
    EvenDeals,
    chances,
    checked_size,
    count_verdicts,
    even_deals,
    mean_value,
    share_of,
)
from wartui_engine.peer_pressure.dealing import (
    Dealing,
    alice_share,
    split_hand_size,
)
from wartui_engine.peer_pressure.position import CARD_LIMIT, Verdict
from wartui_engine.quantities import MAX_SEED, checked_count, fresh_seed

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
            Estimate.exactly(share_of(count, self.deals))
            if self.exact
            else wilson(count, self.deals)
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
    cards, dealing, job = (
        checked_size(cards, CENSUS_LIMIT, "A census"),
        Dealing(dealing),
        job or Job(),
    )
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
        deals, alice, bob = count_verdicts(cards, ratio, dealing)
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


def battles_by_cards(job: Job | None = None) -> Iterator[EvenDeals]:
    """The guaranteed battles in even deals of 2 to 10,000 cards."""
    return (even_deals(cards, job) for cards in SIZES if cards <= CARD_LIMIT)


def _sample(
    cards: int, held: int | None, share: Fraction, samples: int, seed: int, job: Job
) -> Iterator[tuple[int, int, int]]:
    """Running counts like those of `count_verdicts`. They do not depend on the number of cores."""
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
