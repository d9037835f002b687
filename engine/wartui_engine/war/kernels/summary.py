"""Boiling a batch of results down to counts, in one pass."""

import numpy as np
from numpy.typing import NDArray

from wartui_engine.compiling import kernel
from wartui_engine.war.kernels.compiled import Results
from wartui_engine.war.kernels.state import CYCLE, UNFINISHED

Counts = NDArray[np.int64]

LONGEST, MOST_WARS = UNFINISHED + 1, UNFINISHED + 2
"""The rows of `records` that follow those of the outcomes, which hold the fastest of each."""
PLACE, FIGURE = 0, 1
"""Its columns. A place of -1 means that there is no such game."""


@kernel
def summarise(
    results: Results, by_peak: Counts, by_length: Counts, records: Counts
) -> tuple[int, int]:
    """Count games by peak and outcome, and by length, where the last length means "or longer".

    Returns the sum of the wars, and of their squares, in the games that ended.
    """
    wars = wars_squared = 0
    for place in range(len(results)):
        result = results[place]
        by_peak[result.peak, result.outcome] += 1
        ended = result.outcome < CYCLE
        rounds, its_wars = result.rounds * ended, result.wars * ended
        by_length[min(rounds, len(by_length) - 1)] += ended
        wars, wars_squared = wars + its_wars, wars_squared + its_wars * its_wars
        if records[result.outcome, PLACE] < 0 or rounds < records[result.outcome, FIGURE]:
            records[result.outcome, PLACE], records[result.outcome, FIGURE] = place, rounds
        if rounds > max(records[LONGEST, FIGURE], 0):
            records[LONGEST, PLACE], records[LONGEST, FIGURE] = place, rounds
        if its_wars > records[MOST_WARS, FIGURE] and ended:
            records[MOST_WARS, PLACE], records[MOST_WARS, FIGURE] = place, its_wars
    return wars, wars_squared
