"""The base of everything drawn: rows of text, of which only the changes reach the terminal."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby, islice, zip_longest
from operator import itemgetter
from typing import cast

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from wartui.launch import Marker
from wartui.text.layout import in_columns
from wartui.text.lookalikes import as_drawn

Row = Content | str
"""A `str` is plain text, never markup."""

Styles = tuple[Style | str, ...]
"""The styles that cover a character, lowest first."""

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

    def wheeled(self, across: int, down: int) -> None:
        """Called when the mouse wheel turns. Shift turns it sideways."""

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
        is_auto_height = self._is_auto_height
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

    @property
    def _is_auto_height(self) -> bool:
        return self.styles.height is not None and self.styles.height.is_auto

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

    def rows_needed(self, outer_width: int) -> int:
        """Its height follows only after the next layout, so whoever shares out room asks this."""
        return len(self._rows(max(outer_width - self.styles.gutter.width, 1), _UNBOUNDED))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows(width, _UNBOUNDED)) if width else 0

    def render_line(self, y: int) -> Strip:
        size = self.size
        if size != self._drawn_for:
            height = _UNBOUNDED if self._is_auto_height else size.height
            self._drawn, self._drawn_for = self._rows(size.width, height) if size else (), size
        row = self._drawn[y] if y < len(self._drawn) else Content()
        segments, start = [], 0
        for styles, run in groupby(_styles_by_column(row)):
            end = start + len(list(run))
            segments.append(Segment(row.plain[start:end], self._look(styles)))
            start = end
        return Strip(segments).adjust_cell_length(size.width, self._look(()))

    def _look(self, styles: Styles) -> RichStyle:
        """Content's own rendering would parse and blend every style again for every row."""
        if styles not in self._looks:
            parsed = (Style.parse(style) if isinstance(style, str) else style for style in styles)
            self._looks[styles] = Style.combine([self.visual_style, *parsed]).rich_style
        return self._looks[styles]

    @cached_property
    def _looks(self) -> dict[Styles, RichStyle]:
        return {}

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._looks.clear()

    def on_click(self, event: events.Click) -> None:
        if (place := event.get_content_offset(self)) is not None:
            self.clicked(place.x, place.y)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.wheeled(*((1, 0) if event.shift else (0, 1)))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.wheeled(*((-1, 0) if event.shift else (0, -1)))

    def on_mouse_scroll_right(self) -> None:
        self.wheeled(1, 0)

    def on_mouse_scroll_left(self) -> None:
        self.wheeled(-1, 0)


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


def muted(text: str) -> Content:
    return Content.styled(text, "$muted")


def picked(row: Content, chosen: bool) -> Content:
    """A row of a list, with a pointer before it if it is the chosen one."""
    if not chosen:
        return " " + row
    return (Content.styled(">", "bold $accent") + row).stylize_before("bold on $highlight")


def in_rows(phrases: Sequence[Row], width: int) -> Iterator[Content]:
    """Phrases on as many rows as they take. None is ever cut in two."""
    row = Content()
    for phrase in phrases:
        longer = Content.assemble(row, muted(" · " if row else ""), phrase)
        if row and longer.cell_length > width:
            yield row
            longer = Content.assemble(phrase)
        row = longer
    if row:
        yield row


def as_many_as_fit(phrases: Sequence[Row], width: int) -> Content:
    """The first few phrases on one row."""
    return next(in_rows(phrases, width), Content())


def row_of_cells(cells: Iterable[tuple[str, str]], marker: Marker) -> Content:
    """Characters, each with its style, as the marker draws them."""
    runs = groupby(cells, itemgetter(1))
    return Content.assemble(
        *((as_drawn("".join(each for each, _ in run), marker), style) for style, run in runs)
    )


def aligned(rows: Sequence[Sequence[Row]], sides: str, gap: int = 2) -> list[Content]:
    """A table. `sides` has an "l" or an "r" for each column."""
    return in_columns([[_content(cell) for cell in row] for row in rows], sides, gap)


def _content(row: Row) -> Content:
    return Content(row) if isinstance(row, str) else row


def _styles_by_column(row: Content) -> list[Styles]:
    columns: list[Styles] = [()] * len(row)
    for start, end, style in row.spans:
        columns[start:end] = [(*under, style) for under in columns[start:end]]
    return columns


def _cells(row: Content) -> Iterable[tuple[str, Styles]]:
    return zip(row.plain, _styles_by_column(row), strict=True)
