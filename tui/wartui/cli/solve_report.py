"""What `wartui solve` prints, for people and for scripts."""

import shutil
import textwrap
from dataclasses import asdict
from itertools import zip_longest

from wartui.cli.output import print_table
from wartui.solve.proofs import MARGINS_TITLE, Piece, front_runner, margin_chart, scales, staircase
from wartui.text import peer_pressure as wording
from wartui.text.peer_pressure import hand_in_brief
from wartui.widgets.plot.chart import Line
from wartui_engine.peer_pressure import (
    Ground,
    Player,
    Position,
    Ruling,
    Solution,
    estimate_value,
    guaranteed_battles,
)
from wartui_engine.wording import percent

_NARROWEST, _WIDEST = 60, 100
_CHART_ROWS = 7
_SLOW_FROM = 24
"""From this many cards the value takes long enough for an estimate to be welcome."""
_MOST_INTERVALS, _MOST_INTERVALS_OF_A_LARGE_DEAL, _LARGE_DEAL = 12, 5, 32


def as_json(solution: Solution) -> dict[str, object]:
    position, ruling = solution.position, solution.ruling
    return {
        "alice": position.alice,
        "bob": position.bob,
        "verdict": solution.verdict,
        "value": solution.value,
        "estimate": asdict(estimate_value(position)),
        "fraction": None if solution.fraction is None else str(solution.fraction),
        "alice_mix": solution.alice_mix,
        "bob_mix": solution.bob_mix,
        "alice_worth": solution.worth(Player.ALICE) or None,
        "bob_worth": solution.worth(Player.BOB) or None,
        "matrix": solution.matrix,
        "ground": ruling.ground,
        "reason": ruling.reason,
        "cuts": {
            player: {"margin": cut.margin, "lowest_high": cut.lowest_high}
            for player, cut in ruling.cuts.items()
        },
        "winning_cards": ruling.winning_cards,
        "spoilers": ruling.spoilers,
        "certificates": [asdict(certificate) for certificate in ruling.certificates],
        "guaranteed_battles": guaranteed_battles(position),
        "seconds": solution.seconds,
    }


def print_ruling(ruling: Ruling) -> None:
    """All that is known at once."""
    position = ruling.position
    print(*_hands(ruling), sep="\n")
    if position.winner:
        _print_paragraph(str(ruling))
        return
    _print_paragraph(f"{ruling.headline} {ruling.by_cuts}")
    weighings = [_plain(rows) for rows in scales(ruling)]
    print()
    if sum(max(map(len, rows)) + 4 for rows in weighings) <= _width() + 4:
        print_table(zip_longest(*weighings), align="ll")
    else:
        print(*(row for rows in weighings for row in rows), sep="\n")
    print(
        f"\n{MARGINS_TITLE}, by the card above it (* is A and B): above 0: a win",
        *_margins(position),
        sep="\n",
    )
    if ruling.ground is not Ground.CUT or not ruling.verdict.winner:
        _print_paragraph(ruling.reason.removeprefix(ruling.by_cuts).strip())
    most = _MOST_INTERVALS if position.size <= _LARGE_DEAL else _MOST_INTERVALS_OF_A_LARGE_DEAL
    for certificate in ruling.certificates:
        print("", *_plain(staircase(position, certificate, _width(), most)), sep="\n")
    words = [wording.battles_sentence(guaranteed_battles(position))]
    if position.size >= _SLOW_FROM and not ruling.verdict.winner:
        words += [wording.estimate_sentence(estimate_value(position)), wording.ESTIMATE_NOTE]
    _print_paragraph(" ".join(words))


def print_odds(solution: Solution) -> None:
    """What follows `print_ruling`, once the value is worked out."""
    if solution.position.winner or solution.value is None:
        return
    _print_paragraph(solution.summary)
    if solution.matrix:
        _print_matrix(solution)
        _print_mixes(solution)


def _hands(ruling: Ruling) -> list[str]:
    """The hands along one line of ranks, parted at the best cut. In brief, if that does not fit."""
    position = ruling.position
    lowest_high = ruling.cuts[front_runner(ruling)].lowest_high
    rows = []
    for player in Player:
        held, row = set(position.hand(player)), f"{player.label:6}"
        for card in position.cards:
            text = str(card)
            row += f"{' |' * (card == lowest_high)} {text if card in held else ' ' * len(text)}"
        rows.append(row + " |" * (lowest_high is None))
    if len(rows[0]) <= _width() and not position.winner:
        return [row.rstrip() for row in rows]
    return [f"{who.label:6} {hand_in_brief(position.hand(who), _width() - 7)}" for who in Player]


def _margins(position: Position) -> list[str]:
    """The chart in letters: each column has a player's initial at their best margin there."""
    chart = margin_chart(position)
    columns = min(3 * position.size + 1, _width() - 8)
    step = (chart.y.high - chart.y.low) / (_CHART_ROWS - 1)

    def level(height: float) -> int:
        """Rows from the line at zero, on which no margin lies."""
        return round(height / step) or (1 if height > 0 else -1)

    names = {level(height) if height else 0: text for height, text in chart.y.ticks or ()}
    levels = range(level(chart.y.high), level(chart.y.low) - 1, -1)
    grid = {row: ["-" if row == 0 else " "] * columns for row in levels}
    for line in (layer for layer in chart.layers if isinstance(layer, Line)):
        points = sorted(zip(line.ys, line.xs, strict=True))
        best = {round(chart.x.place(x) * (columns - 1)): level(y) for y, x in points}
        for column, row in best.items():
            grid[row][column] = line.label[0] if grid[row][column] == " " else "*"
    margin = max(map(len, names.values()))
    rows = [f"{names.get(row, ''):>{margin}} {''.join(grid[row])}".rstrip() for row in levels]
    cards = ""
    for rank, card in chart.x.ticks or ():
        start = margin + 1 + round(chart.x.place(rank) * (columns - 1))
        if len(cards) < start <= _width() - len(card):
            cards = cards.ljust(start) + card
    return [*rows, cards]


def _print_matrix(solution: Solution) -> None:
    replies = solution.position.bob
    decimals = 1 if len(replies) <= 8 else 0
    print("\nAlice's chance after each pair: her card down the side, Bob's along the top")
    print_table(
        (
            (card, *(percent(chance, decimals) for chance in row.values()))
            for card, row in solution.chances(Player.ALICE).items()
        ),
        header=("", *map(str, replies)),
        align="r",
    )


def _print_mixes(solution: Solution) -> None:
    print("\nBest play, and each card's chance against the other's mix")
    rows = []
    for player in Player:
        mix, name = solution.mix(player) or {}, player.label
        for card, worth in solution.worth(player).items():
            rows.append((name, card, percent(mix[card]) if mix[card] else "-", percent(worth)))
            name = ""
    print_table(rows, header=("", "card", "plays", "worth"))


def _plain(rows: list[list[Piece]]) -> list[str]:
    return ["".join(text for text, _ in row).rstrip() for row in rows]


def _print_paragraph(text: str) -> None:
    print(f"\n{textwrap.fill(text, _width())}", flush=True)


def _width() -> int:
    return min(max(shutil.get_terminal_size().columns, _NARROWEST), _WIDEST) - 1
