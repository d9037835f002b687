"""`wartui solve`."""

from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from wartui.cli.output import JsonFlag, print_json, run_job
from wartui.export import NO_PLOT, PlotOptions
from wartui_engine.errors import InputError, quoted

if TYPE_CHECKING:
    from wartui_engine.peer_pressure import Position

EXAMPLES = (
    'wartui solve "1 2 4" "3 5"',
    "wartui solve AABAB --json",
    'wartui solve "-3, 10, 12" "-1, 11"',
    "wartui solve ABAAB --plot margins.png",
)


def solve(
    *position: Annotated[str, Parameter(allow_leading_hyphen=True)],
    json: JsonFlag = False,
    plot: PlotOptions = NO_PLOT,
) -> None:
    """Solve a Peer Pressure position: who can force a win and why, the odds, and best play.

    Parameters
    ----------
    position
        Alice's hand and Bob's, each of distinct integers. Or the owner of each card, lowest
        first, such as AABAB.
    """
    from wartui.cli.solve_report import as_json, print_odds, print_ruling
    from wartui.solve.proofs import margin_chart
    from wartui.text.peer_pressure import about
    from wartui_engine import peer_pressure

    parsed = _parse(position)
    if not json:
        # The verdict is quick, and the value may take many seconds more.
        print_ruling(peer_pressure.judge(parsed))
    solution = run_job(lambda job: peer_pressure.solve(parsed, job))
    if json:
        print_json(as_json(solution))
    else:
        print_odds(solution)
    plot.write(about(parsed), lambda: [margin_chart(parsed)])


def _parse(words: tuple[str, ...]) -> "Position":
    from wartui_engine.peer_pressure import parse_hands, parse_position

    # A hand may start with a minus sign, so a mistyped option arrives here too.
    if option := next((word for word in words if word.startswith("--")), None):
        raise InputError(f"There is no option {quoted(option)}. See wartui solve --help.")
    if not words:
        raise InputError('No position was given. Write two hands, "1 2 4" "3 5", or AABAB.')
    return parse_hands(*words) if len(words) == 2 else parse_position(" ".join(words))
