from hypothesis import given
from hypothesis import strategies as st

from wartui.text.layout import in_columns, window


@given(st.integers(0, 50), st.integers(-3, 50), st.integers(1, 50), st.data())
def test_a_window_holds_the_cursor_and_is_as_full_as_it_can_be(first, room, length, data):
    cursor = data.draw(st.integers(0, length - 1))
    margin = data.draw(st.integers(0, max(room - 1, 0) // 2))
    shown = window(range(first, first), cursor, room, length, margin, data.draw(st.booleans()))
    assert cursor in shown
    assert set(shown) <= set(range(length))
    assert len(shown) == min(max(room, 1), length)


def test_columns_line_up_by_their_width_on_screen():
    assert in_columns([["戦争", "1"], ["war", "100"], ["a"]]) == ["戦争    1", "war   100", "a   "]
