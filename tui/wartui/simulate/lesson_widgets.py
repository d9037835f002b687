"""The lesson on screen: the intervals against the true chance, and the score."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from textual.containers import Horizontal
from textual.content import Content

from wartui.launch import Marker
from wartui.text import lessons as text
from wartui.text.lookalikes import as_drawn
from wartui.widgets.gauges import large, progress_line
from wartui.widgets.lines import Lines, Row, centred, muted, row_of_cells, wrapped
from wartui.widgets.plot.chart import Axis
from wartui_engine.jobs import Job
from wartui_engine.war import EXPERIMENTS, Experiment, Lesson

if TYPE_CHECKING:
    from wartui.simulate.views.lesson import LessonView

_COVERS, _MISSES, _TRUTH = "$player-a", "bold $error", "bold $foreground"
LABEL_COLUMNS = 6
_DIGITS_COLUMNS = 23
_ROOMY_ROWS = 20
_SLICES = 12

Cell = tuple[str, str]


def _stroke(characters: str, style: str, marker: Marker) -> Content:
    return Content.styled(as_drawn(characters, marker), style)


class IntervalBoard(Horizontal):
    """An upright for each interval, in as many rows of them as the width calls for.

    The true chance has a row to itself, which an interval touches if and only if it covers it.
    Textual resends a changed row from its widget's left edge, so the board is shown in slices.
    """

    def __init__(self, view: "LessonView") -> None:
        self._slices = [BoardSlice(self) for _ in range(_SLICES)]
        super().__init__(*self._slices, classes="panel")
        self.view = view
        self._drawn: dict[object, list[Content]] = {}

    @property
    def marker(self) -> Marker:
        return self._slices[0].marker

    def redraw(self) -> None:
        self._drawn = {}
        for each in self._slices:
            each.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def rows(self) -> list[Content]:
        if (key := (self.size, self.marker)) not in self._drawn:
            self._drawn = {key: list(self._draw(*self.size))}
        return self._drawn[key]

    def _draw(self, width: int, height: int) -> Iterator[Content]:
        found, waiting = self.view.lesson, self.view.waiting
        if waiting or found is None:
            yield from [Content()] * (height // 2 - 1)
            yield from (centred(row, width) for row in self._excuse(width - 2))
            return
        room = width - LABEL_COLUMNS
        across = next((count for count in (100, 50, 25) if count <= room), 20)
        spacing, rows = max(room // across, 1), height * across // EXPERIMENTS - 1
        for first in range(0, EXPERIMENTS, across) if rows >= 3 else ():
            yield from self._band(found, self.view.shown[first:][:across], across, spacing, rows)
            numbers = (str(first + place) for place in range(10, across + 1, 10))
            ruler = "".join(number.rjust(10 * spacing) for number in numbers)
            yield muted(" " * (LABEL_COLUMNS + 1 - spacing) + ruler)

    def _excuse(self, width: int) -> list[Content]:
        if isinstance(waiting := self.view.waiting, Job):
            return [progress_line(waiting, width, self.marker)]
        return wrapped(f"{waiting} Press e to change it." if waiting else "", width)

    def _band(
        self, found: Lesson, shown: Sequence[Experiment], across: int, spacing: int, rows: int
    ) -> Iterator[Content]:
        scale = RowScale(text.chance_axis(found, rows >= _ROOMY_ROWS), found.truth.value, rows)
        grid = [[(" ", "")] * (across * spacing) for _ in range(rows)]
        grid[scale.truth_row] = [("━", _TRUTH)] * (across * spacing)
        for place, experiment in enumerate(shown):
            for row, cell in scale.upright(experiment).items():
                grid[row][place * spacing] = cell
        labels = scale.labels()
        for row, cells in enumerate(grid):
            label = muted(labels.get(row, "").rjust(LABEL_COLUMNS - 1))
            if row == scale.truth_row:
                label = Content.styled("true".rjust(LABEL_COLUMNS - 1), _TRUTH)
            edge = "┤" if row in labels or row == scale.truth_row else "│"
            yield label + row_of_cells([(edge, "$faint"), *cells], self.marker)


class BoardSlice(Lines):
    """Some of the board's columns."""

    def __init__(self, board: IntervalBoard) -> None:
        super().__init__()
        self._board = board

    def draw(self, width: int, height: int) -> Iterator[Content]:
        start = self.region.x - self._board.content_region.x
        return (row[start : start + width] for row in self._board.rows())


