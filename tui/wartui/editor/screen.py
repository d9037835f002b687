"""The editor's screen: a form over a `Draft`, which is checked at every key."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Button, Input, Static

from wartui.editor import notes
from wartui.editor.draft import HANDS, TYPED, Draft
from wartui.editor.fields import Chooser, Field, PastedHands
from wartui.widgets.dialogs import Dialog
from wartui_engine.errors import InputError, blaming
from wartui_engine.war import OPTIONS, PRESET
from wartui_engine.war.cards import Hand
from wartui_engine.war.hand_files.reading import column_of_cards, hands_in, read_deal
from wartui_engine.war.setup import Setup

_CARDS = ("preset", "deal", "ranks", "suits", "jokers", "lowest", "seed")
_RULES = ("face-down", "short", "pickup", "won-cards", "low-beats-high", "max-rounds")
_CHOICES = {name: option.choices for name, option in OPTIONS.items()} | {
    "preset": PRESET.choices,
    "deal": (*OPTIONS["deal"].choices, TYPED),
}
_PLACEHOLDERS = {name: option.text(Setup()) for name, option in OPTIONS.items()} | {
    "lowest": "automatic",
    "a": "cards from the top, such as A K 10 2",
    "b": "cards, or rest",
    "a-pile": "none",
    "b-pile": "none",
    "file": "a path to load both hands from",
    "seed": "fresh",
}


class SetupEditor(Dialog[tuple[Setup, int]]):
    """Edits a set-up and its seed. The result is the new pair, or None if the user backs out."""

    CSS_PATH = "editor.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-stacked"), (76, "-narrow"), (110, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012
    AUTO_FOCUS = "#preset Chooser"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "move(-1)", priority=True),
        Binding("down,tab", "move(1)", priority=True),
    ]

    def __init__(self, setup: Setup, seed: int) -> None:
        super().__init__("Set-up", "↑↓ option  ←→ choice  enter apply  esc cancel")
        self.draft = Draft.of(setup, seed)
        self._load_failure = ""
        self._filled: dict[str, str] = {}
        self.fields = {
            name: Field(name, _CHOICES.get(name, ()), _PLACEHOLDERS.get(name, ""))
            for name in (*_CARDS, *_RULES, *HANDS, "file", "shuffle")
        }

    def body(self) -> ComposeResult:
        with VerticalScroll(id="form", can_focus=False):
            with Horizontal(classes="columns"):
                yield self._section("Cards", _CARDS)
                yield self._section("Rules", _RULES).add_class("rules")
            yield self._section("Typed hands", ("a", "b")).add_class("hands")
            yield Horizontal(self.fields["a-pile"], self.fields["b-pile"], classes="columns")
            yield self.fields["file"]
            yield self.fields["shuffle"]
        yield Static(id="explanation")
        yield Static(id="verdict")
        with Horizontal(id="buttons"):
            for action in ("apply", "cancel"):
                button = Button(action.title(), id=action, action=f"screen.{action}", compact=True)
                button.can_focus = False
                yield button

    def _section(self, heading: str, names: tuple[str, ...]) -> Vertical:
        fields = [self.fields[name] for name in names]
        return Vertical(Static(heading, classes="heading"), *fields, classes="section")

    def on_mount(self) -> None:
        self._fill_fields()

    def on_resize(self) -> None:
        self.call_after_refresh(self._explain)

    def on_descendant_focus(self) -> None:
        self._explain()

    def on_click(self, event: events.Click) -> None:
        """Unlike a small dialog, a form is not thrown away by a stray click beside it."""
        event.prevent_default()

    def on_input_changed(self, change: Input.Changed) -> None:
        self._edit(change.input.name or "", change.value)

    def on_chooser_changed(self, change: Chooser.Changed) -> None:
        self._edit(change.name, change.value)

    def _edit(self, name: str, text: str) -> None:
        self._load_failure = ""
        if name != "file" and text != self.draft.shown(name):
            self.draft = self.draft.edited(name, text)
        self._fill_fields(besides=name)

    def on_pasted_hands(self, pasted: PastedHands) -> None:
        self._load(lambda: _pasted_texts(pasted))

    def action_move(self, step: int) -> None:
        if step > 0:
            self.focus_next()
        else:
            self.focus_previous()

    @on(Input.Submitted)
    @on(Chooser.Submitted)
    def action_apply(self) -> None:
        """Load the file if one is named. Otherwise leave with the set-up, or go to its mistake."""
        file = self.fields["file"]
        if path := file.control.value.strip().strip("'\""):
            file.control.focus()
            self._load(lambda: _hand_texts(*read_deal(Path(path), may_wait=False).values()))
        elif result := self.draft.result():
            self.answer(result)
        elif wrong := next(iter(self.draft.mistakes)):
            self.fields[wrong].control.focus()

    def _load(self, read: Callable[[], dict[str, str]]) -> None:
        try:
            texts = read()
        except InputError as error:
            self._load_failure = str(error)
        else:
            self._load_failure = ""
            self.fields["file"].fill("")
            for name, text in texts.items():
                self.draft = self.draft.edited(name, text)
        self._fill_fields()

    def _fill_fields(self, besides: str = "") -> None:
        """Show what changed in the draft. With keys typed ahead, other fields are ahead of it."""
        for name, field in self.fields.items():
            if name != "file" and (text := self.draft.shown(name)) != self._filled.get(name):
                self._filled[name] = text
                if name != besides:
                    field.fill(text)
        self._explain()

    def _explain(self) -> None:
        focused = (self.focused and self.focused.name) or "preset"
        mistakes = self.draft.mistakes
        if self._load_failure:
            mistakes = {"file": self._load_failure} | mistakes
        for name, field in self.fields.items():
            unused = bool(self.draft.why_unused(name))
            field.show(focused=name == focused, unused=unused, wrong=name in mistakes)
        self.query_one("#explanation", Static).update(notes.explanation(self.draft, focused))
        verdict = self.query_one("#verdict", Static)
        if mistakes:
            first = next(iter(mistakes.values()))
            verdict.update(notes.complaint(self._load_failure or mistakes.get(focused, first)))
        elif self.draft.setup:
            verdict.update(notes.preview(self.draft.setup, max(verdict.size.width, 1)))


def _hand_texts(a: Hand, b: Hand) -> dict[str, str]:
    """Two hands, which leave no cards for the piles."""
    return dict.fromkeys(HANDS, "") | {"a": str(a), "b": str(b)}


def _pasted_texts(pasted: PastedHands) -> dict[str, str]:
    """Both hands, or failing that a column of cards for the field that it was pasted into."""
    try:
        with blaming("the pasted text"):
            return _hand_texts(*hands_in(pasted.text))
    except InputError:
        if pasted.field in HANDS and (hand := column_of_cards(pasted.text)):
            return {pasted.field: str(hand)}
        raise
