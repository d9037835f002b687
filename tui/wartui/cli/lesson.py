"""`wartui lesson`: a hundred small experiments, and how many of their intervals cover the truth."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from wartui.cli.output import (
    JsonFlag,
    Switch,
    check_one_format,
    print_csv,
    print_json,
    print_table,
    remark,
    run_job,
)
from wartui.cli.setup_options import NO_OPTIONS, SetupOptions
from wartui.cli.simulate import Threads
from wartui.export import NO_PLOT, PlotOptions
from wartui_engine.quantities import parse_count

if TYPE_CHECKING:
    from wartui_engine.war import Lesson

EXAMPLES = (
    "wartui lesson --seed 7",
    "wartui lesson --deal fair --size 30 --level 80%",
    "wartui lesson --seed 7 --plot handout.png",
    "wartui --view lesson                       watch them arrive, one by one",
)
_MISSES_LISTED = 12


def lesson(
    *,
    options: SetupOptions = NO_OPTIONS,
    size: Annotated[str, Parameter(metavar="N")] = "100",
    level: Annotated[str, Parameter(metavar="P")] = "95%",
    follow: Annotated[str, Parameter(metavar="SEAT")] = "b",
    csv: Switch = False,
    json: JsonFlag = False,
    plot: PlotOptions = NO_PLOT,
    threads: Threads = None,
) -> None:
    """Run a hundred small experiments, and count the intervals that cover the true chance.

    Parameters
    ----------
    size
        The games in each experiment.
    level
        The intervals' level of confidence.
    follow
        Whose chance to estimate.
    csv
        Print a row for each experiment instead.
    """
    from wartui.text.lessons import lesson_chart, lesson_columns
    from wartui.text.stops import threads_from_option
    from wartui_engine import war

    check_one_format(json, csv)
    setup, seed = options.resolve()
    plan = parse_count(size, "size", most=war.LARGEST_EXPERIMENT), war.parse_level(level), follow
    cores = threads_from_option(threads)
    result = run_job(lambda job: war.lesson(setup, seed, *plan, threads=cores, job=job))
    about, rows = f"{war.title(setup)} · seed {seed}", [each._asdict() for each in result]
    if json:
        facts = {name: getattr(result, name) for name in ("seed", "size", "level", "follow")}
        counts = {"covering": result.covering, "coverage": result.coverage}
        truth = {"truth": asdict(result.truth)}
        print_json({"setup": war.setup_to_json(setup), **facts, **truth, **counts, "rows": rows})
    elif csv:
        if options.seed is None:
            remark(f"the seed is {seed}.")
        print_csv(lesson_columns(result.experiments))
    else:
        _print_lesson(result, about)
    plot.write(about, lambda: [lesson_chart(result, result.experiments)])


def _print_lesson(result: "Lesson", about: str) -> None:
    from wartui.text import lessons as text

    print(about, text.plan_text(result), "", sep="\n")
    print(f"The true chance is {text.truth_figure(result)} {text.truth_basis(result)}.")
    print(f"{text.score_text(result.experiments)}. {text.long_run_text(result)}")
    if misses := [each for each in result if not each.covers]:
        print()
        rows = [(each.experiment, each.wins, text.interval_text(result, each)) for each in misses]
        print_table(rows[:_MISSES_LISTED], ("Missed", "Wins", "Interval"), "rrl")
    if len(misses) > _MISSES_LISTED:
        print(f"and {len(misses) - _MISSES_LISTED} more. Add --csv for every experiment.")
