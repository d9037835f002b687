import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from wartui_engine.jobs import Job
from wartui_engine.war.exact.absorbing import Chain, fate_of


def chain(rows, start):
    return Chain(csr_array(np.array(rows, float)), np.array(start, float), endings=2)


COIN_WITH_A_TRAP = chain(
    [[0, 0, 0, 0], [0, 0, 0, 0], [1 / 8, 1 / 4, 1 / 2, 1 / 8], [0, 0, 0, 1]], [0, 0, 1, 0]
)


@pytest.mark.parametrize("cap", [100, 10**9])
def test_a_trap_takes_its_share_and_leaves_the_mean_alone(cap):
    fate = fate_of(COIN_WITH_A_TRAP, cap, Job())
    assert (*fate.endings, fate.unended) == pytest.approx((1 / 4, 1 / 2, 1 / 4), abs=1e-11)
    assert (fate.mean_steps, fate.median_steps) == (pytest.approx(2), 1)


def test_a_cap_cuts_walks_off():
    fate = fate_of(COIN_WITH_A_TRAP, 2, Job())
    assert (*fate.endings, fate.unended) == (3 / 16, 6 / 16, 7 / 16)
    assert fate.mean_steps == pytest.approx(4 / 3)


@given(st.integers(0, 10**6), st.integers(3, 12), st.sampled_from([1, 7, 2**20]))
def test_random_chains_agree_with_dense_matrix_powers(seed, size, cap):
    random = np.random.default_rng(seed)
    rows = np.zeros((size, size))
    for row in rows[2:]:
        np.add.at(row, random.integers(size, size=2), 1 / 2)
    start = np.eye(size)[2]
    staying = rows + np.diag([1, 1] + [0] * (size - 2))
    expected = start @ np.linalg.matrix_power(staying, cap)
    fate = fate_of(chain(rows, start), cap, Job())
    assert fate.endings == pytest.approx(expected[:2], abs=1e-10)
    assert fate.unended == pytest.approx(expected[2:].sum(), abs=1e-10)
