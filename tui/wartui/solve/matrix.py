"""Alice's chance after each pair of cards, as a heat map with numbers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from textual.content import Content
from textual.geometry import Size

from wartui.solve.analysis import Findings
from wartui.text.layout import window
from wartui.text.peer_pressure import COLOURS, label, label_width
from wartui.themes import heat
from wartui.widgets.lines import Lines
from wartui_engine.peer_pressure import Player, Position
from wartui_engine.wording import percent

Cell = tuple[int, int]
"""The place of a card in Alice's hand, and of one in Bob's."""

_TIGHT, _WHOLE_PERCENT, _DECIMAL = 4, 5, 7
"""The widths of a cell that reads 36, 36% and 36.1%."""
_CURSOR = "bold reverse $foreground on $background"
_CORNER = Content.assemble(
    ("A", COLOURS[Player.ALICE]), ("\\", "$muted"), ("B", COLOURS[Player.BOB])
)


class Matrix(Lines):
    """Cells grow with the room, up to naming the position they lead to, and scroll without it."""

    def __init__(
        self, findings: Findings, pick: Callable[[Cell], None], point: Callable[[Cell], None]
    ) -> None:
        super().__init__(classes="panel")
        self._findings, self._pick, self._point = findings, pick, point
        self._cursor: Cell = (0, 0)
        self._active = True
        self._shown_rows = self._shown_columns = range(0)
        self._margin = self._cell_width = self._cell_height = 1

    def show(self, findings: Findings, cursor: Cell, active: bool) -> None:
        self._findings, self._cursor, self._active = findings, cursor, active
        self.set_title("Alice's chance after each pair", "rows: Alice, columns: Bob")
        self.redraw()

    def draw(self, width: int, height: int) -> Iterator[Content]:
        if not self._findings.expects_matrix:
            return
        self._lay_out(width, height)
        yield self._header()
        for row in self._shown_rows:
            cells = [self._cell(row, column) for column in self._shown_columns]
            for line, pieces in enumerate(zip(*cells, strict=True)):
                is_middle = line == (self._cell_height - 1) // 2
                side = self._side(row) if is_middle else " " * self._margin
                yield Content.assemble(side, *pieces)

    def _lay_out(self, width: int, height: int) -> None:
        position, (row, column) = self._findings.position, self._cursor
        rows, columns = len(position.alice), len(position.bob)
        self._margin = max(label_width(position.alice) + 2, 4)
        room, least = width - self._margin, max(label_width(position.bob) + 1, _TIGHT)
        if least * columns > room:
            room -= len("→")
        self._cell_width = max(room // columns, least)
        self._cell_height = max(min((height - 1) // rows, TALLEST_ROW), 1)
        self._shown_columns = window(self._shown_columns, column, room // self._cell_width, columns)
        self._shown_rows = window(self._shown_rows, row, (height - 1) // self._cell_height, rows)

    def _header(self) -> Content:
        replies = self._findings.position.bob
        labels = (
            self._heading(Player.BOB, column, self._aligned(label(replies[column])))
            for column in self._shown_columns
        )
        before = "←" if self._shown_columns.start else " "
        after = "→" if self._shown_columns.stop < len(replies) else ""
        corner = _CORNER.pad_left(self._margin - 1 - len(_CORNER))
        return Content.assemble(corner, (before, "$accent"), *labels, (after, "$accent"))

    def _side(self, row: int) -> Content:
        cards = self._findings.position.alice
        more_above = row == self._shown_rows.start > 0
        more_below = row == self._shown_rows.stop - 1 < len(cards) - 1
        arrow = "↑" if more_above else "↓" if more_below else " "
        name = self._heading(Player.ALICE, row, label(cards[row]).rjust(self._margin - 2))
        return Content.assemble((arrow, "$accent"), name, " ")

    def _heading(self, player: Player, place: int, text: str) -> Content:
        """A heading, which is underlined in the cursor's row and column."""
        name = Content.styled(text, COLOURS[player])
        if place != self._cursor[player is Player.BOB]:
            return name
        return name.stylize("bold underline", len(text) - len(text.lstrip()), len(text.rstrip()))

    def _aligned(self, text: str) -> str:
        width = self._cell_width
        if width > _DECIMAL + 1:
            return text.rjust(_WHOLE_PERCENT * (self._cell_height == 1)).center(width)
        return f"{text} ".rjust(width) if width > _DECIMAL else text.rjust(width)

    def _cell(self, row: int, column: int) -> list[Content]:
        solution = self._findings.solution
        chance = solution.matrix[row][column] if solution and solution.matrix else None
        figure = "·" if chance is None else self._figure(chance)
        style = "$faint" if chance is None else heat(chance)
        lines = [Content.styled(" " * self._cell_width, style)] * self._cell_height
        middle = (self._cell_height - 1) // 2
        text = self._aligned(figure)
        lines[middle] = Content.styled(text, style)
        if self._active and (row, column) == self._cursor:
            start, stop = text.index(figure), len(text.rstrip())
            lines[middle] = lines[middle].stylize(_CURSOR, max(start - 3, 0), stop + 3)
        if self._cell_height > 1:
            lines[middle + 1] = Content.styled(self._sequel(row, column), style)
        return lines

    def _sequel(self, row: int, column: int) -> str:
        """The position that a cell leads to, in the fullest form that fits."""
        position, width = self._findings.position, self._cell_width
        if position.size >= width:
            return " " * width
        after = position.battle(position.alice[row], position.bob[column]).after
        return (str(after) if len(str(after)) + 2 <= width else after.owners).center(width)

    def _figure(self, chance: float) -> str:
        figure = percent(chance, 1 if self._cell_width >= _DECIMAL else 0)
        return figure if self._cell_width >= _WHOLE_PERCENT else figure.removesuffix("%")

    def clicked(self, column: int, row: int) -> None:
        across, down = (column - self._margin) // self._cell_width, (row - 1) // self._cell_height
        if 0 <= across < len(self._shown_columns) and 0 <= down < len(self._shown_rows):
            self._pick((self._shown_rows[down], self._shown_columns[across]))

    def wheeled(self, across: int, down: int) -> None:
        self._point((self._cursor[0] + down, self._cursor[1] + across))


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
