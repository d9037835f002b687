import numpy as np
import pytest
from scipy import stats

from wartui_engine.intervals import Estimate, mean_of, wilson


@pytest.mark.parametrize(("hits", "trials"), [(0, 10), (3, 10), (10, 10), (191_170, 10**6)])
def test_wilson_agrees_with_scipy(hits, trials):
    expected = stats.binomtest(hits, trials).proportion_ci(method="wilson")
    found = wilson(hits, trials)
    assert (found.low, found.high) == pytest.approx((expected.low, expected.high))


@pytest.mark.parametrize("trials", [30, 100, 1000])
def test_wilson_covers_the_truth_95_times_in_100(trials):
    intervals = [wilson(hits, trials) for hits in range(trials + 1)]
    coverages = [
        stats.binom.pmf(range(trials + 1), trials, truth)
        @ [interval.low <= truth <= interval.high for interval in intervals]
        for truth in np.linspace(0.02, 0.98, 97)
    ]
    assert np.mean(coverages) == pytest.approx(0.95, abs=0.004)
    assert min(coverages) > 0.92


def test_no_trials_rule_nothing_out():
    assert (wilson(0, 0).low, wilson(0, 0).high) == (0, 1)


def test_the_margin_is_the_longer_arm():
    assert Estimate(0.1, 0.05, 0.3).margin == pytest.approx(0.2)


def test_a_large_sample_has_the_normal_interval():
    counts = np.random.default_rng(1).geometric(0.01, 10**6)
    found = mean_of(len(counts), int(counts.sum()), int(counts @ counts))
    expected = stats.norm.interval(0.95, counts.mean(), stats.sem(counts))
    assert (found.low, found.high) == pytest.approx(expected, abs=0.001)


def test_a_small_sample_has_a_mean_but_no_interval_yet():
    assert mean_of(0, 0, 0) is None
    assert (mean_of(2, 10, 50).estimate, mean_of(2, 10, 50).bounded) == (5, False)


@pytest.mark.parametrize("each", [0, 7])
def test_equal_counts_are_not_taken_for_a_certainty(each):
    assert 0 < mean_of(100, 100 * each, 100 * each**2).margin < 0.1


def test_another_level():
    expected = stats.binomtest(3, 10).proportion_ci(0.8, method="wilson")
    assert (wilson(3, 10, 0.8).low, wilson(3, 10, 0.8).high) == pytest.approx(tuple(expected))
