"""The true value that an estimate is closing in on, where that can be known."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from wartui_engine.jobs import Job
from wartui_engine.war.dealing import is_symmetric
from wartui_engine.war.exact.odds import ExactOdds, exact_is_cheap, exact_odds
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.runs.run import simulate
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.runs.tally import LENGTH, Tally
from wartui_engine.war.setup import Setup

_FEW_WITHOUT_A_WINNER = 0.001
"""Symmetry shares out only the games that are won. This few others add no error that shows."""
_is_symmetric = lru_cache(maxsize=16)(is_symmetric)


@dataclass(frozen=True)
class Truth:
    """A seat's chance or the mean length, and how it is known."""

    value: float
    basis: Literal["exact", "by symmetry", "from a long run"]
    games: int = 0
    """Those of the long run."""


def known_truth(setup: Setup, follow: str, tally: Tally, odds: ExactOdds | None) -> Truth | None:
    """From the exact odds if they are in hand, or by symmetry if the tally so far allows that."""
    if odds is not None:
        value = odds.mean_rounds if follow == LENGTH else odds.chances[Outcome(follow)]
        return None if value is None else Truth(value, "exact")
    if follow == LENGTH or not tally.games or not _is_symmetric(setup):
        return None
    won = sum(tally.totals.wins) / tally.games
    return Truth(won / setup.players, "by symmetry") if 1 - won <= _FEW_WITHOUT_A_WINNER else None


def find_truth(
    setup: Setup, seed: int, stop: Stop, *, threads: int | None = None, job: Job | None = None
) -> Truth | None:
    """Of what `stop` follows: exact if that is quick, else by symmetry, else from a run to `stop`.

    None means that the length is followed, and no game ends.
    """
    stop.check_fits(setup)
    if exact_is_cheap(setup):
        return known_truth(setup, stop.follow, Tally(), exact_odds(setup, threads=threads, job=job))
    tally = simulate(setup, seed, stop, threads=threads, job=job).tally
    estimate = tally.estimate(stop.follow)
    sampled = Truth(estimate.estimate, "from a long run", tally.games) if estimate else None
    return known_truth(setup, stop.follow, tally, None) or sampled
