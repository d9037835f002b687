"""Horizontal bars, as rows of text."""

from textual.content import Content

from wartui.launch import Marker
from wartui_engine.jobs import Job

_EIGHTHS = " ▏▎▍▌▋▊▉"


def bar(share: float, width: int, style: str, marker: Marker, track: bool = True) -> Content:
    """`share` of `width` columns. Any share above nothing shows, and none short of all fills it."""
    filled = _filled(share, width, marker)
    rest = ("." if marker == "ascii" else "·") if track else " "
    return Content.assemble((filled, style), (rest * (width - len(filled)), "$faint"))


def split_bar(share: float, width: int, marker: Marker) -> Content:
    """A's `share` from the left, against B's in another texture from the right."""
    columns = _steps(share, width)
    ours, theirs = "#-" if marker == "ascii" else "█▒"
    return Content.assemble(
        (ours * columns, "$player-a"), (theirs * (width - columns), "$player-b")
    )


def progress_line(job: Job, width: int, marker: Marker) -> Content:
    """What a job is doing and, once that is known, how far it has come."""
    stage, fraction = job.stage or "Working", job.fraction
    stage = stage[0].upper() + stage[1:]
    if fraction is None:
        return Content.styled(f"{stage.removesuffix('…')}…", "$muted")
    gauge = bar(fraction, min(width - len(stage) - 6, 40), "$accent", marker)
    return Content.assemble((f"{stage} ", "$muted"), gauge, (f" {int(fraction * 100)}%", "$muted"))


def _filled(share: float, width: int, marker: Marker) -> str:
    if marker == "ascii":
        return "#" * _steps(share, width)
    whole, eighths = divmod(_steps(share, width * 8), 8)
    return "█" * whole + _EIGHTHS[eighths].strip()


def _steps(share: float, total: int) -> int:
    if total <= 0 or not share > 0:
        return 0
    return total if share >= 1 else min(max(round(share * total), 1), total - 1)
