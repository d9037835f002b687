"""`wartui review`."""

from typing import Annotated, Literal

from cyclopts import Parameter

from wartui.cli.output import (
    JsonFlag,
    Switch,
    check_one_format,
    print_csv,
    print_json,
    print_table,
    run_job,
)
from wartui.export import NO_PLOT, PlotOptions
from wartui_engine.errors import blaming

EXAMPLES = (
    "wartui review --position ABAAB --battles 1v2,3v5",
    "wartui review --position ABAAB --battles 3v5,1v3 --opponent face-up --json",
)

_Text = Annotated[str, Parameter(allow_leading_hyphen=True, metavar="TEXT")]


def review(
    *,
    position: _Text,
    battles: _Text,
    side: Literal["alice", "bob"] = "alice",
    opponent: Literal["beginner", "strong", "perfect", "face-up"] | None = None,
    json: JsonFlag = False,
    csv: Switch = False,
    plot: PlotOptions = NO_PLOT,
) -> None:
    """Review a game of Peer Pressure: the chance after each battle, and luck apart from skill.

    Parameters
    ----------
    position
        The deal: AABAB or "1 2 4 vs 3 5".
    battles
        The battles, each with Alice's card first: 1v3,2v5.
    side
        Whose play to review.
    opponent
        Whom they played. By default the perfect opponent, or past 32 cards the strong one.
    csv
        Print a row for each battle instead.
    """
    from wartui.text.match import battle_columns, battle_rows, chance_chart, match_title, result_of
    from wartui_engine.peer_pressure import Match, Opponent, Player, parse_battles, parse_position

    check_one_format(json, csv)
    with blaming("--position"):
        deal = parse_position(position)
    with blaming("--battles"):
        played = parse_battles(battles, deal)
    against = Opponent(opponent) if opponent else None
    match = run_job(
        lambda job: Match.start(deal, Player(side), 0, job, opponent=against, battles=played)
    )
    found, title = match.review(), f"Peer Pressure · {match_title(match)}"
    if json:
        columns = found.columns()
        rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
        print_json(
            {
                "side": match.user,
                "opponent": match.opponent,
                "won": found.won,
                "skill": found.skill,
                "gift": found.gift,
                "luck": found.luck,
                "summary": found.summary,
                "battles": rows,
            }
        )
    elif csv:
        print_csv(battle_columns(found))
    else:
        print(title, "", result_of(match), found, "", sep="\n")
        print_table(battle_rows(found), align="r")
    plot.write(title, lambda: [chance_chart(found)])
