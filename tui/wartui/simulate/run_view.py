"""What the views of a run are built from."""

from collections.abc import Callable, Iterator, Sequence
from math import inf

from textual.content import Content
from textual.widget import Widget

from wartui.pane import View
from wartui.simulate.pace import redraw_parts
from wartui.simulate.runner import Runner, State
from wartui.text.stops import STOP_HINT, parse_stop, stop_field
from wartui.widgets.dialogs import Prompt
from wartui.widgets.lines import Lines, Row
from wartui.widgets.plot.chart import Chart, Limits, steady_limits
from wartui.widgets.plot.widget import Plot
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.runs.stop import Stop

OUTCOME_STYLES = dict.fromkeys(Outcome, "$accent") | {
    Outcome.A: "$player-a",
    Outcome.B: "$player-b",
}
GAP = "  "


class RunView(View):
    """A view of the pane's run."""

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self.runner = runner

    def entered(self) -> None:
        self.runner.wake()
        self.update()

    def update(self, plots: bool = True) -> None:
        redraw_parts(self, plots)


class RunLines(Lines):
    """A part of a `RunView`."""

    def __init__(self, runner: Runner, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.runner = runner


class FittedPlot(Plot):
    """A plot whose chart depends on the room that it has.

    `chart_for` keeps an axis steady by way of `limits`. They are dropped once the work is done, so
    that a result looks the same whichever of its stages were drawn.
    """

    def __init__(self, state: Callable[[], State], id: str | None = None) -> None:
        super().__init__(id=id, classes="panel")
        self.limits: Limits | None = None
        self._state = state

    def chart_for(self, width: int, height: int) -> Chart:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> Iterator[Content]:
        if self._state() is State.DONE:
            self.limits = None
        self.chart = self.chart_for(width, height)
        return super().draw(width, height)


def muted(text: str) -> Content:
    return Content.styled(text, "$muted")


def picked(row: Content, chosen: bool) -> Content:
    """A row of a list, with a pointer before it if it is the chosen one."""
    if not chosen:
        return " " + row
    return (Content.styled(">", "bold $accent") + row).stylize_before("bold on $highlight")


def as_many_as_fit(phrases: Sequence[Row], width: int) -> Content:
    """The first few phrases on one row. None is ever cut in two."""
    row = Content()
    for phrase in phrases:
        longer = Content.assemble(row, muted(" · " if row else ""), phrase)
        if row and longer.cell_length > width:
            break
        row = longer
    return row


def aligned(rows: Sequence[Sequence[Row]], sides: str) -> list[Content]:
    """A table. `sides` has an "l" or an "r" for each column."""
    table = [[Content.assemble(cell) for cell in row] for row in rows]
    widths = [max(cell.cell_length for cell in column) for column in zip(*table, strict=True)]

    def padded(cell: Content, width: int, side: str) -> Content:
        room = width - cell.cell_length
        return cell.pad_right(room) if side == "l" else cell.pad_left(room)

    return [Content(GAP).join(map(padded, row, widths, sides)) for row in table]


def snug_limits(current: Limits | None, low: float, high: float, ceiling: float = inf) -> Limits:
    """As `steady_limits` above zero, but closing in as soon as the data fill less than half."""
    roomy = current is not None and 2 * (high - low) < current[1] - current[0]
    return steady_limits(None if roomy else current, low, high, 0, ceiling)


def window(current: range, chosen: int, rows: int, room: int) -> range:
    """The rows of a list to show. They turn by the page, so most moves redraw little."""
    room = max(room, 1)
    start = current.start if 0 <= chosen - current.start < room else chosen - chosen % room
    start = max(min(start, rows - room), 0)
    return range(start, min(start + room, rows))


def ask_for_stop(asker: Widget, current: Stop, chosen: Callable[[Stop], None]) -> None:
    def answered(stop: Stop | None) -> None:
        if stop is not None:
            chosen(stop)

    asker.app.push_screen(Prompt("Stop at", parse_stop, stop_field(current), STOP_HINT), answered)
