"""`wartui compare`: the same deal under several house rules."""

from typing import Annotated

from cyclopts import Parameter

from wartui.cli.output import JsonFlag
from wartui.cli.setup_options import NO_OPTIONS, SetupOptions
from wartui.cli.simulate import Games, Precision, Seconds, Threads
from wartui_engine.errors import InputError

EXAMPLES = (
    "wartui compare --vary face-down=0,1,2,3",
    "wartui compare --deal fair --vary pickup --games 1M",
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
    games: Games = None,
    precision: Precision = None,
    seconds: Seconds = None,
    threads: Threads = None,
    json: JsonFlag = False,
    csv: Annotated[bool, Parameter(negative=(), show_default=False)] = False,
) -> int:
    """Simulate several set-ups together, and compare their odds.

    Ctrl+C prints the result so far.

    Parameters
    ----------
    vary
        A set-up option and its values: face-down=0,1,2,3, jokers=0..2, or pickup alone for all
        of its choices. Repeat it for every combination, up to 200 rows.
    games
        Play this many games a row: 1000000, 1_000_000, 1e6 or 1M.
    precision
        Play each row until the 95% interval of B's chance is this tight: 0.001 or 0.1%.
    seconds
        Play for this long over all the rows: 30, 90s, 5min or 2h.
    csv
        Print CSV instead, each row with its full set-up and seed.
    """
    if json and csv:
        raise InputError("--json and --csv both choose the format: keep one.")
    if not vary:
        raise InputError("compare needs an option to vary: add --vary face-down=0,1,2,3, say.")
    from wartui.cli.running import report_comparison
    from wartui.text.stops import COMMAND_STOP, stop_from_options, threads_from_option
    from wartui_engine.quantities import fresh_seed, parse_seed
    from wartui_engine.war.runs.comparing import comparison_of, parse_variation
    from wartui_engine.war.setup import Setup

    stop = stop_from_options(games, precision, seconds) or COMMAND_STOP
    seed = fresh_seed() if options.seed is None else parse_seed(options.seed)
    variations = [parse_variation(text) for text in vary]
    comparison = comparison_of(Setup(), seed, variations, fixed=options.texts())
    form = "json" if json else "csv" if csv else "table"
    return report_comparison(comparison, stop, threads_from_option(threads), form)
