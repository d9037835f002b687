"""The exact odds of the pane's set-up, worked out beside the run."""

from collections.abc import Callable

from textual.widget import Widget

from wartui.widgets.background import Background
from wartui_engine.errors import InputError
from wartui_engine.jobs import Job
from wartui_engine.war.exact.odds import ExactOdds, check_exact_limits, exact_is_cheap, exact_odds
from wartui_engine.war.setup import Setup


class ExactJob:
    """At most one of `odds`, `job` (the work under way) and `refusal` is set."""

    def __init__(
        self, owner: Widget, setup: Setup, threads: int | None, changed: Callable[[bool], None]
    ) -> None:
        self.setup = setup
        self.odds: ExactOdds | None = None
        self.job: Job | None = None
        self.refusal: str | None = None
        self._threads, self._changed = threads, changed
        self._solver = Background(owner)

    @property
    def untried(self) -> bool:
        return not (self.odds or self.job or self.refusal)

    def turn_to(self, setup: Setup) -> None:
        if setup != self.setup:
            self._solver.cancel()
            self.setup, self.odds, self.job, self.refusal = setup, None, None, None

    def find_if_cheap(self) -> None:
        """Learning that the deck is too large is cheap too."""
        try:
            check_exact_limits(self.setup)
        except InputError as error:
            self.refusal = str(error)
        if exact_is_cheap(self.setup):
            self.find()

    def find(self) -> None:
        if self.untried:
            setup, threads = self.setup, self._threads
            self._solver.start(
                lambda job: exact_odds(setup, threads=threads, job=job),
                self._found,
                self._progress,
                self._refused,
            )
            self._progress(Job())

    def cancel(self) -> None:
        self._solver.cancel()
        self._progress(None)

    def _progress(self, job: Job | None) -> None:
        self.job = job
        self._changed(job is None)

    def _found(self, odds: ExactOdds) -> None:
        self.odds = odds
        self._progress(None)

    def _refused(self, error: InputError) -> None:
        self.refusal = str(error)
        self._progress(None)
