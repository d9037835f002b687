"""The picture of a certificate: a row for each interval, laid along the line of ranks.

It is plain text with style names, so that the command prints it without loading Textual.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from wartui.text.peer_pressure import COLOURS, label, label_width
from wartui_engine.peer_pressure import Block, Certificate, Player, Position

Piece = tuple[str, str]
"""Some text and its style."""

_TARGET, _ANSWER, _BOTH, _TRACK = "▒█▓·"
_TO_ASCII = str.maketrans("▒█▓·", "=#%.")
_ROOMIEST_CARD = 5


def staircase(
    position: Position, certificate: Certificate, width: int, ascii_only: bool = False
) -> list[list[Piece]]:
    """A heading, a key, the ends of the rank line, and the intervals from lowest to highest."""
    announcer, spoiler = certificate.against, certificate.against.other
    captions = [_caption(block) for block in certificate.blocks]
    room = max(width - max(map(len, captions)) - 2, 2)
    line = _RankLine(position.cards, min(room, position.size * _ROOMIEST_CARD), announcer)
    heading = f"Why {announcer.label} cannot force a win: {spoiler.label} wins every row"
    rows = [
        [(heading, "bold")],
        line.key(),
        [(line.ends(), "$muted")],
        *(
            [*line.row(block), (f"  {caption}", "")]
            for block, caption in zip(certificate.blocks, captions, strict=True)
        ),
    ]
    plain = _TO_ASCII if ascii_only else {}
    return [[(text.translate(plain), style) for text, style in row] for row in rows]


def _caption(block: Block) -> str:
    answers, targets = len(block.answers), len(block.targets)
    if answers == 1:
        return "one higher card wins"
    return f"{answers:,} {'higher beat' if block.higher else 'outnumber'} {targets:,}"


class _RankLine:
    """The cards spread over `width` columns: by number where they fit, or else as bars."""

    def __init__(self, cards: Sequence[int], width: int, announcer: Player) -> None:
        self._cards, self._width, self._announcer = cards, width, announcer
        self._colour, self._answer_colour = COLOURS[announcer], COLOURS[announcer.other]
        self._numbered = width // len(cards) >= label_width(cards) + 2

    def key(self) -> list[Piece]:
        target, answer = ("n", "[n]") if self._numbered else (_TARGET * 2, _ANSWER * 2)
        return [
            (target, self._colour),
            (f" {self._announcer.label}'s interval   ", "$muted"),
            (answer, self._answer_colour),
            (f" the cards {self._announcer.other.label} saves for it", "$muted"),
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
