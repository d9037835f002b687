"""Painting a chart's layers onto a grid of characters."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import singledispatchmethod
from math import isfinite

from textual.content import Content

from wartui.launch import Marker
from wartui.widgets.lines import row_of_cells
from wartui.widgets.plot.chart import (
    Axis,
    Band,
    Bars,
    Cursor,
    Dots,
    Layer,
    Level,
    Line,
    Mark,
    Upright,
)

_BLANK = (" ", "")
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def cell_at(place: float, cells: int) -> int | None:
    """The cell that holds a place from 0 to 1, or None for a place outside."""
    return min(int(place * cells), cells - 1) if -1e-9 <= place <= 1 + 1e-9 else None


class Canvas:
    """The area inside the axes. Rows count from the top."""

    def __init__(self, x: Axis, y: Axis, width: int, height: int, marker: Marker) -> None:
        self.x, self.y = x, y
        self.width, self.height = width, height
        self.marker = marker
        self._cells = [[_BLANK] * width for _ in range(height)]
        self._labels: list[tuple[int, int, str, str]] = []

    def column_of(self, x: float) -> int | None:
        return cell_at(self.x.place(x), self.width)

    def row_of(self, y: float) -> int | None:
        from_bottom = cell_at(self.y.place(y), self.height)
        return None if from_bottom is None else self.height - 1 - from_bottom

    def rows(self) -> Iterator[Content]:
        """The finished picture. The labels of reference lines go on top of every layer."""
        for label in self._labels:
            self.write(*label)
        for cells in self._cells:
            yield row_of_cells(cells, self.marker)

    def write(self, column: int, row: int, text: str, style: str) -> None:
        """Put text at a cell, moved sideways as far as it needs to fit."""
        start = max(min(column, self.width - len(text)), 0)
        for place, character in enumerate(text[: self.width], start):
            self._cells[row][place] = character, style

    def _underlay(self, column: int, row: int, character: str, style: str) -> None:
        if self._cells[row][column] == _BLANK:
            self._cells[row][column] = character, style

    def _overlay(self, rows: list[str], style: str) -> None:
        for cells, text in zip(self._cells, rows, strict=False):
            for column, character in enumerate(text[: self.width]):
                if character != " ":
                    cells[column] = character, style

    def paint_without_colour(self, layers: Sequence[Layer]) -> None:
        """In one colour a filled band would swallow its line: dot the band, and thicken the line.

        The line is the last that is drawn.
        """
        has_band = any(isinstance(layer, Band) for layer in layers)
        lines = [layer for layer in layers if isinstance(layer, Line)]
        for layer in layers:
            if isinstance(layer, Band):
                self._overlay([re.sub(r"\S", "·", row) for row in self._band_rows(layer)], "dim")
            elif has_band and lines and layer is lines[-1]:
                thick: Marker = "ascii" if self.marker == "ascii" else "block"
                self._overlay(self._line_rows(lines[-1], thick), "bold")
            else:
                self.paint(layer)

    def _line_rows(self, line: Line, marker: Marker) -> list[str]:
        from wartui.widgets.plot.curves import line_rows

        points = zip(map(self.x.place, line.xs), map(self.y.place, line.ys), strict=True)
        return line_rows(tuple(points), self.width, self.height, marker)

    def _band_rows(self, band: Band) -> list[str]:
        from wartui.widgets.plot.curves import band_rows

        lows, highs = map(self.y.place, band.lows), map(self.y.place, band.highs)
        slices = tuple(zip(map(self.x.place, band.xs), lows, highs, strict=True))
        return band_rows(slices, self.width, self.height, self.marker)

    @singledispatchmethod
    def paint(self, layer: object) -> None:
        raise NotImplementedError

    @paint.register
    def _line(self, line: Line) -> None:
        self._overlay(self._line_rows(line, self.marker), line.style)

    @paint.register
    def _band(self, band: Band) -> None:
        self._overlay(self._band_rows(band), band.style)

    @paint.register
    def _bars(self, bars: Bars) -> None:
        """A column shows the bar at its middle, or the tallest of those that it holds whole."""
        edges = [self.x.place(edge) * self.width for edge in bars.edges]
        tops = [self.y.place(height) for height in bars.heights]
        for column in range(self.width):
            middle = bisect_right(edges, column + 0.5) - 1
            held = range(bisect_left(edges, column), bisect_right(edges, column + 1) - 1)
            shown = [tops[bar] for bar in (middle, *held) if 0 <= bar < len(tops)]
            top = max((top for top in shown if top > 0), default=0)
            eighths = max(round(min(top, 1) * self.height * 8), 1) if top else 0
            for level, left in enumerate(range(eighths, 0, -8)):
                self.write(column, self.height - 1 - level, _EIGHTHS[min(left, 8)], bars.style)

    @paint.register
    def _dots(self, dots: Dots) -> None:
        for x, y, low, high in zip(dots.xs, dots.ys, dots.lows, dots.highs, strict=False):
            column, row = self.column_of(x), self.row_of(y)
            if dots.horizontal and row is not None:
                for place, stroke in _whisker(self.x, low, high, self.width, "├─┤"):
                    self.write(place, row, stroke, dots.style)
            elif not dots.horizontal and column is not None:
                for place, stroke in _whisker(self.y, low, high, self.height, "┴│┬"):
                    self.write(column, self.height - 1 - place, stroke, dots.style)
        for x, y in zip(dots.xs, dots.ys, strict=True):
            self._mark(Mark(x, y, dots.symbol, dots.style))

    @paint.register
    def _level(self, level: Level) -> None:
        if (row := self.row_of(level.y)) is not None:
            for column in range(self.width):
                self._underlay(column, row, "╌", level.style)
            if level.label:
                # Beside the line, since the data that it is a reference for tend to end on it.
                beside = row - 1 if row else min(1, self.height - 1)
                self._labels.append((self.width, beside, level.label, level.style))

    @paint.register
    def _upright(self, upright: Upright) -> None:
        if (column := self.column_of(upright.x)) is not None:
            for row in range(self.height):
                self._underlay(column, row, "╎", upright.style)
            fits_after = column + len(upright.label) < self.width
            start = column + 1 if fits_after else column - len(upright.label)
            self._labels.append((start, 0, upright.label, upright.style))

    @paint.register
    def _cursor(self, cursor: Cursor) -> None:
        if (column := self.column_of(cursor.x)) is not None:
            for row in range(self.height):
                if self._cells[row][column][0] in " ╌":
                    self.write(column, row, "│", cursor.style)

    @paint.register
    def _mark(self, mark: Mark) -> None:
        column, row = self.column_of(mark.x), self.row_of(mark.y)
        if column is not None and row is not None:
            self.write(column - len(mark.text) // 2, row, mark.text, mark.style)


def _whisker(
    axis: Axis, low: float, high: float, cells: int, strokes: str
) -> Iterator[tuple[int, str]]:
    """The cells of an interval. An end that lies outside the axis gets no cap.

    An interval shorter than a cell is hidden by its dot, even where it straddles two cells.
    """
    ends = axis.place(low), axis.place(high)
    if isfinite(sum(ends)) and ends[0] <= 1 and ends[1] >= 0 and (ends[1] - ends[0]) * cells >= 1:
        first, last = (cell_at(end, cells) for end in ends)
        for cell in range(first or 0, cells if last is None else last + 1):
            yield cell, strokes[0 if cell == first else 2 if cell == last else 1]
