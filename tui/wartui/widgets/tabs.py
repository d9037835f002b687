"""Rows of things to click, such as the tabs of the panes and of the views inside one."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from functools import partial
from typing import ClassVar

from textual.content import Content

from wartui.widgets.lines import Lines, spread

Button = tuple[Content, Callable[[], object] | None]
"""A stretch of a row, and what a click on it does."""
_ORDERS = ("in this order", "shuffled")
"""The cards on screen do not show which, so a caption that must be cut keeps these."""


def width_of(buttons: list[Button]) -> int:
    return sum(text.cell_length for text, _ in buttons)


def key_hint(name: str, description: str) -> Content:
    return Content.assemble(" ", (name, "bold $accent"), " ", (description, "$muted"), " ")


class ButtonRow(Lines):
    """Implement `buttons`, and they are drawn side by side and answer clicks."""

    DEFAULT_CSS = "ButtonRow { height: 1; }"

    def buttons(self, width: int) -> list[Button]:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> Iterator[Content]:
        yield Content().join(text for text, _ in self.buttons(width))

    def clicked(self, column: int, row: int) -> None:
        for text, press in self.buttons(self.size.width):
            if press and 0 <= column < text.cell_length:
                self.app.call_later(press)
            column -= text.cell_length


class Tabs(ButtonRow):
    """The chosen tab is shown in reverse, or underlined among `minor` tabs: never by colour."""

    DEFAULT_CSS = """
    Tabs { background: $surface; }
    Tabs.-minor { background: transparent; }
    """

    def __init__(
        self,
        labels: Mapping[str, str],
        chosen: str,
        choose: Callable[[str], Awaitable[object]],
        minor: bool = False,
    ) -> None:
        super().__init__(classes="-minor" if minor else None)
        self._labels = labels
        self._chosen = chosen
        self._choose = choose
        self._minor = minor
        self._caption = ""

    def select(self, name: str, caption: str = "") -> None:
        """Mark a tab, and put `caption` at the right."""
        if (name, caption) != (self._chosen, self._caption):
            self._chosen, self._caption = name, caption
            self.redraw()

    def _tab(self, name: str) -> Content:
        label = self._labels[name]
        if name != self._chosen:
            return Content.assemble(" ", (label, "$muted"), "  ")
        if self._minor:
            return Content.assemble(" ", (label, "bold underline $accent"), "  ")
        return Content.assemble((f" {label} ", "bold reverse $accent"), " ")

    def buttons(self, width: int) -> list[Button]:
        return [(self._tab(name), partial(self._choose, name)) for name in self._labels]

    def draw(self, width: int, height: int) -> Iterator[Content]:
        (tabs,) = super().draw(width, height)
        room = width - tabs.cell_length - 2
        if room > 1 and self._caption:
            yield spread(tabs, _shortened(self._caption, room), width - 1)
        else:
            yield tabs


class ViewTabs(Tabs):
    """It ends in the keys that concern a whole view, for which a footer seldom has room."""

    _KEYS: ClassVar[dict[str, str]] = {"v": "next view", "x": "export"}

    def buttons(self, width: int) -> list[Button]:
        tabs = super().buttons(width)
        keys: list[Button] = [
            (key_hint(key, deed), partial(self.app.simulate_key, key))
            for key, deed in self._KEYS.items()
        ]
        gap = width - width_of(tabs + keys)
        return tabs if gap < 0 else [*tabs, (Content(" " * gap), None), *keys]


def _shortened(caption: str, room: int) -> Content:
    """The seed is the one part that cannot be looked up elsewhere, so it is the last to go."""
    rules, mark, seed = caption.rpartition(" · seed ")
    spare = room - len(mark + seed)
    if mark and spare > 1:
        phrases, more = rules.split(" · "), ""
        while len(phrases) > 1 and len(" · ".join(phrases) + more) > spare:
            phrases.remove(max(reversed(phrases), key=lambda each: each not in _ORDERS))
            more = " …"
        return Content(" · ".join(phrases) + more).truncate(spare, ellipsis=True) + mark + seed
    return Content(caption).truncate(room, ellipsis=True)
