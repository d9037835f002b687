"""The pictures that prove a verdict: a cut's weights, every cut's margin, and the intervals.

They are plain text with style names, or charts, so the command needs no Textual to show them.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby
from math import copysign, sqrt
from operator import itemgetter

from wartui.text.figures import count
from wartui.text.layout import in_columns
from wartui.text.peer_pressure import COLOURS, label, label_width
from wartui.widgets.plot.chart import Axis, Chart, Dots, Layer, Level, Line, Mark
from wartui_engine.peer_pressure import (
    Block,
    Certificate,
    Player,
    Position,
    Ruling,
    all_cuts,
    written_weights,
)

Piece = tuple[str, str]
"""Some text and its style."""

MARGINS_TITLE = "Margin at every cut"

_TARGET, _ANSWER, _BOTH, _TRACK = "▒█▓·"
_ROOMIEST_CARD = 5
_STRETCHES = 200
"""A long line of margins is drawn from the least and the greatest of this many stretches."""


def front_runner(ruling: Ruling) -> Player:
    """The player whose best cut has the greater margin: the winner, if there is one."""
    return max(Player, key=lambda player: ruling.cuts[player].margin)


def scales(ruling: Ruling) -> list[list[list[Piece]]]:
    """The weights adding up at the winner's best cut, or else at each player's."""
    if winner := ruling.verdict.winner:
        return [_weighing(ruling, winner)[1:]]
    return [_weighing(ruling, player) for player in Player]


def _weighing(ruling: Ruling, player: Player) -> list[list[Piece]]:
    cut = ruling.cuts[player]
    own, rival = written_weights(cut)
    heading, *sums = in_columns(
        [
            ("", "low", "", "high", "", "weight"),
            (player.label, f"{cut.own_low:,}×1", "+", f"{cut.own_high:,}×φ²", "=", own),
            (player.other.label, f"{cut.rival_low:,}×φ", "+", f"{cut.rival_high:,}×φ³", "=", rival),
        ],
        gap=1,
    )
    place = "above every card" if cut.lowest_high is None else f"under the {label(cut.lowest_high)}"
    return [
        [(f"{player.label}'s best cut is {place}", "$muted")],
        [(heading, "$muted")],
        [(sums[0], COLOURS[player]), (" wins" * cut.wins, "bold")],
        [(sums[1], COLOURS[player.other])],
    ]


def margins(position: Position) -> dict[Player, list[float]]:
    """Each player's margin with the cut under each card, and then above them all."""
    return {player: [cut.margin for cut in all_cuts(position, player)] for player in Player}


def margin_chart(position: Position) -> Chart:
    """Heights go by the square root of the margin, so that a near miss shows beside a rout."""
    lines: list[Layer] = []
    peaks: list[Layer] = []
    lowest, highest = -1.0, 1.0
    for player, found in margins(position).items():
        cuts = _turning_points(found)
        heights = [_rooted(found[cut]) for cut in cuts]
        lowest, highest = min(lowest, *heights), max(highest, *heights)
        lines.append(Line(cuts, heights, COLOURS[player], player.label))
        best = found.index(max(found))
        peak, style = _rooted(found[best]), COLOURS[player]
        peaks.append(Dots([best], [peak], style=style, label=f"{player.label}'s best cut"))
        peaks.append(Mark(best, peak, player.label[0], f"bold {style}", screen_only=True))
    highest = max(highest, -lowest / 4)
    ticks = [(0.0, "0")] + [
        (_rooted(margin), f"{'+' * (margin > 0)}{count(margin)}")
        for end in (lowest, highest, min(lowest / 2, -1))
        for margin in [copysign(_round_below(end * end), end)]
    ]
    step = max(_round_below(position.size / 4), 1)
    ranks = {0, *range(step - 1, position.size, step)}
    cards = [(rank, label(position.cards[rank])) for rank in sorted(ranks)]
    return Chart(
        Axis(0, position.size, ticks=cards, name="The card just above the cut"),
        Axis(lowest, highest, ticks=ticks[::-1], name="Margin (square-root scale)"),
        (*lines, Level(0), *peaks),
        title=f"{MARGINS_TITLE}: a player above zero can force a win",
    )


