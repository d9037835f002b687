"""Peer Pressure on fresh random deals, each from an empty memo, with the kernels loaded."""

import resource
import sys
import threading
import time
from contextlib import suppress
from statistics import median

from tests.benchmarks.report import Row
from tests.engine.peer_pressure import reference
from wartui_engine.jobs import CancelledError, Job
from wartui_engine.peer_pressure import (
    forget,
    guaranteed_battles,
    judge,
    parse_owners,
    random_deal,
    solve,
    tablebase,
)

LOPSIDED = (1.2, 1.35, 1.5, 1.6, 2, 4)


def seconds(work, *arguments):
    """The time that a call takes with nothing solved beforehand."""
    forget()
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def times(work, cards, deals, ratios=(1,)):
    return [seconds(work, random_deal(cards, ratio)) for ratio in ratios for _ in range(deals)]


def against_highs():
    positions = reference.up_to(16)
    highs = reference.HighsSolver()
    baseline = seconds(lambda: list(map(highs.value, positions)))
    # Ours is over in hundredths of a second, which one hiccup of the machine would double.
    ours = median(
        seconds(lambda: [tablebase.values(range(1 << size), size, Job()) for size in range(1, 17)])
        for _ in range(5)
    )
    yield Row("HiGHS baseline, all positions of up to 16 cards", len(positions) / baseline, "/s")
    yield Row("The same positions, over the baseline", baseline / ours, "×", at_least=300)


def settle(position):
    return judge(position).reason, guaranteed_battles(position)


def verdicts():
    yield Row("Verdict, cuts and battles, 52 cards: median", median(times(settle, 52, 200)), "s")
    patterns = [(unit * 10_000)[:10_000] for unit in ("AB", "AAB", "ABAABABA", "ABAABABAABAAB")]
    patterns += ["A" * 6180 + "B" * 3820, "B" * 5000 + "A" * 5000]
    largest = times(settle, 10_000, 3, (1, *LOPSIDED, 1.59, 1.61))
    largest += [seconds(settle, parse_owners(owners)) for owners in patterns]
    yield Row("The same, 10,000 cards: slowest", max(largest), "s", at_most=0.1)


def values():
    twenty = [*times(solve, 20, 10, (1, *LOPSIDED)), seconds(solve, parse_owners("AB" * 10))]
    yield Row("Value, 20 cards, any ratio: slowest", max(twenty), "s", at_most=0.1)
    even = times(solve, 26, 10)
    yield Row("Value, 26 cards, even: median", median(even), "s", at_most=0.3)
    yield Row("  slowest of 10", max(even), "s", at_most=1)
    yield Row("  slowest lopsided", max(times(solve, 26, 2, LOPSIDED)), "s", at_most=1)


def largest_values():
    yield Row("Value, 32 cards, 3:2", max(times(solve, 32, 1, [1.5])), "s", at_most=10)
    position = random_deal(32)
    yield Row(
        f"Value, 32 cards, even ({position.owners})", seconds(solve, position), "s", at_most=10
    )
    started = time.perf_counter()
    solve(position.battle(position.alice[5], position.bob[9]).after)
    yield Row("  following a cell from there", time.perf_counter() - started, "s")
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    yield Row("  peak memory", peak / 1e9, "GB", at_most=2)


def seconds_to_cancel(after):
    forget()
    job, position = Job(), parse_owners("AB" * 15)
    threading.Timer(after, job.cancel).start()
    started = time.perf_counter()
    with suppress(CancelledError):
        solve(position, job)
    return time.perf_counter() - started - after


def rows():
    solve(random_deal(16, seed=1))
    yield from against_highs()
    yield from verdicts()
    yield from values()
    yield from largest_values()
    slowest = max(map(seconds_to_cancel, (0.03, 0.21, 1.12)))
    yield Row("Cancelling a value of 30 cards", slowest, "s", at_most=0.1)
