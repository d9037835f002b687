"""What every long computation shares: the cores to use, progress, and cancellation."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, wait
from itertools import islice
from queue import SimpleQueue
from typing import TypeVar

from wartui_engine.errors import InputError

Result = TypeVar("Result")

COMPILING = "compiling"
"""The stage of a job that is waiting for its kernels."""
MAX_THREADS = 1024
_CHECK_EVERY_SECONDS = 0.05


def available_cores() -> int:
    """The cores that this process may use, which on a shared server can be fewer than it has."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class CancelledError(Exception):
    """Raised inside a computation whose `Job` was cancelled."""


class Job:
    """A handle on a blocking computation, through which another thread watches or cancels it.

    The computation calls `report` or `check` at least every 0.1 s. Watchers poll `fraction` and
    `stage`, so a slow watcher never holds the work up.
    """

    def __init__(self) -> None:
        self.fraction: float | None = None
        """How much is done, from 0 to 1, or None while that is unknown."""
        self.stage = ""
        """A few words on what is under way."""
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        self._cancelled.set()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def check(self) -> None:
        if self.cancelled:
            raise CancelledError

    def report(self, fraction: float | None, stage: str = "") -> None:
        self.check()
        self.fraction, self.stage = fraction, stage


def in_order(
    tasks: Iterable[Callable[[], Result]], threads: int | None = None, job: Job | None = None
) -> Generator[Result, None, None]:
    """Run tasks on all cores, a little ahead of the reader, and yield their results in order.

    The threads are daemons and nobody waits for them, so neither cancelling nor quitting is held
    up by a task that is under way.
    """
    if threads is not None and not 1 <= threads <= MAX_THREADS:
        raise InputError(f"threads must be from 1 to {MAX_THREADS}, not {threads}.")
    threads, job, tasks = threads or available_cores(), job or Job(), iter(tasks)
    waiting: SimpleQueue[tuple[Callable[[], Result], Future[Result]] | None] = SimpleQueue()
    promised: deque[Future[Result]] = deque()
    for _ in range(threads):
        threading.Thread(target=_serve, args=(waiting,), name="worker", daemon=True).start()
    try:
        while True:
            for task in islice(tasks, 2 * threads - len(promised)):
                promised.append(Future())
                waiting.put((task, promised[-1]))
            if not promised:
                return
            job.check()
            if wait([promised[0]], _CHECK_EVERY_SECONDS).done:
                yield promised.popleft().result()
    finally:
        for future in promised:
            future.cancel()
        for _ in range(threads):
            waiting.put(None)


def detached(work: Callable[[], Result], job: Job) -> Result:
    """Wait for `work`, and give up as soon as the job is cancelled or Ctrl+C is pressed."""
    try:
        [result] = in_order([work], 1, job)
    except KeyboardInterrupt:
        job.cancel()
        raise
    return result


def _serve(waiting: SimpleQueue[tuple[Callable[[], Result], Future[Result]] | None]) -> None:
    for task, future in iter(waiting.get, None):
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(task())
            except Exception as error:
                future.set_exception(error)