def _rooted(margin: float) -> float:
    return copysign(sqrt(abs(margin)), margin)


def _round_below(number: float) -> int:
    """The greatest whole number up to `number` that has only one digit other than 0."""
    digits = str(int(number + 1e-9))
    return int(digits[0].ljust(len(digits), "0"))


def _turning_points(found: Sequence[float]) -> list[int]:
    step = len(found) // _STRETCHES + 1
    stretches = [range(len(found))[first : first + step] for first in range(0, len(found), step)]
    ends = {pick(stretch, key=found.__getitem__) for stretch in stretches for pick in (min, max)}
    return sorted({0, *ends, len(found) - 1})


def staircase(
    position: Position, certificate: Certificate, width: int, most: int
) -> list[list[Piece]]:
    """A heading, a key, the ends of the rank line, and at `most` so many rows of intervals."""
    announcer, spoiler, blocks = certificate.against, certificate.against.other, certificate.blocks
    left_out = len(blocks) - most + 1 if len(blocks) > most else 0
    blocks = blocks[: most // 2] + blocks[most // 2 + left_out :]
    captions = [_caption(block) for block in blocks]
    room = max(width - max(map(len, captions)) - 2, 2)
    line = _RankColumns(position.cards, min(room, position.size * _ROOMIEST_CARD), announcer)
    steps = [
        [*line.row(block), (f"  {caption}", "")]
        for block, caption in zip(blocks, captions, strict=True)
    ]
    if left_out:
        steps.insert(most // 2, [(f"and {left_out:,} more rows", "$muted")])
    heading = f"{spoiler.label} stops {announcer.label} by winning every row"
    return [[(heading, "bold")], line.key(), [(line.ends(), "$muted")], *steps]


def _caption(block: Block) -> str:
    answers, targets = len(block.answers), len(block.targets)
    if answers == 1:
        return "one higher card wins"
    return f"{answers:,} {'higher beat' if block.higher else 'outnumber'} {targets:,}"


class _RankColumns:
    """The cards spread over `width` columns: by number where they fit, or else as bars."""

    def __init__(self, cards: Sequence[int], width: int, announcer: Player) -> None:
        self._cards, self._width, self._announcer = cards, width, announcer
        self._colour, self._answer_colour = COLOURS[announcer], COLOURS[announcer.other]
        self._numbered = width // len(cards) >= label_width(cards) + 2

    def key(self) -> list[Piece]:
        target, answer = (
            ("plain:", "[in brackets]:") if self._numbered else (_TARGET * 2, _ANSWER * 2)
        )
        return [
            (target, self._colour),
            (f" {self._announcer.label}'s interval  ", "$muted"),
            (answer, self._answer_colour),
            (f" {self._announcer.other.label}'s answers", "$muted"),
        ]

    def row(self, block: Block) -> list[Piece]:
        cells = [(_TRACK, "$faint")] * self._width
        for column, cell in (self._numbers if self._numbered else self._bars)(block).items():
            cells[column] = cell
        return [
            ("".join(character for character, _ in run), style)
            for style, run in groupby(cells, itemgetter(1))
        ]

    def ends(self) -> str:
        lowest, highest = label(self._cards[0]), label(self._cards[-1])
        return lowest + "rank".center(self._width - len(lowest) - len(highest)) + highest

    def _numbers(self, block: Block) -> dict[int, Piece]:
        chips = [(card, f" {label(card)} ", self._colour) for card in block.targets]
        chips += [(card, f"[{label(card)}]", self._answer_colour) for card in block.answers]
        return {
            column: (character, style)
            for card, text, style in chips
            for column, character in enumerate(text, self._columns([card]).start)
        }

    def _bars(self, block: Block) -> dict[int, Piece]:
        cells = dict.fromkeys(self._columns(block.targets), (_TARGET, self._colour))
        return cells | {
            column: (_BOTH if column in cells else _ANSWER, self._answer_colour)
            for column in self._columns(block.answers)
        }

    def _columns(self, run: Sequence[int]) -> range:
        """From the first card of a run to its last, and never less than one column."""
        first, last = (bisect_left(self._cards, card) for card in (run[0], run[-1]))
        start, stop = (rank * self._width // len(self._cards) for rank in (first, last + 1))
        return range(start, max(stop, start + 1))
