"""ASCII that stands in for other characters, and takes up the same columns."""

import unicodedata
from functools import cache

_SHAPES = {
    "-": "─╌",
    "=": "━▒▅",
    "|": "│╎├┤",
    ":": "┊",
    "+": "┬┴└┿┷┯╭╮╰╯",
    "#": "┃╻╹┏┓┗┛▆▇█",
    "%": "▓",
    "_": "▁▂",
    ".": "·╷▃▄",
    "'": "╵",
    "o": "●○",
    "x": "◆◇",
    "X": "✗",
    "*": "•",
    "^": "▲",
    "v": "▼",
    "<": "‹",
    ">": "›",
}
"""What charts, cards and bars are drawn with. Light and heavy strokes stay apart."""
_SIGNS = {
    "s": "♠♤",
    "h": "♥♡",
    "d": "♦♢",
    "c": "♣♧",
    "<": "←◀◂≤",
    ">": "→▶▸≥",
    "^": "↑▴",
    "v": "↓▾√",
    "-": "–—−╴╶╸╺▔",
    "|": "║▏▎▍▕",
    "/": "╱÷",
    "\\": "╲",
    ".": "…░",
    "'": "‘’",
    '"': "“”",
    "~": "≈±",
    "*": "■★",
    "o": "□",
    "x": "×",
    "+": "✓",
    "f": "φ",
    "p": "π",
    "S": "Σ",
    " ": "\N{BRAILLE PATTERN BLANK}",
}
"""These are swapped only for a terminal that cannot show them."""
_BLOCKS_OF_UNICODE = (("─", "╿", "+"), ("▀", "▟", "#"), ("⠁", "⣿", "."))

_PLAIN_SHAPES = {ord(shape): plain for plain, shapes in _SHAPES.items() for shape in shapes}


def as_drawn(text: str, marker: str) -> str:
    """Swaps strokes and shapes for plain ones, under the ASCII marker."""
    return text.translate(_PLAIN_SHAPES) if marker == "ascii" else text


@cache
def lookalike(character: str) -> str:
    for plain, characters in (*_SHAPES.items(), *_SIGNS.items()):
        if character in characters:
            return plain
    for first, last, plain in _BLOCKS_OF_UNICODE:
        if first <= character <= last:
            return plain
    if unicodedata.combining(character):
        return ""
    unadorned = unicodedata.normalize("NFKD", character)[0]
    columns = 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1
    return (unadorned if unadorned.isascii() else "?") * columns
