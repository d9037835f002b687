"""Figures to take in at a glance, as rows of text: horizontal bars, and large type."""

from textual.content import Content

from wartui.launch import Marker
from wartui.text.lookalikes import as_drawn
from wartui_engine.jobs import Job

_EIGHTHS = " ▏▎▍▌▋▊▉"


def bar(share: float, width: int, style: str, marker: Marker, track: bool = True) -> Content:
    """`share` of `width` columns. Any share above nothing shows, and none short of all fills it."""
    filled = _filled(share, width, marker)
    rest = as_drawn("·", marker) if track else " "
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


_CHARACTERS = "0123456789.,%<>±/ "
_BOXES = (
    "╭─╮;╶╮ ;╶─╮;╶─╮;╷ ╷;╭─╴;╭─╴;╶─╮;╭─╮;╭─╮; ; ;o ╱;  ;  ;   ;  ╱; ",
    "│ │; │ ;╭─╯; ─┤;╰─┤;╰─╮;├─╮;  │;├─┤;╰─┤; ; ; ╱ ;╱ ;╲ ;╶┼╴; ╱ ; ",
    "╰─╯;╶┴╴;╰─╴;╶─╯;  ╵;╶─╯;╰─╯;  ╵;╰─╯;╶─╯;•;,;╱ o;╲ ;╱ ;╶─╴;╱  ; ",
)
_ASCII = (
    " _ ;   ; _ ; _ ;   ; _ ; _ ; _ ; _ ; _ ; ; ;   ;  ;  ;   ;   ; ",
    "| |; | ; _|; _|;|_|;|_ ;|_ ;  |;|_|;|_|; ; ; o/;/ ;\\ ; + ;  /; ",
    "|_|; | ;|_ ; _|;  |; _|;|_|;  |;|_|; _|;.;,; /o;\\ ;/ ; - ; / ; ",
)


def large(text: str, style: str, marker: Marker) -> list[Content]:
    """Three rows of equal width. A character with no large form sits on the bottom one."""
    font = _ASCII if marker == "ascii" else _BOXES
    rows = []
    for row in font:
        glyphs = dict(zip(_CHARACTERS, row.split(";"), strict=True))
        shapes = (glyphs.get(letter, letter if row is font[-1] else " ") for letter in text)
        rows.append(Content.styled("".join(shapes), style))
    return rows
