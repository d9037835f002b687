"""Cards drawn as cards, in five sizes. A picture is a row of text for each line of the card."""

from collections.abc import Iterable, Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from textual.content import Content

from wartui.launch import Marker
from wartui.widgets.digits import large
from wartui_engine.war.cards import JOKER, Card

Picture = tuple[Content, ...]


class CardSize(NamedTuple):
    """In cells, with the edges."""

    width: int
    height: int


TINY, SMALL, MEDIUM = CardSize(5, 3), CardSize(7, 5), CardSize(9, 7)
LARGE, JUMBO = CardSize(13, 9), CardSize(19, 13)
SIZES = (TINY, SMALL, MEDIUM, LARGE, JUMBO)


class Edge(Enum):
    """The corners of an outline, clockwise from the top left, then its two strokes."""

    PLAIN = "╭╮╯╰─│"
    HEAVY = "┏┓┛┗━┃"
    DASHED = "╭╮╯╰╌╎"


class Outline(NamedTuple):
    """How a card's edge is drawn."""

    edge: Edge = Edge.PLAIN
    style: str = "$muted"


PLAIN, BACK = Outline(), Outline(style="$card-back")
EMPTY_PLACE = Outline(Edge.DASHED, "$faint")

_PAIRS = {2: (), 3: (), 4: (0, 6), 5: (0, 6), 6: (0, 3, 6), 7: (0, 3, 6), 8: (0, 3, 6)}
_SINGLES = {2: (0, 6), 3: (0, 3, 6), 5: (3,), 7: (1,), 8: (1, 5), 9: (3,), 10: (1, 5)}
"""The rows, of seven, in which a pack prints a pair of pips, and a pip in the middle."""
_FOUR_PAIRS = (0, 2, 4, 6)
_LARGE_SUITS = {
    "♠": ("   ▄█▄   ", " ▄█████▄ ", "█████████", "▀██▀█▀██▀", "   ▄█▄   "),
    "♥": (" ▄▄   ▄▄ ", "████▄████", "▀███████▀", "  ▀███▀  ", "    ▀    "),
    "♦": ("   ▄█▄   ", " ▄█████▄ ", "▀███████▀", "  ▀███▀  ", "    ▀    "),
    "♣": ("  ▄███▄  ", "  ▀███▀  ", "▄██▄█▄██▄", "▀██▀█▀██▀", "   ▄█▄   "),
}
_LARGE_LETTERS = {
    "A": ("╭─╮", "├─┤", "╵ ╵"),
    "J": ("  ╷", "  │", "╰─╯"),
    "K": ("╷ ╷", "├┬╯", "╵╰╴"),
    "Q": ("╭─╮", "│ │", "╰┬╯"),
    "R": ("╭─╮", "├┬╯", "╵╰╴"),
    "W": ("╷ ╷", "│╷│", "╰┴╯"),
}
_JESTER = ("o  o  o", " \\/ \\/ ", " (^_^) ")


def ink(card: Card) -> str:
    if card == JOKER:
        return "$accent"
    return "$suit-red" if card.suit in ("♥", "♦") else "$suit-black"


def label(card: Card) -> Content:
    """A card among words."""
    return Content.styled(str(card), ink(card))


def index(card: Card) -> str:
    """What a card's corner calls it."""
    return "Jo" if card == JOKER else card.name


def large_word(text: str, marker: Marker) -> list[str]:
    """A rank or "WAR" in three rows, or in one where there is no such type."""
    if text.isdigit():
        return [row.plain for row in large(text, "", marker)]
    if marker == "ascii":
        return ["", text, ""]
    return ["".join(row) for row in zip(*map(_LARGE_LETTERS.__getitem__, text), strict=True)]


@lru_cache(maxsize=512)
def face(card: Card, size: CardSize, outline: Outline, marker: Marker) -> Picture:
    inside = _Inside(size)
    if size == TINY:
        inside.centre([index(card) + card.suit])
    elif size == JUMBO and card.suit and marker != "ascii":
        inside.corners(large_word(card.name, marker), inset=1)
        inside.centre(_LARGE_SUITS[card.suit])
    else:
        inside.corners([index(card)] if size == SMALL else [index(card), card.suit], mirror=True)
        inside.centre(_design(card, size, marker))
    return _framed(inside.rows(f"bold {ink(card)}"), outline)


