"""Charts as a picture for a handout. This is the only module that calls matplotlib."""

import io
import re
import textwrap
from collections.abc import Sequence
from functools import singledispatchmethod
from itertools import cycle

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis as Ruler
from matplotlib.figure import Figure
from matplotlib.transforms import ScaledTranslation

from wartui.themes import paper_colours
from wartui.widgets.plot.chart import Axis, Band, Bars, Chart, Dots, Level, Line, Mark, Upright

_COLOURS = paper_colours()
_INCHES_ACROSS, _INCHES_A_CHART, _INCHES_A_ROW = 8.0, 4.5, 0.22
_MARGIN_INCHES, _INCHES_TO_LEGEND = 0.15, 0.5
_DOTS_AN_INCH = 200
_CHARACTERS_ACROSS, _CHARACTERS_A_SAMPLE = 105, 10
_MOST_CAPTION_LINES = 4
_DASHES = ("-", "--", "-.", ":", (0, (8, 2)), (0, (5, 1, 1, 1, 1, 1)))
"""The lines of a legend differ in more than colour, which a copier loses."""
_SHAPES = dict(zip("●•·○◆◇▲△▼▽■□x×✗+*", "o..oDD^^vvssxxx+*", strict=True))
_HOLLOW = "○◇△▽□"


def picture(about: str, charts: Sequence[Chart], kind: str) -> bytes:
    """The charts, one under another, with `about` below them. `kind` is "png" or "svg"."""
    heights = [max(_INCHES_A_CHART, _INCHES_A_ROW * len(each.y.ticks or ())) for each in charts]
    file = io.BytesIO()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "wartui"}):
        matplotlib.rcParams["text.parse_math"] = False
        figure = Figure((_INCHES_ACROSS, sum(heights) + 0.4))
        figure.set_layout_engine("constrained", w_pad=_MARGIN_INCHES, h_pad=_MARGIN_INCHES)
        places = figure.subplots(len(charts), squeeze=False, height_ratios=heights)
        for (axes,), chart in zip(places, charts, strict=True):
            _Sheet(axes, chart).draw()
        caption = textwrap.fill(about, _CHARACTERS_ACROSS, max_lines=_MOST_CAPTION_LINES)
        figure.supxlabel(
            caption, x=_MARGIN_INCHES / _INCHES_ACROSS, ha="left", size=9, color=_COLOURS["muted"]
        )
        undated = {"Date": None} if kind == "svg" else {}
        figure.savefig(file, format=kind, dpi=_DOTS_AN_INCH, metadata=undated)
    return file.getvalue()


def _colour(style: str) -> str:
    names = re.findall(r"\$([\w-]+)", style.partition(" on ")[0])
    return _COLOURS.get(names[-1] if names else "", _COLOURS["foreground"])