class RowScale:
    """Chances as rows, counted from the top, with the true chance at the middle of its row."""

    def __init__(self, axis: Axis, truth: float, rows: int) -> None:
        self._axis, self._truth, self._rows = axis, truth, rows
        self._step = (axis.high - axis.low) / (rows - 1)
        # A row is kept on each side for the misses, unless no interval can lie there.
        row = round((axis.high - truth) / self._step)
        self.truth_row = min(max(row, truth < 1), rows - 1 - (truth > 0))

    def _place(self, chance: float) -> float:
        return self.truth_row + (self._truth - chance) / self._step

    def labels(self) -> dict[int, str]:
        ticks = self._axis.labelled_ticks(max(self._rows // 3, 4))
        return {round(self._place(chance)): label for chance, label in ticks}

    def upright(self, experiment: Experiment) -> dict[int, Cell]:
        """Its character and style in each row that it reaches."""
        covers, truth_row = experiment.covers, self.truth_row
        first, last = 0, self._rows - 1
        if not covers:
            is_above = experiment.low > self._truth
            first, last = (first, truth_row - 1) if is_above else (truth_row + 1, last)
        high, low, middle = map(self._place, (experiment.high, experiment.low, experiment.estimate))
        top, bottom, dot = (min(max(round(place), first), last) for place in (high, low, middle))
        whole, lower_half, upper_half, mark = "│╷╵●" if covers else "┃╻╹✗"
        style = _COVERS if covers else _MISSES
        cells = dict.fromkeys(range(top, bottom + 1), (whole, style))
        if high > top:
            cells[top] = lower_half, style
        if low < bottom:
            cells[bottom] = upper_half, style
        if covers:
            crossing = "┯" if top == truth_row else "┷" if bottom == truth_row else "┿"
            cells[truth_row] = crossing, _TRUTH
        return cells | {dot: (mark, _TRUTH if dot == truth_row else style)}


class Scoreboard(Lines):
    """How many cover the truth, in large type, and the latest experiment in words."""

    def __init__(self, view: "LessonView") -> None:
        super().__init__()
        self.view = view

    def draw(self, width: int, height: int) -> Iterator[Row]:
        found, shown = self.view.lesson, self.view.shown
        if found is None or self.view.waiting:
            return
        score = f"{sum(each.covers for each in shown)}/{len(shown)}"
        digits = large(score, "bold $accent", self.marker)
        truth = [Content.styled("The true chance:", _TRUTH), *self._truth(found)]
        count = [Content.styled(f"{text.score_text(shown)}.", "bold $accent")]
        count += [muted(text.long_run_text(found))] * (len(shown) == EXPERIMENTS)
        latest = self._latest(found, self.view.featured) if self.view.featured else []
        if self.view.has_class("-stacked"):
            for figure, words in zip(digits, (truth, count, latest), strict=True):
                yield figure.pad_right(_DIGITS_COLUMNS - len(figure)) + Content(" ").join(words)
            return

        def paragraph(phrases: Sequence[Content], least_rows: int) -> list[Row]:
            rows: list[Row] = [row for each in phrases for row in wrapped(each, min(width, 60))]
            return rows + [""] * (least_rows - len(rows))

        yield from [*paragraph(truth, 4), *digits, *paragraph(count, 4), *paragraph(latest, 5)]
        covers, misses = _stroke("●", _COVERS, self.marker), _stroke("✗", _MISSES, self.marker)
        yield Content.assemble(covers, muted(" covers  "), misses, muted(" misses"))
        if height >= _ROOMY_ROWS + 6:
            yield from paragraph([Content(), Content(text.moral(found))], 0)

    def _truth(self, found: Lesson) -> list[Content]:
        return [Content.styled(text.truth_figure(found), _TRUTH), muted(text.truth_basis(found))]

    def _latest(self, found: Lesson, experiment: Experiment) -> list[Content]:
        verdict = ("covers it.", _COVERS) if experiment.covers else ("misses it.", _MISSES)
        return [
            Content.styled(f"Experiment {experiment.experiment}:", "bold"),
            Content(f"{found.follow.upper()} won {experiment.wins:,} of {found.size:,}."),
            Content(text.interval_text(found, experiment)),
            Content.styled(*verdict),
        ]
