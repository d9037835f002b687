"""`wartui compare`: the same deal under several house rules."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from wartui.cli.output import JsonFlag, Switch, check_one_format, print_json, remark
from wartui.cli.setup_options import NO_OPTIONS, SetupOptions
from wartui.cli.simulate import (
    File,
    Follow,
    Games,
    Precision,
    RoundSeconds,
    Seconds,
    Threads,
)
from wartui.export import NO_PLOT, PlotOptions
from wartui.text.figures import pace_from_option
from wartui_engine.errors import InputError

if TYPE_CHECKING:
    from pathlib import Path

    from wartui_engine.war import Comparison, Question, SavedComparison

EXAMPLES = (
    "wartui compare --vary face-down=0,1,2,3",
    "wartui compare --deal fair --vary pickup --follow length --sort length",
    "wartui compare --question ace --plot ace.png",
    "wartui compare --vary face-down=1..3 --vary short=lose,last-card --csv > rules.csv",
)

_Variations = Annotated[
    tuple[str, ...],
    Parameter(metavar="OPTION=V1,V2,…", negative=(), show_default=False, json_list=False),
]


def compare(
    *,
    options: SetupOptions = NO_OPTIONS,
    vary: _Variations = (),
    question: Annotated[str | None, Parameter(metavar="NAME")] = None,
    games: Games = None,
    precision: Precision = None,
    seconds: Seconds = None,
    follow: Follow = None,
    round_seconds: RoundSeconds = None,
    sort: Annotated[str | None, Parameter(metavar="COLUMN")] = None,
    descending: Switch = False,
    against: Annotated[str | None, Parameter(metavar="N")] = None,
    save: File = None,
    resume: File = None,
    threads: Threads = None,
    json: JsonFlag = False,
    csv: Switch = False,
    plot: PlotOptions = NO_PLOT,
) -> int:
    """Simulate several set-ups together, and compare their odds.

    Ctrl+C prints the result so far.

    Parameters
    ----------
    vary
        A set-up option and its values: face-down=0,1,2,3, jokers=0..2, or pickup alone for all
        of its choices. Repeat it for every combination, up to 200 rows.
    question
        A ready-made comparison, in place of --vary: ace (what is one worth?), pickup (which way
        beats which?), soonest (which house rule ends the game soonest?), players (how do more
        change it?) or variations (do those of the four-aces puzzle matter?).
    games
        Play this many games a row: 1000000, 1_000_000, 1e6 or 1M.
    precision
        Play each row until its 95% interval is this tight: 0.001 or 0.1%.
    seconds
        Play for this long over all the rows: 30, 90s, 5min or 2h.
    sort
        Sort the rows by a varied option, a player (a to f), draw, cycle, unfinished, length,
        median, wars or games.
    descending
        Sort the largest first.
    against
        The row to measure differences from, counted from 1 before sorting. By default the first.
    save
        Keep the comparison in this new file, updated every few seconds.
    resume
        Carry on the comparison in this file, and keep the file up to date.
    csv
        Print CSV instead, each row with its full set-up and seed.
    """
    check_one_format(json, csv)
    if sum(map(bool, (vary, question, resume))) != 1:
        raise InputError(
            "compare needs one of --vary, --question and --resume: --vary face-down=0,1,2,3, say."
        )
    from wartui.cli import run_reports
    from wartui.cli.running import play_out, session_of
    from wartui.simulate.charts import comparison_charts
    from wartui.text import comparing, stops
    from wartui_engine import war
    from wartui_engine.quantities import parse_count

    stop, cores = (
        stops.stop_from_options(games, precision, seconds),
        stops.threads_from_option(threads),
    )
    pace, follow = pace_from_option(round_seconds), follow and war.parse_follow(follow)
    asked = war.question_named(question) if question else None
    if asked:
        follow, sort = follow or asked.follow, sort or asked.sort
    if resume:
        saved = _resumed(resume, options)
    else:
        unplayed = _unplayed(options, vary, asked)
        goal = replace(stop or stops.COMMAND_STOP, follow=follow or "b")
        saved = war.SavedComparison(unplayed.rows[0].run.setup, unplayed, goal)
    saved.comparison.order(sort)  # An unknown column is refused before any game is played.
    base = parse_count(against or "1", "against", most=len(saved.runs)) - 1
    session = session_of(saved, stop, follow, save, resume)

    def report(interrupted: bool) -> None:
        comparison, stop = session.latest.comparison, session.stop
        order = comparison.order(sort, descending)
        if json or csv:
            data = war.comparison_report(comparison, stop, order, base, pace)
            if json:
                print_json(data | {"interrupted": interrupted})
            else:
                run_reports.print_records(data["rows"])
            for note in comparing.comparison_notes(comparison, done=True):
                remark(note)
        else:
            print(f"{asked.text}\n" if asked else "", end="")
            run_reports.print_comparison(session, order, base, pace)
        about = comparing.shared_title(comparison)
        plot.write(about, lambda: comparison_charts(comparison, stop.follow, order))

    return play_out(session, cores, report)


def _unplayed(
    options: SetupOptions, vary: tuple[str, ...], asked: "Question | None"
) -> "Comparison":
    from wartui_engine.quantities import fresh_seed, parse_seed
    from wartui_engine.war import Setup, comparison_of, parse_variation

    seed = fresh_seed() if options.seed is None else parse_seed(options.seed)
    if asked:
        return asked.comparison(seed, options.texts())
    return comparison_of(Setup(), seed, [*map(parse_variation, vary)], options.texts())


def _resumed(path: "Path", options: SetupOptions) -> "SavedComparison":
    from wartui_engine.war import SavedComparison, read_saved

    if options.given:
        raise InputError("A saved comparison has its own set-ups: drop the set-up options.")
    saved = read_saved(path)
    if not isinstance(saved, SavedComparison):
        raise InputError(f"{path} holds one run: carry it on with wartui simulate --resume.")
    return saved
