"""Both hands along one line of ranks: Alice's cards above, Bob's below."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise

from textual.content import Content

from wartui.text.layout import clamped, window
from wartui.text.lookalikes import as_drawn
from wartui.text.peer_pressure import COLOURS, label, label_width
from wartui.widgets.lines import Lines
from wartui_engine.peer_pressure import OPENING, Player, Position

_LEVELS = "▁▂▃▄▅▆▇█"
_BOXED_ROWS = 7


@dataclass(frozen=True)
class Face:
    """A way to draw a card: a template for each row, and the columns it takes beyond its label."""

    rows: tuple[str, ...]
    extra: int

    def drawn(self, text: str, heavy: bool = False) -> list[str]:
        rows = [row.format(text, edge="─" * len(text)) for row in self.rows]
        return [row.translate(_HEAVY) for row in rows] if heavy else rows


_HEAVY = str.maketrans("╭╮╰╯─│", "┏┓┗┛━┃")
BOX = Face(("╭─{edge}─╮", "│ {} │", "╰─{edge}─╯"), 4)
_BOXES = (BOX, Face(("╭{edge}╮", "│{}│", "╰{edge}╯"), 2))
_FLAT = (Face(("[{}] ",), 3), Face(("[{}]",), 2), Face(("{} ",), 1))


class RankLine(Lines):
    """The cards are drawn as large as they fit. If they do not, they scroll above a map of all."""

    def __init__(self, pick: Callable[[int], None], point: Callable[[int], None]) -> None:
        """`pick` hears of a click on a card, and `point` of a move along the line, by rank."""
        super().__init__(classes="-boxed")
        self._pick, self._point = pick, point
        self._position = OPENING
        self._cursor: int | None = None
        self._marked: Collection[int] = ()
        self._cut: tuple[Player, int] | None = None
        self._shown = range(0)
        self._margin = self._pitch = 1
        self._map: list[float] = []

    def show(self, position: Position, cursor: int | None, marked: Collection[int] = ()) -> None:
        """`cursor` is the rank of the card in hand, from 0. `marked` cards stand out."""
        if position is not self._position:
            self._map = []
        self._position, self._cursor, self._marked = position, cursor, marked
        self._fit()
        self.redraw()

    def show_cut(self, player: Player, low_cards: int) -> None:
        """Draw this player's best cut, from the next `show` on."""
        self._cut = player, low_cards

    def on_resize(self) -> None:
        self._fit()

    def _fit(self) -> None:
        room = self.app.size.width - 2 - len(self._heading(Player.ALICE))
        self.set_class(self._face(_BOXES, room) is not None, "-boxed")

    def _heading(self, player: Player) -> str:
        digits = len(f"{self._position.size:,}")
        return f"{player.label:5} {f'({len(self._position.hand(player)):,})':{digits + 2}} "

    def _face(self, faces: tuple[Face, ...], room: int) -> Face | None:
        digits, size = label_width(self._position.cards), self._position.size
        return next((face for face in faces if size * (digits + face.extra) <= room), None)

    def draw(self, width: int, height: int) -> Iterator[Content]:
        cards = self._position.cards
        self._margin = len(self._heading(Player.ALICE))
        room = width - self._margin
        face = self._face((_BOXES if height >= _BOXED_ROWS else ()) + _FLAT, room) or _FLAT[-1]
        self._pitch = label_width(cards) + face.extra
        for rank in (*map(cards.index, self._marked), self._anchor()):
            self._shown = window(self._shown, rank, room // self._pitch, len(cards))
        for player in Player:
            yield from self._hand(player, face)
        yield self._pointer() if len(self._shown) == len(cards) else self._overview(room)

    def _anchor(self) -> int:
        """The rank to keep in sight, if the marked cards are too far apart to show together."""
        if self._cursor is not None:
            return self._cursor
        cards = self._position.cards
        return cards.index(next(iter(self._marked))) if self._marked else self._shown.start

    def _hand(self, player: Player, face: Face) -> Iterator[Content]:
        columns = [self._card(rank, player, face) for rank in self._shown]
        for row, pieces in enumerate(zip(*columns, strict=True)):
            heading = self._heading(player) if row == len(face.rows) // 2 else " " * self._margin
            name, count = heading[:6], heading[6:]
            yield Content.assemble((name, f"bold {COLOURS[player]}"), (count, "$muted"), *pieces)

    def _card(self, rank: int, player: Player, face: Face) -> list[Content]:
        card = self._position.cards[rank]
        if self._position.owner(card) is not player:
            stroke = "┊" if self._cut and rank == self._cut[1] else ""
            gap = as_drawn(stroke, self.marker).ljust(self._pitch)
            return [Content.styled(gap, "$muted")] * len(face.rows)
        is_cursor, is_marked = rank == self._cursor, card in self._marked
        rows = face.drawn(label(card).rjust(self._pitch - face.extra), is_cursor or is_marked)
        style = COLOURS[player] + (" bold" if is_cursor or is_marked else "")
        if len(rows) == 1:
            style += " reverse" if is_cursor else " underline" if is_marked else ""
        return [
            Content.styled(as_drawn(row.rstrip(), self.marker), style).pad_right(row.endswith(" "))
            for row in rows
        ]

    def _pointer(self) -> Content:
        row = self._low_and_high()
        if self._cursor is None:
            return row
        column = self._margin + self._cursor * self._pitch + (self._pitch - 1) // 2
        return _overwritten(row, column, Content.styled(as_drawn("▲", self.marker), "$accent"))

    def _low_and_high(self) -> Content:
        """A thin line under the low cards, and a thick one under the high."""
        if self._cut is None:
            return Content()
        player, low_cards = self._cut
        low, high = low_cards * self._pitch, (self._position.size - low_cards) * self._pitch - 1
        line = f"{_labelled('low', low, '─')}┃{_labelled('high', high, '━')}"
        heading = f"{player.label[0]}'s cut".ljust(self._margin)
        return Content.assemble((heading, COLOURS[player]), (as_drawn(line, self.marker), "$muted"))

    def _overview(self, room: int) -> Content:
        """Alice's share of each stretch of ranks, with the stretch on show picked out."""
        size = self._position.size
        columns = max(min(room, size), 1)
        if len(self._map) != columns:
            owners = self._position.owners
            edges = [column * size // columns for column in range(columns + 1)]
            self._map = [
                owners.count("A", start, stop) / (stop - start) for start, stop in pairwise(edges)
            ]
        levels = as_drawn(_LEVELS, self.marker)
        bars = "".join(levels[round(share * (len(levels) - 1))] for share in self._map)
        first, last = (rank * columns // size for rank in (self._shown[0], self._shown[-1]))
        row = Content.assemble(
            ("All".ljust(self._margin), "$muted"),
            (bars[:first], "$faint"),
            (bars[first : last + 1], "underline $accent"),
            (bars[last + 1 :], "$faint"),
        )
        if self._cut is None:
            return row
        player, low_cards = self._cut
        mark = Content.styled(as_drawn("┃cut", self.marker), f"bold {COLOURS[player]}")
        column = min(low_cards * columns // size, columns - 1)
        if column + len(mark) > columns:
            mark, column = mark[1:] + mark[:1], column + 1 - len(mark)
        return _overwritten(row, self._margin + column, mark)

    def clicked(self, column: int, row: int) -> None:
        along, size = column - self._margin, self._position.size
        if row == self.size.height - 1 and len(self._shown) < size:
            if 0 <= along < len(self._map):
                self._point((2 * along + 1) * size // (2 * len(self._map)))
        elif 0 <= along // self._pitch < len(self._shown):
            self._pick(self._shown[along // self._pitch])

    def wheeled(self, across: int, down: int) -> None:
        self._point(clamped(self._anchor() + across + down, self._position.size))


def _labelled(word: str, width: int, stroke: str) -> str:
    return (f" {word} " if width > len(word) + 3 else "").center(width, stroke)


def _overwritten(row: Content, column: int, text: Content) -> Content:
    row = row.pad_right(max(column - len(row), 0))
    return row[:column] + text + row[column + len(text) :]
