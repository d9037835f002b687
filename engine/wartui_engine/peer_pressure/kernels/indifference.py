"""A guess at a game's solution that saves the simplex nearly all of its work.

In almost every undecided position both players use all of their runs, except that the holder of the
top card does not use a run at the very bottom. Such mixes leave the opponent indifferent, so they
solve a square linear system. That is observed and not proven: the duality gap decides each time.
"""

from collections.abc import MutableSequence, Sequence

from wartui_engine.peer_pressure.kernels.simplex import guarantees, normalise


def eliminate(
    square: MutableSequence[float], side: int, mixes: MutableSequence[float], first: int
) -> None:
    """Solve a system and its transpose at once, by Gaussian elimination down the diagonal.

    The right-hand sides are `mixes[first:]` and `mixes[:side]`, and the solutions replace them.
    """
    for step in range(side):
        inverse = square[step * side + step] = 1 / square[step * side + step]
        for later in range(step + 1, side):
            factor = square[later * side + step] * inverse
            mixes[first + later] -= factor * mixes[first + step]
            mixes[later] -= square[step * side + later] * inverse * mixes[step]
            for column in range(step + 1, side):
                square[later * side + column] -= factor * square[step * side + column]
    for step in range(side - 1, -1, -1):
        row_weight, column_weight = mixes[step], mixes[first + step]
        for later in range(step + 1, side):
            row_weight -= square[later * side + step] * mixes[later]
            column_weight -= square[step * side + later] * mixes[first + later]
        mixes[step] = row_weight * square[step * side + step]
        mixes[first + step] = column_weight * square[step * side + step]


def equalise(
    payoffs: Sequence[float],
    rows: int,
    columns: int,
    square: MutableSequence[float],
    mixes: MutableSequence[float],
) -> tuple[float, float]:
    """Fill `mixes` with the guess, and return their `guarantees`. Bob must hold the top card."""
    unused = columns - rows
    mixes[rows] = 0.0
    for row in range(rows):
        mixes[row] = mixes[rows + unused + row] = 1.0
        for column in range(rows):
            # Bob's chances are largest on the diagonal, which keeps the elimination steady.
            square[row * rows + column] = 1 - payoffs[row * columns + unused + column]
    eliminate(square, rows, mixes, rows + unused)
    normalise(mixes, rows, columns, 0.0)
    return guarantees(payoffs, mixes, rows, columns)
