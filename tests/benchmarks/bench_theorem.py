"""The censuses and the table of Peer Pressure, from empty memos, with the kernels loaded."""

from tests.benchmarks.bench_peer_pressure import seconds
from tests.benchmarks.report import Row
from wartui_engine.peer_pressure import (
    PHI,
    Dealing,
    census,
    census_by_cards,
    census_by_ratio,
    chances,
    even_deals,
    mean_value,
    positions,
)


def rows():
    census(30, samples=1)
    positions(12)
    for dealing in Dealing:
        counts = max(seconds(census, 200, ratio, dealing) for ratio in (1, 1.5))
        yield Row(f"Exact census of 200 cards, {dealing}: slowest", counts, "s", at_most=2)
        exact = max(seconds(chances, 10_000, ratio, dealing) for ratio in (1, 1.5, PHI, 3))
        yield Row(f"Exact chances at 10,000 cards, {dealing}: slowest", exact, "s", at_most=2)
    yield Row("Mean guaranteed battles, 10,000 cards", seconds(even_deals, 10_000), "s", at_most=2)
    yield Row("2,000 deals of 100,000 cards", seconds(census, 100_000, 1.61), "s")
    yield Row("Every size from 2 to 100,000 cards", seconds(list, census_by_cards()), "s")
    yield Row("Every ratio at 10,000 cards", seconds(list, census_by_ratio(10_000)), "s")
    yield Row("positions(20), with values", seconds(positions, 20), "s", at_most=2)
    yield Row("Mean value, 14 against 10", seconds(mean_value, 24, 1.4), "s")
    yield Row("Mean value, 24 cards by coin", seconds(mean_value, 24, 1.4, Dealing.COIN), "s")
    closest = {"where": "verdict=neither", "top": 10, "by": "value"}
    yield Row("The ten best of 24 cards", seconds(lambda: positions(24, **closest)), "s")
