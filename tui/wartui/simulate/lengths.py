"""How long the games take: a histogram, with the chief figures."""

from collections.abc import Callable, Iterator

from textual.content import Content

from wartui.formatting import percent_tick
from wartui.simulate.parts import FittedPlot, as_many_as_fit
from wartui.widgets.chart import Axis, Bars, Chart, Limits, steady_limits
from wartui_engine.war.tally import Tally

_LABEL_COLUMNS = 5
_GAMES_A_BIN = 3
"""With fewer games than this for each bin, a histogram is a row of lone spikes."""


class LengthPlot(FittedPlot):
    """The share of the games that ended, by their rounds. `figures` go on a row above it."""

    def __init__(self, tally: Callable[[], Tally], figures: Callable[[], list[str]]) -> None:
        super().__init__(classes="panel")
        self._tally, self._figures = tally, figures
        self._reach: Limits | None = None
        self._top: Limits | None = None

    def on_mount(self) -> None:
        self.set_title("Game length", "rounds")

    def draw(self, width: int, height: int) -> Iterator[Content]:
        figures = self._figures()
        rows: list[Content] = []
        while figures and len(rows) < (height - 6) // 2:
            rows.append(as_many_as_fit(figures, width - 2))
            figures = figures[rows[-1].plain.count(" · ") + 1 :]
        yield from (" " + row for row in rows)
        yield from super().draw(width, height - len(rows))

    def chart_for(self, width: int, height: int) -> Chart:
        lengths = self._tally().lengths
        if not lengths.games:
            return Chart(Axis(0, 1, ticks=()), Axis(0, 1, ticks=()))
        bins = min(width - _LABEL_COLUMNS, max(lengths.games // _GAMES_A_BIN, 10))
        histogram = lengths.histogram(bins)
        shares = [games / lengths.games for games in histogram.counts]
        edges = [place * histogram.width for place in range(len(shares) + 1)]
        self._reach = _up_to(self._reach, edges[-1])
        self._top = _up_to(self._top, max(shares), 1)
        return Chart(
            Axis(*self._reach, whole=True), Axis(*self._top, percent_tick), [Bars(edges, shares)]
        )


def _up_to(current: Limits | None, high: float, ceiling: float = float("inf")) -> Limits:
    """Limits from zero, which hold still while the data fill most of them."""
    roomy = current is not None and high < current[1] * 0.7
    return steady_limits(None if roomy else current, 0, high, 0, ceiling)
