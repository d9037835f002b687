"""Lines and bands as rows of characters. This is the only module that calls plotext.

plotext aborts the process on a NaN and on a fill far outside its limits, so it is given nothing
but finite points in the unit square. Its figure is global: call this on the UI thread only.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from math import isfinite
from typing import Any

import plotext

from wartui.launch import Marker

Point = tuple[float, float]
Slice = tuple[float, float, float]
"""A band's x, low and high."""

_LINE_MARKERS = {"braille": "braille", "block": "hd", "ascii": "*"}
_BAND_MARKERS = _LINE_MARKERS | {"ascii": ":"}


@lru_cache(maxsize=16)
def line_rows(points: tuple[Point, ...], width: int, height: int, marker: Marker) -> list[str]:
    figure = _blank_figure(width, height)
    for run in _visible_runs(points):
        figure.draw(_signal(run, _LINE_MARKERS[marker]))
    return _rows(figure)


@lru_cache(maxsize=16)
def band_rows(slices: tuple[Slice, ...], width: int, height: int, marker: Marker) -> list[str]:
    figure = _blank_figure(width, height)
    for visible, group in groupby(_resampled(slices, 2 * width), _is_visible):
        if visible:
            run = list(group)
            highs = _signal([(x, _clamped(high)) for x, _, high in run], _BAND_MARKERS[marker])
            lows = _signal([(x, _clamped(low)) for x, low, _ in run], _BAND_MARKERS[marker])
            figure.draw(highs.fill(lows))
    return _rows(figure)


def _blank_figure(width: int, height: int) -> Any:
    plotext.terminal.limit(False, False)
    figure = plotext.figure
    figure.clear()
    figure.plot_size(width, height)
    figure.axes(False)
    for axis in "xy":
        ruler = figure.ruler(axis)
        ruler.lim(0, 1)
        ruler.frequency(0)
        ruler.alignment(lim="edge")
    return figure


def _signal(points: Iterable[Point], marker: str) -> Any:
    xs, ys = zip(*points, strict=True)
    return plotext.figure.signal(list(xs), list(ys), marker=marker).lines()


def _rows(figure: Any) -> list[str]:
    return str(figure.build().string(colorless=True)).splitlines()


def _visible_runs(points: tuple[Point, ...]) -> list[list[Point]]:
    """The stretches of a line that lie in the unit square."""
    runs: list[list[Point]] = []
    for finite, group in groupby(points, lambda point: isfinite(sum(point))):
        stretch = list(group) if finite else []
        for segment in pairwise(stretch * 2 if len(stretch) == 1 else stretch):
            if inside := _clipped(*segment):
                if not runs or runs[-1][-1] != inside[0]:
                    runs.append([inside[0]])
                runs[-1].append(inside[1])
    return runs


def _clipped(start: Point, end: Point) -> tuple[Point, Point] | None:
    """The part of a segment in the unit square, by Liang and Barsky's method."""
    if min(*start, *end) >= 0 and max(*start, *end) <= 1:
        return start, end
    enters, leaves = 0.0, 1.0
    for origin, target in zip(start, end, strict=True):
        if origin != target:
            near, far = sorted((edge - origin) / (target - origin) for edge in (0, 1))
            enters, leaves = max(enters, near), min(leaves, far)
        elif not 0 <= origin <= 1:
            return None

    def along(share: float) -> Point:
        x, y = (_between(*ends, share) for ends in zip(start, end, strict=True))
        return _clamped(x), _clamped(y)

    return (along(enters), along(leaves)) if enters <= leaves else None


def _resampled(slices: tuple[Slice, ...], columns: int) -> Iterator[Slice]:
    """The band at the middle of each column of dots, where it can be clipped with no distortion."""
    for left, right in pairwise(slices):
        if not isfinite(sum(left) + sum(right)):
            yield 0, -1, -1
            continue
        first, last = (round(_clamped(end[0]) * columns) for end in (left, right))
        for column in range(first, last):
            x = (column + 0.5) / columns
            share = (x - left[0]) / (right[0] - left[0])
            yield x, _between(left[1], right[1], share), _between(left[2], right[2], share)


def _is_visible(band: Slice) -> bool:
    return band[1] <= 1 and band[2] >= 0


def _between(start: float, end: float, share: float) -> float:
    return start * (1 - share) + end * share


def _clamped(place: float) -> float:
    return min(max(place, 0.0), 1.0)
