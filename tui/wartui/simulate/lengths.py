"""How long the games take: a histogram, with the chief figures."""

from collections.abc import Callable, Iterator

from textual.content import Content

from wartui.simulate.run_view import FittedPlot
from wartui.simulate.runner import State
from wartui.text.figures import percent_tick
from wartui.widgets.lines import as_many_as_fit
from wartui.widgets.plot.chart import Axis, Bars, Chart, snug_limits
from wartui_engine.war.runs.tally import Tally

_LABEL_COLUMNS = 5
_GAMES_A_BIN = 3
"""With fewer games than this for each bin, a histogram is a row of lone spikes."""


class LengthPlot(FittedPlot):
    """The share of the games that ended, by their rounds. `figures` go on a row above it."""

    def __init__(
        self,
        state: Callable[[], State],
        tally: Callable[[], Tally],
        figures: Callable[[], list[str]],
    ) -> None:
        super().__init__(state)
        self._tally, self._figures = tally, figures

    def on_mount(self) -> None:
        self.set_title("Game length", "rounds")

    def draw(self, width: int, height: int) -> Iterator[Content]:
        figures = self._figures()
        rows: list[Content] = []
        while figures and len(rows) < min(height // 5, 3):
            rows.append(as_many_as_fit(figures, width - 2))
            figures = figures[rows[-1].plain.count(" · ") + 1 :]
        yield from (" " + row for row in rows)
        yield from super().draw(width, height - len(rows))

    def chart_for(self, width: int, height: int) -> Chart:
        lengths = self._tally().lengths
        if not lengths.games:
            blank = Axis(0, 1, ticks=())
            return Chart(blank, blank, note="No game has ended" if self._tally().games else "")
        columns = max(width - _LABEL_COLUMNS, 1)
        histogram = lengths.histogram(min(columns, max(lengths.games // _GAMES_A_BIN, 10)))
        shares = [games / lengths.games for games in histogram.counts]
        edges = [place * histogram.width for place in range(len(shares) + 1)]
        # Every bin gets the same whole number of columns, or the bars would alias after all.
        reach = histogram.width * columns / (columns // len(shares))
        self.limits = snug_limits(self.limits, 0, max(shares), 1)
        upward = Axis(
            *self.limits,
            lambda share: percent_tick(share).rjust(_LABEL_COLUMNS - 1),
            name="Share of the games that ended",
        )
        return Chart(
            Axis(0, reach, whole=True, name="Rounds"),
            upward,
            [Bars(edges, shares)],
            title="Game length",
        )
