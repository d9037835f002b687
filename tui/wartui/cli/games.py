"""`wartui games`: a row for each game of War."""

from typing import Annotated

from cyclopts import Parameter

from wartui.cli.output import remark
from wartui.cli.rows import ALL_ROWS, RowOptions, columns_help, print_rows
from wartui.cli.setup_options import NO_OPTIONS, SetupOptions
from wartui.cli.simulate import Threads
from wartui.export import NO_PLOT, PlotOptions
from wartui_engine.quantities import parse_count
from wartui_engine.war import GAME_COLUMNS, GameTable

EXAMPLES = (
    "wartui games --games 1M --seed 7 --csv > games.csv",
    "wartui games --games 10M --top 10 --by rounds",
    'wartui games --deal fair --where "winner_fewest<=3"',
    'wartui games --where outcome=b --where "rounds<100" --json',
    "wartui games --columns lead_changes --plot leads.png",
)
NOTES = columns_help(GAME_COLUMNS)


def games(
    *,
    options: SetupOptions = NO_OPTIONS,
    games: Annotated[str, Parameter(metavar="N")] = "100k",
    rows: RowOptions = ALL_ROWS,
    plot: PlotOptions = NO_PLOT,
    threads: Threads = None,
) -> int:
    """List games of War, a row for each, or sift many for the few that you want.

    These are the games that simulate counts. Ctrl+C prints what has been found so far.

    Parameters
    ----------
    games
        Play this many games: 1000000, 1_000_000, 1e6 or 1M.
    """
    from wartui.text.stops import threads_from_option
    from wartui_engine.platforms import command_line
    from wartui_engine.war import arguments, setup_to_json, title

    setup, seed = options.resolve()
    table = GameTable(setup, seed, parse_count(games), threads_from_option(threads))
    words = arguments(setup, seed)
    facts = {"setup": setup_to_json(setup), "seed": seed}
    hint = f"Watch the first: {command_line(['wartui', *words, '--game'])} {{}}"
    if rows.csv and options.seed is None:
        rows.query(GAME_COLUMNS)  # A mistake is then all that is printed.
        remark(f"the seed is {seed}.")
    return print_rows(table, rows, f"{title(setup)} · seed {seed}", facts, plot, hint)
