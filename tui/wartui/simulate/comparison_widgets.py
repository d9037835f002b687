"""A comparison on screen: its progress, its table, its grid, and its dots and intervals."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from pathlib import Path

from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from wartui.simulate.charts import figure_label, figures_axis, figures_of, style_of
from wartui.simulate.driving import SessionDriver, State, Wishes
from wartui.simulate.headline import progress_row, time_left
from wartui.simulate.run_view import FittedPlot
from wartui.text import comparing as words
from wartui.text.comparing import TextColumn
from wartui.text.figures import duration
from wartui.text.layout import clamped, window
from wartui.text.stops import COMPARE_STOP, stop_text
from wartui.text.war import followed_name, games_text
from wartui.widgets.lines import Lines, Row, as_many_as_fit, muted, picked, spread
from wartui.widgets.plot.chart import Axis, Chart, Dots, Layer, Level, Mark
from wartui_engine.intervals import Estimate
from wartui_engine.war import LENGTH, Autosave, Comparison, SavedComparison, Session, Setup, Stop
from wartui_engine.wording import counted

WORTH_SAVING_SECONDS = 2.0
"""Passing through the view starts a comparison, which is not to be offered as the last run."""
_LABEL_COLUMNS = 27
_FIGURE_COLUMNS = 13
"""Kept for a column of estimates, so that the table holds still as they lengthen."""


class ComparisonDriver(SessionDriver[SavedComparison]):
    """Calls `changed` when `now`, the order of its rows or the chosen one has."""

    DEFAULT = COMPARE_STOP

    def __init__(
        self,
        owner: Widget,
        setup: Setup,
        comparison: Comparison,
        wishes: Wishes,
        changed: Callable[[bool], None],
    ) -> None:
        super().__init__(owner, _session_for(setup, comparison, wishes, None), wishes, changed)
        self.now = comparison
        self.chosen = 0
        """The place of the row under the cursor, from which differences are measured."""
        self.sort: str | None = None
        self.descending = False
        self.order = comparison.order(None)

    @property
    def setup(self) -> Setup:
        """What the rows are variations of."""
        return self.session.latest.setup

    def begin(self, setup: Setup, comparison: Comparison, follow: str | None = None) -> None:
        self._take_up(_session_for(setup, comparison, self.wishes, follow))

    def resume(self, saved: SavedComparison, path: Path, until: Stop | None) -> None:
        self._take_up(Session(saved, Autosave(path), until))

    def choose(self, place: int) -> None:
        self.chosen = clamped(place, len(self.order))
        self._changed(True)

    def move(self, lines: int) -> None:
        self.choose(self.order[clamped(self.order.index(self.chosen) + lines, len(self.order))])

    def sort_by(self, column: str | None) -> None:
        """Asked for again, a column is sorted the other way, and then not at all."""
        again = column == self.sort
        self.sort = None if again and self.descending else column
        self.descending = again and self.sort is not None
        self._read()

    def _further(self) -> Stop:
        return Stop(seconds=max(round(4 * self.now.seconds, -1), 10))

    def _take_snapshot(self) -> None:
        self.now = self.session.latest.comparison
        if self.sort not in self.now.columns:
            self.sort, self.descending = None, False
        self.order = self.now.order(self.sort, self.descending)
        self.chosen = clamped(self.chosen, len(self.order))


def _session_for(
    setup: Setup, comparison: Comparison, wishes: Wishes, follow: str | None
) -> Session[SavedComparison]:
    stop = wishes.stop_for(COMPARE_STOP, *(row.run.setup for row in comparison.rows), follow=follow)
    return Session(SavedComparison(setup, comparison, stop), Autosave(), None, WORTH_SAVING_SECONDS)


class _ComparisonLines(Lines):
    def __init__(self, comparing: ComparisonDriver, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.comparing = comparing


class ComparisonStatus(_ComparisonLines):
    """What is asked or varied, and how the playing is getting on."""

    question = ""

    def draw(self, width: int, height: int) -> Iterator[Row]:
        comparing, room = self.comparing, min(width // 2 - 7, 48)
        now, state, stop = comparing.now, comparing.state, comparing.session.stop
        fraction = now.fraction(stop)
        played = f"{games_text(now.games)} in {duration(now.seconds)}"
        if state is State.DONE:
            notes = [f"space: to {stop_text(comparing.next_stop)}"]
        else:
            left = now.seconds * (1 - fraction) / fraction if fraction else None
            notes = [*time_left(left), f"stop: {stop_text(stop)}"]
        varying = Content.assemble("Varying ", (words.varied_names(now), "bold"))
        rows = [
            (
                Content.styled(self.question, "bold") if self.question else varying,
                progress_row(state, fraction, room, self.marker),
            ),
            (
                muted(f"{counted(len(now.rows), 'set-up')} · {played}"),
                as_many_as_fit([*map(muted, notes)], room),
            ),
        ]
        for about, status in rows:
            yield spread(about, status.truncate(room, ellipsis=True, pad=True), width)


class ComparisonTable(_ComparisonLines):
    """A set-up a row. Where its columns do not fit, the least telling are scrolled to."""

    class Activated(Message):
        """The chosen row was clicked."""

    _shown = range(0)
    scrolled = 0
    _has_more = False
    _column_ends: tuple[tuple[int, str], ...] = ()

    def on_resize(self) -> None:
        self.redraw()

    def _turn_page(self) -> list[int]:
        order, room = self.comparing.order, self.size.height - 1
        line = order.index(self.comparing.chosen)
        self._shown = window(self._shown, line, room, len(order), by_page=True)
        return order[self._shown.start : self._shown.stop]

    def _columns(self, places: list[int], width: int) -> list[TextColumn]:
        comparing, now = self.comparing, self.comparing.now
        varied = [
            TextColumn(name, name, [words.clipped(now.rows[at].values[name]) for at in places])
            for name in now.rows[0].values
        ]
        first, *others = words.figure_columns(
            now, places, comparing.follow, comparing.chosen, comparing.wishes.pace
        )
        kept = [*varied, first]
        # The column that the rows are sorted by is the next to get room.
        waiting = sorted(others, key=lambda column: column.sort != comparing.sort)
        del waiting[: min(self.scrolled, len(waiting) - 1)]
        while waiting and sum(map(self._width_of, [*kept, waiting[0]])) <= width + 1:
            kept.append(waiting.pop(0))
        self._has_more = bool(waiting) and self.scrolled < len(others) - 1
        return [column for column in (*varied, first, *others) if column in kept]

    def scroll_columns(self, step: int) -> None:
        if step < 0 or self._has_more:
            self.scrolled = max(self.scrolled + step, 0)
            self.redraw()

    def _heading(self, column: TextColumn) -> str:
        is_sorted = column.sort == self.comparing.sort and column.heading != words.DIFFERENCE
        return column.heading + (" ↓" if self.comparing.descending else " ↑") * is_sorted

    def _width_of(self, column: TextColumn) -> int:
        least = _FIGURE_COLUMNS * (column.sort == self.comparing.follow)
        return max(least, *map(len, [self._heading(column), *column.cells])) + 2

    def draw(self, width: int, height: int) -> Iterator[Content]:
        places = self._turn_page()
        columns = self._columns(places, width)
        widths = [*map(self._width_of, columns)]
        self._column_ends = tuple(
            zip(accumulate(widths), (each.sort for each in columns), strict=True)
        )
        yield muted(" " + "".join(map(str.ljust, map(self._heading, columns), widths)))
        for line, place in enumerate(places):
            text = "".join(map(str.ljust, (column.cells[line] for column in columns), widths))
            yield picked(Content(text.ljust(width - 1)), place == self.comparing.chosen)

    def redraw(self) -> None:
        self._columns(self._turn_page(), self.size.width)
        paged = _page_note(self._shown, len(self.comparing.order))
        more = "←→ more columns" if self._has_more or self.scrolled else ""
        self.set_title("Set-ups", " · ".join(filter(None, (more, paged))))
        super().redraw()

    def clicked(self, column: int, row: int) -> None:
        if row == 0:
            self.comparing.sort_by(
                next((by for end, by in self._column_ends if column < end), None)
            )
        for line in self._shown[row - 1 : row] if row else ():
            if self.comparing.order[line] == self.comparing.chosen:
                self.post_message(self.Activated())
            self.comparing.choose(self.comparing.order[line])

    def wheeled(self, across: int, down: int) -> None:
        self.scroll_columns(across)
        self.comparing.move(down)


class ComparisonGrid(_ComparisonLines):
    """Two varied options, one down the side and one across. It scrolls to keep the chosen cell."""

    _lines = _cells = range(0)
    _origin, _spacing = (0, 1), 1

    def redraw(self) -> None:
        now, follow = self.comparing.now, self.comparing.follow
        if len(now.variations) == 2:
            _, rows = self._turn_page(*self.size)
            notes = (
                _page_note(self._lines, len(rows)),
                _page_note(self._cells, len(rows[0]) - 1, "columns"),
                words.grid_margin(now, follow),
            )
            self.set_title(words.grid_title(now, follow), " · ".join(filter(None, notes)))
        super().redraw()

    def on_resize(self) -> None:
        self.redraw()

    def _turn_page(self, width: int, height: int) -> tuple[list[str], list[list[str]]]:
        """The headings and the rows, of which it settles how many are shown, and where."""
        comparing = self.comparing
        headings, *rows = words.grid_rows(comparing.now, comparing.follow, comparing.chosen)
        down, across = divmod(comparing.chosen, len(headings) - 1)
        side = max(len(row[0]) for row in rows) + 2
        cell = max(*map(len, headings), *(len(text) + 2 for row in rows for text in row[1:]))
        self._lines = window(self._lines, down, height - 1, len(rows))
        self._cells = window(self._cells, across, (width - side) // cell, len(headings) - 1)
        self._origin = side + 1, min((width - side - 1) // len(self._cells), cell + 6)
        self._spacing = min(max((height - 1) // len(rows), 1), 3)
        return headings, rows

    def draw(self, width: int, height: int) -> Iterator[Row]:
        if len(self.comparing.now.variations) != 2:
            return
        headings, rows = self._turn_page(width, height)
        chosen, (start, cell) = divmod(self.comparing.chosen, len(headings) - 1), self._origin
        yield muted(" " * start + "".join(headings[at + 1].rjust(cell) for at in self._cells))
        for line in self._lines:
            texts = (_grid_cell(rows[line][at + 1], (line, at) == chosen) for at in self._cells)
            yield from [""] * (self._spacing - 1)
            yield Content.assemble(
                muted(f" {rows[line][0]}".ljust(start)),
                *(text.pad_left(cell - len(text)) for text in texts),
            )

    def clicked(self, column: int, row: int) -> None:
        (start, cell), line = self._origin, (row - 1) // self._spacing
        at = (column - start) // cell
        if 0 <= line < len(self._lines) and 0 <= at < len(self._cells):
            width = len(self.comparing.now.variations[1].values)
            self.comparing.choose(self._lines[line] * width + self._cells[at])


class IntervalPlot(FittedPlot):
    """A dot and its 95% interval for each row, on one scale for all the rows, shown or not."""

    def __init__(self, comparing: ComparisonDriver, id: str) -> None:
        """The id "followed" shows what is followed, and "other" the length, or else A's chance."""
        super().__init__(lambda: comparing.state, id=id)
        self.comparing = comparing
        self._shown = range(0)
        self._measured = ""

    @property
    def _measure(self) -> str:
        follow = self.comparing.follow
        return follow if self.id == "followed" else "a" if follow == LENGTH else LENGTH

    def redraw(self) -> None:
        if self._measured != self._measure:
            self._measured, self.limits = self._measure, None
        rows, shown = len(self.comparing.order), self._turn_page(self.size.height)
        notes = _page_note(shown, rows), "rounds" * (self._measure == LENGTH)
        self.set_title(followed_name(self._measure), " · ".join(filter(None, notes)))
        super().redraw()

    def on_resize(self) -> None:
        self.redraw()

    def _turn_page(self, height: int) -> range:
        order, chosen = self.comparing.order, self.comparing.chosen
        lines = max(height - 1, 1)
        self._shown = window(self._shown, order.index(chosen), lines, len(order), by_page=True)
        return self._shown

    def chart_for(self, width: int, height: int) -> Chart:
        now, order, chosen = self.comparing.now, self.comparing.order, self.comparing.chosen
        lines, figures = max(height - 1, 1), figures_of(now, self._measure)
        shown = self._turn_page(height)
        spacing = lines // len(shown)
        top = lines - (lines - spacing * (len(shown) - 1) - 1) // 2 - 0.5
        levels = {order[line]: top - spacing * (line - shown.start) for line in shown}
        across = figures_axis(list(figures.values()), self._measure, self.limits)
        self.limits = across.low, across.high
        layers: list[Layer] = []
        for place, level in levels.items():
            if place in figures:
                layers += self._dot(figures[place], level, place == chosen, across, width)
        ticks = [
            (level, words.row_label(now.rows[at], _LABEL_COLUMNS)) for at, level in levels.items()
        ]
        note = "Too few games have ended" if now.games and not layers else ""
        return Chart(across, Axis(0, lines, ticks=ticks), layers, note=note)

    def _dot(
        self, figure: Estimate, level: float, chosen: bool, across: Axis, width: int
    ) -> list[Layer]:
        """With a track to lead the eye to it, and its value beside it."""
        colour, label = style_of(self._measure), figure_label(figure, self._measure)
        style, symbol = (f"bold {colour}", "◆") if chosen else (colour, "●")
        clearance = (len(label) / 2 + 2.5) / max(width - _LABEL_COLUMNS, 10)
        beside = across.place(figure.high) + clearance
        if beside + clearance > 1:
            beside = across.place(figure.low) - clearance
        return [
            Level(level, style="$faint"),
            Mark(across.value_at(beside), level, f" {label} ", "bold" if chosen else "$foreground"),
            Dots([figure.estimate], [level], [figure.low], [figure.high], True, symbol, style),
        ]


def _grid_cell(text: str, is_chosen: bool) -> Content:
    """Brackets mark the chosen one, as a pointer before a figure would read "more than"."""
    if not is_chosen:
        return Content(text)
    return Content.assemble((f"[{text.strip()}]", "bold on $highlight"), " ")


def _page_note(shown: range, total: int, noun: str = "rows") -> str:
    return f"{noun} {shown.start + 1} to {shown.stop} of {total}" if len(shown) < total else ""
