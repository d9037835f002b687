from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console
from rich.text import Text

from wartui.terminal.output import without_repeated_styles

ATTRIBUTES = ["", "1", "1;7", "2", "3", "1;4", "21"]
INKS = ["", "39", "33", "91", "38;5;48", "38;2;48;2;1", "38;2;4;38;5"]
PAPERS = ["", "49", "44", "107", "48;5;38", "48;2;48;2;1"]
MOVE = "\x1b[3;14H"


def styled(codes, text):
    return f"\x1b[{codes}m{text}\x1b[0m" if codes else text


styles = st.tuples(*map(st.sampled_from, (ATTRIBUTES, INKS, PAPERS)))
runs = st.builds(styled, styles.map(lambda codes: ";".join(filter(None, codes))), st.text(" a♥"))
outputs = st.lists(runs | st.sampled_from([MOVE, "\x1b[?25l"])).map("".join)


def looks(output):
    """Each character as Rich's reader of escape codes would show it, and one more after them."""
    text, console, cells = Text.from_ansi(f"{output}!"), Console(), []
    for offset, character in enumerate(text.plain):
        style = text.get_style_at_offset(console, offset)
        marks = style.without_color
        ink, paper = (
            None if colour is None or colour.is_default else colour
            for colour in (style.color, style.bgcolor)
        )
        cells.append(
            (character, marks, paper, ink if character != " " or str(marks) != "none" else None)
        )
    return cells


@given(outputs)
def test_shortened_output_looks_the_same(output):
    assert looks(without_repeated_styles(output)) == looks(output)


def test_only_what_changes_is_sent():
    output = [styled("31;44", "a"), "\n", MOVE, styled("32;44", " "), styled("1;33;44", "b")]
    shortened = f"\x1b[31;44ma\n{MOVE} \x1b[1;33mb\x1b[0m"
    assert without_repeated_styles("".join(output)) == shortened
