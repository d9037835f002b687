"""`wartui simulate`: many games of one set-up, or its exact odds."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Group, Parameter

from wartui.cli.output import JsonFlag
from wartui.cli.setup_options import NO_OPTIONS, SetupOptions
from wartui_engine.errors import InputError

if TYPE_CHECKING:
    from wartui_engine.war.runs.run import Run

EXAMPLES = (
    "wartui simulate --games 10M --seed 7",
    "wartui simulate --preset american --precision 0.01% --json",
    "wartui simulate --games 1e10 --save long.json",
    "wartui simulate --resume long.json",
    "wartui simulate --deal fair --ranks 3 --face-down 0 --pickup last-pair-first --exact",
)

STOPPING = Group("Stopping: at the first limit met, by default ±0.05% or 60 s", sort_key=0)
Games = Annotated[str | None, Parameter(group=STOPPING, metavar="N")]
Precision = Annotated[str | None, Parameter(group=STOPPING, metavar="P")]
Seconds = Annotated[str | None, Parameter(group=STOPPING, metavar="S")]
Threads = Annotated[
    str | None, Parameter(help="The cores to use. By default, all of them.", metavar="N")
]
_File = Annotated[Path | None, Parameter(metavar="FILE")]


def simulate(
    *,
    options: SetupOptions = NO_OPTIONS,
    games: Games = None,
    precision: Precision = None,
    seconds: Seconds = None,
    exact: Annotated[bool, Parameter(negative=(), show_default=False)] = False,
    save: _File = None,
    resume: _File = None,
    threads: Threads = None,
    json: JsonFlag = False,
) -> int:
    """Play many games of War, and estimate each outcome's chance.

    Ctrl+C prints the result so far.

    Parameters
    ----------
    games
        Play this many games in all: 1000000, 1_000_000, 1e6 or 1M.
    precision
        Play until the 95% interval of B's chance is this tight: 0.001 or 0.1%.
    seconds
        Play for this long in all: 30, 90s, 5min or 2h.
    exact
        Work out the exact odds of a small deck instead.
    save
        Keep the run in this new file, updated every few seconds.
    resume
        Carry on the run in this file, and keep the file up to date.
    """
    from wartui.cli import running
    from wartui.text.stops import COMMAND_STOP, stop_from_options, threads_from_option
    from wartui_engine.war.runs.run import Run
    from wartui_engine.war.saves.autosave import Autosave
    from wartui_engine.war.saves.run_format import SavedRun, read_run

    stop, cores = stop_from_options(games, precision, seconds), threads_from_option(threads)
    if exact:
        if stop or save or resume:
            raise InputError(
                "--exact covers every game at once: drop it, or drop --games, --precision, "
                "--seconds, --save and --resume."
            )
        return running.report_exact(*options.resolve(), cores, json)
    if resume is None:
        saved = SavedRun(Run(*options.resolve()), stop or COMMAND_STOP)
    else:
        found = read_run(resume)
        _check_agreement(options, found.run, resume)
        saved = SavedRun(found.run, stop or found.stop)
    autosave = Autosave(resume) if resume else None
    if save and not (resume and save.resolve() == resume.resolve()):
        autosave = Autosave.starting(save, saved)
    return running.report_run(saved, autosave, cores, json)


def _check_agreement(options: SetupOptions, run: "Run", path: Path) -> None:
    """A script may repeat its set-up options when it resumes, but cannot change them."""
    from wartui_engine.quantities import parse_seed
    from wartui_engine.war import with_options

    same_seed = options.seed is None or parse_seed(options.seed) == run.seed
    if not same_seed or with_options(run.setup, options.texts()) != run.setup:
        raise InputError(
            f"{path} was played with another set-up or seed: drop those options to carry it on, "
            "or drop --resume."
        )
