"""The editor's screen: a form over a `Draft`, which is checked at every key."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Button, Input, Static

from wartui.editor import form, notes
from wartui.editor.draft import CARDS, Draft
from wartui.editor.fields import Chooser, PastedHands
from wartui.widgets.dialogs import Choose, Dialog, MenuItem
from wartui.widgets.tabs import Tabs
from wartui_engine.errors import InputError, blaming
from wartui_engine.war import Setup, column_of_cards, deal_in, has_sorted_hand, read_deal

_ORDERS = (
    MenuItem("off", "In this order", "Every game starts with the cards just as you typed them."),
    MenuItem("on", "Shuffled", "The same cards, in a new order for every game."),
)
_ROOMY_PLAYERS = 4
"""With more hands than this, a short screen gives up its blank lines."""


class SetupEditor(Dialog[tuple[Setup, int]]):
    """Edits a set-up and its seed. The result is the new pair, or None if the user backs out."""

    CSS_PATH = "editor.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-stacked"), (76, "-narrow"), (110, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall"), (48, "-whole")]  # noqa: RUF012
    AUTO_FOCUS = "#preset Chooser"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "move(-1)", priority=True),
        Binding("down,tab", "move(1)", priority=True),
        Binding("pageup", "turn(-1)", priority=True),
        Binding("pagedown", "turn(1)", priority=True),
    ]

    def __init__(self, setup: Setup, seed: int) -> None:
        super().__init__("Set-up", "↑↓ option  ←→ choice  pgdn page  enter apply  esc cancel")
        self.draft = Draft.of(setup, seed)
        self.fields = {name: form.field_for(name) for name in form.PAGE_OF}
        self._focus = "preset"
        self._load_failure = ""
        self._filled: dict[str, str] = {}
        self._pages = {title: form.page(title, self.fields) for title in form.PAGES}
        self._verdict = notes.DraftVerdict(id="verdict")
        self._labels = {title: title for title in form.PAGES}
        self._tabs = Tabs(self._labels, form.PAGE_OF[self._focus], self._open_page)

    def body(self) -> ComposeResult:
        yield self._tabs
        yield VerticalScroll(*self._pages.values(), id="form", can_focus=False)
        yield Static(id="explanation")
        yield self._verdict
        with Horizontal(id="buttons"):
            for action in ("apply", "cancel"):
                button = Button(action.title(), id=action, action=f"screen.{action}", compact=True)
                button.can_focus = False
                yield button

    def on_mount(self) -> None:
        self._fill_fields()

    def on_descendant_focus(self) -> None:
        self._focus = (self.focused and self.focused.name) or self._focus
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
        self._load(lambda: _with_pasted(self.draft, pasted))

    def action_move(self, step: int) -> None:
        names = [name for name in self.fields if self.draft.has_seat(name) or name == self._focus]
        self.go_to(names[(names.index(self._focus) + step) % len(names)])

    async def action_turn(self, step: int) -> None:
        titles = list(form.PAGES)
        await self._open_page(
            titles[(titles.index(form.PAGE_OF[self._focus]) + step) % len(titles)]
        )

    async def _open_page(self, title: str) -> None:
        self.go_to(next(name for name, page in form.PAGE_OF.items() if page == title))

    def go_to(self, name: str) -> None:
        """Focus a field, on whichever page it is."""
        self._focus = name
        self._show_page()
        self.set_focus(self.fields[name].control)

    def _show_page(self) -> None:
        for title, page in self._pages.items():
            page.set_class(title == form.PAGE_OF[self._focus], "-chosen")
        self._tabs.select(form.PAGE_OF[self._focus])

    @on(Input.Submitted)
    @on(Chooser.Submitted)
    def action_apply(self) -> None:
        """Load the file if one is named. Otherwise leave with the set-up, or go to its mistake."""
        if path := self.fields["file"].control.value.strip().strip("'\""):
            self.go_to("file")
            options = self.draft.reading_options
            self._load(lambda: self.draft.dealt(read_deal(Path(path), **options, may_wait=False)))
        elif (result := self.draft.result()) and has_sorted_hand(result[0]):
            if self.is_active:
                question = Choose("A hand is sorted. How should it be played?", _ORDERS)
                self.app.push_screen(question, self._apply_in_order)
        elif result:
            self.answer(result)
        elif wrong := next(iter(self.draft.mistakes)):
            self.go_to(wrong)

    def _apply_in_order(self, shuffle: str | None) -> None:
        if shuffle:
            self.answer(self.draft.edited("shuffle", shuffle).result())

    def _load(self, read: Callable[[], Draft]) -> None:
        try:
            self.draft = read()
        except InputError as error:
            self._load_failure = str(error)
        else:
            self._load_failure = ""
            self.fields["file"].fill("")
            if self.draft.is_set("deck"):
                self.go_to("deck")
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
        focused = self._focus
        mistakes = self.draft.mistakes
        if self._load_failure:
            mistakes = {"file": self._load_failure} | mistakes
        for name, field in self.fields.items():
            unused = bool(self.draft.why_unused(name))
            field.show(focused=name == focused, unused=unused, wrong=name in mistakes)
            field.display = self.draft.has_seat(name)
        self.set_class(self.draft.players > _ROOMY_PLAYERS, "-crowded")
        self._mark_tabs(mistakes)
        self._show_page()
        explanation = notes.explanation(self.draft, focused)
        self.query_one("#explanation", Static).update(explanation, layout=False)
        if mistakes:
            first = next(iter(mistakes.values()))
            self._verdict.show(self._load_failure or mistakes.get(focused, first))
        elif self.draft.setup:
            self._verdict.show(self.draft.setup)

    def _mark_tabs(self, mistakes: dict[str, str]) -> None:
        """A page out of sight shows that it has a mistake, or how many of its options are set."""
        for title in list(form.PAGES)[1:]:
            names = [name for name, page in form.PAGE_OF.items() if page == title]
            count = sum(map(self.draft.is_set, names))
            mark = " ✗" if mistakes.keys() & names else f" ({count} set)" * bool(count)
            self._labels[title] = title + mark
        self._tabs.redraw()


def _with_pasted(draft: Draft, pasted: PastedHands) -> Draft:
    """Every hand, or one list of cards for the field that it was pasted into."""
    try:
        with blaming("the pasted text"):
            deal = deal_in(pasted.text, **draft.reading_options)
    except InputError:
        if pasted.field not in CARDS or not (column := column_of_cards(pasted.text)):
            raise
        deal = {"deck": column}
    if "deck" in deal and pasted.field in CARDS:
        return draft.edited(pasted.field, str(deal["deck"]))
    return draft.dealt(deal)
