"""The Solve pane: its three views, and the ways to choose the position that two of them share."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from wartui.launch import Launch, SolveOptions
from wartui.pane import Pane, View
from wartui.solve import deals
from wartui.solve.deals import Deal
from wartui.solve.history import History, Study
from wartui.solve.views.play import PlayView
from wartui.solve.views.position import ExploreView
from wartui.solve.views.theorem import CHARTS, TheoremView
from wartui.text.peer_pressure import typed
from wartui.widgets.dialogs import Choice, Choose, Prompt
from wartui_engine.errors import InputError, blaming
from wartui_engine.peer_pressure import (
    CARD_LIMIT,
    CENSUS_LIMIT,
    EXAMPLES,
    OPENING,
    Example,
    Player,
    Position,
    parse_battles,
    parse_position,
)
from wartui_engine.quantities import MAX_SEED

_FIRST_DEAL = Deal(12)
_FIRST_CENSUS = Deal(10_000)
_POSITION_HINT = (
    "Alice's cards and Bob's, as 1 2 4 vs 3 5: any distinct integers. "
    "Or who holds each card, lowest first, as AABAB."
)


class SolvePane(Pane):
    """Peer Pressure."""

    VIEWS: ClassVar[dict[str, str]] = {"position": "Position", "play": "Play", "theorem": "Theorem"}
    CHARTS = CHARTS
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("e", "edit", "edit", tooltip="Type a position, or the census to show"),
        Binding("n", "deal", "deal", tooltip="Deal at random, with a chosen size and ratio"),
        Binding("r", "redeal", "Deal again in the same way", show=False),
        Binding("p", "turn_to('play')", "play", tooltip="Play this position against the computer"),
        Binding("x", "examples", "examples", tooltip="Choose an instructive position"),
        Binding("t", "turn_to('theorem')", "theorem", tooltip="Watch the golden ratio appear"),
        Binding("escape,o", "turn_to('position')", "back", tooltip="Go back to the position"),
    ]

    def __init__(self, launch: Launch) -> None:
        implied_view = "theorem" if launch.chart else "play" if launch.solve.side else None
        super().__init__(replace(launch, view=launch.view or implied_view))
        options, on_theorem = launch.solve, self.view_name == "theorem"
        self._deal = _FIRST_DEAL if on_theorem else _deal_of(options, _FIRST_DEAL, CARD_LIMIT)
        self._census = _deal_of(options, _FIRST_CENSUS, CENSUS_LIMIT)
        self._next_seed = launch.seed
        study, text = self._first_study(on_theorem), options.battles
        with blaming("--battles"):
            battles = () if text is None else parse_battles(text, study.start)
        # In Play the battles are those of the game, and elsewhere those of the trail.
        self._played = battles if self.view_name == "play" else ()
        trail = () if self._played else battles
        self.history = History(replace(study, trail=trail), self._position_changed)

    def _first_study(self, on_theorem: bool) -> Study:
        options = self.launch.solve
        is_dealt = bool(options.cards or options.ratio or options.dealing) and not on_theorem
        if options.position is None:
            return self._drawn(self._deal) if is_dealt else Study(OPENING)
        if is_dealt:
            raise InputError("--position names the cards: drop it, or the options that deal them.")
        for example in EXAMPLES:
            if options.position.strip().casefold() == example.name.casefold():
                return Study.of_example(example)
        with blaming("--position"):
            return Study(parse_position(options.position))

    def make_view(self, name: str) -> View:
        seed, chart = self.launch.seed, self.first_chart or "ratio"
        side = Player(self.launch.solve.side or Player.ALICE)
        makers: dict[str, Callable[[], View]] = {
            "position": lambda: ExploreView(self.history),
            "play": lambda: PlayView(self.history, seed, side, self._played),
            "theorem": lambda: TheoremView(self._census, seed, chart, self._open_deal),
        }
        return makers[name]()

    def context_title(self) -> str:
        return super().context_title() or self.history.study.title

    def command(self) -> str:
        shown = self.view if isinstance(self.view, PlayView | TheoremView) else self.history.study
        return self.app_command(*shown.options)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "turn_to":
            return parameters != (self.view_name,)
        return self.view_name != "theorem" or action not in ("deal", "redeal", "examples")

    async def action_turn_to(self, name: str) -> None:
        await self.show_view(name)

    def _position_changed(self) -> None:
        """A view takes up the pane's position whenever it is entered."""
        self.entered()
        self.state_changed()

    def action_edit(self) -> None:
        if isinstance(self.view, TheoremView):
            self.view.edit()
            return
        prompt = Prompt("Position", parse_position, typed(self.history.position), _POSITION_HINT)
        self.app.push_screen(prompt, self._typed)

    def _typed(self, position: Position | None) -> None:
        if position is not None:
            self.history.open(Study(position))

    def action_examples(self) -> None:
        choices = [Choice(example, example.name, example.lesson) for example in EXAMPLES]
        self.app.push_screen(Choose("Examples", choices), self._chose_example)

    def _chose_example(self, example: Example | None) -> None:
        if example is not None:
            self.history.open(Study.of_example(example))

    def action_deal(self) -> None:
        parse = partial(Deal.parse, most=CARD_LIMIT)
        self.app.push_screen(
            Prompt("Random deal", parse, self._deal.typed, deals.HINT), self._dealt
        )

    def action_redeal(self) -> None:
        self._dealt(self._deal)

    def _dealt(self, deal: Deal | None) -> None:
        if deal is not None:
            self.history.open(self._drawn(deal))

    def _drawn(self, deal: Deal) -> Study:
        study = Study.drawn(deal, self._next_seed)
        self._deal, self._next_seed = deal, (self._next_seed + 1) % (MAX_SEED + 1)
        return study

    async def _open_deal(self, deal: Deal) -> None:
        try:
            self._dealt(deal)
        except InputError as error:
            self.notify(str(error), severity="warning")
        else:
            await self.show_view("position")


def _deal_of(options: SolveOptions, default: Deal, most: int) -> Deal:
    cards = options.cards or str(default.cards)
    return Deal.of(cards, options.ratio or "1", options.dealing or default.dealing, most=most)
