"""`wartui` with no command: open the app."""

import os
import sys
from typing import Annotated

from cyclopts import Group, Parameter

from wartui.cli.setup_options import NO_OPTIONS, SetupOptions
from wartui.launch import (
    STEP_CHARTS,
    ChartName,
    Launch,
    Marker,
    PaneName,
    SimulateOptions,
    SolveOptions,
    StepOptions,
)
from wartui_engine.errors import InputError

EXAMPLES = (
    "wartui                                  step through the four-aces puzzle",
    "wartui --pane simulate --face-down 3    watch B's chance converge",
    'wartui --a "A K 10 2" --b rest          bring your own hand',
    "wartui simulate --games 10M --json      the odds, for a script",
    'wartui solve "1 2 4" "3 5"              best play in Peer Pressure',
    "wartui simulate --help                  the options of a command",
)

_OPENING = Group("Opening the app", sort_key=0)
_Option = Parameter(group=_OPENING, metavar="NAME")
_PaneOptions = Parameter(name="*", group=_OPENING)


def open_app(
    *,
    pane: Annotated[PaneName | None, _Option] = None,
    view: Annotated[str | None, _Option] = None,
    chart: Annotated[ChartName | None, _Option] = None,
    marker: Annotated[Marker, _Option] = "braille",
    step: Annotated[StepOptions | None, _PaneOptions] = None,
    simulate: Annotated[SimulateOptions | None, _PaneOptions] = None,
    solve: Annotated[SolveOptions | None, _PaneOptions] = None,
    options: SetupOptions = NO_OPTIONS,
) -> int:
    """Step through, simulate and solve War-like card games. With no command, open the app.

    Parameters
    ----------
    pane
        The first pane.
    view
        The first view of that pane.
    chart
        Its first chart. Step has the first two, and Solve the last three.
    marker
        What plots are drawn with, for fonts that lack braille.
    """
    launch = launch_of(pane, view, chart, marker, step, simulate, solve, options)
    _require_terminal(stdin_was_read=options.file == "-")

    from wartui.terminal.signals import run_on_terminal

    return run_on_terminal(launch)


def launch_of(
    pane: PaneName | None = None,
    view: str | None = None,
    chart: ChartName | None = None,
    marker: Marker = "braille",
    step: StepOptions | None = None,
    simulate: SimulateOptions | None = None,
    solve: SolveOptions | None = None,
    options: SetupOptions = NO_OPTIONS,
) -> Launch:
    """Without `--pane`, the app opens on the pane whose options were given."""
    if simulate and simulate.resume and options.given:
        raise InputError("A saved run has its own set-up: drop --resume, or the set-up options.")
    is_for_solve = solve or (chart not in (None, *STEP_CHARTS) and not step)
    implied: PaneName = "simulate" if simulate else "solve" if is_for_solve else "step"
    setup, seed = options.resolve()
    return Launch(
        setup,
        seed,
        pane or implied,
        marker,
        view,
        chart,
        step or StepOptions(),
        simulate or SimulateOptions(),
        solve or SolveOptions(),
    )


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
