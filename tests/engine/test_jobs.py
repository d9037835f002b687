import threading
import time
from functools import partial
from itertools import count, islice

import pytest

from wartui_engine.errors import InputError
from wartui_engine.jobs import CancelledError, Job, in_order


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
