"""Figures in type three rows high."""

from textual.content import Content

from wartui.launch import Marker

_CHARACTERS = "0123456789.,%<>±/ "
_BOXES = (
    "╭─╮;╶╮ ;╶─╮;╶─╮;╷ ╷;╭─╴;╭─╴;╶─╮;╭─╮;╭─╮; ; ;o ╱;  ;  ;   ;  ╱; ",
    "│ │; │ ;╭─╯; ─┤;╰─┤;╰─╮;├─╮;  │;├─┤;╰─┤; ; ; ╱ ;╱ ;╲ ;╶┼╴; ╱ ; ",
    "╰─╯;╶┴╴;╰─╴;╶─╯;  ╵;╶─╯;╰─╯;  ╵;╰─╯;╶─╯;•;,;╱ o;╲ ;╱ ;╶─╴;╱  ; ",
)
_ASCII = (
    " _ ;   ; _ ; _ ;   ; _ ; _ ; _ ; _ ; _ ; ; ;   ;  ;  ;   ;   ; ",
    "| |; | ; _|; _|;|_|;|_ ;|_ ;  |;|_|;|_|; ; ; o/;/ ;\\ ; + ;  /; ",
    "|_|; | ;|_ ; _|;  |; _|;|_|;  |;|_|; _|;.;,; /o;\\ ;/ ; - ; / ; ",
)


def large(text: str, style: str, marker: Marker) -> list[Content]:
    """Three rows of equal width. A character with no large form sits on the bottom one."""
    font = _ASCII if marker == "ascii" else _BOXES
    rows = []
    for row in font:
        glyphs = dict(zip(_CHARACTERS, row.split(";"), strict=True))
        shapes = (glyphs.get(letter, letter if row is font[-1] else " ") for letter in text)
        rows.append(Content.styled("".join(shapes), style))
    return rows
