"""Small questions over the screen. Each gives its answer to a callback, or None on Escape."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Size
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from wartui.export import Formats, ending_of
from wartui.text.layout import clamped, window
from wartui.widgets.background import Background
from wartui.widgets.lines import Lines, muted, picked, spread, wrapped
from wartui_engine.errors import InputError
from wartui_engine.files import (
    AlreadyExistsError,
    Contents,
    create,
    write_atomically,
)
from wartui_engine.jobs import Job

Answer = TypeVar("Answer")

_NARROWEST_DETAIL = 20


class Dialog(ModalScreen[Answer | None]):
    """A titled frame around `body`, with its keys on the lower edge."""

    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 60%; color: $foreground; }
    Dialog:ansi { background: transparent; }
    Dialog > .dialog {
        width: 68;
        min-width: 12;
        max-width: 100%;
        height: auto;
        max-height: 100%;
        padding: 0 1;
        background: $surface;
        border: round $accent;
        border-title-color: $foreground;
        border-title-style: bold;
        border-subtitle-color: $muted;
    }
    """
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "cancel")]

    def __init__(self, title: str, keys: str) -> None:
        super().__init__()
        self._heading, self._key_hints = title, keys

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as frame:
            frame.border_title = Content(self._heading)
            frame.border_subtitle = Content(self._key_hints)
            yield from self.body()

    def answer(self, answer: Answer | None) -> None:
        """Close with `answer`. Keys typed ahead may ask twice, and only the first one counts."""
        if self.is_active:
            self.dismiss(answer)

    def action_cancel(self) -> None:
        self.answer(None)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_cancel()


class Prompt(Dialog[Answer]):
    """Asks for one line. While `parse` raises InputError, it shows why and keeps the text."""

    DEFAULT_CSS = """
    Prompt Input { margin: 1 0; padding: 0 1; background: $highlight; }
    Prompt #remark { color: $muted; }
    Prompt #remark.-problem { color: $error; }
    """

    def __init__(
        self, title: str, parse: Callable[[str], Answer], text: str = "", hint: str = ""
    ) -> None:
        super().__init__(title, "enter accept  esc cancel")
        self._parse, self._text, self._hint = parse, text, hint

    def body(self) -> ComposeResult:
        field = Input(self._text, compact=True)
        field.cursor_blink = False
        yield field
        yield Static(self._hint, id="remark", markup=False)

    def on_input_changed(self) -> None:
        self._remark(self._hint, problem=False)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            if self.is_active:
                self.accept(self._parse(event.value))
        except InputError as error:
            self.refuse(str(error))

    def accept(self, answer: Answer) -> None:
        self.answer(answer)

    def refuse(self, reason: str) -> None:
        self._remark(f"✗ {reason}", problem=True)

    def _remark(self, text: str, problem: bool) -> None:
        remark = self.query_one("#remark", Static)
        remark.update(text)
        remark.set_class(problem, "-problem")


