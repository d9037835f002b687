"""Boiling a batch of results down to counts, in one pass."""

import numpy as np
from numpy.typing import NDArray

from wartui_engine.compiling import inlined, kernel
from wartui_engine.war.kernels.compiled import Results
from wartui_engine.war.kernels.state import CYCLE, UNFINISHED

Counts = NDArray[np.int64]

ROUNDS, SQUARES_HIGH, SQUARES_LOW, COLUMNS = range(UNFINISHED + 1, UNFINISHED + 5)
"""A row of totals has a count for each outcome, and then these sums over the games that ended."""
LOW_BITS = 30
"""Squares are summed in two halves, since the sum of a few long games would pass 64 bits."""

LONGEST, MOST_WARS, RECORDS = range(UNFINISHED + 1, UNFINISHED + 4)
"""The rows of `records` that follow those of the outcomes, which hold the fastest of each."""
PLACE, FIGURE = 0, 1
"""Its columns. A place of -1 means that there is no such game."""


@inlined
def _count_in(totals: Counts, row: int, outcome: int, rounds: int) -> None:
    # An unsigned index spares numba's test for a negative one.
    at, square = np.uint64(row), rounds * rounds
    totals[at, outcome] += 1
    totals[at, ROUNDS] += rounds
    totals[at, SQUARES_LOW] += square & (1 << LOW_BITS) - 1
    if square >> LOW_BITS:
        totals[at, SQUARES_HIGH] += square >> LOW_BITS


@kernel
def summarise(
    results: Results,
    ends: Counts,
    by_stretch: Counts,
    by_tops: Counts,
    band_edges: Counts,
    first_band: NDArray[np.uint8],
    by_band: Counts,
    by_peak: Counts,
    counts_the_deal: bool,
    by_length: Counts,
    records: Counts,
) -> tuple[int, int]:
    """Add each game to one row of each table. Returns the sums of the wars and of their squares.

    `ends` cuts the batch into stretches. `by_tops` has a row for each number of top cards dealt to
    A, and then the same for B. The last count of `by_length` means "this long or longer", and
    `first_band` gives for each of its places the first band that such a game can be in.
    """
    wars = wars_squared = stretch = 0
    longest_counted, b_rows = len(by_length) - 1, len(by_tops) // 2
    for place in range(len(results)):
        result = results[place]
        outcome, ended = result.outcome, result.outcome < CYCLE
        rounds, its_wars = np.int64(result.rounds) * ended, np.int64(result.wars) * ended
        stretch += place == ends[np.uint64(stretch)]
        length = np.uint64(min(rounds, longest_counted))
        band = int(np.int64(first_band[length]))
        while rounds > band_edges[np.uint64(band)]:
            band += 1
        _count_in(by_stretch, stretch, outcome, rounds)
        _count_in(by_tops, result.a_tops, outcome, rounds)
        _count_in(by_tops, b_rows + result.b_tops, outcome, rounds)
        if ended:
            _count_in(by_band, band, outcome, rounds)
        by_peak[np.uint64(max(result.peak, result.b_tops * counts_the_deal)), outcome] += 1
        by_length[length] += ended
        wars, wars_squared = wars + its_wars, wars_squared + its_wars * its_wars
        if records[outcome, PLACE] < 0 or rounds < records[outcome, FIGURE]:
            records[outcome, PLACE], records[outcome, FIGURE] = place, rounds
        if rounds > records[LONGEST, FIGURE] and ended:
            records[LONGEST, PLACE], records[LONGEST, FIGURE] = place, rounds
        if its_wars > records[MOST_WARS, FIGURE] and ended:
            records[MOST_WARS, PLACE], records[MOST_WARS, FIGURE] = place, its_wars
    return wars, wars_squared
