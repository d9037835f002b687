"""`wartui simulate`: many games of one set-up, or its exact odds."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Group, Parameter

from wartui.cli.output import JsonFlag, Switch, check_one_format, print_json, run_job
from wartui.cli.setup_options import NO_OPTIONS, SetupOptions
from wartui.export import NO_PLOT, PlotOptions
from wartui.text.figures import pace_from_option
from wartui_engine.errors import InputError

if TYPE_CHECKING:
    from wartui_engine.war import Run

EXAMPLES = (
    "wartui simulate --games 10M --seed 7",
    "wartui simulate --preset american --precision 0.01% --json",
    "wartui simulate --preset family --players 3 --follow length --round-seconds 5",
    "wartui simulate --games 1M --csv --plot odds.png > odds.csv",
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
Follow = Annotated[
    str | None,
    Parameter(
        help="What the answer and the precision are of: a player's chance, a to f, or the length. "
        "By default b.",
        metavar="WHAT",
    ),
]
RoundSeconds = Annotated[
    str | None,
    Parameter(
        help="The pace at which lengths are also given in minutes. By default 3.", metavar="S"
    ),
]
File = Annotated[Path | None, Parameter(metavar="FILE")]


def simulate(
    *,
    options: SetupOptions = NO_OPTIONS,
    games: Games = None,
    precision: Precision = None,
    seconds: Seconds = None,
    follow: Follow = None,
    round_seconds: RoundSeconds = None,
    exact: Switch = False,
    save: File = None,
    resume: File = None,
    threads: Threads = None,
    json: JsonFlag = False,
    csv: Switch = False,
    plot: PlotOptions = NO_PLOT,
) -> int:
    """Play many games of War, and estimate each outcome's chance.

    Ctrl+C prints the result so far.

    Parameters
    ----------
    games
        Play this many games in all: 1000000, 1_000_000, 1e6 or 1M.
    precision
        Play until the 95% interval is this tight: 0.001 or 0.1%.
    seconds
        Play for this long in all: 30, 90s, 5min or 2h.
    exact
        Work out the exact odds of a small deck instead.
    save
        Keep the run in this new file, updated every few seconds.
    resume
        Carry on the run in this file, and keep the file up to date.
    csv
        Print the figures and the set-up as one row of CSV instead.
    """
    check_one_format(json, csv)
    from wartui.cli import run_reports
    from wartui.cli.running import play_out, session_of
    from wartui.simulate import charts
    from wartui.text import stops
    from wartui.text.war import run_about
    from wartui_engine import war

    stop, cores = (
        stops.stop_from_options(games, precision, seconds),
        stops.threads_from_option(threads),
    )
    pace, follow = pace_from_option(round_seconds), follow and war.parse_follow(follow)

    def print_data(report: dict[str, Any], interrupted: bool) -> None:
        if json:
            print_json(report | {"interrupted": interrupted})
        else:
            run_reports.print_records([report])

    if exact:
        if stop or save or resume:
            raise InputError(
                "--exact covers every game at once: drop it, or drop --games, --precision, "
                "--seconds, --save and --resume."
            )
        setup, seed = options.resolve()
        war.Stop(follow=follow or "b").check_fits(setup)
        odds = run_job(lambda job: war.exact_odds(setup, threads=cores, job=job))
        if json or csv:
            print_data(war.exact_report(setup, seed, odds, pace), interrupted=False)
        else:
            run_reports.print_exact(setup, seed, odds, follow or "b", pace, cores)
        plot.write(f"{war.title(setup)} · exact", lambda: charts.exact_charts(odds))
        return 0

    if resume is None:
        goal = replace(stop or stops.COMMAND_STOP, follow=follow or "b")
        saved = war.SavedRun(war.Run(*options.resolve()), goal)
    else:
        saved = war.read_run(resume)
        _check_agreement(options, saved.run, resume)
    session = session_of(saved, stop, follow, save, resume)

    def report(interrupted: bool) -> None:
        run, stop = session.latest.run, session.stop
        if json or csv:
            stopped_by = stop.met_by(run.tally, run.seconds) or "signal"
            print_data(war.run_report(run, stopped_by, pace), interrupted)
        else:
            run_reports.print_run(session, pace, cores)
        plot.write(run_about(run), lambda: charts.run_charts(run, stop.follow))

    return play_out(session, cores, report)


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
