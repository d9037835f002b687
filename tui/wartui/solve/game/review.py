"""A finished game, battle by battle."""

from collections.abc import Callable, Iterator

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from wartui.solve.game.table import MatchTable, TableState
from wartui.text.layout import clamped, window
from wartui.text.match import battle_rows, chance_chart, missed_answer, result_of, turn_story
from wartui.widgets.lines import Lines, Row, Rows, aligned, muted, picked, wrapped
from wartui.widgets.plot.widget import Plot
from wartui_engine.peer_pressure import Match

_FRAME_AND_POINTER, _NARROWEST_LIST = 4, 38


class Paragraphs(Rows):
    """Rows that wrap."""

    def draw(self, width: int, height: int) -> Iterator[Row]:
        for paragraph in super().draw(width, height):
            yield from wrapped(paragraph, width)


class BattleList(Lines):
    """A row for each battle, under a heading."""

    def __init__(self, select: Callable[[int], None]) -> None:
        super().__init__(classes="panel")
        self._select = select
        self._table: list[Content] = []
        self._chosen = 0
        self._shown = range(0)

    def show(self, match: Match) -> None:
        self._table = aligned(battle_rows(match.review()), "r", gap=1)
        self.styles.width = max(self._table[0].cell_length + _FRAME_AND_POINTER, _NARROWEST_LIST)
        self.set_title("Battles", "changes in points")

    def point_at(self, chosen: int) -> None:
        self._chosen = chosen
        self.redraw()

    def draw(self, width: int, height: int) -> Iterator[Content]:
        if self._table:
            heading, *rows = self._table
            self._shown = window(self._shown, self._chosen, height - 1, len(rows), margin=1)
            yield picked(heading.stylize("$muted"), False)
            yield from (picked(rows[place], place == self._chosen) for place in self._shown)

    def clicked(self, column: int, row: int) -> None:
        if 0 < row <= len(self._shown):
            self._select(self._shown[row - 1])

    def wheeled(self, across: int, down: int) -> None:
        self._select(self._chosen + down)


class GameReview(Vertical):
    """The summary, the chart of the chance, the list of battles, and the chosen one in words."""

    def __init__(self) -> None:
        super().__init__()
        self._match: Match | None = None
        self.chosen = 0
        """The battle on show, from 0."""
        self._summary, self._story = Paragraphs(id="summary"), Paragraphs(id="story")
        self._plot, self._list, self._table = (
            Plot(classes="panel"),
            BattleList(self.select),
            MatchTable(),
        )

    def compose(self) -> ComposeResult:
        yield from (self._summary, Horizontal(self._plot, self._list), self._table, self._story)

    def show(self, match: Match) -> None:
        """It opens on the costliest card, or else on the greatest stroke of luck."""
        self._match, review = match, match.review()
        first, *rest = review.summary
        rest = [answer, *rest] if (answer := missed_answer(match)) else rest
        self._summary.show(
            Content.assemble((result_of(match), "bold $accent"), " ", first),
            *rest[:1],
            muted(" ".join(rest[1:])),
        )
        self._plot.set_title(
            "Your chance" + ("" if review.is_exact else ", estimated where shaded")
        )
        self._list.show(match)
        self._plot.show(chance_chart(review))
        self._table.show(TableState(match.deal, match.user))
        self._story.show()
        first_shown = review.costliest or review.turning_point
        self.select(review.turns.index(first_shown) if first_shown else 0)

    def select(self, place: int) -> None:
        if (match := self._match) is None or not match.turns:
            return
        self.chosen = clamped(place, len(match.turns))
        turn = match.turns[self.chosen]
        self._plot.show(chance_chart(match.review(), self.chosen + 1))
        self._list.point_at(self.chosen)
        self._table.show(TableState(match.deal, match.user, match.battles[: self.chosen + 1]))
        comment = Content.styled(turn.comment, "$warning" if turn.is_mistake else "")
        self._story.show(turn_story(self.chosen + 1, turn), comment)

    def on_plot_clicked(self, message: Plot.Clicked) -> None:
        self.select(round(message.x) - 1)
