"""Cards drawn as cards, in five sizes. A picture is a row of text for each line of the card."""

from collections.abc import Iterable, Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from textual.content import Content

from wartui.launch import Marker
from wartui.widgets.gauges import large
from wartui.widgets.lines import centred
from wartui_engine.war import JOKER, Card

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

_PAIRS = {4: (0, 6), 6: (0, 3, 6), 9: (0, 2, 4, 6)}
_PAIRS |= {5: _PAIRS[4], 7: _PAIRS[6], 8: _PAIRS[6], 10: _PAIRS[9]}
_SINGLES = {2: (0, 6), 3: (0, 3, 6), 5: (3,), 7: (1,), 8: (1, 5), 9: (3,), 10: (1, 5)}
"""The rows, of seven, in which a pack prints a pair of pips, and a pip in the middle."""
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
    "Q": ("╭─╮", "│ │", "╰─╲"),
    "R": ("╭─╮", "├┬╯", "╵╰╴"),
    "W": ("╷ ╷", "│╷│", "╰┴╯"),
}
_JESTER = ("o  o  o", " \\/ \\/ ", " (^_^) ")


def ink(card: Card) -> str:
    if card == JOKER:
        return "$accent"
    return "$suit-red" if card.suit in ("♥", "♦") else "$suit-black"


def label(card: Card) -> Content:
    """A card in as few characters as it takes."""
    return Content.styled(index(card) + card.suit, ink(card))


def index(card: Card) -> str:
    """What a card's corner calls it."""
    return "Jo" if card == JOKER else card.name


def pitch_for(cards: Iterable[Card]) -> int:
    """How far apart overlapping cards must be for each index to show, with one edge."""
    return 1 + max(2, *(len(index(card)) for card in cards))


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
    if size == TINY or (size == SMALL and not card.suit and card != JOKER):
        inside.centre([label(card).plain])
    elif size == JUMBO and card.suit and marker != "ascii":
        inside.corners(large_word(card.name, marker), inset=1)
        inside.centre(_LARGE_SUITS[card.suit])
    else:
        # Under the index, a suit would crowd a small card, and pass for one of a large one's pips.
        is_crowded = size == SMALL or (size >= LARGE and card.name.isdigit())
        inside.corners([index(card)] if is_crowded else [index(card), card.suit], mirror=True)
        inside.centre(_design(card, size, marker))
    return _framed(inside.rows(f"bold {ink(card)}"), outline)


def back(
    size: CardSize, marker: Marker, legend: Content | None = None, outline: Outline = BACK
) -> Picture:
    """A card face down, perhaps with a few characters across it."""
    width, rows = size.width - 2, _lattice(size, marker)
    if legend is not None:
        clearing = min(width, max(len(legend) + 2, 5)) if size > SMALL else width
        legend = centred(legend.truncate(width, ellipsis=True), clearing).truncate(
            clearing, pad=True
        )
        middle, start = len(rows) // 2, (width - clearing) // 2
        rows[middle] = rows[middle][:start] + legend + rows[middle][start + clearing :]
    return _framed(rows, outline)


def empty_place(size: CardSize, hint: Sequence[str] = ()) -> Picture:
    """Where a card would lie, with as many of the hint's last rows as fit."""
    inside = _Inside(size)
    inside.centre(hint[2 - size.height :])
    return _framed(inside.rows("$accent"), EMPTY_PLACE)


@lru_cache(maxsize=512)
def narrow(
    card: Card | None,
    size: CardSize,
    outline: Outline,
    back_in: Marker | None = None,
    emphasis: str = "",
) -> Picture:
    """A card with only its index. Cut off one side, and it lies under its neighbour.

    It is face down if `back_in` gives the marker to draw its back with.
    """
    rows = _lattice(size, back_in) if back_in else _Inside(size).rows("")
    if card is not None:
        for row, text in enumerate([index(card), card.suit][: len(rows)]):
            fitted = Content(text).truncate(size.width - 2, ellipsis=True, pad=True)
            rows[row] = fitted.stylize(ink(card) + emphasis)
    return _framed(rows, outline)


def captioned(picture: Picture, caption: str) -> Picture:
    """The same card with a word on its bottom edge, if there is room."""
    *rows, edge = picture
    start = (len(edge) - len(caption)) // 2
    if start < 1:
        return picture
    return (*rows, edge[:start] + Content.styled(caption, "$muted") + edge[start + len(caption) :])


def beside(pictures: Iterable[Sequence[Content]]) -> Picture:
    return tuple(map(Content().join, zip(*pictures, strict=True)))


def _lattice(size: CardSize, marker: Marker) -> list[Content]:
    strokes = ("/\\" if marker == "ascii" else "╱╲") * size.width
    return [
        Content.styled(strokes[row % 2 :][: size.width - 2], "$card-back")
        for row in range(size.height - 2)
    ]


def _design(card: Card, size: CardSize, marker: Marker) -> Sequence[str]:
    """What a card has in the middle."""
    if card == JOKER:
        return [*_JESTER, "JOKER"] if size >= LARGE else ["JOKER"]
    if size < LARGE:
        return [card.suit or card.name]
    if not card.suit:
        return large_word(card.name, marker) if 3 * len(card.name) <= size.width - 4 else []
    if card.name.isdigit():
        pairs, singles = _PAIRS.get(card.rank, ()), _SINGLES.get(card.rank, ())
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
