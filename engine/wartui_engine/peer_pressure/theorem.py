"""The census behind the Main Theorem: the share of deals in which somebody can force a win."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from math import comb

from wartui_engine.errors import LimitError
from wartui_engine.intervals import Estimate, wilson
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure.battles import table_of
from wartui_engine.peer_pressure.dealing import (
    Dealing,
    alice_share,
    check_dealable,
    check_ratio,
    split_hand_size,
)
from wartui_engine.peer_pressure.kernels.simplex import strictly_between
from wartui_engine.peer_pressure.limits import CENSUS_LIMIT, EXACT_LIMIT, SEARCH_LIMIT
from wartui_engine.peer_pressure.position import Verdict
from wartui_engine.peer_pressure.workers import load
from wartui_engine.quantities import MAX_SEED, checked_count, fresh_seed

DEFAULT_SAMPLES = 2000
MAX_SAMPLES = 10**9

SIZES = (
    *range(2, EXACT_LIMIT + 1, 2),
    *(30, 36, 44, 52, 60),
    *(100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000),
)
RATIOS = (
    *(1.0, 1.1, 1.2, 1.3, 1.4, 1.45, 1.5, 1.54, 1.57, 1.59, 1.6, 1.61),
    *(1.62, 1.63, 1.65, 1.7, 1.8, 1.9, 2.0),
)


class Method(StrEnum):
    """How a census judges its deals."""

    EXACT = "exact"
    SEARCH = "search"
    CERTIFICATES = "certificates"


@dataclass(frozen=True)
class Census:
    """Deals counted by who has a winning strategy.

    The deals are equally likely. For an exact census by coin with a ratio of p/q, they are the
    (p + q)ⁿ ways to deal n cards with a die that has p faces for Alice and q for Bob.
    """

    cards: int
    ratio: float
    dealing: Dealing
    deals: int
    alice: int
    bob: int
    neither: int
    unknown: int = 0
    """Deals too large to search that neither of the paper's arguments settles."""
    seed: int | None = None

    @property
    def exact(self) -> bool:
        return self.cards <= EXACT_LIMIT

    @property
    def method(self) -> Method:
        if self.exact:
            return Method.EXACT
        return Method.SEARCH if self.cards <= SEARCH_LIMIT else Method.CERTIFICATES

    def share(self, count: int) -> Estimate:
        """One of the counts as a share of the deals, with its 95% interval if they are a sample."""
        if not self.exact:
            return wilson(count, self.deals)
        share = count / self.deals
        return Estimate.exactly(strictly_between(share) if 0 < count < self.deals else share)

    @property
    def decided(self) -> Estimate:
        """The share in which somebody is proven to have a winning strategy."""
        return self.share(self.alice + self.bob)

    @property
    def decided_at_most(self) -> Estimate:
        """The same share if every unknown deal turned out to have one."""
        return self.share(self.deals - self.neither)


def census(
    cards: int,
    ratio: float = 1.0,
    dealing: Dealing = Dealing.SPLIT,
    *,
    samples: int = DEFAULT_SAMPLES,
    seed: int | None = None,
    job: Job | None = None,
) -> Census:
    """Count every deal of up to 24 cards, or a sample of larger ones."""
    stages = growing_census(cards, ratio, dealing, samples=samples, seed=seed, job=job)
    return deque(stages, maxlen=1).pop()


def growing_census(
    cards: int,
    ratio: float = 1.0,
    dealing: Dealing = Dealing.SPLIT,
    *,
    samples: int = DEFAULT_SAMPLES,
    seed: int | None = None,
    job: Job | None = None,
) -> Iterator[Census]:
    """The census so far, as its sample grows. Each is what `census` gives for that many samples."""
    check_dealable(cards)
    if cards > CENSUS_LIMIT:
        raise LimitError(f"A census deals at most {CENSUS_LIMIT:,} cards, not {cards:,}.")
    check_ratio(ratio)
    samples = checked_count(samples, "samples", least=1, most=MAX_SAMPLES)
    seed = checked_count(fresh_seed() if seed is None else seed, "seed", least=0, most=MAX_SEED)
    ratio, dealing, job = float(ratio), Dealing(dealing), job or Job()
    if cards <= EXACT_LIMIT:
        yield _exact_census(cards, ratio, dealing, job)
        return
    load("compiled_census", job)
    if cards <= SEARCH_LIMIT:
        load("compiled_search", job)
    from wartui_engine.peer_pressure.sampling import count_verdicts

    for counts in count_verdicts(cards, ratio, dealing, samples, seed, job):
        alice, bob, neither = (counts[verdict] for verdict in Verdict)
        yield Census(cards, ratio, dealing, counts.total(), alice, bob, neither, counts[None], seed)


def census_by_cards(
    ratio: float = 1.0,
    dealing: Dealing = Dealing.SPLIT,
    sizes: Iterable[int] = SIZES,
    *,
    samples: int = DEFAULT_SAMPLES,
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
    samples: int = DEFAULT_SAMPLES,
    seed: int | None = None,
    job: Job | None = None,
) -> Iterator[Census]:
    """A census at each ratio in turn: with more cards, the step at φ is sharper."""
    return (census(cards, ratio, dealing, samples=samples, seed=seed, job=job) for ratio in ratios)


def _exact_census(cards: int, ratio: float, dealing: Dealing, job: Job) -> Census:
    weights = _weight_by_hand_size(cards, ratio, dealing)
    sure_wins = table_of(cards, job).sure_wins
    deals = sum(weight * comb(cards, held) for held, weight in weights.items())
    alice = sum(weight * sure_wins[held] for held, weight in weights.items())
    bob = sum(weight * sure_wins[cards - held] for held, weight in weights.items())
    return Census(cards, ratio, dealing, deals, alice, bob, deals - alice - bob)


def _weight_by_hand_size(cards: int, ratio: float, dealing: Dealing) -> dict[int, int]:
    """In how many equally likely ways a position is dealt, by the number of cards Alice holds."""
    if dealing is Dealing.SPLIT:
        return {split_hand_size(cards, ratio): 1}
    hers, faces = alice_share(ratio).as_integer_ratio()
    return {held: hers**held * (faces - hers) ** (cards - held) for held in range(cards + 1)}
