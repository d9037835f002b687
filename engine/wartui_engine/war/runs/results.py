"""From the lanes' result for each game to the tally of them all."""

import numpy as np

from wartui_engine.war.kernels import state, summary
from wartui_engine.war.kernels.compiled import Results
from wartui_engine.war.kernels.summary import FIGURE, PLACE, Counts
from wartui_engine.war.outcome import OUTCOMES, outcomes_of
from wartui_engine.war.runs.lengths import Lengths
from wartui_engine.war.runs.tally import Feat, Notable, Score, Tally, milestones

_COUNTED_DIRECTLY = 8192
"""Shorter games are counted in a table, and the rare longer ones by sorting."""

_RECORD_ROWS = {
    Feat.LONGEST: [summary.LONGEST],
    Feat.SHORTEST: [state.A, state.B, state.DRAWN],
    Feat.MOST_WARS: [summary.MOST_WARS],
    Feat.FASTEST_A: [state.A],
    Feat.FASTEST_B: [state.B],
    Feat.CYCLE: [state.CYCLE],
}


def tally_of(results: Results, first: int) -> Tally:
    """The tally of games numbered from `first`."""
    by_peak = np.zeros((state.MOST_CARDS + 1, len(OUTCOMES)), np.int64)
    by_length = np.zeros(_COUNTED_DIRECTLY + 1, np.int64)
    records = np.full((summary.MOST_WARS + 1, 2), -1, np.int64)
    wars, wars_squared = summary.summarise(results, by_peak, by_length, records)
    by_peak = by_peak[: np.flatnonzero(by_peak).max(initial=-1) // len(OUTCOMES) + 1]
    counts = dict(zip(OUTCOMES.values(), by_peak.sum(axis=0).tolist(), strict=True))
    return Tally(
        first=first,
        outcomes={each: counts[each] for each in outcomes_of(2)},
        lengths=_lengths(results, by_length),
        wars=wars,
        wars_squared=wars_squared,
        curve=_curve(results, first),
        peaks=tuple(Score(sum(row), row[state.B]) for row in by_peak.tolist()),
        notable=_notable(records.tolist(), first),
    )


def _lengths(results: Results, by_length: Counts) -> Lengths:
    rounds = np.flatnonzero(by_length[:-1])
    lengths = Lengths(rounds, by_length[rounds])
    if by_length[-1]:
        ended = results["rounds"][results["outcome"] < state.CYCLE]
        lengths += Lengths(*np.unique(ended[ended >= _COUNTED_DIRECTLY], return_counts=True))
    return lengths


def _curve(results: Results, first: int) -> tuple[Score, ...]:
    curve = [Score(0, 0)]
    for milestone in milestones(range(first, first + len(results))):
        outcomes = results["outcome"][curve[-1].games : milestone - first]
        b_wins = int(np.count_nonzero(outcomes == state.B))
        curve.append(Score(milestone - first, curve[-1].b_wins + b_wins))
    return tuple(curve[1:])


def _notable(records: list[list[int]], first: int) -> dict[Feat, Notable]:
    notable = {}
    for feat, rows in _RECORD_ROWS.items():
        held = [(records[row][FIGURE], records[row][PLACE]) for row in rows]
        if best := min((record for record in held if record[1] >= 0), default=None):
            notable[feat] = Notable(game=first + best[1], figure=best[0])
    return notable
