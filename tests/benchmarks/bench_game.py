"""The estimate on fresh deals that its fit never saw, and how fast the computer plays.

Solving those deals exactly takes several minutes, and about 4 GB.
"""

import random
import time
from statistics import mean

from tests.benchmarks.report import Row
from tests.engine.peer_pressure.test_estimate import given_away, undecided
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import (
    Match,
    Opponent,
    balanced_deal,
    estimate_value,
    forget,
    parse_owners,
    payoffs,
    random_deal,
    random_puzzle,
    solve,
)

DEALS_A_SIZE = 40


def solve_together(positions):
    """Deals of one size lead to much the same positions, so one pass over them all is quickest."""
    return payoffs.values(list(map(payoffs.pack, positions)), positions[0].size, Job())


def accuracy():
    estimates, losses = [], []
    for cards in range(24, 33):
        balanced = [balanced_deal(cards) for _ in range(DEALS_A_SIZE // 2)]
        fresh = undecided(random_deal(cards) for _ in range(DEALS_A_SIZE * (cards >= 28)))
        values = solve_together(fresh + balanced)
        estimates += zip(map(estimate_value, fresh), values, strict=False)
        losses += map(given_away, balanced)
    error = 100 * mean(abs(odds.value - value) for odds, value in estimates)
    covered = 100 * mean(float(odds.low <= value <= odds.high) for odds, value in estimates)
    yield Row(
        f"Estimate, {len(estimates)} deals of 28 to 32 cards: mean error",
        error,
        "points",
        at_most=1.5,
    )
    yield Row("  values within its range", covered, "%", at_least=95)
    what = f"Its mix gives away, {len(losses)} balanced deals of 24 to 32 cards"
    yield Row(what, 100 * mean(losses), "points", at_most=0.7)


def seconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def move_times(position, most=100):
    """A move includes judging the user's card, and choosing the computer's next."""
    forget()
    match, times = Match.start(position, opponent=Opponent.STRONG), []
    while not match.winner and len(times) < most:
        started = time.perf_counter()
        match = match.play(random.choice(match.position.alice))
        times.append(time.perf_counter() - started)
    return times


def speed():
    solve(random_deal(12))
    moves = [each for _ in range(5) for each in move_times(balanced_deal(52))]
    yield Row("The computer's move, whole games of 52 cards: slowest", max(moves), "s", at_most=0.1)
    yield Row("  mean", mean(moves), "s")
    interleaved = max(move_times(parse_owners("AB" * 26), 3))
    yield Row("  52 cards in 52 runs, the largest matrix", interleaved, "s", at_most=0.1)
    for cards in (104, 1000, 10_000):
        yield Row(f"  {cards:,} cards", max(move_times(balanced_deal(cards), 3)), "s")
    yield Row("Estimate of 10,000 cards", seconds(estimate_value, random_deal(10_000)), "s")
    yield Row("A balanced deal of 10,000 cards", seconds(balanced_deal, 10_000), "s")
    yield Row("A hard puzzle of 10,000 cards", seconds(random_puzzle, 10_000, "hard"), "s")


def rows():
    yield from speed()
    yield from accuracy()
