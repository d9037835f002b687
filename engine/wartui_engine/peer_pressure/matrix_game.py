"""One zero-sum matrix game, solved by the same simplex that the kernels compile."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import Generic

from wartui_engine.peer_pressure.kernels.simplex import MAX_GAP, TOLERANCE, Number, simplex


@dataclass(frozen=True)
class Equilibrium(Generic[Number]):
    """The value of a game to its row player, and an optimal mix for each side."""

    value: Number
    row_mix: tuple[Number, ...]
    column_mix: tuple[Number, ...]


def solve_exactly(matrix: Sequence[Sequence[Fraction]]) -> Equilibrium[Fraction]:
    return _run_simplex(matrix, Fraction(0))[0]


def solve_in_floats(matrix: Sequence[Sequence[float]]) -> Equilibrium[float]:
    """Solve a game with payoffs in [0, 1]. One too degenerate for floats is done in fractions."""
    equilibrium, gap = _run_simplex(matrix, TOLERANCE)
    if gap <= MAX_GAP:
        return equilibrium
    return _rounded(solve_exactly([[Fraction(payoff) for payoff in row] for row in matrix]))


def _rounded(exact: Equilibrium[Fraction]) -> Equilibrium[float]:
    row_mix, column_mix = tuple(map(float, exact.row_mix)), tuple(map(float, exact.column_mix))
    return Equilibrium(float(exact.value), row_mix, column_mix)


def _run_simplex(
    matrix: Sequence[Sequence[Number]], tolerance: Number
) -> tuple[Equilibrium[Number], Number]:
    """The mixes that the simplex ends with, and their duality gap."""
    rows, columns = len(matrix), len(matrix[0])
    payoffs = list(chain.from_iterable(matrix))
    tableau, mixes = [tolerance] * ((rows + 1) * (columns + 1)), [tolerance] * (rows + columns)
    labels = [0] * (rows + columns)
    least, most = simplex(payoffs, rows, columns, tolerance, tableau, labels, mixes)
    return Equilibrium((least + most) / 2, tuple(mixes[:rows]), tuple(mixes[rows:])), most - least