def back(
    size: CardSize, marker: Marker, legend: Content | None = None, outline: Outline = BACK
) -> Picture:
    """A card face down, perhaps with a few characters across it."""
    width, height = size.width - 2, size.height - 2
    pattern = Content.styled((":" if marker == "ascii" else "░") * width, "$card-back")
    rows = [pattern] * height
    if legend is not None:
        legend = legend.truncate(width, ellipsis=True)
        legend = legend.pad(1, 1) if len(legend) + 2 <= width else legend
        start = (width - len(legend)) // 2
        rows[height // 2] = pattern[:start] + legend + pattern[start + len(legend) :]
    return _framed(rows, outline)


def empty_place(size: CardSize) -> Picture:
    return _framed(_Inside(size).rows(""), EMPTY_PLACE)


def covered(
    card: Card | None, size: CardSize, outline: Outline, marker: Marker, face_down: bool = False
) -> Picture:
    """A narrow card with only its index. Cut off one side, and it lies under its neighbour."""
    width, height = size.width - 2, size.height - 2
    filler = (":" if marker == "ascii" else "░") if face_down else " "
    rows = [Content.styled(filler * width, "$card-back")] * height
    if card is not None:
        texts = [index(card), card.suit] if height > 1 else [index(card)]
        for row, text in enumerate(filter(None, texts)):
            rows[row] = Content.styled(text, ink(card)).truncate(width, ellipsis=True, pad=True)
    return _framed(rows, outline)


def beside(pictures: Iterable[Sequence[Content]]) -> Picture:
    return tuple(map(Content().join, zip(*pictures, strict=True)))


def _design(card: Card, size: CardSize, marker: Marker) -> Sequence[str]:
    """What a card has in the middle."""
    if card == JOKER:
        return [*_JESTER, "JOKER"] if size >= LARGE else ["JOKER"]
    if size < LARGE:
        return [card.suit]
    if not card.suit:
        return large_word(card.name, marker) if 3 * len(card.name) <= size.width - 4 else []
    if card.name.isdigit():
        pairs, singles = _PAIRS.get(card.rank, _FOUR_PAIRS), _SINGLES.get(card.rank, ())
        pips = [("x   x" if row in pairs else "x" if row in singles else "") for row in range(7)]
        return [row.replace("x", card.suit) for row in pips]
    if card.name == "A" and marker != "ascii":
        return _LARGE_SUITS[card.suit]
    return [card.suit, *large_word(card.name, marker), card.suit]


class _Inside:
    """The blank inside of a card, to print on."""

    def __init__(self, size: CardSize) -> None:
        self._width = size.width - 2
        self._cells = [[" "] * self._width for _ in range(size.height - 2)]

    def corners(self, texts: Sequence[str], inset: int = 0, mirror: bool = False) -> None:
        """Print at the top left, and again at the bottom right."""
        for row, text in enumerate(texts):
            self._print(row, inset, text)
        for row, text in enumerate(texts[::-1] if mirror else texts, -len(texts)):
            self._print(row, self._width - inset - len(text), text)

    def centre(self, texts: Sequence[str]) -> None:
        for row, text in enumerate(texts, (len(self._cells) - len(texts)) // 2):
            self._print(row, (self._width - len(text)) // 2, text)

    def rows(self, style: str) -> list[Content]:
        return [Content.styled("".join(cells), style) for cells in self._cells]

    def _print(self, row: int, column: int, text: str) -> None:
        fitted = Content(text).truncate(self._width, ellipsis=True).plain
        for place, character in enumerate(fitted, max(column, 0)):
            if character != " ":
                self._cells[row][place] = character


def _framed(rows: Sequence[Content], outline: Outline) -> Picture:
    top_left, top_right, bottom_right, bottom_left, across, upright = outline.edge.value
    across, side = across * len(rows[0]), (upright, outline.style)
    return (
        Content.styled(top_left + across + top_right, outline.style),
        *(Content.assemble(side, row, side) for row in rows),
        Content.styled(bottom_left + across + bottom_right, outline.style),
    )
