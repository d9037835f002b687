"""Taking censuses in the background, one after another, until none that is wanted is missing."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.widget import Widget

from wartui.solve.deals import Deal
from wartui.widgets.background import Background
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import Census


class CensusQueue:
    """Keeps every result, so going back to a chart or to a stopped one repeats no work."""

    def __init__(self, owner: Widget, seed: int, changed: Callable[[], None]) -> None:
        self.seed = seed
        self.results: dict[Deal, Census] = {}
        self.missing: list[Deal] = []
        self.stopped = False
        self.job: Job | None = None
        """The census under way, once it has lasted long enough to be worth a mention."""
        self._background = Background(owner)
        self._changed = changed
        self._wanted: Sequence[Deal] = ()
        self._current: Deal | None = None

    @property
    def fraction(self) -> float:
        return 1 - len(self.missing) / max(len(self._wanted), 1)

    def want(self, deals: Sequence[Deal]) -> None:
        """Work towards `deals`, in order. A census under way goes on only if it is among them."""
        self._wanted = list(dict.fromkeys(deals))
        self.missing = [deal for deal in self._wanted if deal not in self.results]
        if self._current not in self.missing:
            self._next()

    def toggle(self) -> None:
        self.stopped = not self.stopped
        self._next()

    def _next(self) -> None:
        self._background.cancel()
        self.job = None
        self._current = deal = None if self.stopped else next(iter(self.missing), None)
        if deal is not None:
            work, done = partial(deal.census, self.seed), partial(self._counted, deal)
            self._background.start(work, done, self._progressed)

    def _progressed(self, job: Job) -> None:
        self.job = job
        self._changed()

    def _counted(self, deal: Deal, census: Census) -> None:
        self.results[deal] = census
        self.want(self._wanted)
        self._changed()