class SaveAs(Prompt[Path]):
    """Asks for a file name, whose ending picks one of `formats`. It asks again before overwriting.

    The contents are made on a thread, piece by piece if they are long, and Escape abandons them.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+r", "replace"),
        Binding("tab", "next_ending", priority=True),
    ]

    def __init__(self, title: str, name: str, formats: Formats, hint: str = "") -> None:
        super().__init__(title, _path_named, name, hint)
        self._formats = formats
        self._key_hints = "enter save  " + "tab format  " * (len(formats) > 1) + "esc cancel"
        self._in_the_way: Path | None = None
        self._writer = Background(self)

    def action_next_ending(self) -> None:
        field, endings = self.query_one(Input), list(self._formats)
        ending = Path(field.value).suffix
        place = endings.index(ending.lower()) + 1 if ending.lower() in endings else 0
        field.value = field.value.removesuffix(ending) + endings[place % len(endings)]
        field.action_end()

    def accept(self, answer: Path) -> None:
        self._save(answer, create)

    def action_replace(self) -> None:
        """A key of its own, so that pressing Enter twice by accident loses nothing."""
        if self._in_the_way is not None:
            self._save(self._in_the_way, write_atomically)

    def on_input_changed(self) -> None:
        self._in_the_way = None

    def on_unmount(self) -> None:
        self._writer.cancel()

    def _save(self, path: Path, write: Callable[[Path, Contents], None]) -> None:
        make = self._formats[ending_of(path, self._formats)]

        def pieces(job: Job) -> Iterator[str | bytes]:
            contents = make()
            for piece in [contents] if isinstance(contents, str | bytes) else contents:
                job.check()
                yield piece

        def saved(_: None) -> None:
            self.app.notify(str(path.absolute()), title="Saved")
            self.answer(path)

        def failed(error: InputError) -> None:
            if isinstance(error, AlreadyExistsError):
                self._in_the_way = path
                self.refuse(f"{path} already exists. Change the name, or replace it with ctrl+r.")
            else:
                self.refuse(str(error))

        if not self._writer.running:
            self._remark("Saving…", problem=False)
            self._writer.start(lambda job: write(path, pieces(job)), saved, failed=failed)


def _path_named(name: str) -> Path:
    if not name.strip():
        raise InputError("The file has no name. Type one.")
    try:
        return Path(name.strip()).expanduser()
    except RuntimeError:
        raise InputError(f"{name} names no user's home. Start with ~/ or ./ instead.") from None


@dataclass(frozen=True)
class MenuItem(Generic[Answer]):
    """One line of a `Choose` dialog."""

    value: Answer
    label: str
    detail: str = ""


class _Menu(Lines, Generic[Answer]):
    """Each label, and beside it the detail, wrapped in a column of its own."""

    DEFAULT_CSS = "_Menu { height: auto; max-height: 80vh; margin: 1 0; }"

    label_style, detail_style = "", "$muted"

    def __init__(self, items: Sequence[MenuItem[Answer]], choose: Callable[[Answer], None]) -> None:
        super().__init__()
        self.items, self.cursor = items, 0
        self._choose = choose
        self._indent = max((len(item.label) for item in items), default=0) + 2
        self._shown = range(0)

    def move(self, steps: int) -> None:
        self.cursor = clamped(self.cursor + steps, len(self.items))
        self.redraw()

    def choose(self) -> None:
        if self.items:
            self._choose(self.items[self.cursor].value)

    def _lines(self, width: int) -> list[tuple[int, Content]]:
        """Every line, with the place of its item."""
        return [
            (
                place,
                Content.assemble(
                    (("" if row else item.label).ljust(self._indent), self.label_style), text
                ),
            )
            for place, item in enumerate(self.items)
            for row, text in enumerate(
                wrapped(
                    Content.styled(item.detail, self.detail_style),
                    max(width - self._indent - 2, _NARROWEST_DETAIL),
                )
            )
        ]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def draw(self, width: int, height: int) -> Iterator[Content]:
        lines = self._lines(width)
        if not lines:
            yield muted(" Nothing has those words.")
        chosen = [row for row, (place, _) in enumerate(lines) if place == self.cursor]
        for row in reversed(chosen):
            self._shown = window(self._shown, row, self.size.height, len(lines))
        for row in self._shown if lines else ():
            above = row == self._shown.start > 0
            below = row == self._shown.stop - 1 < len(lines) - 1
            line = spread(lines[row][1], "↑" if above else "↓" if below else "", width - 1)
            if row in chosen[1:]:
                yield (" " + line).stylize_before("bold on $highlight")
            else:
                yield picked(line, row in chosen)

    def clicked(self, column: int, row: int) -> None:
        for place, _ in self._lines(self.size.width)[self._shown.start + row :][:1]:
            self._choose(self.items[place].value)

    def wheeled(self, across: int, down: int) -> None:
        self.move(down)


class Choose(Dialog[Answer]):
    """Asks for one of a few choices, starting on `current`."""

    DEFAULT_CSS = "Choose > .dialog { width: 78; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "move(1)"),
        Binding("up,k", "move(-1)"),
        Binding("pagedown", "move(10)"),
        Binding("pageup", "move(-10)"),
        Binding("end,G", f"move({sys.maxsize})"),
        Binding("home,g", f"move({-sys.maxsize})"),
        Binding("enter", "choose"),
        Binding("q", "cancel"),
    ]

    def __init__(
        self, title: str, choices: Sequence[MenuItem[Answer]], current: Answer | None = None
    ) -> None:
        super().__init__(title, "↑↓ move  enter choose  esc cancel")
        self._choices = choices
        self._menu = _Menu(choices, self.answer)
        values = [choice.value for choice in choices]
        self._menu.cursor = values.index(current) if current in values else 0

    def body(self) -> ComposeResult:
        yield self._menu

    def action_move(self, steps: int) -> None:
        self._menu.move(steps)

    def action_choose(self) -> None:
        self._menu.choose()


class Search(Choose[Answer]):
    """Narrows its choices to those that hold every word typed."""

    DEFAULT_CSS = """
    Search > .dialog { height: 22; }
    Search Input { padding: 0 1; background: $highlight; }
    Search _Menu { height: 1fr; margin-bottom: 0; }
    """

    def body(self) -> ComposeResult:
        self._menu.label_style, self._menu.detail_style = "bold $accent", ""
        field = Input(placeholder="Search for commands", compact=True)
        field.cursor_blink = False
        yield from (field, self._menu)

    def on_input_changed(self, event: Input.Changed) -> None:
        words = event.value.casefold().split()
        self._menu.items = [
            item
            for item in self._choices
            if all(word in f"{item.label} {item.detail}".casefold() for word in words)
        ]
        self._menu.cursor = 0
        self._menu.redraw()

    def on_input_submitted(self) -> None:
        self._menu.choose()