class _Sheet:
    """One chart on its axes."""

    def __init__(self, axes: Axes, chart: Chart) -> None:
        self._axes, self._chart = axes, chart
        named = [layer for layer in chart.layers if isinstance(layer, Line) and layer.label]
        named.sort(key=lambda line: "bold" not in line.style)
        self._dashes = dict(zip(dict.fromkeys(line.label for line in named), cycle(_DASHES)))

    def draw(self) -> None:
        axes, chart = self._axes, self._chart
        for layer in chart.layers:
            self._paint(layer)
        axes.set(xscale="log" if chart.x.log else "linear")
        axes.set(yscale="log" if chart.y.log else "linear")
        _rule(axes.xaxis, chart.x, most=10)
        _rule(axes.yaxis, chart.y, most=8)
        axes.set(xlim=_limits(chart.x), ylim=_limits(chart.y), axisbelow=True)
        axes.set_title(chart.title, loc="left", weight="bold", size=13, pad=10, wrap=True)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color=_COLOURS["surface"])
        if chart.note:
            axes.text(0.5, 0.5, chart.note.strip(), ha="center", transform=axes.transAxes)
        handles, labels = axes.get_legend_handles_labels()
        if key := dict(zip(labels, handles, strict=True)):
            below = ScaledTranslation(0, -_INCHES_TO_LEGEND, axes.figure.dpi_scale_trans)
            axes.legend(
                key.values(),
                key.keys(),
                loc="upper center",
                bbox_to_anchor=(0.5, 0),
                bbox_transform=axes.transAxes + below,
                ncols=max(_CHARACTERS_ACROSS // (max(map(len, key)) + _CHARACTERS_A_SAMPLE), 1),
                fontsize=9,
                frameon=False,
            )

    def _holds(self, x: float, y: float) -> bool:
        return 0 <= self._chart.x.place(x) <= 1 and 0 <= self._chart.y.place(y) <= 1

    @singledispatchmethod
    def _paint(self, layer: object) -> None:
        """A cursor belongs to the screen."""

    @_paint.register
    def _line(self, line: Line) -> None:
        self._axes.plot(
            line.xs,
            line.ys,
            color=_colour(line.style),
            linewidth=2 if "bold" in line.style else 1.4,
            linestyle=self._dashes.get(line.label, "-"),
            label=line.label,
        )

    @_paint.register
    def _band(self, band: Band) -> None:
        colour = _colour(band.style)
        self._axes.fill_between(
            band.xs, band.lows, band.highs, color=colour, alpha=0.45, lw=0, label=band.label
        )

    @_paint.register
    def _bars(self, bars: Bars) -> None:
        self._axes.bar(
            bars.edges[:-1],
            bars.heights,
            np.diff(bars.edges),
            align="edge",
            color=_colour(bars.style),
            edgecolor="white",
            linewidth=0.4,
            label=bars.label,
        )

    @_paint.register
    def _dots(self, dots: Dots) -> None:
        axes, colour = self._axes, _colour(dots.style)
        if len(dots.lows) and dots.horizontal:
            axes.hlines(dots.ys, dots.lows, dots.highs, color=colour)
        elif len(dots.lows):
            axes.vlines(dots.xs, dots.lows, dots.highs, color=colour)
        axes.plot(
            dots.xs,
            dots.ys,
            linestyle="",
            marker=_SHAPES.get(dots.symbol, "o"),
            markersize=5,
            clip_on=set(map(self._holds, dots.xs, dots.ys)) != {True},
            color=colour,
            markerfacecolor="white" if dots.symbol in _HOLLOW else colour,
            label=dots.label if len(dots.xs) else "",
        )

    @_paint.register
    def _level(self, level: Level) -> None:
        axes, colour = self._axes, _colour(level.style)
        axes.axhline(level.y, color=colour, linestyle="--", linewidth=0.9)
        self._write(level.label, (self._chart.x.high, level.y), (-3, 3), "right", "bottom", colour)

    @_paint.register
    def _upright(self, upright: Upright) -> None:
        axes, colour, top = self._axes, _colour(upright.style), self._chart.y.high
        axes.axvline(upright.x, color=colour, linestyle="--", linewidth=0.9)
        side, shift = ("right", -4) if self._chart.x.place(upright.x) > 0.7 else ("left", 4)
        self._write(upright.label, (upright.x, top), (shift, -3), side, "top", colour)

    @_paint.register
    def _mark(self, mark: Mark) -> None:
        if not mark.screen_only:
            place = self._chart.x.place(mark.x)
            side = "left" if place < 0.02 else "right" if place > 0.98 else "center"
            self._write(mark.text, (mark.x, mark.y), (0, 0), side, "center", _colour(mark.style))

    def _write(
        self,
        text: str,
        at: tuple[float, float],
        shift: tuple[float, float],
        side: str,
        height: str,
        colour: str,
    ) -> None:
        self._axes.annotate(
            text.strip(), at, shift, textcoords="offset points", ha=side, va=height, color=colour
        )


def _limits(axis: Axis) -> tuple[float, float]:
    return axis.low, axis.high if axis.high != axis.low else axis.low + 1


def _rule(ruler: Ruler, axis: Axis, most: int) -> None:
    ticks = axis.labelled_ticks(most)
    ruler.set_ticks([value for value, _ in ticks], [text.strip() for _, text in ticks])
    ruler.set_ticks([], minor=True)
    ruler.set_label_text(axis.name)
