from math import nan

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tui.driving import screen_text, settled
from tests.tui.widgets.hosting import hosted
from wartui.text.figures import percent_tick
from wartui.widgets.plot.canvas import Canvas
from wartui.widgets.plot.chart import (
    Axis,
    Band,
    Bars,
    Chart,
    Cursor,
    Dots,
    Level,
    Line,
    Mark,
    Upright,
    steady_limits,
)
from wartui.widgets.plot.widget import Plot


def painted(*layers, width=10, height=3, marker="ascii"):
    canvas = Canvas(Axis(0, 10), Axis(0, 3), width, height, marker)
    for layer in layers:
        canvas.paint(layer)
    return [row.plain for row in canvas.rows()]


def test_a_nan_leaves_a_gap():
    assert painted(Line([0.5, 2.5, 5, 7.5, 9.5], [1.5, 1.5, nan, 1.5, 1.5]))[1] == "***    ***"


def test_a_line_is_cut_at_the_limits_and_keeps_its_slope():
    assert painted(Line([-1000, 1000], [-300, 300])) == painted(Line([0, 10], [0, 3]))


def test_a_band_far_past_the_limits_fills_the_plot():
    assert painted(Band([0, 10], [-1e12] * 2, [1e12] * 2)) == [":" * 10] * 3
    assert painted(Band([0, 10], [1e11] * 2, [1e12] * 2)) == [" " * 10] * 3


def test_bars_rise_in_eighths_and_none_is_lost():
    assert painted(Bars([0, 5, 10], [2.5, 1e-6]), width=2, marker="block") == ["▄ ", "█ ", "█▁"]
    assert painted(Bars([0, 1, 2, 10], [0, 3, 0]), width=2) == ["# "] * 3


def test_an_interval_is_capped_only_where_it_ends():
    dots = Dots([5, 5], [2.5, 0.5], [2, -4], [8, 7], horizontal=True)
    assert painted(dots, marker="block") == ["  ├──●──┤ ", " " * 10, "─────●─┤  "]


@settings(max_examples=150)
@given(
    st.lists(st.tuples(*[st.floats() | st.floats(-5, 15)] * 3), min_size=1, max_size=6),
    st.integers(1, 12),
    st.integers(1, 5),
    st.sampled_from(["braille", "block", "ascii"]),
)
def test_no_data_can_break_a_plot(points, width, height, marker):
    xs, lows, highs = zip(*points, strict=True)
    layers = (
        *(Band(xs, lows, highs), Line(xs, lows), Bars(xs, lows[1:]), Dots(xs, lows, lows, highs)),
        *(Level(lows[0], "level"), Upright(xs[0], "φ"), Cursor(xs[0]), Mark(xs[0], lows[0], "war")),
    )
    rows = painted(*layers, width=width, height=height, marker=marker)
    assert [len(row) for row in rows] == [width] * height


async def test_a_log_axis_has_human_ticks_and_answers_clicks(monkeypatch):
    plot = Plot()
    line = Line([100, 1e6], [0.19, 0.2])
    plot.show(Chart(Axis(100, 1e6, log=True), Axis(0.19, 0.2, percent_tick), [line]))
    async with hosted(plot, size=(46, 7)) as pilot:
        await settled(pilot)
        rows = screen_text(pilot.app).splitlines()
        assert rows[-1].split() == ["100", "1k", "10k", "100k", "1M"]
        assert rows[0].startswith("  20%┤")
        assert rows[0][-1] >= "⠁"
        clicks = []
        monkeypatch.setattr(plot, "post_message", clicks.append)
        plot.clicked(rows[-1].index("10k") + 1, 0)
        monkeypatch.undo()
        assert clicks[0].x == pytest.approx(10_000, rel=0.2)


def test_limits_hold_the_data_and_seldom_move():
    limits, seen = None, set()
    for games in range(100, 100_000, 100):
        arm = games**-0.5
        limits = steady_limits(limits, 0.191 - arm, 0.191 + arm, 0, 1)
        assert limits[0] <= 0.191 - arm < 0.191 + arm <= limits[1]
        assert limits[1] - limits[0] <= 6 * arm
        seen.add(limits)
    assert len(seen) < 9


def test_limits_around_a_constant_hold_still():
    limits = steady_limits(None, 0, 0, 0, 1)
    assert limits[0] == 0 < limits[1]
    assert steady_limits(limits, 0, 0, 0, 1) == limits


async def test_without_colour_a_line_stands_out_from_its_band(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    plot, xs = Plot(), [0, 1]
    async with hosted(plot) as pilot:
        layers = [Band(xs, [0.1, 0.1], [0.9, 0.9]), Line(xs, [0.5, 0.5])]
        plot.show(Chart(Axis(0, 1), Axis(0, 1), layers))
        await settled(pilot)
        strokes = [row[-1] for row in screen_text(pilot.app).splitlines()[1:8]]
    assert strokes[:3] == strokes[4:] == ["·"] * 3
    assert strokes[3] in "▀▄"
