"""Exact odds with chance in play."""

from tests.benchmarks.report import Row
from wartui_engine.war.exact.odds import exact_odds
from wartui_engine.war.setup import Setup

CHAINS = {
    "3 ranks × 3 suits": (Setup(deal="fair", ranks=3, suits=3), 1),
    "8 distinct cards": (Setup(deal="fair", ranks=8, suits=1), 1),
    "4 ranks × 3 suits, reshuffled": (Setup(ranks=4, suits=3, won_cards="reshuffle"), 1),
    "10 distinct cards, the limit": (Setup(deal="fair", ranks=10, suits=1), None),
}


def rows():
    for name, (setup, target) in CHAINS.items():
        odds = exact_odds(setup)
        what = f"Markov chain: {name} ({odds.positions:,} positions)"
        yield Row(what, odds.seconds, "s", at_most=target)
