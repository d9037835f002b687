"""`wartui positions`: a row for each position of Peer Pressure."""

from typing import Annotated

from cyclopts import Parameter

from wartui.cli.rows import ALL_ROWS, RowOptions, columns_help, print_rows
from wartui.export import NO_PLOT, PlotOptions
from wartui.text.peer_pressure import sizes_text
from wartui_engine.peer_pressure import POSITION_COLUMNS, PositionTable, parse_sizes

EXAMPLES = (
    "wartui positions --cards 12 --csv > positions.csv",
    'wartui positions --cards 1-11 --where more_cards=top_card --where "verdict!=top_card"',
    "wartui positions --cards 16 --where verdict=neither --top 5 --by value",
    "wartui positions --cards 16 --columns value --plot values.png",
)
NOTES = columns_help(POSITION_COLUMNS)


def positions(
    *,
    cards: Annotated[str, Parameter(metavar="N")],
    rows: RowOptions = ALL_ROWS,
    plot: PlotOptions = NO_PLOT,
) -> int:
    """List every Peer Pressure position of a size, or sift them to test a conjecture.

    Positions with an empty hand are included. Ctrl+C prints what has been found so far.

    Parameters
    ----------
    cards
        The cards in both hands, from 1 to 24, or a range such as 1-12.
    """
    sizes = parse_sizes(cards)
    facts = {"cards": sizes[0] if len(sizes) == 1 else list(sizes)}
    about, hint = f"Peer Pressure · {sizes_text(sizes)}", "Solve the first: wartui solve {}"
    return print_rows(PositionTable(sizes), rows, about, facts, plot, hint)
