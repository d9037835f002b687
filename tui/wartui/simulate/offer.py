"""The saved runs that the app offers: the latest at launch, and all of them on request."""

from pathlib import Path

from wartui.launch import ResumeOffer
from wartui.run_wording import games_text
from wartui.widgets.dialogs import Choice
from wartui_engine.war.runs.run import Run
from wartui_engine.war.saves.run_folders import idle_entries, state_folder
from wartui_engine.war.text.naming import title


def resume_offer() -> ResumeOffer | None:
    """A damaged run is offered too, so that its owner learns what became of it."""
    for entry in idle_entries(state_folder())[:1]:
        saved = entry.read()
        text = _described(saved.run) if saved else "your last run, though it cannot be read"
        return ResumeOffer(text, entry.path)
    return None


def saved_runs() -> list[Choice[Path]]:
    """Those that no instance has open, newest first."""
    return [
        Choice(
            entry.path,
            f"{entry.written:%d %b %H:%M}",
            _described(saved.run) if (saved := entry.read()) else "cannot be read",
        )
        for entry in idle_entries(state_folder())
    ]


def _described(run: Run) -> str:
    return f"{games_text(run.tally.games)} of {title(run.setup)} · seed {run.seed}"
