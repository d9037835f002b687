"""Working a position out: the verdict and an estimate at once, and the value in the background."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from textual.widget import Widget

from wartui.solve.proofs import margin_chart
from wartui.widgets.background import Background
from wartui.widgets.plot.chart import Chart
from wartui_engine.errors import InputError
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import (
    VALUE_LIMIT,
    Player,
    Position,
    Ruling,
    Solution,
    ValueEstimate,
    estimate_value,
    guaranteed_battles,
    judge,
    solve,
)

_SLOW_FROM = 1000
"""From this many cards, the key that moves one is answered before its consequences are."""


@dataclass(frozen=True)
class Findings:
    """What is known of a position so far."""

    ruling: Ruling
    battles: Mapping[Player, int]
    estimate: ValueEstimate
    margins: Chart
    solution: Solution | None = None
    refusal: str = ""
    """Why the solution will never come."""

    @classmethod
    def at_once(cls, position: Position) -> "Findings":
        battles, estimate = guaranteed_battles(position), estimate_value(position)
        return cls(judge(position), battles, estimate, margin_chart(position))

    @property
    def position(self) -> Position:
        return self.ruling.position

    @property
    def expects_matrix(self) -> bool:
        return self.position.size <= VALUE_LIMIT and not self.position.winner

    @property
    def complete(self) -> bool:
        return bool(self.refusal or self.solution or not self.expects_matrix)

    def solved(self, job: Job) -> "Findings":
        return replace(self, solution=solve(self.position, job))


class Analysis:
    """Turning to another position cancels the work on the last."""

    def __init__(
        self,
        owner: Widget,
        findings: Findings,
        found: Callable[[], None],
        progress: Callable[[Job], None],
    ) -> None:
        self.findings = findings
        self._background = Background(owner)
        self._owner, self._found, self._progress = owner, found, progress
        self._wanted = findings.position

    def turn_to(self, position: Position) -> None:
        self._wanted = position
        if position == self.findings.position:
            self._carry_on(self.findings)
        elif min(position.size, self.findings.position.size) < _SLOW_FROM:
            self._carry_on(Findings.at_once(position))
        else:
            self._background.cancel()
            self._found()
            self._owner.call_after_refresh(self._catch_up, position)

    def _catch_up(self, position: Position) -> None:
        if position is self._wanted:
            self._background.start(lambda _job: Findings.at_once(position), self._carry_on)

    def pause(self) -> None:
        self._background.cancel()

    def _carry_on(self, findings: Findings) -> None:
        self.findings = findings
        self._background.cancel()
        if not findings.complete:
            refused = partial(self._refused, findings)
            self._background.start(findings.solved, self._carry_on, self._progress, refused)
        self._found()

    def _refused(self, findings: Findings, error: InputError) -> None:
        self._carry_on(replace(findings, refusal=str(error)))
