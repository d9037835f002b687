"""Sharing the screen between the matrix, the mixes and the reason."""

from dataclasses import dataclass

from textual.geometry import Size

from wartui.text.peer_pressure import label_width
from wartui_engine.peer_pressure import Position

TALLEST_ROW = 7
"""The most lines that one card's row of a table is given."""

_FRAME, _HEADING = 2, 1
_LEAST_REASON, _LEAST_TABLE = 4, 6
_LEAST_MIXES, _MIXES_WITHOUT_LABELS = 42, 30
_MATRIX_MARGIN, _FULL_CELL = 8, 7


@dataclass(frozen=True)
class Shares:
    """The size of the tables, frames included. The matrix and the reason take what is left."""

    table_rows: int
    mix_columns: int


def share_room(room: Size, position: Position, reason_rows: int) -> Shares:
    """A line for each card comes first, then the whole reason, and then taller rows.

    In a window too short for a little of each, the tables take it all.
    """
    cards, trim = max(len(position.alice), len(position.bob)), _FRAME + _HEADING
    spare = room.height - trim - reason_rows - _FRAME
    row_height = max(min(spare // cards, TALLEST_ROW), 1)
    rows = min(cards * row_height + trim, room.height - _LEAST_REASON)
    if rows < min(cards + trim, _LEAST_TABLE):
        rows = max(room.height, 1)
    unneeded = room.width - _MATRIX_MARGIN - _FULL_CELL * len(position.bob)
    least = max(_LEAST_MIXES, _MIXES_WITHOUT_LABELS + 2 * label_width(position.cards))
    return Shares(rows, max(min(unneeded, room.width * 2 // 5), least))
