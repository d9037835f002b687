"""From the kernels' result for each game to the tally of them all."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from wartui_engine.compiling import require
from wartui_engine.jobs import Job
from wartui_engine.war.dealing import dealing_of
from wartui_engine.war.kernels import state, summary
from wartui_engine.war.kernels.compiled import Results, dtype_of
from wartui_engine.war.kernels.summary import COLUMNS, FIGURE, PLACE, Counts
from wartui_engine.war.outcome import OUTCOMES
from wartui_engine.war.runs.lengths import Lengths
from wartui_engine.war.runs.tally import (
    BAND_EDGES,
    FASTEST,
    Feat,
    Notable,
    Tally,
    Totals,
    WinCount,
    milestones,
)
from wartui_engine.war.setup import Setup

Tallier = Callable[[Results, int], Tally]
"""Gives the tally of games that are numbered from the second argument."""

_COUNTED_DIRECTLY = 8192
"""Shorter games are counted in a table, and the rare longer ones by sorting."""
_BAND_EDGES = np.array(BAND_EDGES)
_FIRST_BAND = np.searchsorted(_BAND_EDGES, np.arange(_COUNTED_DIRECTLY + 1)).astype(np.uint8)
_RECORD_ROWS = {
    Feat.LONGEST: [summary.LONGEST],
    Feat.SHORTEST: [*range(state.CYCLE)],
    Feat.MOST_WARS: [summary.MOST_WARS],
    **{feat: [seat] for seat, feat in enumerate(FASTEST.values())},
    Feat.CYCLE: [state.CYCLE],
}


def tallier(setup: Setup, job: Job | None = None, like: Tally | None = None) -> Tallier:
    """For games of a set-up, to be added to `like`. Its kernel is loaded before this returns."""
    require(summary_is_right, job)
    return partial(_tally_of, like or Tally.blank(setup), _top_cards_in(setup))


@lru_cache(maxsize=256)
def _top_cards_in(setup: Setup) -> int:
    return dealing_of(setup).top_cards


def _tally_of(like: Tally, top_cards: int, results: Results, first: int) -> Tally:
    ends = [end - first for end in milestones(range(first, first + len(results)))]
    by_stretch, by_tops, by_band, by_peak = (
        np.zeros((rows, COLUMNS), np.int64)
        for rows in (len(ends) + 1, 2 * top_cards + 2, len(BAND_EDGES), top_cards + 1)
    )
    by_length = np.zeros(_COUNTED_DIRECTLY + 1, np.int64)
    records = np.full((summary.RECORDS, 2), -1, np.int64)
    wars, wars_squared = summary.summarise(
        results,
        np.array([*ends, -1], np.int64),
        by_stretch,
        by_tops,
        _BAND_EDGES,
        _FIRST_BAND,
        by_band,
        by_peak,
        like.counts_the_deal,
        by_length,
        records,
    )
    so_far, players = by_stretch.cumsum(axis=0), len(like.seats)
    counts = dict(zip(OUTCOMES.values(), so_far[-1].tolist(), strict=False))
    checkpoints = _totals(so_far[:-1], players)
    return replace(
        like,
        first=first,
        outcomes={outcome: counts[outcome] for outcome in like.outcomes},
        lengths=replace(_lengths(results, by_length), sampling=like.sampling),
        wars=wars,
        wars_squared=wars_squared,
        curve=tuple(WinCount(each.games, each.wins[state.B]) for each in checkpoints),
        peaks=tuple(WinCount(sum(row), row[state.B]) for row in _trimmed(by_peak).tolist()),
        notable=_notable(records.tolist(), first),
        checkpoints=checkpoints,
        groups={
            "a_aces": _totals(_trimmed(by_tops[: top_cards + 1]), players),
            "b_aces": _totals(_trimmed(by_tops[top_cards + 1 :]), players),
            "rounds": _totals(_trimmed(by_band), players),
        },
    )


def _trimmed(table: Counts) -> Counts:
    """Without the empty rows at its end."""
    rows, _ = table.nonzero()
    return table[: rows[-1] + 1 if len(rows) else 0]


def _totals(table: Counts, players: int) -> tuple[Totals, ...]:
    return tuple(
        Totals(
            (ended := sum(row[: state.CYCLE])) + row[state.CYCLE] + row[state.UNFINISHED],
            tuple(row[:players]),
            ended,
            row[summary.ROUNDS],
            (row[summary.SQUARES_HIGH] << summary.LOW_BITS) + row[summary.SQUARES_LOW],
        )
        for row in table.tolist()
    )


def _lengths(results: Results, by_length: Counts) -> Lengths:
    rounds = np.flatnonzero(by_length[:-1] > 0)
    lengths = Lengths(rounds, by_length[rounds])
    if by_length[-1]:
        ended = results["rounds"][results["outcome"] < state.CYCLE]
        lengths += Lengths(*np.unique(ended[ended >= _COUNTED_DIRECTLY], return_counts=True))
    return lengths


def _notable(records: list[list[int]], first: int) -> dict[Feat, Notable]:
    notable = {}
    for feat, rows in _RECORD_ROWS.items():
        held = [(records[row][FIGURE], records[row][PLACE]) for row in rows]
        if best := min((record for record in held if record[1] >= 0), default=None):
            notable[feat] = Notable(game=first + best[1], figure=best[0])
    return notable


def summary_is_right() -> bool:
    """On a hundred made-up games, of which A wins the even ones and B the odd."""
    results, games = np.zeros(100, dtype_of(state.Scorecard)), np.arange(100)
    results["rounds"], results["wars"], results["outcome"] = games**3 + 1, games, games % 2
    results["b_tops"] = games % 4
    tally = _tally_of(Tally(), 4, results, 0)
    rounds = results["rounds"].tolist()
    return (
        tally.checkpoints[-1] == (100, (50, 50), 100, sum(rounds), sum(each**2 for each in rounds))
        and (tally.wars, tally.lengths.total) == (4950, sum(rounds))
        and tally.peaks == ((25, 0), (25, 25), (25, 0), (25, 25))
        and tally.notable[Feat.LONGEST] == (99, rounds[-1])
    )
