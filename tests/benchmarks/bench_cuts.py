"""The cut theorem against the naive search, on every position of up to 20 cards. Takes minutes."""

from tests.benchmarks.report import Row
from tests.engine.peer_pressure import reference
from tests.engine.peer_pressure.test_cuts import agrees_with_the_search


def rows(most=20):
    checked = wrong = 0
    for size in range(2, most + 1):
        for owners in reference.every_position(size)[1:-1]:
            checked, wrong = checked + 1, wrong + (not agrees_with_the_search(owners))
    yield Row(f"Positions of up to {most} cards checked against the naive search", checked, "")
    yield Row("  with another verdict, count of battles or strategy", wrong, "", at_most=0)
