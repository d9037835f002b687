"""What every long computation shares: the cores to use, progress, and cancellation."""

import os
import threading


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
