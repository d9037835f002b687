"""Saving a run every few seconds, and elsewhere if its own place fails."""

import threading
from contextlib import suppress
from pathlib import Path
from time import monotonic

from wartui_engine.errors import InputError
from wartui_engine.platforms import folder_advice
from wartui_engine.war.saves.run_files import RunFile, is_vacant
from wartui_engine.war.saves.run_folders import fresh_path, prune, spare_folder, state_folder
from wartui_engine.war.saves.run_format import Saved

EVERY_SECONDS = 2.0
_PLAY_PER_SAVE = 50
"""Seconds of play for each second of saving, so that a huge tally or a slow disk costs 2%."""
_LONGEST_GAP_SECONDS = 10.0


class Autosave:
    """Keeps one run or comparison on disk, at `path` or under a new name in the state folder.

    Saving never raises, since a full disk is no reason to lose the games in memory. It leaves a
    sentence in `trouble`, and tries the proper place again next time. Any thread may save.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.trouble: str | None = None
        """Why the last save missed its proper place, and where the run is instead."""
        self._file = RunFile(path or fresh_path(state_folder()))
        self._folder_to_prepare = None if path else state_folder()
        self._spare: RunFile | None = None
        self._due = 0.0
        self._closed = False
        self._turn = threading.Lock()

    @classmethod
    def starting(cls, path: Path, saved: Saved) -> "Autosave":
        """Save to a file of the user's, or raise `InputError` before any game is played."""
        if not is_vacant(path):
            raise InputError(
                f"{path} already exists: name a new file, or carry a saved run on with --resume."
            )
        autosave = cls(path)
        autosave._file.save(saved)
        return autosave

    @property
    def path(self) -> Path:
        return self._file.path

    def save_if_due(self, saved: Saved) -> None:
        if monotonic() >= self._due:
            self.save(saved)

    def save(self, saved: Saved) -> None:
        with self._turn:
            if self._closed:
                return
            began = monotonic()
            try:
                self._save_in_place(saved)
                self.trouble = None
            except InputError as error:
                self.trouble = f"{error} {self._save_to_spare(saved)}"
            gap = min(_PLAY_PER_SAVE * (monotonic() - began), _LONGEST_GAP_SECONDS)
            self._due = monotonic() + max(gap, EVERY_SECONDS)

    def close(self) -> None:
        """Save no more, and let other instances offer this run, and in time prune it."""
        with self._turn:
            self._closed = True
            self._file.release()
            if self._spare:
                self._spare.release()

    def _save_in_place(self, saved: Saved) -> None:
        if folder := self._folder_to_prepare:
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                advice = folder_advice("XDG_STATE_HOME")
                raise InputError(f"cannot make {folder} ({error.strerror}). {advice}") from None
            prune(folder)
            self._folder_to_prepare = None
        self._file.save(saved)

    def _save_to_spare(self, saved: Saved) -> str:
        with suppress(InputError):
            if self._spare is None:
                prune(spare_folder())
                self._spare = RunFile(fresh_path(spare_folder()))
            self._spare.save(saved)
            return f"The run is saved in {self._spare.path} instead."
        return (
            "No temporary file could be written either; "
            f"the same set-up with seed {saved.runs[0].seed} plays the same games."
        )
