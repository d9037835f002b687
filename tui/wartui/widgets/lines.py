"""The base of everything drawn: rows of text, of which only the changes reach the terminal."""

from collections.abc import Iterable
from itertools import islice, zip_longest
from typing import cast

from rich.style import Style as RichStyle
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from wartui.launch import Marker

Row = Content | str
"""A `str` is plain text, never markup."""

_UNBOUNDED = 10_000


class Lines(Widget):
    """Implement `draw`, and call `redraw` when what it would draw may have changed.

    Textual's own `refresh` resends a whole widget, which a slow link cannot afford.
    """

    DEFAULT_CSS = "Lines { width: 1fr; height: 1fr; }"

    _drawn: tuple[Content, ...] = ()
    _drawn_for: Size | None = None
    _titles = ("", "")

    def draw(self, width: int, height: int) -> Iterable[Row]:
        """The rows, from the top. Whatever does not fit is cut off."""
        raise NotImplementedError

    def clicked(self, column: int, row: int) -> None:
        """Called on a click, with its place among the rows drawn."""

    @property
    def marker(self) -> Marker:
        return cast(Marker, getattr(self.app, "marker", "braille"))

    def set_title(self, title: str, subtitle: str = "") -> None:
        """Label the frame. Doing so resends the widget, so keep changing figures out of it."""
        if (title, subtitle) != self._titles:
            self._titles = title, subtitle
            self.border_title = Content(title) if title else None
            self.border_subtitle = Content(subtitle) if subtitle else None

    def redraw(self) -> None:
        if not self.is_mounted:
            return
        size, before = self.size, self._drawn
        is_auto_height = self.styles.height is not None and self.styles.height.is_auto
        if size != self._drawn_for or not size:
            self._drawn_for = None
            self.refresh(layout=is_auto_height)
            return
        self._drawn = self._rows(size.width, _UNBOUNDED if is_auto_height else size.height)
        if is_auto_height and len(self._drawn) != len(before):
            self.refresh(layout=True)
            return
        pairs = zip_longest(before, self._drawn, fillvalue=Content())
        changes = [
            self._change(row, old, new)
            for row, (old, new) in enumerate(pairs)
            if not old.is_same(new)
        ]
        if regions := [region for region in changes if region]:
            self.refresh(*regions)

    def _change(self, row: int, old: Content, new: Content) -> Region:
        """The part of a row that differs."""
        width = self.size.width
        if old.cell_length != len(old) or new.cell_length != len(new):
            return Region(0, row, width, 1)
        cells = zip_longest(_cells(old), _cells(new))
        columns = [column for column, (was, now) in enumerate(islice(cells, width)) if was != now]
        return Region(columns[0], row, columns[-1] + 1 - columns[0], 1) if columns else Region()

    def _rows(self, width: int, height: int) -> tuple[Content, ...]:
        return tuple(map(_content, islice(self.draw(width, height), height)))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows(width, _UNBOUNDED)) if width else 0

    def render_line(self, y: int) -> Strip:
        size = self.size
        if size != self._drawn_for:
            is_auto_height = self.styles.height is not None and self.styles.height.is_auto
            height = _UNBOUNDED if is_auto_height else size.height
            self._drawn, self._drawn_for = self._rows(size.width, height) if size else (), size
        style = self.visual_style
        blank: RichStyle = style.rich_style
        if y >= len(self._drawn):
            return Strip.blank(size.width, blank)
        return Strip(self._drawn[y].render_segments(style)).adjust_cell_length(size.width, blank)

    def on_click(self, event: events.Click) -> None:
        if (place := event.get_content_offset(self)) is not None:
            self.clicked(place.x, place.y)


class Rows(Lines):
    """Rows that are handed to it ready made."""

    DEFAULT_CSS = "Rows { height: auto; }"

    _shown: tuple[Row, ...] = ()

    def show(self, *rows: Row) -> None:
        self._shown = rows
        self.redraw()

    def draw(self, width: int, height: int) -> Iterable[Row]:
        return self._shown


def spread(left: Row, right: Row, width: int) -> Content:
    """One row with a part at each end. If they would meet, the left one is shortened."""
    end = _content(right)
    room = max(width - end.cell_length - 1, 0)
    start = _content(left).truncate(room, ellipsis=True) if room else Content()
    return start + " " * (width - start.cell_length - end.cell_length) + end


def centred(row: Row, width: int) -> Content:
    content = _content(row)
    return content.pad_left(max(width - content.cell_length, 0) // 2)


def wrapped(text: Row, width: int) -> list[Content]:
    """A paragraph as rows, broken between words."""
    return [row.rstrip() for row in _content(text).wrap(max(width, 2))]


def _content(row: Row) -> Content:
    return Content(row) if isinstance(row, str) else row


def _cells(row: Content) -> list[tuple[object, ...]]:
    """Each character with the styles that cover it."""
    cells: list[tuple[object, ...]] = [(character,) for character in row.plain]
    for start, end, style in row.spans:
        for column in range(start, min(end, len(cells))):
            cells[column] += (style,)
    return cells
