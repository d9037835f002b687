"""What every long computation shares: threads, progress, and cancellation."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from itertools import islice
from math import inf
from queue import SimpleQueue
from time import perf_counter
from typing import TYPE_CHECKING, TypeVar

from wartui_engine.errors import InputError
from wartui_engine.platforms import available_cores as available_cores

if TYPE_CHECKING:
    from concurrent.futures import Future

Result = TypeVar("Result")
_Promise = tuple[Callable[[], Result], "Future[Result]"]

COMPILING = "compiling"
"""The stage of a job that is waiting for its kernels."""
MAX_THREADS = 1024
_MOST_THREADS_A_CORE = 4
"""More would gain nothing, and could use up the memory or threads that the system allows."""
_CHECK_EVERY_SECONDS = 0.05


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


class Subjob(Job):
    """A part with its own progress. It ends when the whole job does, or after `seconds`."""

    def __init__(self, whole: Job, seconds: float = inf) -> None:
        super().__init__()
        self._whole, self._end = whole, perf_counter() + seconds

    @property
    def cancelled(self) -> bool:
        return super().cancelled or self._whole.cancelled or perf_counter() > self._end


def in_order(
    tasks: Iterable[Callable[[], Result]], threads: int | None = None, job: Job | None = None
) -> Generator[Result, None, None]:
    """Run tasks on all cores, a little ahead of the reader, and yield their results in order.

    The threads are daemons and nobody waits for them, so neither cancelling nor quitting is held
    up by a task that is under way. If the system refuses a thread, the others do its work, or
    failing those the reader does.
    """
    from concurrent.futures import Future, wait  # Too slow an import for --help.

    if threads is not None and not 1 <= threads <= MAX_THREADS:
        raise InputError(f"threads must be from 1 to {MAX_THREADS}, not {threads}.")
    cores, job, tasks = available_cores(), job or Job(), iter(tasks)
    wanted, started = min(threads or cores, _MOST_THREADS_A_CORE * cores), 0
    waiting: SimpleQueue[_Promise[Result] | None] = SimpleQueue()
    promised: deque[Future[Result]] = deque()
    try:
        while True:
            for task in islice(tasks, 2 * wanted - len(promised)):
                if started < wanted:
                    started += _start_worker(waiting)
                promised.append(Future())
                if started:
                    waiting.put((task, promised[-1]))
                else:
                    _keep(task, promised[-1])
            if not promised:
                return
            job.check()
            if wait([promised[0]], _CHECK_EVERY_SECONDS).done:
                yield promised.popleft().result()
    finally:
        for future in promised:
            future.cancel()
        for _ in range(started):
            waiting.put(None)


def detached(work: Callable[[], Result], job: Job) -> Result:
    """Wait for `work`, and give up as soon as the job is cancelled or Ctrl+C is pressed."""
    try:
        [result] = in_order([work], 1, job)
    except KeyboardInterrupt:
        job.cancel()
        raise
    return result


def _start_worker(waiting: SimpleQueue[_Promise[Result] | None]) -> bool:
    """Whether the system allowed one more thread."""

    def serve() -> None:
        for task, future in iter(waiting.get, None):
            _keep(task, future)

    try:
        threading.Thread(target=serve, name="worker", daemon=True).start()
    except RuntimeError:
        return False
    return True


def _keep(task: Callable[[], Result], future: "Future[Result]") -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(task())
        except Exception as error:
            future.set_exception(error)
