"""Running a blocking engine call without freezing the screen."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar, TypeVar

from textual.timer import Timer
from textual.widget import Widget

from wartui_engine.errors import InputError
from wartui_engine.jobs import CancelledError, Job

Result = TypeVar("Result")


class Background:
    """One job at a time for a widget: starting another cancels the last.

    Jobs run on daemon threads, not on Textual's workers, which quitting would wait for. A call
    into the compiler cannot be interrupted, and may take seconds.
    """

    _busy: ClassVar[set["Background"]] = set()

    def __init__(self, owner: Widget) -> None:
        self._owner = owner
        self._job: Job | None = None
        self._poll: Timer | None = None

    @property
    def running(self) -> bool:
        return self._job is not None

    @classmethod
    def any_running(cls) -> bool:
        return bool(cls._busy)

    @classmethod
    def cancel_all(cls) -> None:
        for background in list(cls._busy):
            background.cancel()

    def start(
        self,
        work: Callable[[Job], Result],
        done: Callable[[Result], object],
        progress: Callable[[Job], object] | None = None,
        failed: Callable[[InputError], object] | None = None,
        every: float = 0.2,
    ) -> None:
        """Run `work` on a thread. The others are called on the UI thread, unless it is cancelled.

        `progress` is called `every` so many seconds, so a slow screen never holds the work up.
        """
        self.cancel()
        self._job = job = Job()
        self._busy.add(self)
        if progress is not None:
            self._poll = self._owner.set_interval(
                every, lambda: progress(job) if job is self._job else None
            )

        def run() -> None:
            _give_way()
            ending: Callable[[], object]
            try:
                ending = partial(done, work(job))
            except CancelledError:
                ending = _nothing
            except InputError as error:
                ending = partial(failed or self._show, error)
            except Exception as error:
                ending = partial(_raise, error)
            if job is self._job:
                self._owner.call_later(self._finish, job, ending)

        threading.Thread(target=run, name="background", daemon=True).start()

    def cancel(self) -> None:
        if self._job is not None:
            self._job.cancel()
        self._forget()

    def _forget(self) -> None:
        if self._poll is not None:
            self._poll.stop()
        self._job = self._poll = None
        self._busy.discard(self)

    def _finish(self, job: Job, ending: Callable[[], object]) -> object:
        if job is not self._job:
            return None
        self._forget()
        return ending()

    def _show(self, error: InputError) -> None:
        self._owner.notify(str(error), severity="error")


def _give_way() -> None:
    """Let the UI go before this thread and those that it starts, when they fill every core.

    Only on Linux does a thread have a priority of its own.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(5)


def _nothing() -> None:
    pass


def _raise(error: Exception) -> None:
    """A bug on the thread ends the app like any other: work is saved, and the cause is shown."""
    raise error
