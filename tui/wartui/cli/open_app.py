"""`wartui` with no command: open the app."""

import os
import sys
from collections.abc import Callable, Mapping
from inspect import Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Group, Parameter

from wartui.cli.setup_options import NO_OPTIONS, SetupOptions
from wartui.launch import Launch, Marker
from wartui.views import PANES, PLACES, VIEWS, Place, SimulateOptions
from wartui_engine.errors import InputError

if TYPE_CHECKING:
    from wartui_engine.war import Setup

EXAMPLES = (
    "wartui                                  step through the four-aces puzzle",
    "wartui --pane simulate --face-down 3    watch B's chance converge",
    'wartui --a "A K 10 2" --b rest          bring your own hand',
    "wartui simulate --games 10M --json      the odds, for a script",
    'wartui solve "1 2 4" "3 5"              best play in Peer Pressure',
    "wartui simulate --help                  the options of a command",
)

_OPENING = Group("Opening the app", sort_key=0)
_Inline = Parameter(name="*", group=_OPENING)
_Option = Parameter(group=_OPENING, metavar="NAME")
_CHARTS = list(dict.fromkeys(chart for place in PLACES for chart in place.charts))


def _with_the_options_of_each_place(command: Callable[..., int]) -> Callable[..., int]:
    """Spell out the command's `**records`, since cyclopts learns its options from its signature."""
    *named, _records = signature(command).parameters.values()
    records = [
        named[0].replace(name=f"of_{place.view or place.pane}", annotation=annotation)
        for place in PLACES
        if place.options
        for annotation in [Annotated[place.options | None, _Inline]]
    ]
    command.__signature__ = Signature([*named, *records])  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in (*named, *records)}
    return command


@_with_the_options_of_each_place
def open_app(
    *,
    pane: Annotated[str | None, _Option, Parameter(choices=list(PANES))] = None,
    view: Annotated[str | None, _Option, Parameter(choices=list(VIEWS))] = None,
    chart: Annotated[str | None, _Option, Parameter(choices=_CHARTS)] = None,
    marker: Annotated[Marker, _Option] = "braille",
    options: SetupOptions = NO_OPTIONS,
    **records: object,
) -> int:
    """Step through, simulate and solve War-like card games. With no command, open the app.

    All of it can be called from Python too: import wartui_engine.war or
    wartui_engine.peer_pressure, and see docs/python.md.

    Parameters
    ----------
    pane
        The pane to open. By default, the one that the other options are for.
    view
        The view to open.
    chart
        The chart to show first.
    marker
        What plots are drawn with, for fonts that lack braille.
    """
    launch = launch_of(pane, view, chart, marker, options, **records)
    _require_terminal(stdin_was_read=options.file == "-")
    # Textual reads this as it is imported. A key's effect waits for the next frame to be drawn.
    os.environ.setdefault("TEXTUAL_FPS", "240")

    from wartui.terminal.signals import run_on_terminal

    return run_on_terminal(launch)


def launch_of(
    pane: str | None = None,
    view: str | None = None,
    chart: str | None = None,
    marker: Marker = "braille",
    options: SetupOptions = NO_OPTIONS,
    **records: object,
) -> Launch:
    given = {type(record): record for record in records.values() if record}
    resume = getattr(given.get(SimulateOptions), "resume", None)
    if resume and options.given:
        raise InputError("A saved run has its own set-up: drop --resume, or the set-up options.")
    first = _first_place(pane, view, chart, given)
    setup, seed = _saved_setup(resume) if resume else options.resolve()
    is_bare = not (pane or view or chart or given or options.given)
    return Launch(setup, seed, first.pane, marker, first.view, chart, given, is_bare)


def _first_place(
    pane: str | None, view: str | None, chart: str | None, given: Mapping[type, object]
) -> Place:
    """Where the app opens: what is named, or else what the other options are for."""
    changed = [kind for kind, record in given.items() if record != kind()]
    wanted = [
        *([VIEWS[view]] if view else []),
        *(place for place in PLACES if place.options in changed),
        *(place for place in PLACES if chart in place.charts),
    ]
    whole = PANES[pane or (wanted or PLACES)[0].pane]
    places = [place for place in PLACES if place.pane == whole.pane]
    for option, name, names in (
        ("view", view, [place.view for place in places if place.view]),
        ("chart", chart, [each for place in places for each in place.charts]),
    ):
        if name and name not in names:
            fix = f"Choose from {', '.join(names)}" if names else f"Leave --{option} out"
            raise InputError(f"{whole.label} has no {option} {name!r}. {fix}, or change --pane.")
    return next((place for place in wanted if place.view and place in places), whole)


def _saved_setup(path: Path) -> "tuple[Setup, int]":
    from wartui_engine.war import SavedRun, read_saved

    saved = read_saved(path)
    if isinstance(saved, SavedRun):
        return saved.run.setup, saved.run.seed
    return saved.setup, saved.comparison.seed


def _require_terminal(stdin_was_read: bool) -> None:
    """Hands may be piped in, and then the keys come from the terminal that shows the app."""
    has_screen = sys.stdout.isatty() and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    if has_screen and stdin_was_read and sys.platform != "win32":
        os.dup2(sys.stdout.fileno(), sys.stdin.fileno())
    if not (has_screen and sys.stdin.isatty()):
        raise InputError(
            "The app needs a terminal (with ssh, add -t). "
            "For plain output use wartui play, wartui simulate or wartui solve."
        )
