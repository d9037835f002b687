import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from wartui_engine.jobs import CancelledError, Job
from wartui_engine.peer_pressure import census, forget, judge, mean_value, random_deal, solve


class WatchedJob(Job):
    """Records progress, and cancels itself once it has gone far enough."""

    def __init__(self, cancel_at=2):
        super().__init__()
        self.cancel_at, self.fractions = cancel_at, []

    def report(self, fraction, stage=""):
        if fraction is not None:
            self.fractions.append(fraction)
            if fraction >= self.cancel_at:
                self.cancel()
        super().report(fraction, stage)


@pytest.mark.parametrize(
    "work",
    [
        lambda job: solve(random_deal(24, seed=1), job).value,
        lambda job: mean_value(17, job=job),
        lambda job: census(5000, 1.6, seed=1, job=job).alice,
    ],
    ids=["value", "mean value", "sampled census"],
)
def test_work_reports_progress_and_a_cancelled_call_spoils_nothing(work):
    forget()
    job = WatchedJob()
    expected = work(job)
    assert max(job.fractions) == 1
    forget()
    with pytest.raises(CancelledError):
        work(WatchedJob(cancel_at=0.3))
    assert work(None) == pytest.approx(expected, abs=1e-12)


def test_a_cancelled_job_stops_a_verdict():
    job = Job()
    job.cancel()
    with pytest.raises(CancelledError):
        judge(random_deal(60, 1.5, seed=1), job)


def test_overlapping_calls_share_the_memos_safely():
    def work(seed):
        if seed % 5 == 0:
            forget()
        value = solve(random_deal(18 + seed % 4, seed=seed)).value
        return round(value, 10), judge(random_deal(44, 1.4, seed=seed)).winning_cards

    one_by_one = list(map(work, range(20)))
    forget()
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(work, range(20))) == one_by_one


@pytest.mark.parametrize(
    ("kernel", "work"),
    [
        ("compiled_values.solve_games", "solve(random_deal(12, seed=1))"),
        ("compiled_deals.judge_deals", "census(300)"),
    ],
)
def test_a_miscompiled_kernel_gives_an_error_and_no_answer(kernel, work):
    script = f"""
from wartui_engine.peer_pressure import *
from wartui_engine.peer_pressure.kernels import compiled_deals, compiled_values
{kernel} = lambda *arguments: (1, 1)
print({work})
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert not ended.stdout
    assert "failed its self-check" in ended.stderr


def test_ten_cards_need_neither_numpy_nor_numba():
    script = """
import itertools, sys
from wartui_engine.peer_pressure import *
for owners in itertools.product("AB", repeat=10):
    solve(parse_owners("".join(owners)))
guaranteed_battles(random_deal(10))
Match.start(OPENING, Player.BOB).play(3)
sys.exit(bool({"numpy", "numba"} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
