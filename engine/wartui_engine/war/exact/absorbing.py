"""How an absorbing Markov chain ends, and when, if it is cut off after so many steps.

With Q the moves between live states, the expected visits v to each solve v (I - Q) = start. The
chance of an ending is then the flow into it. LU factors of I - Q would fill in ruinously, so the
solver is iterative. The sum of its residual bounds the error of every chance, and is checked.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice
from math import e
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import breadth_first_order
from scipy.sparse.linalg import LinearOperator, bicgstab

from wartui_engine.jobs import Job

Vector = NDArray[np.float64]

TOLERANCE = 1e-11
"""No chance is further than this from the truth."""
SOLVING = "Solving the chain"
_SERIES_TERMS = 8
_RESTARTS = 20
_NEGLIGIBLE = 1e-16
_TAIL_SPANS = 37
"""e to the minus this is negligible."""


@dataclass(frozen=True)
class Chain:
    """Row i of `moves` holds the chances of leaving state i. The first `endings` rows are empty."""

    moves: Any
    start: Vector
    endings: int


@dataclass(frozen=True)
class Fate:
    """The chance of each ending and of none. Steps are over the walks that end, if any do."""

    endings: tuple[float, ...]
    unended: float
    mean_steps: float | None
    median_steps: int | None


def fate_of(chain: Chain, most_steps: int, job: Job) -> Fate:
    job.report(None, SOLVING)
    can_end = _can_end(chain)
    if not chain.start[can_end].any():
        return Fate((0.0,) * chain.endings, 1.0, None, None)
    if most_steps >= _TAIL_SPANS * e * _longest_wait(chain, can_end, job):
        # Markov's inequality: in each span of e times the longest wait, all but 1/e of walks stop.
        ended, unended, steps = _without_a_cap(chain, can_end, job)
    else:
        ended, unended, steps = _step_by_step(chain, can_end, most_steps, job)
    ended = np.maximum(ended, 0)
    total, any_end = ended.sum() + unended, ended.sum()
    chances = tuple((ended / total).tolist())
    if not any_end:
        return Fate(chances, 1.0, None, None)
    median = _median(chain, any_end, job)
    return Fate(chances, float(unended / total), float(steps / any_end), median)


def _can_end(chain: Chain) -> NDArray[np.bool_]:
    """Which states have a path to an ending. From the others a walk goes on for ever."""
    backwards = chain.moves.T.tocsr()
    reached = np.zeros(len(chain.start), bool)
    for ending in range(chain.endings):
        reached[breadth_first_order(backwards, ending, return_predecessors=False)] = True
    return reached


def _longest_wait(chain: Chain, can_end: NDArray[np.bool_], job: Job) -> float:
    """A bound on the mean steps to an ending or a trap, from the worst state to start at."""
    waits = _solve(chain.moves, can_end, can_end.astype(float), 0.5, np.inf, job)
    return 2 * float(waits.max())


def _without_a_cap(
    chain: Chain, can_end: NDArray[np.bool_], job: Job
) -> tuple[Vector, float, float]:
    forwards = chain.moves.T
    visits = _solve(forwards, can_end, chain.start * can_end, TOLERANCE / 2, 1, job)
    ended = visits[: chain.endings]
    if can_end.all():
        return ended, 0.0, visits[chain.endings :].sum()
    trapped = (chain.start + forwards @ visits)[~can_end].sum()
    # Solving once more weighs each arrival by its step, plus one.
    weighed = _solve(forwards, can_end, visits, TOLERANCE * visits.sum(), 1, job)
    return ended, trapped, weighed[: chain.endings].sum() - ended.sum()


def _step_by_step(
    chain: Chain, can_end: NDArray[np.bool_], most_steps: int, job: Job
) -> tuple[Vector, float, float]:
    ended, unended, steps = np.zeros(chain.endings), 0.0, 0.0
    for step, spread in enumerate(islice(_spreads(chain, job), most_steps), 1):
        ended += spread[: chain.endings]
        steps += step * spread[: chain.endings].sum()
        unended = spread[chain.endings :].sum()
        if spread.sum(where=can_end) < _NEGLIGIBLE:
            break
    return ended, unended, steps


def _median(chain: Chain, any_end: float, job: Job) -> int:
    ended = accumulate(spread[: chain.endings].sum() for spread in _spreads(chain, job))
    half = any_end * (0.5 - TOLERANCE)
    return next(step for step, so_far in enumerate(ended, 1) if so_far >= half)


def _spreads(chain: Chain, job: Job) -> Iterator[Vector]:
    """Where the walk is after each step. An ending holds only what has just arrived."""
    forwards, spread = chain.moves.T, chain.start
    while True:
        job.check()
        spread = forwards @ spread
        yield spread


def _solve(
    moves: Any, kept: NDArray[np.bool_], known: Vector, within: float, norm: float, job: Job
) -> Vector:
    """The x with x - moves @ x = known on the states kept, and 0 on the others."""
    dropped = np.flatnonzero(~kept)

    def moved(vector: Vector) -> Vector:
        job.check()
        result: Vector = moves @ vector
        result[dropped] = 0
        return result

    def first_visits(vector: Vector) -> Vector:
        """The start of the series 1 + Q + Q² + …, as a preconditioner."""
        total = vector
        for _ in range(_SERIES_TERMS - 1):
            total = moved(total)
            total += vector
        return total

    system = LinearOperator(moves.shape, lambda vector: vector - moved(vector), dtype=float)
    series = LinearOperator(moves.shape, first_visits, dtype=float)
    # BiCGSTAB breaks down on a first residual that is zero nearly everywhere, as the start is.
    solution = moved(np.random.default_rng(0).random(len(known))) / len(known)
    for _ in range(_RESTARTS):
        residual = known - system @ solution
        size = np.linalg.norm(residual, norm)
        if size <= within:
            return solution
        gain = within / size / 4
        solution += size * bicgstab(system, residual / size, rtol=gain, maxiter=100, M=series)[0]
    raise ArithmeticError("The chain's solver did not converge.")
