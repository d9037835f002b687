"""The long work of `simulate` and `compare`: progress, interruption, and the result so far."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Generic, TypeVar

from wartui.cli import tables
from wartui.cli.output import print_json, run_job
from wartui.text.figures import duration
from wartui.text.war import games_text, rate_text, share_text
from wartui_engine.errors import InputError
from wartui_engine.jobs import CancelledError, Job
from wartui_engine.war import reports
from wartui_engine.war.exact.odds import exact_odds
from wartui_engine.war.runs.comparing import Comparison, compare_on
from wartui_engine.war.runs.run import PLAYING, Run, play_on
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.saves.autosave import Autosave
from wartui_engine.war.saves.run_format import SavedRun
from wartui_engine.war.setup import Setup

State = TypeVar("State")

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]


def report_run(saved: SavedRun, autosave: Autosave | None, threads: int | None, json: bool) -> int:
    stop = saved.stop

    def runs(job: Job) -> Iterator[Run]:
        warned = False
        for run in play_on(saved.run, stop, threads=threads, job=job):
            yield run
            if autosave:
                autosave.save_if_due(SavedRun(run, stop))
                if autosave.trouble and not warned:
                    warned = True
                    _remark(f"{autosave.trouble} Still playing.")

    watch = _Watch(saved.run)
    with watch.catching_signals():
        try:
            watch.follow(runs, lambda job: _run_progress(watch.latest, stop, job))
        finally:
            if autosave:
                autosave.save(SavedRun(watch.latest, stop))
                autosave.close()
    run = watch.latest
    if run.tally.games > stop.most_games:
        _remark(f"the saved run already has {run.tally.games:,} games, and all are counted.")
    if run.tally.games and json:
        print_json(reports.run_report(run) | {"interrupted": watch.signal is not None})
    elif run.tally.games:
        tables.print_run(run, stop, autosave.path if autosave and not autosave.trouble else None)
    if autosave and autosave.trouble:
        raise InputError(autosave.trouble)
    return watch.exit_code


def report_comparison(comparison: Comparison, stop: Stop, threads: int | None, form: str) -> int:
    watch = _Watch(comparison)
    with watch.catching_signals():
        watch.follow(lambda job: compare_on(comparison, stop, threads=threads, job=job))
    result = watch.latest
    if result.games and form == "json":
        print_json(reports.comparison_report(result) | {"interrupted": watch.signal is not None})
    elif result.games and form == "csv":
        print(reports.comparison_csv(result), end="")
    elif result.games:
        tables.print_comparison(result, stop)
    return watch.exit_code


def report_exact(setup: Setup, seed: int, threads: int | None, json: bool) -> int:
    odds = run_job(lambda job: exact_odds(setup, threads=threads, job=job))
    if json:
        print_json(reports.exact_report(setup, seed, odds) | {"interrupted": False})
    else:
        tables.print_exact(setup, odds)
    return 0


@dataclass
class _Watch(Generic[State]):
    """The latest state of some work, which outlasts whatever cuts that work short."""

    latest: State
    signal: int | None = None

    def follow(
        self,
        states: Callable[[Job], Iterator[State]],
        describe: Callable[[Job], str] | None = None,
    ) -> None:
        def work(job: Job) -> None:
            for state in states(job):
                job.check()
                self.latest = state

        try:
            run_job(work, describe)
        except (CancelledError, KeyboardInterrupt):
            self.signal = self.signal or signal.SIGINT

    @contextmanager
    def catching_signals(self) -> Iterator[None]:
        """SIGHUP and SIGTERM act as Ctrl+C, but only once: a second must not cut a save short."""

        def interrupt(number: int, _frame: object) -> None:
            if self.signal is None:
                self.signal = number
                raise KeyboardInterrupt

        on_main_thread = threading.current_thread() is threading.main_thread()
        # A signal that is ignored, as under nohup, stays ignored.
        before = {
            number: signal.signal(number, interrupt)
            for number in (signal.SIGINT, *_ENDING_SIGNALS)
            if on_main_thread and signal.getsignal(number) != signal.SIG_IGN
        }
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    @property
    def exit_code(self) -> int:
        return 128 + self.signal if self.signal else 0


def _run_progress(run: Run, stop: Stop, job: Job) -> str:
    if job.stage != PLAYING or not run.tally.games:
        return f"{job.stage or 'starting'}…"
    parts = [
        f"B wins {share_text(run.tally.b_wins)}",
        games_text(run.tally.games),
        rate_text(run.games_per_second),
    ]
    if (left := stop.seconds_left(run.tally, run.seconds)) is not None:
        parts.append(f"{job.fraction or 0:.0%}, {duration(max(left, 1))} left")
    return " · ".join(parts)


def _remark(text: str) -> None:
    with suppress(OSError):
        print("\r\x1b[K" * sys.stderr.isatty() + f"wartui: {text}", file=sys.stderr)
