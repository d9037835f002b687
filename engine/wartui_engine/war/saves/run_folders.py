"""The folders in which runs save themselves. No run is ever deleted from them."""

import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from secrets import token_hex

from platformdirs import user_state_path

from wartui_engine.errors import InputError
from wartui_engine.war.saves.run_files import in_use
from wartui_engine.war.saves.run_format import Saved, read_saved

_NAMES = "run-????????-??????-????????.json"
_DRAFTS = ".wartui-*.tmp"
"""What a process leaves if it is killed in the middle of a save."""


@dataclass(frozen=True)
class StoredRun:
    """A file in a folder of runs."""

    path: Path
    written: datetime

    def outline(self) -> Saved | None:
        """Enough to describe its run; None if it is damaged, newer than this program, or gone."""
        try:
            return read_saved(self.path, in_outline=True)
        except InputError:
            return None


def state_folder() -> Path:
    return user_state_path("wartui") / "runs"


@cache
def spare_folder() -> Path:
    """A private temporary folder, made when a run cannot be saved where it should be."""
    try:
        return Path(tempfile.mkdtemp(prefix="wartui-"))
    except OSError as error:
        raise InputError(f"cannot make a temporary folder ({error.strerror}).") from None


def fresh_path(folder: Path) -> Path:
    return folder / f"run-{datetime.now():%Y%m%d-%H%M%S}-{token_hex(4)}.json"


def idle_entries(folder: Path) -> list[StoredRun]:
    """The runs that no living process is saving, newest first."""
    return sorted(_idle_entries(folder, _NAMES), key=lambda entry: entry.written, reverse=True)


def clear_drafts(folder: Path) -> None:
    for draft in _idle_entries(folder, _DRAFTS):
        if datetime.now() - draft.written > timedelta(hours=1):
            with suppress(OSError):
                draft.path.unlink()


def _idle_entries(folder: Path, names: str) -> Iterator[StoredRun]:
    # A file may vanish at any moment, and the folder may be out of bounds to us.
    with suppress(OSError):
        for path in folder.glob(names):
            with suppress(OSError):
                if not in_use(path):
                    yield StoredRun(path, datetime.fromtimestamp(path.stat().st_mtime))
