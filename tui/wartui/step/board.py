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
from wartui.step.story import ChanceLine, Story, deal_note
from wartui.step.table import CardTable, seated_size


class _Heights(NamedTuple):
    """The rows of each part. The chart and the log take the rest."""

    hands: int
    table: int
    chance: int
    spacing: int


_FOR_TWO = {
    Size(170, 44): _Heights(hands=4, table=13, chance=3, spacing=1),
    Size(126, 46): _Heights(hands=7, table=13, chance=3, spacing=1),
    Size(170, 34): _Heights(hands=4, table=9, chance=3, spacing=1),
    Size(96, 38): _Heights(hands=7, table=9, chance=3, spacing=1),
    Size(96, 33): _Heights(hands=7, table=9, chance=1, spacing=0),
    Size(0, 32): _Heights(hands=4, table=7, chance=1, spacing=1),
    Size(0, 26): _Heights(hands=3, table=7, chance=1, spacing=0),
    Size(0, 19): _Heights(hands=3, table=5, chance=1, spacing=0),
    Size(0, 0): _Heights(hands=2, table=3, chance=1, spacing=0),
}
"""By the least room that each needs."""
_STORY_ROWS, _CHART_FRAME_ROWS = 2, 3


class Board(Widget):
    """Everything that Step draws, from the top down."""

    def __init__(self) -> None:
        super().__init__()
        self._score, self._hands, self._table = ScoreBar(), HandRows(), CardTable()
        self._story, self._chance = Story(), ChanceLine()
        self._chart, self._log = GameChart(classes="panel"), RoundLog(classes="panel")
        self._above = (self._score, self._hands, self._table, self._story, self._chance)
        self._scene: Scene | None = None
        self._room = Size()
        self._layout: tuple[_Heights, bool] | None = None

    def compose(self) -> ComposeResult:
        width, height = self.app.size
        self._room = Size(width, max(height - 2, 0))
        self._share_out()
        yield from self._above
        yield Horizontal(self._chart, self._log)

    def on_resize(self, event: events.Resize) -> None:
        self._room = event.size
        self._share_out()

    def show(self, scene: Scene) -> None:
        self._scene = scene
        self._share_out()
        for view in (*self._above, self._chart, self._log):
            view.show_scene(scene)

    def _share_out(self) -> None:
        players = self._scene.review.setup.players if self._scene else 2
        heights = _for_more(self._room, players) if players > 2 else _for_two(self._room)
        if heights.chance == 1 and self._scene and deal_note(self._scene):
            heights = heights._replace(chance=2)
        if (heights, players == 2) == self._layout:
            return
        self._layout = heights, players == 2
        self._score.display = players == 2
        self._hands.styles.height = heights.hands
        self._table.styles.height = heights.table
        self._chance.styles.height = heights.chance
        above = (heights.spacing, 0, 0, 0)
        self._hands.styles.margin = (0, 0) if players == 2 else (heights.spacing, 0)
        self._score.styles.margin = above
        self._chance.styles.margin = above if players == 2 else (0, 0)


def _for_two(room: Size) -> _Heights:
    return next(
        heights
        for least, heights in _FOR_TWO.items()
        if room.width >= least.width and room.height >= least.height
    )


def _for_more(room: Size, players: int) -> _Heights:
    """Each player has a row for their hand and a row of the chart before the cards grow."""
    spacing = int(room.height >= 32)
    chance = 4 if room.height >= 38 and room.width >= 96 else 1
    hands = max(players, 4) if room.height >= players + 11 else 0
    chart = max(max(players, 5) + _CHART_FRAME_ROWS, room.height * 2 // 5 * spacing)
    left = room.height - hands - _STORY_ROWS - chance - chart - 2 * spacing
    return _Heights(hands, seated_size(players, room.width - 2, left).height + 1, chance, spacing)
