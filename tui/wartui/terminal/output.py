"""Sending a terminal only the changes of style.

Textual sets every attribute and both colours before each run of text, and resets them after it.
In full colour that is four fifths of all that it sends.
"""

import re
from functools import lru_cache
from typing import NamedTuple

_STYLED_RUN = re.compile(r"\x1b\[([\d;]+)m([^\x1b]*)\x1b\[0m")
_ONLY_MOVES = re.compile(r"(?:\n|\x1b\[\d+;\d+H)*")
_CODE = re.compile(r"[34]8;2;\d+;\d+;\d+|[34]8;5;\d+|\d+")
_INK = re.compile(r"[39]\d")
_PAPER = re.compile(r"4\d|10\d")


class _StyleCodes(NamedTuple):
    """The codes of a style. The defaults are what a reset leaves."""

    attributes: tuple[str, ...] = ()
    ink: str = "39"
    paper: str = "49"


_PLAIN = _StyleCodes()


def without_repeated_styles(output: str) -> str:
    """Output that looks the same. It too starts and ends with no style set."""
    first, *pieces = _STYLED_RUN.split(output)
    sent, held = [first], _PLAIN
    for codes, text, after in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        style = _style_of(codes)
        # Ink does not show on a blank, unless that is underlined or reversed.
        if not (style.attributes or text.strip(" ")):
            style = _StyleCodes((), held.ink, style.paper)
        sent += _change(held, style), text
        held = style if _ONLY_MOVES.fullmatch(after) else _PLAIN
        sent += _change(style, held), after
    return "".join(sent) + _change(held, _PLAIN)


@lru_cache(1024)
def _style_of(codes: str) -> _StyleCodes:
    style = _PLAIN
    for code in _CODE.findall(codes):
        if _INK.match(code):
            style = style._replace(ink=code)
        elif _PAPER.match(code):
            style = style._replace(paper=code)
        else:
            style = style._replace(attributes=(*style.attributes, code))
    return style


@lru_cache(4096)
def _change(held: _StyleCodes, wanted: _StyleCodes) -> str:
    codes = []
    if held != wanted and (wanted == _PLAIN or set(held.attributes) - set(wanted.attributes)):
        codes, held = ["0"], _PLAIN
    codes += [code for code in wanted.attributes if code not in held.attributes]
    codes += [code for code in (wanted.ink, wanted.paper) if code not in (held.ink, held.paper)]
    return f"\x1b[{';'.join(codes)}m" if codes else ""
