import threading
import time
from functools import partial
from itertools import count, islice

import pytest

from wartui_engine.errors import InputError
from wartui_engine.jobs import CancelledError, Job, in_order
from wartui_engine.platforms import available_cores


def test_results_come_in_order_whichever_finishes_first():
    def slow_when_even(number):
        time.sleep(0.01 * (number % 2 == 0))
        return number

    assert list(in_order((partial(slow_when_even, n) for n in range(9)), 3)) == list(range(9))


def test_endless_tasks_are_drawn_only_a_little_ahead():
    numbers = count()
    results = in_order((partial(int, number) for number in numbers), 2)
    assert list(islice(results, 5)) == [0, 1, 2, 3, 4]
    assert next(numbers) < 10


def test_cancelling_does_not_wait_for_a_task():
    job, release = Job(), threading.Event()
    with pytest.raises(CancelledError):
        list(in_order([lambda: job.cancel() or release.wait()], 1, job))
    release.set()


def test_an_error_in_a_task_reaches_the_reader():
    with pytest.raises(ZeroDivisionError):
        list(in_order([lambda: 1 / 0]))


def test_no_threads_is_refused():
    with pytest.raises(InputError, match="threads"):
        list(in_order([], 0))


@pytest.mark.parametrize("allowed", [0, 1, 1000])
def test_the_work_is_done_however_few_threads_the_system_allows(monkeypatch, allowed):
    start, started = threading.Thread.start, []

    def start_if_allowed(thread):
        if len(started) == allowed:
            raise RuntimeError("can't start new thread")
        started.append(start(thread))

    monkeypatch.setattr(threading.Thread, "start", start_if_allowed)
    assert list(in_order((partial(int, n) for n in range(3000)), 1000)) == list(range(3000))
    assert len(started) == min(allowed, 4 * available_cores())
