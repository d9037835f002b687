"""The census of Peer Pressure, from empty memos, with the kernels loaded."""

from tests.benchmarks.bench_peer_pressure import seconds
from tests.benchmarks.report import Row
from wartui_engine.peer_pressure import (
    Dealing,
    census,
    census_by_cards,
    census_by_ratio,
    guaranteed_battles,
    random_deal,
)


def rows():
    for cards in (12, 30):
        census(cards, samples=1)
    yield Row("Exact census, 24 cards", seconds(census, 24, 1, Dealing.COIN), "s", at_most=2)
    yield Row("Guaranteed battles, 24 cards", seconds(guaranteed_battles, random_deal(24)), "s")
    for dealing in Dealing:
        for ratio in (1, 1.5):
            found = census(10_000, ratio, dealing, samples=10_000)
            unknown = 100 * found.share(found.unknown).estimate
            yield Row(f"Unknown at 10,000 cards, r = {ratio}, {dealing}", unknown, "%", at_most=1)
    for cards, ratio in ((60, 1), (60, 1.5), (100_000, 1), (100_000, 1.61)):
        taken = seconds(census, cards, ratio)
        yield Row(f"2,000 deals of {cards:,} cards, r = {ratio}", taken, "s")
    yield Row("Every size from 2 to 100,000 cards", seconds(list, census_by_cards()), "s")
    yield Row("Every ratio at 10,000 cards", seconds(list, census_by_ratio(10_000)), "s")
