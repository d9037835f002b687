"""The verdicts of many random deals. This module imports numpy and compiles: import it late."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from wartui_engine.jobs import Job, in_order
from wartui_engine.peer_pressure.dealing import Dealing, alice_share, split_hand_size
from wartui_engine.peer_pressure.forcing import can_force_win
from wartui_engine.peer_pressure.kernels import compiled_census as kernels
from wartui_engine.peer_pressure.kernels.rules import other_hand
from wartui_engine.peer_pressure.kernels.search import NO_WIN, WIN
from wartui_engine.peer_pressure.limits import SEARCH_LIMIT
from wartui_engine.peer_pressure.position import Verdict
from wartui_engine.peer_pressure.workers import words

Deals = NDArray[np.bool]
"""A row for each deal, and in it a flag for each card that is Alice's, lowest card first."""

_CARDS_A_BATCH = 1_000_000
_DEALS_A_BATCH = 100


def count_verdicts(
    cards: int, ratio: float, dealing: Dealing, samples: int, seed: int, job: Job
) -> Iterator[Counter[Verdict | None]]:
    """Running counts by verdict, with None for unknown. They do not depend on the cores."""
    batch = min(_DEALS_A_BATCH, _CARDS_A_BATCH // cards)

    def judge_batch(first: int) -> Counter[Verdict | None]:
        chance = np.random.default_rng([seed, cards, first])
        deals = deal(min(batch, samples - first), cards, ratio, dealing, chance)
        return Counter(search(deals, job) if cards <= SEARCH_LIMIT else certify(deals))

    counts: Counter[Verdict | None] = Counter()
    tasks = (partial(judge_batch, first) for first in range(0, samples, batch))
    for judged in in_order(tasks, job=job):
        counts = counts + judged
        yield counts
        job.report(counts.total() / samples, f"judging deals of {cards:,} cards")


def deal(
    count: int, cards: int, ratio: float, dealing: Dealing, chance: np.random.Generator
) -> Deals:
    """Tossing a coin for each card is drawing the size of Alice's hand, and then splitting."""
    if dealing is Dealing.COIN:
        held = chance.binomial(cards, float(alice_share(ratio)), count)
    else:
        held = np.full(count, split_hand_size(cards, ratio))
    deals = np.empty((count, cards), np.bool)
    kernels.deal(chance.random((count, cards)), held, deals)
    return deals


def search(deals: Deals, job: Job) -> Iterable[Verdict]:
    size = deals.shape[1]
    for alice in (deals @ (1 << np.arange(size))).tolist():
        if can_force_win(alice, size, job):
            yield Verdict.ALICE
        elif can_force_win(other_hand(alice, size), size, job):
            yield Verdict.BOB
        else:
            yield Verdict.NEITHER


def certify(deals: Deals) -> Iterable[Verdict | None]:
    count, size = deals.shape
    for_alice, for_bob = words(count), words(count)
    kernels.certify(deals, words(size), words(size), for_alice, for_bob)
    for alice, bob in zip(for_alice, for_bob, strict=True):
        if WIN in (alice, bob):
            yield Verdict.ALICE if alice == WIN else Verdict.BOB
        else:
            yield Verdict.NEITHER if alice == bob == NO_WIN else None
