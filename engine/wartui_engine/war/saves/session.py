"""A run or a comparison in progress: playing it, pausing it, and saving it every few seconds."""

import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Generic, TypeVar

from wartui_engine.errors import InputError
from wartui_engine.jobs import Job
from wartui_engine.platforms import folder_advice
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.saves.run_files import RunFile, is_vacant
from wartui_engine.war.saves.run_folders import clear_drafts, fresh_path, spare_folder, state_folder
from wartui_engine.war.saves.run_format import Saved, SavedComparison, SavedRun

Work = TypeVar("Work", SavedRun, SavedComparison)

EVERY_SECONDS = 2.0
_PLAY_PER_SAVE = 50
"""Seconds of play for each second of saving, so that a huge tally or a slow disk costs 2%."""
_LONGEST_GAP_SECONDS = 10.0
_ENDINGS_OF_EXPORTS = (".csv", ".tsv", ".txt", ".xlsx", ".png", ".svg", ".pdf")


class Session(Generic[Work]):
    """Plays a run or a comparison to its `stop`, and keeps it saved. It knows no UI.

    One thread calls `play`, and any other reads `latest` when it likes. To pause, cancel the job;
    to carry on, call `play` again.
    """

    def __init__(
        self,
        saved: Work,
        autosave: "Autosave | None" = None,
        until: Stop | None = None,
        worth_saving_after: float = 0.0,
    ) -> None:
        """`until` is a stop for this sitting. It never cuts short the goal that is saved."""
        self.latest: Work = saved
        self.stop = until or saved.stop
        self.autosave = autosave
        self._worth_saving_after = worth_saving_after
        self._turn = threading.Lock()
        self._goal = saved.stop
        self._may_extend_goal = not saved.has_reached(self.stop)

    @property
    def done(self) -> bool:
        return self.latest.has_reached(self.stop)

    @property
    def trouble(self) -> str | None:
        """Why the last save missed its proper place."""
        return self.autosave.trouble if self.autosave else None

    @property
    def saved(self) -> Work:
        """The work so far, with the stop that it would be resumed to."""
        latest = self.latest
        goes_further = self.stop.outlasts(self._goal) or latest.has_reached(self._goal)
        goal = self.stop if self._may_extend_goal and goes_further else self._goal
        return replace(latest, stop=goal)

    def aim_at(self, stop: Stop, goal: Stop | None = None) -> None:
        """Replace the stop, from the next call of `play`. By default it is the saved goal too."""
        self.stop, self._goal = stop, goal or stop

    def play(self, job: Job, threads: int | None = None, until: Stop | None = None) -> None:
        """Returns at the stop, or at `until`. Cancelled, it saves and raises `CancelledError`."""
        try:
            for later in self.latest.played_on(until or self.stop, threads, job):
                # A thread that was cancelled must not undo the work of the one that followed it.
                with self._turn:
                    job.check()
                    self.latest = later
                if self.autosave and self.autosave.due:
                    self._save()
        finally:
            if until is None:
                self._save()

    def close(self) -> str | None:
        """Save for the last time, from any thread. Returns what went wrong, if anything did."""
        self._save()
        if self.autosave:
            self.autosave.close()
        return self.trouble

    def _save(self) -> None:
        runs = self.latest.runs
        played = any(run.tally.games for run in runs)
        if (
            self.autosave
            and played
            and sum(run.seconds for run in runs) >= self._worth_saving_after
        ):
            self.autosave.save(self.saved)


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
        if path.suffix.lower() in _ENDINGS_OF_EXPORTS:
            raise InputError(
                f"a saved run is JSON, so {path.name} would mislead: end the name in .json, "
                "or use --csv for a table and --plot for a picture."
            )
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

    @property
    def due(self) -> bool:
        return monotonic() >= self._due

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
        """Save no more, and let other instances offer this run."""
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
            clear_drafts(folder)
            self._folder_to_prepare = None
        self._file.save(saved)

    def _save_to_spare(self, saved: Saved) -> str:
        with suppress(InputError):
            if self._spare is None:
                self._spare = RunFile(fresh_path(spare_folder()))
            self._spare.save(saved)
            return f"The run is saved in {self._spare.path} instead."
        return (
            "No temporary file could be written either; "
            f"the same set-up with seed {saved.runs[0].seed} plays the same games."
        )
