"""The Solve pane, and the ways to choose the position that its views share."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from wartui.launch import Launch
from wartui.pane import Pane, View, style_sheet
from wartui.solve import deals
from wartui.solve.deals import Deal
from wartui.solve.history import History, Study
from wartui.text.peer_pressure import typed
from wartui.views import SolveOptions
from wartui.widgets.dialogs import Choose, MenuItem, Prompt
from wartui_engine.errors import InputError, blaming
from wartui_engine.peer_pressure import (
    CARD_LIMIT,
    EXAMPLES,
    OPENING,
    Example,
    Position,
    parse_battles,
    parse_position,
)
from wartui_engine.quantities import MAX_SEED

_FIRST_DEAL = Deal(12)
_POSITION_HINT = (
    "Alice's cards and Bob's, as 1 2 4 vs 3 5: any distinct integers. "
    "Or who holds each card, lowest first, as AABAB."
)


class SolvePane(Pane):
    """Peer Pressure."""

    DEFAULT_CSS = style_sheet(__file__)
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "theorem", "theorem", tooltip="Watch the golden ratio appear"),
        Binding("escape", "back", "back", tooltip="Go back to the position, or the game"),
    ]

    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        self.deal = _FIRST_DEAL
        """How the last random deal was drawn."""
        self._next_seed = launch.seed
        self._history: History | None = None
        self._left_a_game = False

    @property
    def history(self) -> History:
        assert self._history, "The view that the pane opens on begins it"
        return self._history

    def begin(self, first: Callable[[], Study]) -> None:
        """Each view says how it reads the launch options, and the one that opens first decides."""
        self._history = self._history or History(first(), self._position_changed)

    def launched_study(self, dealt: bool = True) -> Study:
        """What the launch options ask for. Unless it may be `dealt`, --cards is the view's."""
        options = self.launch.options(SolveOptions)
        text = options.battles
        study = self._first_position(options, dealt)
        with blaming("--battles"):
            return replace(study, trail=() if text is None else parse_battles(text, study.start))

    def _first_position(self, options: SolveOptions, dealt: bool) -> Study:
        is_dealt = dealt and bool(options.cards or options.ratio or options.dealing)
        if options.position is None:
            return (
                self._drawn(deal_of(options, _FIRST_DEAL, CARD_LIMIT))
                if is_dealt
                else Study(OPENING)
            )
        if is_dealt:
            raise InputError("--position names the cards: drop it, or the options that deal them.")
        for example in EXAMPLES:
            if options.position.strip().casefold() == example.name.casefold():
                return Study.of_example(example)
        with blaming("--position"):
            return Study(parse_position(options.position))

    def context_title(self) -> str:
        return super().context_title() or self.history.study.title

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return (action, self.view_name) not in (("theorem", "theorem"), ("back", "position"))

    async def action_theorem(self) -> None:
        self._left_a_game = self.view_name == "play"
        await self.show_view("theorem")

    async def action_back(self) -> None:
        to_the_game = self._left_a_game and self.view_name == "theorem"
        self._left_a_game = False
        await self.show_view("play" if to_the_game else "position")

    def _position_changed(self) -> None:
        """A view takes up the pane's position whenever it is entered."""
        self.entered()
        self.state_changed()

    def draw_deal(self, deal: Deal | None) -> None:
        if deal is not None:
            self.history.open(self._drawn(deal))

    def _drawn(self, deal: Deal) -> Study:
        study = Study.drawn(deal, self._next_seed)
        self.deal, self._next_seed = deal, (self._next_seed + 1) % (MAX_SEED + 1)
        return study

    async def open_deal(self, deal: Deal) -> None:
        try:
            self.draw_deal(deal)
        except InputError as error:
            self.notify(str(error), severity="warning")
        else:
            await self.show_view("position")


class StudyView(View[SolvePane]):
    """A view of the pane's position, with the keys that choose another."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("e", "edit", "edit", tooltip="Type a position"),
        Binding("d", "deal", "deal", tooltip="Deal at random, with a chosen size and ratio"),
        Binding("n", "redeal", "A new deal, of the same size", show=False),
        Binding(
            "P", "app.show_view('play')", "play", tooltip="Play this position against the computer"
        ),
        Binding("Q", "examples", "examples", tooltip="Choose an instructive position"),
    ]

    def __init__(self, pane: SolvePane) -> None:
        super().__init__(pane)
        pane.begin(self.first_study)
        self.history = pane.history

    def first_study(self) -> Study:
        return self.pane.launched_study()

    def launch_options(self) -> tuple[str, ...]:
        return self.history.study.options

    def action_edit(self) -> None:
        prompt = Prompt("Position", parse_position, typed(self.history.position), _POSITION_HINT)
        self.app.push_screen(prompt, self._typed)

    def _typed(self, position: Position | None) -> None:
        if position is not None:
            self.history.open(Study(position))

    def action_examples(self) -> None:
        choices = [MenuItem(example, example.name, example.lesson) for example in EXAMPLES]
        self.app.push_screen(Choose("Examples", choices), self._chose_example)

    def _chose_example(self, example: Example | None) -> None:
        if example is not None:
            self.history.open(Study.of_example(example))

    def action_deal(self) -> None:
        parse = partial(Deal.parse, most=CARD_LIMIT)
        prompt = Prompt("Random deal", parse, self.pane.deal.typed, deals.HINT)
        self.app.push_screen(prompt, self.pane.draw_deal)

    def action_redeal(self) -> None:
        self.pane.draw_deal(self.pane.deal)


def deal_of(options: SolveOptions, default: Deal, most: int) -> Deal:
    cards = options.cards or str(default.cards)
    return Deal.of(cards, options.ratio or "1", options.dealing or default.dealing, most=most)
