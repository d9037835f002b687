"""The saved runs that the app offers: the latest at launch, and all of them on request."""

from pathlib import Path

from wartui.launch import ResumeOffer
from wartui.text.comparing import shared_title, varied_names
from wartui.text.war import games_text, run_title
from wartui.widgets.dialogs import MenuItem
from wartui_engine.war import Saved, SavedComparison, idle_entries, state_folder


def resume_offer() -> ResumeOffer | None:
    """A damaged run is offered too, so that its owner learns what became of it."""
    for entry in idle_entries(state_folder())[:1]:
        saved = entry.outline()
        text = _described(saved) if saved else "your last run, though it cannot be read"
        return ResumeOffer(text, entry.path)
    return None


def saved_runs() -> list[MenuItem[Path]]:
    """Those that no instance has open, newest first."""
    return [
        MenuItem(
            entry.path,
            f"{entry.written:%d %b %H:%M}",
            _described(saved) if (saved := entry.outline()) else "cannot be read",
        )
        for entry in idle_entries(state_folder())
    ]


def _described(saved: Saved) -> str:
    if isinstance(saved, SavedComparison):
        comparison = saved.comparison
        varied = f"varying {varied_names(comparison)} · {shared_title(comparison)}"
        return f"{games_text(comparison.games)} {varied}"
    run = saved.run
    return f"{games_text(run.tally.games)} of {run_title(run)}"
