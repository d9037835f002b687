"""The matrix-game solver: a dense simplex that runs on floats or on exact fractions.

The row player maximises, and every payoff is in [0, 1]. With 1 added to each, the column player's
problem is to maximise Σy subject to My ≤ 1 and y ≥ 0, which starts from the feasible y = 0.

`payoffs` and `tableau` are flat, row after row. The tableau is condensed: it has one
row for each basic variable and one column for each other variable, and then the objective row and
the right-hand column. `labels` and `mixes` list the rows first, and then the columns.
"""

from collections.abc import MutableSequence, Sequence
from fractions import Fraction
from typing import TypeVar

Number = TypeVar("Number", float, Fraction)

TOLERANCE = 1e-13
"""In floats, anything smaller is taken for zero."""

MAX_GAP = 1e-11
"""The duality gap that a float solution may have. Over 32 battles, errors stay under 1e-9."""

_GREEDY_PIVOTS = 100
_FLOAT_PIVOTS = 300
_STEP_BELOW_ONE = 2.0**-53


def strictly_between(chance: float) -> float:
    """The nearest float for which neither it nor its complement reads as a forced result."""
    return min(max(chance, _STEP_BELOW_ONE), 1 - _STEP_BELOW_ONE)


def entering_column(
    costs: Sequence[Number],
    start: int,
    labels: Sequence[int],
    rows: int,
    columns: int,
    tolerance: Number,
    greedy: bool,
) -> int:
    """The steepest column, or else by Bland's rule the first, which cannot cycle. -1 if optimal."""
    chosen, steepest = -1, -tolerance
    for column in range(columns):
        cost = costs[start + column]
        if greedy:
            if cost < steepest:
                chosen, steepest = column, cost
        elif cost < -tolerance and (chosen < 0 or labels[rows + column] < labels[rows + chosen]):
            chosen = column
    return chosen


def leaving_row(
    tableau: Sequence[Number],
    labels: Sequence[int],
    rows: int,
    columns: int,
    column: int,
    tolerance: Number,
) -> int:
    """The row that binds first, with ties going to the first label. -1 if rounding left none."""
    chosen, tightest, width = -1, tolerance, columns + 1
    for row in range(rows):
        entry = tableau[row * width + column]
        if entry > tolerance:
            # The tolerance breaks a degenerate tie in favour of the larger, steadier pivot.
            ratio = (tableau[row * width + columns] + tolerance) / entry
            if (
                chosen < 0
                or ratio < tightest
                or (ratio == tightest and labels[row] < labels[chosen])
            ):
                chosen, tightest = row, ratio
    return chosen


def pivot(tableau: MutableSequence[Number], rows: int, width: int, row: int, column: int) -> None:
    inverse = 1 / tableau[row * width + column]
    for other in range(rows + 1):
        if other != row:
            factor = tableau[other * width + column] * inverse
            for place in range(width):
                tableau[other * width + place] -= factor * tableau[row * width + place]
            tableau[other * width + column] = -factor
    for place in range(width):
        tableau[row * width + place] *= inverse
    tableau[row * width + column] = inverse


def read_mixes(
    tableau: Sequence[Number],
    labels: Sequence[int],
    rows: int,
    columns: int,
    tolerance: Number,
    mixes: MutableSequence[Number],
) -> None:
    """The column player's weights are the basic variables, and the row player's are the duals."""
    zero, width = tolerance * 0, columns + 1
    for place in range(rows + columns):
        label = labels[place]
        mixes[label] = zero
        if place < rows and label >= rows:
            mixes[label] = tableau[place * width + columns]
        elif place >= rows and label < rows:
            mixes[label] = tableau[rows * width + place - rows]
    normalise(mixes, rows, columns, tolerance)


def normalise(mixes: MutableSequence[Number], rows: int, columns: int, tolerance: Number) -> None:
    """Turn each side's weights into probabilities, dropping any that rounding took below zero."""
    for start, stop in ((0, rows), (rows, rows + columns)):
        total = zero = tolerance * 0
        for place in range(start, stop):
            mixes[place] = mixes[place] if mixes[place] > tolerance else zero
            total += mixes[place]
        scale = 1 / total
        for place in range(start, stop):
            mixes[place] *= scale


def guarantees(
    payoffs: Sequence[Number], mixes: Sequence[Number], rows: int, columns: int
) -> tuple[Number, Number]:
    """What the row mix wins at least and the column mix concedes at most. The value is between."""
    zero = payoffs[0] * 0
    least, most = zero + 1, zero
    for column in range(columns):
        total = zero
        for row in range(rows):
            total += mixes[row] * payoffs[row * columns + column]
        least = least if total >= least else total
    for row in range(rows):
        total = zero
        for column in range(columns):
            total += mixes[rows + column] * payoffs[row * columns + column]
        most = most if total <= most else total
    return least, most


def simplex(
    payoffs: Sequence[Number],
    rows: int,
    columns: int,
    tolerance: Number,
    tableau: MutableSequence[Number],
    labels: MutableSequence[int],
    mixes: MutableSequence[Number],
) -> tuple[Number, Number]:
    """Fill `mixes`, and return their `guarantees`, which the caller must check are close.

    With fractions and no tolerance they are equal. In floats a degenerate game can leave a gap.
    """
    one, width = tolerance * 0 + 1, columns + 1
    for row in range(rows):
        for column in range(columns):
            tableau[row * width + column] = payoffs[row * columns + column] + one
        tableau[row * width + columns] = one
    for column in range(width):
        tableau[rows * width + column] = -one
    for place in range(rows + columns):
        labels[place] = place
    pivots = 0
    while tolerance == 0 or pivots < _FLOAT_PIVOTS:
        greedy = pivots < _GREEDY_PIVOTS
        column = entering_column(tableau, rows * width, labels, rows, columns, tolerance, greedy)
        if column < 0:
            break
        row = leaving_row(tableau, labels, rows, columns, column, tolerance)
        if row < 0:
            break
        pivot(tableau, rows, width, row, column)
        labels[row], labels[rows + column] = labels[rows + column], labels[row]
        pivots += 1
    read_mixes(tableau, labels, rows, columns, tolerance, mixes)
    return guarantees(payoffs, mixes, rows, columns)
