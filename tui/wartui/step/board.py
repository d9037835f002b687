"""Step's widgets, and how the room is shared among them."""

from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Size
from textual.widget import Widget

from wartui.step.chart import GameChart
from wartui.step.hands import HandRows, ScoreBar
from wartui.step.log import RoundLog
from wartui.step.scene import Scene
from wartui.step.story import ChanceLine, Story
from wartui.step.table import CardTable


class _Heights(NamedTuple):
    """The rows of each part in a space of at least some size. The chart and log take the rest."""

    least: Size
    hands: int
    table: int
    chance: int
    spacing: int


_HEIGHTS = (
    _Heights(Size(170, 44), hands=4, table=13, chance=3, spacing=1),
    _Heights(Size(126, 46), hands=7, table=13, chance=3, spacing=1),
    _Heights(Size(170, 34), hands=4, table=9, chance=3, spacing=1),
    _Heights(Size(96, 38), hands=7, table=9, chance=3, spacing=1),
    _Heights(Size(96, 33), hands=7, table=9, chance=1, spacing=0),
    _Heights(Size(0, 32), hands=4, table=7, chance=1, spacing=1),
    _Heights(Size(0, 26), hands=3, table=7, chance=1, spacing=0),
    _Heights(Size(0, 19), hands=3, table=5, chance=1, spacing=0),
    _Heights(Size(0, 0), hands=2, table=3, chance=1, spacing=0),
)


class Board(Widget):
    """Everything that Step draws, from the top down."""

    def __init__(self) -> None:
        super().__init__()
        self._score, self._hands, self._table = ScoreBar(), HandRows(), CardTable()
        self._story, self._chance = Story(), ChanceLine()
        self._chart, self._log = GameChart(classes="panel"), RoundLog(classes="panel")
        self._above = (self._score, self._hands, self._table, self._story, self._chance)

    def compose(self) -> ComposeResult:
        width, height = self.app.size
        self._share_out(Size(width, max(height - 2, 0)))
        yield from self._above
        yield Horizontal(self._chart, self._log)

    def on_resize(self, event: events.Resize) -> None:
        self._share_out(event.size)

    def show(self, scene: Scene) -> None:
        for view in (*self._above, self._chart, self._log):
            view.show_scene(scene)

    def _share_out(self, size: Size) -> None:
        heights = next(
            each
            for each in _HEIGHTS
            if size.width >= each.least.width and size.height >= each.least.height
        )
        self._hands.styles.height = heights.hands
        self._table.styles.height = heights.table
        self._chance.styles.height = heights.chance
        self._score.styles.margin = (heights.spacing, 0, 0, 0)
        self._chance.styles.margin = (heights.spacing, 0, 0, 0)
