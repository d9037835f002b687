"""The verdict and the value, or how far the work on them has come."""

from collections.abc import Iterator

from textual.content import Content

from wartui.solve.analysis import Findings
from wartui.text.peer_pressure import COLOURS
from wartui.widgets.gauges import large, progress_line, split_bar
from wartui.widgets.lines import Lines, spread
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import Player, percent

_LARGE_ROWS = 3
_LARGE_COLUMNS = 18
_WIDEST_BAR = 80


class Banner(Lines):
    """Two rows, or three beside Alice's chance in large type."""

    def __init__(self, findings: Findings) -> None:
        super().__init__()
        self._findings = findings
        self._job: Job | None = None

    def show(self, findings: Findings) -> None:
        if findings is not self._findings:
            self._findings, self._job = findings, None
            self.redraw()

    def show_progress(self, job: Job) -> None:
        self._job = job
        self.redraw()

    def draw(self, width: int, height: int) -> Iterator[Content]:
        if height < _LARGE_ROWS:
            yield from self._compact(width)
            return
        solution = self._findings.solution
        value = solution.value if solution else None
        figure = "" if value is None else percent(value)
        indent = 0 if value is None and not self._findings.expects_matrix else _LARGE_COLUMNS
        room = min(width - indent, _WIDEST_BAR)
        rows = (Content(" ").join([self._verdict(), self._value()]), self._odds(room), self._sure())
        digits = large(figure, f"bold {COLOURS[Player.ALICE]}", self.marker)
        for left, right in zip(digits, rows, strict=True):
            yield left.pad_right(indent - left.cell_length) + right

    def _compact(self, width: int) -> Iterator[Content]:
        sure, solution = self._sure(), self._findings.solution
        headline = Content(" ").join([self._verdict(), self._value()])
        if headline.cell_length > width or (solution and solution.value is None):
            yield from (self._verdict(), self._value())
            return
        yield headline
        odds = self._odds(width - sure.cell_length - 3 if sure else width)
        yield spread(odds, sure, width) if sure else odds

    def _verdict(self) -> Content:
        ruling = self._findings.ruling
        if ruling is None:
            return Content.styled("Not settled." if self._findings.refusal else "", "bold $warning")
        winner = ruling.verdict.winner
        return Content.styled(ruling.headline, f"bold {COLOURS[winner] if winner else ''}")

    def _value(self) -> Content:
        solution = self._findings.solution
        return Content(solution.summary if solution else "")

    def _odds(self, width: int) -> Content:
        solution = self._findings.solution
        if solution is None:
            return progress_line(self._job, width, self.marker) if self._job else Content()
        if solution.value is None:
            return Content()
        hers, his = f"Alice {percent(solution.value)} ", f" {percent(1 - solution.value)} Bob"
        return Content.assemble(
            (hers, COLOURS[Player.ALICE]),
            split_bar(solution.value, max(width - len(hers) - len(his), 2), self.marker),
            (his, COLOURS[Player.BOB]),
        )

    def _sure(self) -> Content:
        findings = self._findings
        if not findings.expects_battles:
            return Content()
        counts = [findings.battles[player] if findings.battles else "…" for player in Player]
        return Content.from_markup(
            "[$muted]Guaranteed battles:[/] Alice {}, Bob {}".format(*counts)
        )
