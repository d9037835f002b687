"""The run's two plots: its estimate converging, and how long its games take."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from textual.content import Content

from wartui.simulate.charts import convergence_chart, games_axis, length_chart
from wartui.simulate.driving import State
from wartui.simulate.run_view import FittedPlot
from wartui.simulate.runner import Moment, Runner
from wartui.text.war import followed_name, result_text
from wartui.widgets.lines import in_rows
from wartui.widgets.plot.chart import Axis, Chart
from wartui_engine.war import Tally


class Convergence(FittedPlot):
    """Follows the end of the run, so the band is always a funnel and never a line."""

    def __init__(self, runner: Runner) -> None:
        super().__init__(lambda: runner.now.state)
        self.runner = runner
        self.whole_run = False
        self._steady_for: object = None

    def redraw(self) -> None:
        self.set_title(f"{followed_name(self.runner.follow)}, with its 95% band", "games")
        super().redraw()

    def chart_for(self, width: int, height: int) -> Chart:
        """A taller plot spans more, since it can show a thinner band at the narrow end."""
        now, follow = self.runner.now, self.runner.follow
        tally = now.run.tally
        across = games_axis(tally.games, None if self.whole_run else 4 if height < 24 else 5)
        if now.one_game or not tally.games:
            return Chart(across, Axis(0, 1, ticks=()), note=_instead_of_a_curve(now))
        # Both axes jump together, twice a power of ten, unless the estimate strays outside.
        current = self.limits if self._steady_for == (across, follow) else None
        chart = convergence_chart(tally, follow, self.runner.truth, across, current)
        self._steady_for, self.limits = (across, follow), (chart.y.low, chart.y.high)
        return chart


def _instead_of_a_curve(now: Moment) -> str:
    tally = now.run.tally
    if not tally.games:
        return "Compiling…" if now.state is State.COMPILING else "No games yet"
    outcome = max(tally.outcomes, key=tally.outcomes.__getitem__)
    return f"{result_text(outcome, tally.lengths.longest or 0)}, every time"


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
        rows = [*in_rows(self._figures(), width - 2)][: min(height // 5, 3)]
        yield from (" " + row for row in rows)
        yield from super().draw(width, height - len(rows))

    def chart_for(self, width: int, height: int) -> Chart:
        tally = self._tally()
        chart = length_chart(tally.lengths, width, self.limits)
        self.limits = chart.y.low, chart.y.high
        return chart if tally.games else replace(chart, note="")
