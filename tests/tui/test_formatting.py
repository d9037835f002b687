import pytest
from hypothesis import given
from hypothesis import strategies as st

from wartui import formatting
from wartui_engine.intervals import Estimate, wilson


@pytest.mark.parametrize(
    ("function", "value", "text"),
    [
        (formatting.count, 0, "0"),
        (formatting.count, 999, "999"),
        (formatting.count, 999_999, "1M"),
        (formatting.count, 48_234_567, "48.2M"),
        (formatting.count, 10**15, "1e15"),
        (formatting.duration, 0.04, "40 ms"),
        (formatting.duration, 2.54, "2.5 s"),
        (formatting.duration, 59.7, "1 min"),
        (formatting.duration, 75, "1 min 15 s"),
        (formatting.duration, 12_001, "3 h 20 min"),
        (formatting.percent_tick, 0.1 + 0.2, "30%"),
        (formatting.percent_tick, 0.1915, "19.15%"),
        (formatting.percent_with_margin, Estimate(0.19113, 0.19102, 0.19124), "19.113% ± 0.011"),
        (formatting.percent_with_margin, wilson(0, 100_000), "<0.004%"),
        (formatting.percent_with_margin, wilson(100, 100), ">96%"),
        (formatting.with_margin, Estimate(383.61, 383.2, 384.02), "383.6 ± 0.4"),
        (formatting.with_margin, Estimate.exactly(1200), "1,200"),
    ],
)
def test_figures(function, value, text):
    assert function(value) == text


@given(st.integers(0, 10**12), st.integers(0, 10**12))
def test_a_sample_never_reads_as_a_certainty(hits, misses):
    figure, margin = formatting.percent_parts(wilson(hits, hits + misses))
    if figure[0] not in "<>":
        assert 0 < float(figure[:-1]) < 100
        assert float(margin.removeprefix("± ")) > 0
