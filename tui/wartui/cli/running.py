"""The long work of `simulate` and `compare`: progress, interruption, saving and resuming."""

import signal
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from wartui.cli.output import catching_signals, remark, run_job
from wartui.text.figures import duration
from wartui.text.stops import stop_text
from wartui.text.war import answer_text, games_text, rate_text
from wartui_engine.errors import InputError
from wartui_engine.jobs import CancelledError, Job
from wartui_engine.war import PLAYING, Autosave, SavedRun, Session, Stop, Work, slowdown


def session_of(
    saved: Work, stop: Stop | None, follow: str | None, save: Path | None, resume: Path | None
) -> Session[Work]:
    """New work, or that read from `resume`, to which `stop` and `follow` then apply."""
    until = replace(stop or saved.stop, follow=follow or saved.stop.follow)
    for run in saved.runs:
        until.check_fits(run.setup)
    autosave = Autosave(resume) if resume else None
    if save and not (resume and save.resolve() == resume.resolve()):
        autosave = Autosave.starting(save, saved)
    session = Session(saved, autosave, until)
    if stop and session.done:
        remark(
            f"{resume} has already reached its limit of {stop_text(stop)}, which counts from "
            "the first game. No more were played."
        )
    return session


def play_out(session: Session[Work], threads: int | None, report: Callable[[bool], None]) -> int:
    """Play under a progress line, then `report`, saying if a signal came. Returns the exit code."""
    signals: list[int] = []
    warned = False

    def progress(job: Job) -> str:
        nonlocal warned
        if session.trouble and not warned:
            warned = True
            remark(f"{session.trouble} Still playing.")
        return _progress(session, job)

    with catching_signals(signals):
        try:
            run_job(lambda job: session.play(job, threads), progress, signals)
        except (CancelledError, KeyboardInterrupt):
            signals.append(signal.SIGINT)
        finally:
            trouble = session.close()
    runs = session.latest.runs
    if any(run.tally.games for run in runs) or not signals:
        if slow := next(filter(None, (slowdown(run.setup) for run in runs if run.seconds)), None):
            remark(slow)
        report(bool(signals))
    if trouble:
        raise InputError(trouble)
    return 128 + signals[0] if signals else 0


def _progress(session: Session[Work], job: Job) -> str:
    latest, stop = session.latest, session.stop
    games = sum(run.tally.games for run in latest.runs)
    if job.stage != PLAYING or not games:
        return f"{job.stage or 'starting'}…"
    seconds = sum(run.seconds for run in latest.runs)
    parts = [games_text(games), rate_text(games / seconds if seconds else 0)]
    if isinstance(latest, SavedRun):
        parts.insert(0, answer_text(stop.follow, latest.run.tally.estimate(stop.follow)))
    if done := job.fraction:
        parts.append(f"{done:.0%}, {duration(max(seconds * (1 - done) / done, 1))} left")
    return " · ".join(parts)
