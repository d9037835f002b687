"""Working a position out in the background, one finding at a time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from textual.widget import Widget

from wartui.widgets.background import Background
from wartui_engine.errors import InputError
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import (
    EXACT_LIMIT,
    VALUE_LIMIT,
    Player,
    Position,
    Ruling,
    Solution,
    guaranteed_battles,
    judge,
    solve,
)


@dataclass(frozen=True)
class Findings:
    """What is known of a position so far."""

    position: Position
    ruling: Ruling | None = None
    solution: Solution | None = None
    battles: Mapping[Player, int] | None = None
    refusal: str = ""
    """Why the next finding will never come."""

    @property
    def expects_matrix(self) -> bool:
        return self.position.size <= VALUE_LIMIT and not self.position.winner

    @property
    def expects_battles(self) -> bool:
        return self.position.size <= EXACT_LIMIT and not self.position.winner

    @property
    def complete(self) -> bool:
        has_battles = self.battles is not None or not self.expects_battles
        return bool(self.refusal) or (self.solution is not None and has_battles)

    def extended(self, job: Job) -> "Findings":
        """These findings and the next: the verdict, then the value, then the sure battles."""
        if self.ruling is None:
            return replace(self, ruling=judge(self.position, job))
        if self.solution is None:
            return replace(self, solution=solve(self.position, job))
        return replace(self, battles=guaranteed_battles(self.position, job))


class Analysis:
    """Reports each finding as soon as it is made. Turning to another position cancels the rest."""

    def __init__(
        self,
        owner: Widget,
        position: Position,
        found: Callable[[], None],
        progress: Callable[[Job], None],
    ) -> None:
        self.findings = Findings(position)
        self._background = Background(owner)
        self._found, self._progress = found, progress

    def turn_to(self, position: Position) -> None:
        is_same = position == self.findings.position
        self._carry_on(self.findings if is_same else Findings(position))

    def pause(self) -> None:
        self._background.cancel()

    def _carry_on(self, findings: Findings) -> None:
        self.findings = findings
        self._background.cancel()
        if not findings.complete:
            refused = partial(self._refused, findings)
            self._background.start(findings.extended, self._carry_on, self._progress, refused)
        self._found()

    def _refused(self, findings: Findings, error: InputError) -> None:
        self._carry_on(replace(findings, refusal=str(error)))
