"""The verdict and the value, or else an estimate and how far the work on the value has come."""

from collections.abc import Iterator

from textual.content import Content

from wartui.solve.analysis import Findings
from wartui.text.peer_pressure import COLOURS, ESTIMATE_NOTE, estimate_sentence
from wartui.widgets.gauges import large, progress_line, split_bar
from wartui.widgets.lines import Lines, muted, spread
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import FRACTION_LIMIT, Player, Solution, percent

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
        value, estimate = self._value, self._findings.estimate.value
        headline = Content(" ").join([self._verdict(), self._sentence()])
        if height >= _LARGE_ROWS:
            figure = percent(value) if value is not None else percent(estimate, 0)
            style = "$muted" if value is None else f"bold {COLOURS[Player.ALICE]}"
            digits = large(
                figure if value is not None or self._estimates else "", style, self.marker
            )
            rows = (headline, self._odds(min(width - _LARGE_COLUMNS, _WIDEST_BAR)), self._sure())
            for left, right in zip(digits, rows, strict=True):
                yield left.pad_right(_LARGE_COLUMNS - left.cell_length) + right
        elif headline.cell_length > width:
            yield from (self._verdict(), self._sentence())
        elif self._job and value is None:
            yield from (headline, self._odds(width))
        else:
            sure = self._sure()
            yield from (headline, spread(self._odds(width - sure.cell_length - 3), sure, width))

    @property
    def _value(self) -> float | None:
        """The exact value. That of a forced result needs no working out."""
        findings = self._findings
        if winner := findings.ruling.verdict.winner:
            return float(winner is Player.ALICE)
        return findings.solution.value if findings.solution else None

    @property
    def _estimates(self) -> bool:
        """A small position's value comes so soon that an estimate would only flicker."""
        return self._value is None and self._findings.position.size > FRACTION_LIMIT

    def _verdict(self) -> Content:
        ruling = self._findings.ruling
        winner = ruling.verdict.winner
        return Content.styled(ruling.headline, f"bold {COLOURS[winner] if winner else ''}")

    def _sentence(self) -> Content:
        findings = self._findings
        if self._value is None:
            return Content(estimate_sentence(findings.estimate) if self._estimates else "")
        return Content((findings.solution or Solution(findings.ruling, self._value)).summary)

    def _odds(self, width: int) -> Content:
        if (value := self._value) is None:
            note = muted(ESTIMATE_NOTE if self._estimates else "")
            if self._job is None:
                return note
            progress = progress_line(self._job, width - note.cell_length - 3, self.marker)
            return spread(progress, note, width)
        hers, his = f"Alice {percent(value)} ", f" {percent(1 - value)} Bob"
        return Content.assemble(
            (hers, COLOURS[Player.ALICE]),
            split_bar(value, max(width - len(hers) - len(his), 2), self.marker),
            (his, COLOURS[Player.BOB]),
        )

    def _sure(self) -> Content:
        if self._findings.position.winner:
            return Content()
        hers, his = (self._findings.battles[player] for player in Player)
        return muted("Guaranteed battles: ") + f"Alice {hers:,}, Bob {his:,}"
