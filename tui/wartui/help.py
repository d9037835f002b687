"""The help screen: the keys of what is on show, what it is about, and the keys of the app."""

import inspect
from collections.abc import Iterator, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content

from wartui.keys import Key
from wartui.widgets.dialogs import Dialog
from wartui.widgets.lines import Lines, wrapped


class HelpScreen(Dialog[None]):
    """Scrolls when the window is short."""

    DEFAULT_CSS = """
    HelpScreen > .dialog { width: 96; }
    HelpScreen VerticalScroll { height: auto; max-height: 100%; scrollbar-size-vertical: 1; }
    HelpScreen _HelpText { height: auto; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,q,enter", "cancel"),
        Binding("j", "scroll(1)"),
        Binding("k", "scroll(-1)"),
        Binding("space", "scroll(10)"),
    ]

    def __init__(
        self, title: str, about: Sequence[str], own_keys: list[Key], app_keys: list[Key]
    ) -> None:
        super().__init__(f"Help: {title}", "↑↓ scroll  esc close")
        self._text = _HelpText(about, own_keys, app_keys)

    def body(self) -> ComposeResult:
        yield VerticalScroll(self._text)

    def action_scroll(self, rows: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=rows, animate=False)


class _HelpText(Lines):
    def __init__(self, about: Sequence[str], own_keys: list[Key], app_keys: list[Key]) -> None:
        super().__init__()
        self._paragraphs = [
            " ".join(paragraph.split())
            for text in about
            for paragraph in inspect.cleandoc(text).split("\n\n")
            if paragraph
        ]
        self._sections = {"Keys": own_keys, "Everywhere": app_keys}

    def draw(self, width: int, height: int) -> Iterator[Content | str]:
        for paragraph in self._paragraphs[:1]:
            yield from wrapped(paragraph, width)
            yield ""
        every_key = [key for keys in self._sections.values() for key in keys]
        indent = max(len(" ".join(key.names)) for key in every_key) + 2
        for heading, keys in self._sections.items():
            yield Content.styled(heading, "bold")
            for key in keys:
                names = " ".join(key.names)
                for line in wrapped(key.meaning, width - indent):
                    yield Content.assemble((names.ljust(indent), "bold $accent"), line)
                    names = ""
            yield ""
        for paragraph in self._paragraphs[1:]:
            yield from wrapped(paragraph, width)
            yield ""
