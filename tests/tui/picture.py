"""A screen as a PNG.

Like a good terminal, this draws blocks, braille and frames itself, so that they join up. Textual's
own SVG leaves them to the font, with gaps between the rows.
"""

from html import escape

import resvg_py
from rich.cells import cell_len
from rich.style import Style

WIDTH, HEIGHT, MARGIN = 10, 20, 10
FONT = 'font-family="DejaVu Sans Mono" font-size="16.4"'

BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
QUADRANTS = dict(zip("▘▝▀▖▌▞▛▗▚▐▜▄▙▟", range(1, 15), strict=True))
SHADES = {"░": 0.25, "▒": 0.5, "▓": 0.75}
ARMS = {
    "─": "lr",
    "│": "ud",
    "┌": "rd",
    "┐": "ld",
    "└": "ru",
    "┘": "lu",
    "├": "udr",
    "┤": "udl",
    "┬": "lrd",
    "┴": "lru",
    "┼": "lrud",
    "╴": "l",
    "╶": "r",
    "╵": "u",
    "╷": "d",
}
HEAVY = dict(zip("━┃┏┓┗┛", "─│┌┐└┘", strict=True))
CURVES = {"╭": "dr", "╮": "dl", "╰": "ur", "╯": "ul"}
ENDS = {"l": (0, 10.5), "r": (10, 10.5), "u": (4.5, 0), "d": (4.5, 20)}


def png_of(strips, terminal_theme):
    backs, fronts = [], []
    for row, strip in enumerate(strips):
        x, y = 0, row * HEIGHT
        for text, style, _ in strip:
            style = style or Style()
            front, back = _colours(style, terminal_theme)
            backs.append((x, y, cell_len(text) * WIDTH, back))
            for character in text:
                if character != " ":
                    shape = _shape(character, style)
                    fronts.append(f'<g transform="translate({x} {y})" color="{front}">{shape}</g>')
                if style.underline:
                    fronts.append(_box(x, y + HEIGHT - 2, WIDTH, 1, front))
                x += cell_len(character) * WIDTH
    width, height = strips[0].cell_length * WIDTH, len(strips) * HEIGHT
    whole = (-MARGIN, -MARGIN, width + 2 * MARGIN, height + 2 * MARGIN)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(map(str, whole))}" {FONT}>'
        + _box(*whole, backs[-1][3])
        + "".join(_box(x, y, span, HEIGHT, colour) for x, y, span, colour in backs)
        + f'<g fill="currentColor">{"".join(fronts)}</g></svg>'
    )
    return bytes(resvg_py.svg_to_bytes(svg_string=svg))


def _colours(style, theme):
    front = style.color.get_truecolor(theme) if style.color else theme.foreground_color
    back = style.bgcolor.get_truecolor(theme, False) if style.bgcolor else theme.background_color
    return (back.hex, front.hex) if style.reverse else (front.hex, back.hex)


def _box(x, y, width, height, colour="currentColor", opacity=1):
    place = f'x="{x}" y="{y}" width="{width}" height="{height}"'
    return f'<rect {place} fill="{colour}" opacity="{opacity}" shape-rendering="crispEdges"/>'


def _shape(character, style):
    code = ord(character)
    if 0x2800 <= code <= 0x28FF:
        dots = (dot for bit, dot in enumerate(BRAILLE_DOTS) if code >> bit & 1)
        return "".join(
            f'<circle cx="{2.5 + 5 * x}" cy="{2.5 + 5 * y}" r="1.7" fill="currentColor"/>'
            for x, y in dots
        )
    if blocks := _blocks(character):
        return blocks
    if path := _frame(HEAVY.get(character, character)):
        thickness = 3 if character in HEAVY else 2 if style.bold else 1
        stroke = f'stroke="currentColor" stroke-width="{thickness}" stroke-linecap="square"'
        return f'<path d="{path}" fill="none" {stroke}/>'
    weight = ' font-weight="bold"' if style.bold else ""
    dim = ' opacity="0.6"' if style.dim else ""
    return f'<text y="15.5" fill="currentColor"{weight}{dim}>{escape(character)}</text>'


def _blocks(character):
    if character in SHADES:
        return _box(0, 0, WIDTH, HEIGHT, opacity=SHADES[character])
    if "▁" <= character <= "█":
        tall = (ord(character) - 0x2580) * HEIGHT / 8
        return _box(0, HEIGHT - tall, WIDTH, tall)
    if "▉" <= character <= "▏":
        return _box(0, 0, (0x2590 - ord(character)) * WIDTH / 8, HEIGHT)
    quarters = (bit for bit in range(4) if QUADRANTS.get(character, 0) >> bit & 1)
    return "".join(_box(bit % 2 * 5, bit // 2 * 10, 5, 10) for bit in quarters)


def _frame(character):
    if character in CURVES:
        (x1, y1), (x2, y2) = (ENDS[end] for end in CURVES[character])
        return f"M{x1} {y1} V{10.5 + (4.5 if y1 else -4.5)} Q4.5 10.5 {9 if x2 else 0} {y2} H{x2}"
    return " ".join("M4.5 10.5 L{} {}".format(*ENDS[arm]) for arm in ARMS.get(character, ""))
