"""A file that follows one run as it grows.

One rule keeps runs safe from each other, in any number of processes: a file is only ever replaced
by a longer stretch of the run that it holds. The lock merely tells others that it is in use.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

from wartui_engine.errors import InputError
from wartui_engine.files import write_atomically
from wartui_engine.war.saves.run_format import Saved, read_saved, run_text
from wartui_engine.war.setup import Setup

if sys.platform != "win32":
    import fcntl


_ours: set["RunFile"] = set()
"""The files in use in this process. A lock is too late for a file that has only just appeared."""


class RunFile:
    """Where a run is saved. It counts as in use from the first `save` until `release`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._held: int | None = None
        """The descriptor that carries the lock."""
        self._written: tuple[Saved, tuple[int, ...] | None] | None = None

    def save(self, saved: Saved) -> None:
        """Bring the file up to date, or raise `InputError` and leave it as it was."""
        if is_vacant(self.path) or self._outgrown_by(saved):
            if _stamp(self.path) and not os.access(self.path, os.W_OK):
                raise InputError(f"{self.path} is read-only: make it writable, or save elsewhere.")
            _ours.add(self)
            write_atomically(self.path, run_text(saved))
            self._written = saved, _stamp(self.path)
        self._hold()

    def release(self) -> None:
        _ours.discard(self)
        self._unlock()

    def _unlock(self) -> None:
        if self._held is not None:
            os.close(self._held)
            self._held = None

    def _outgrown_by(self, saved: Saved) -> bool:
        if not self.path.is_file():
            raise InputError(f"{self.path} is not an ordinary file: name one that is.")
        untouched = self._written is not None and self._written[1] == _stamp(self.path)
        there = self._written[0] if self._written and untouched else read_saved(self.path)
        if _origins(there) != _origins(saved):
            raise InputError(f"{self.path} holds another run: name another file.")
        return there != saved and _games(there) <= _games(saved)

    def _hold(self) -> None:
        """Lock the file afresh, since every save puts a new one in its place."""
        self._unlock()
        with suppress(OSError):
            if sys.platform == "win32":
                self._held = os.open(_marker_of(self.path), os.O_CREAT | os.O_TEMPORARY)
            else:
                self._held = os.open(self.path, os.O_RDONLY)
                fcntl.flock(self._held, fcntl.LOCK_SH | fcntl.LOCK_NB)


def in_use(path: Path) -> bool:
    """Whether a living process is saving a run here. A killed one lets go by itself."""
    if any(file.path == path for file in _ours.copy()):
        return True
    try:
        if sys.platform == "win32":
            _marker_of(path).open("rb").close()
        else:
            with path.open("r+b") as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, PermissionError if sys.platform == "win32" else BlockingIOError)
    return False


def _marker_of(path: Path) -> Path:
    """Windows cannot replace an open file, so there this one is held open in its place.

    It is opened to be deleted on closing, and until then nobody can open it in the ordinary way.
    """
    return path.with_name(f".{path.name}.in-use")


def is_vacant(path: Path) -> bool:
    """Whether writing here loses nothing: there is no file, or an empty one, as from mktemp."""
    return _stamp(path) is None or (path.is_file() and path.stat().st_size == 0)


def _origins(saved: Saved) -> list[tuple[Setup, int, int]]:
    """What fixes the games of each run."""
    return [(run.setup, run.seed, run.tally.first) for run in saved.runs]


def _games(saved: Saved) -> int:
    return sum(run.tally.games for run in saved.runs)


def _stamp(path: Path) -> tuple[int, ...] | None:
    """What changes when anyone writes the file; None if there is none."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
