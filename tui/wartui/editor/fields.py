"""The editor's one-line fields, each a label beside a text box or a choice."""

from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Input, Static

from wartui.editor.draft import CARDS


@dataclass
class PastedHands(Message):
    """Text was pasted that is laid out like a file of hands."""

    field: str
    text: str


class TextBox(Input):
    """A line of text."""

    def on_mount(self) -> None:
        self.cursor_blink = False

    def show_start(self) -> None:
        """A hand too long for its box shows its top cards, which are played first."""
        self.cursor_position = 0
        self.scroll_home(animate=False, force=True)

    def on_blur(self) -> None:
        self.show_start()

    def on_focus(self) -> None:
        if not self.select_on_focus and len(self.value) < self.size.width:
            self.cursor_position = len(self.value)

    def _on_paste(self, event: events.Paste) -> None:
        # Input would keep the first line and drop the others without a word.
        if len(event.text.strip().splitlines()) > 1 or "|" in event.text:
            self.post_message(PastedHands(self.name or "", event.text))
            event.prevent_default()
            event.stop()
        else:
            event.text = event.text.strip("\r\n")


class Chooser(Widget, can_focus=True):
    """One of a few words, stepped through with the arrows or the mouse."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "step(-1)", priority=True),
        Binding("right,l,space", "step(1)", priority=True),
        Binding("k", "screen.move(-1)", priority=True),
        Binding("j", "screen.move(1)", priority=True),
        Binding("enter", "submit"),
    ]
    ALLOW_SELECT = False
    value = reactive("")

    @dataclass
    class Changed(Message):
        """The user made another choice."""

        name: str
        value: str

    class Submitted(Message):
        """Enter was pressed. As a message it cannot overtake a change typed just before it."""

    def __init__(self, name: str, choices: tuple[str, ...]) -> None:
        super().__init__(name=name)
        self.choices = choices

    def render(self) -> Content:
        return Content.assemble(self.value.ljust(self.size.width - 4), (" ‹ ›", "$muted"))

    def action_step(self, step: int) -> None:
        outside = -1 if step > 0 else 0
        index = self.choices.index(self.value) if self.value in self.choices else outside
        self.value = self.choices[(index + step) % len(self.choices)]
        self.post_message(self.Changed(self.name or "", self.value))

    def action_submit(self) -> None:
        self.post_message(self.Submitted())

    def on_click(self, click: events.Click) -> None:
        on_left_arrow = click.x - self.outer_size.width in (-5, -4, -3)
        self.action_step(-1 if on_left_arrow else 1)


class Field(Horizontal):
    """A label and its control. Signs, not only colours, mark the focus and a mistake."""

    def __init__(self, name: str, choices: tuple[str, ...] = (), placeholder: str = "") -> None:
        super().__init__(name=name, id=name)
        self.label = Static(classes="label")
        self.control: Chooser | TextBox = (
            Chooser(name, choices)
            if choices
            # A number is typed afresh, but one key must not wipe out a long hand.
            else TextBox(
                name=name, placeholder=placeholder, compact=True, select_on_focus=name not in CARDS
            )
        )

    def compose(self) -> ComposeResult:
        yield self.label
        yield self.control

    def show(self, *, focused: bool, unused: bool, wrong: bool) -> None:
        self.set_class(focused, "-focused")
        self.set_class(unused, "-unused")
        self.set_class(unused and bool(self.control.value), "-set-aside")
        self.set_class(wrong, "-wrong")
        label = Content(f"{'✗' if wrong else '▸' if focused else ' '} {self.name}")
        if label != self.label.content:
            self.label.update(label, layout=False)

    def fill(self, text: str) -> None:
        """Set the text without it counting as an edit."""
        if self.control.value != text:
            with self.control.prevent(Input.Changed):
                self.control.value = text
            if isinstance(self.control, TextBox):
                self.control.show_start()

    def on_click(self) -> None:
        self.control.focus()
