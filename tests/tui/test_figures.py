import pytest
from hypothesis import given
from hypothesis import strategies as st

from wartui.text import figures
from wartui.text.war import breakdowns
from wartui_engine.intervals import Estimate, wilson
from wartui_engine.war import Setup, Stop, simulate


@pytest.mark.parametrize(
    ("function", "value", "text"),
    [
        (figures.count, 0, "0"),
        (figures.count, 999, "999"),
        (figures.count, 999_999, "1M"),
        (figures.count, 48_234_567, "48.2M"),
        (figures.count, 10**15, "1e15"),
        (figures.duration, 0.04, "40 ms"),
        (figures.duration, 2.54, "2.5 s"),
        (figures.duration, 59.7, "1 min"),
        (figures.duration, 75, "1 min 15 s"),
        (figures.duration, 12_001, "3 h 20 min"),
        (figures.percent_tick, 0.1 + 0.2, "30%"),
        (figures.percent_tick, 0.1915, "19.15%"),
        (figures.percent_with_margin, Estimate(0.19113, 0.19102, 0.19124), "19.113% ± 0.011"),
        (figures.percent_with_margin, wilson(0, 100_000), "<0.004%"),
        (figures.percent_with_margin, wilson(100, 100), ">96%"),
        (figures.with_margin, Estimate(383.61, 383.2, 384.02), "383.6 ± 0.4"),
        (figures.percent_with_margin, wilson(3, 10), "30% (11% to 60%)"),
        (figures.percent_with_margin, wilson(9, 12), "75% (47% to 91%)"),
        (figures.percent_with_margin, wilson(1, 10**6), "0.00010% (0.00002% to 0.00057%)"),
        (figures.with_margin, Estimate(390, 331, 475), "390 (331 to 475)"),
        (figures.with_margin, Estimate(390.2, 0, float("inf")), "about 390"),
        (lambda rounds: figures.playing_time(rounds, 3), 240, "12 minutes"),
        (lambda rounds: figures.playing_time(rounds, 3), 20, "1 minute"),
        (lambda rounds: figures.playing_time(rounds, 3), 262_144, "9.1 days"),
        (figures.with_margin, Estimate.exactly(1200), "1,200"),
    ],
)
def test_figures(function, value, text):
    assert function(value) == text


@given(st.integers(0, 10**12), st.integers(0, 10**12))
def test_a_sample_never_reads_as_a_certainty(hits, misses):
    figure, margin = figures.percent_parts(wilson(hits, hits + misses))
    if figure[0] not in "<>":
        assert 0 < float(figure[:-1]) < 100
    if margin.startswith("±"):
        arm = float(margin.removeprefix("± "))
        assert 0 <= float(figure[:-1]) - arm < float(figure[:-1]) + arm <= 100


def test_a_long_breakdown_keeps_its_ends_if_nested_and_otherwise_its_commonest_groups():
    run = simulate(Setup(deal="fair", ranks=3, suits=20), 1, Stop(games=2000))
    dealt, held, _ = ([name for name, *_ in each.at_most(3)] for each in breakdowns(run, "b"))
    assert dealt == ["9 aces", "10 aces", "11 aces"]
    assert held == ["any game", "10 aces or more", "20 aces"]
