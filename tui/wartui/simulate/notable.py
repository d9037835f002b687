"""The notable games, of which one is chosen, to be watched in Step."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message

from wartui.launch import WarRequest
from wartui.pane import WarPane
from wartui.simulate.pane import SimulatePane
from wartui.simulate.run_view import RunView
from wartui.text.layout import window
from wartui.text.war import FEAT_NAMES, feat_figure
from wartui.widgets.lines import Lines, Row, aligned, muted, picked
from wartui.widgets.tabs import Button, ButtonRow, width_of
from wartui_engine.war import Feat, Notable, Tally

_SHORT_NAMES = {feat: name.removesuffix(" win") for feat, name in FEAT_NAMES.items()} | {
    Feat.CYCLE: "Cycle"
}


@dataclass
class ChosenFeat:
    """Which feat is chosen. It stays chosen as its record passes from game to game."""

    records: Callable[[], Mapping[Feat, Notable]]
    wanted: Feat = Feat.LONGEST

    @property
    def feat(self) -> Feat | None:
        records = self.records()
        return self.wanted if self.wanted in records else next(iter(records), None)

    @property
    def game(self) -> int | None:
        return None if self.feat is None else self.records()[self.feat].game

    def move(self, step: int) -> None:
        if self.feat is not None:
            feats = list(self.records())
            self.wanted = feats[(feats.index(self.feat) + step) % len(feats)]


class _Notables(Lines):
    class Picked(Message):
        """A game was clicked, and is now the chosen one."""

    def __init__(self, choice: ChosenFeat, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.choice = choice

    def _pick(self, feat: Feat) -> None:
        self.choice.wanted = feat
        self.post_message(self.Picked())


class NotableList(_Notables):
    """A game a row."""

    def __init__(self, choice: ChosenFeat, numbered: str = "game") -> None:
        super().__init__(choice, "panel")
        self._numbered, self._shown = numbered, range(0)

    def on_mount(self) -> None:
        self.set_title("Notable games", "↑↓ choose  enter watch")

    def draw(self, width: int, height: int) -> Iterator[Content]:
        records = self.choice.records()
        rows: list[list[Row]] = [
            [FEAT_NAMES[feat], feat_figure(feat, held), muted(f"{self._numbered} {held.game:,}")]
            for feat, held in records.items()
        ]
        table = aligned(rows, "lrl")
        if any(row.cell_length >= width for row in table):
            table = aligned([row[:2] for row in rows], "lr")
        chosen = list(records).index(self.choice.feat) if self.choice.feat else 0
        self._shown = shown = window(self._shown, chosen, height, len(records))
        for feat, row in list(zip(records, table, strict=True))[shown.start : shown.stop]:
            yield picked(row.pad_right(width - row.cell_length - 1), feat is self.choice.feat)

    def clicked(self, column: int, row: int) -> None:
        for feat in list(self.choice.records())[self._shown.start + row :][:1]:
            self._pick(feat)


class NotableLine(_Notables, ButtonRow):
    """All on one row, where only the chosen game has room for its figure."""

    def buttons(self, width: int) -> list[Button]:
        """To make room, the heading goes first, and then the games furthest from the chosen one."""
        chosen = self.choice.feat
        entries: dict[Feat | None, Button] = {None: (muted("Watch "), None)} if chosen else {}
        for feat, holder in self.choice.records().items():
            figure = f": {feat_figure(feat, holder)}" if feat is chosen else ""
            text = picked(Content(f"{_SHORT_NAMES[feat]}{figure} "), feat is chosen)
            entries[feat] = text, partial(self._pick, feat)
        while len(feats := list(entries)) > 1 and width_of([*entries.values()]) > width + 1:
            del entries[feats[0 if None in feats or 2 * feats.index(chosen) >= len(feats) else -1]]
        return list(entries.values())


class WatchingView(RunView):
    """A view with notable games to choose from."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "watch", "watch", tooltip="Watch the chosen notable game in Step"),
        Binding("right,down,l,j", "choose(1)", "Choose the next notable game", show=False),
        Binding("left,up,h,k", "choose(-1)", "Choose the previous notable game", show=False),
    ]

    def __init__(self, pane: SimulatePane) -> None:
        super().__init__(pane)
        self.choice = ChosenFeat(lambda: self.tally().notable)

    def tally(self) -> Tally:
        raise NotImplementedError

    def request_for(self, game: int) -> WarRequest:
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("watch", "choose"):
            return self.choice.feat is not None
        return super().check_action(action, parameters)

    def action_choose(self, step: int) -> None:
        self.choice.move(step)
        for notables in self.query(_Notables):
            notables.redraw()

    @on(_Notables.Picked)
    def action_watch(self) -> None:
        if (game := self.choice.game) is not None:
            self.post_message(WarPane.Sent("step", self.request_for(game)))
