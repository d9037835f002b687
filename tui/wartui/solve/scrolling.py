"""Showing part of something that is too long."""

from textual import events

from wartui.widgets.lines import Lines


def clamped(index: int, length: int) -> int:
    return max(min(index, length - 1), 0)


def window(first: int, cursor: int, room: int, length: int) -> range:
    """`room` items that include `cursor`, starting as near to `first` as they can."""
    room = max(min(room, length), 1)
    first = min(max(first, cursor - room + 1), cursor)
    first = max(min(first, length - room), 0)
    return range(first, min(first + room, length))


class Wheeled(Lines):
    """Rows that answer the mouse wheel. Shift turns it sideways."""

    def wheeled(self, across: int, down: int) -> None:
        raise NotImplementedError

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.wheeled(*((1, 0) if event.shift else (0, 1)))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.wheeled(*((-1, 0) if event.shift else (0, -1)))

    def on_mouse_scroll_right(self) -> None:
        self.wheeled(1, 0)

    def on_mouse_scroll_left(self) -> None:
        self.wheeled(-1, 0)
