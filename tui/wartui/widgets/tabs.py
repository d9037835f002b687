"""One row of names to choose from, for the panes and for the views inside one."""

from collections.abc import Awaitable, Callable, Iterator, Mapping

from textual.content import Content

from wartui.widgets.lines import Lines, spread


class Tabs(Lines):
    """The chosen tab is shown in reverse, or underlined among `minor` tabs: never by colour."""

    DEFAULT_CSS = """
    Tabs { height: 1; background: $surface; }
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

    def draw(self, width: int, height: int) -> Iterator[Content]:
        tabs = Content().join(map(self._tab, self._labels))
        room = width - tabs.cell_length - 2
        if room > 1 and self._caption:
            yield spread(tabs, _shortened(self._caption, room), width - 1)
        else:
            yield tabs

    def clicked(self, column: int, row: int) -> None:
        for name in self._labels:
            column -= self._tab(name).cell_length
            if column < 0:
                self.app.call_later(self._choose, name)
                return


def _shortened(caption: str, room: int) -> Content:
    """The seed is the one part that cannot be looked up elsewhere, so it is the last to go."""
    rules, mark, seed = caption.rpartition(" · seed ")
    spare = room - len(mark + seed)
    if mark and spare > 1:
        return Content(rules).truncate(spare, ellipsis=True) + mark + seed
    return Content(caption).truncate(room, ellipsis=True)
