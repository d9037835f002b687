"""The widget that shows a `Chart`."""

import importlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from textual.content import Content
from textual.geometry import Region
from textual.message import Message

from wartui.text.lookalikes import as_drawn
from wartui.widgets.background import Background
from wartui.widgets.lines import Lines, centred
from wartui.widgets.plot.canvas import Canvas, cell_at
from wartui.widgets.plot.chart import Axis, Band, Chart, Line

_COLUMNS_A_TICK = 8


class Plot(Lines):
    """Labels run down the left and along the bottom row. The layers fill the rest."""

    @dataclass
    class Clicked(Message):
        """A click, in the units of the data."""

        plot: "Plot"
        x: float
        y: float

        @property
        def control(self) -> "Plot":
            return self.plot

    _curves_loaded: ClassVar[bool] = False
    chart: Chart | None = None
    _area = Region()

    def show(self, chart: Chart | None) -> None:
        self.chart = chart
        self.redraw()

    def on_mount(self) -> None:
        # plotext takes 0.1 s to import, which the first paint cannot spare.
        if not Plot._curves_loaded:
            self.call_after_refresh(
                Background(self).start,
                lambda _job: importlib.import_module("wartui.widgets.plot.curves"),
                self._draw_curves,
            )

    def _draw_curves(self, _module: object) -> None:
        Plot._curves_loaded = True
        self.redraw()

    def draw(self, width: int, height: int) -> Iterator[Content]:
        chart, rows = self.chart, height - 1
        self._area = Region()
        if chart is None or rows < 1:
            return
        labels = _side_labels(chart.y, rows)
        margin = max(map(len, labels.values()), default=0) + 1
        if width - margin < 2:
            return
        self._area = Region(margin, 0, width - margin, rows)
        for row, cells in enumerate(self._painted(chart).rows()):
            label = labels.get(row)
            stroke = as_drawn("│" if label is None else "┤", self.marker)
            yield Content.assemble(
                ((label or "").rjust(margin - 1), "$muted"), (stroke, "$faint"), cells
            )
        yield Content.styled(_bottom_labels(chart.x, margin, width), "$muted")

    def _painted(self, chart: Chart) -> Canvas:
        canvas = Canvas(chart.x, chart.y, *self._area.size, self.marker)
        layers = [
            layer
            for layer in chart.layers
            if Plot._curves_loaded or not isinstance(layer, Line | Band)
        ]
        if self.app.no_color:
            canvas.paint_without_colour(layers)
        else:
            for layer in layers:
                canvas.paint(layer)
        if chart.note:
            indent = centred(chart.note, canvas.width).cell_length - len(chart.note)
            canvas.write(indent, (canvas.height - 1) // 2, chart.note, "$muted")
        return canvas

    def clicked(self, column: int, row: int) -> None:
        area = self._area
        if self.chart is not None and area:
            across = max(column - area.x + 0.5, 0) / area.width
            up = max(1 - (row + 0.5) / area.height, 0)
            x, y = self.chart.x.value_at(across), self.chart.y.value_at(up)
            self.post_message(self.Clicked(self, x, y))


def _side_labels(axis: Axis, rows: int) -> dict[int, str]:
    """The label of each row that has one."""
    ticks = axis.labelled_ticks(min(max(rows // 2, 2), 8))
    return {rows - 1 - (cell_at(axis.place(value), rows) or 0): text for value, text in ticks}


def _bottom_labels(axis: Axis, margin: int, width: int) -> str:
    """Each label is centred under its value, and left out if it would touch the one before."""
    row = ""
    for value, text in sorted(axis.labelled_ticks(min((width - margin) // _COLUMNS_A_TICK, 12))):
        column = margin + (cell_at(axis.place(value), width - margin) or 0)
        start = max(min(column - len(text) // 2, width - len(text)), 0)
        if start > len(row) or not row:
            row = row.ljust(start) + text
    return row
