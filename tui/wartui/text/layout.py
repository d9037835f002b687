"""Fitting things into the room that there is: the columns of a table, and part of a long list."""

from collections.abc import Sequence
from functools import reduce
from itertools import zip_longest
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from textual.content import Content

Cell = TypeVar("Cell", str, "Content")


def in_columns(rows: Sequence[Sequence[Cell]], sides: str = "l", gap: int = 2) -> list[Cell]:
    """A table, as lines. `sides` has an "l" or an "r" for each column; the rest are "r"."""
    from rich.cells import cell_len

    lengths = [[cell_len(str(cell)) for cell in row] for row in rows]
    widths = [max(column) for column in zip_longest(*lengths, fillvalue=0)]
    sides = sides.ljust(len(widths), "r")

    def padded(cell: Cell, length: int, width: int, side: str) -> Cell:
        room = " " * (width - length)
        return cell + room if side == "l" else room + cell

    return [
        reduce(lambda line, cell: line + " " * gap + cell, map(padded, row, length, widths, sides))
        for row, length in zip(rows, lengths, strict=True)
    ]


def clamped(index: int, length: int) -> int:
    return max(min(index, length - 1), 0)


def window(
    shown: range, cursor: int, room: int, length: int, margin: int = 0, by_page: bool = False
) -> range:
    """The `room` items of a list to show, after those `shown`, so that the cursor is in sight.

    It moves as little as keeps `margin` items on each side of the cursor. Or it turns `by_page`,
    so that most moves of the cursor redraw little.
    """
    room = max(room, 1)
    first = min(max(shown.start, cursor + margin + 1 - room), cursor - margin)
    if by_page and not 0 <= cursor - shown.start < room:
        first = cursor - cursor % room
    first = clamped(first, length - room + 1)
    return range(first, min(first + room, length))
