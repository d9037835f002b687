"""The main view: an estimate, converging."""

from collections.abc import Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from wartui.export import Columns, Export, estimate_columns
from wartui.launch import WarRequest
from wartui.simulate.charts import estimates_by_games
from wartui.simulate.headline import Headline, notes_on
from wartui.simulate.notable import NotableLine, NotableList, WatchingView
from wartui.simulate.outcomes import Arrivals, OutcomeLine, OutcomeTable
from wartui.simulate.plots import Convergence, LengthPlot
from wartui.text.war import length_figures
from wartui_engine.war import LENGTH, Tally


class OddsView(WatchingView):
    """Two plots side by side; or, given room, the convergence across the top of three panels."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("z", "zoom", "Plot the whole run, or follow its end", show=False),
    ]
    HELP = (
        "The line is the estimate so far of what you follow: a player's chance, or the mean "
        "length. f chooses it. The band is where the true value lies, with 95% confidence. It "
        "narrows tenfold for every hundredfold in games, and the plot zooms in after it. Where "
        "the true value is known, it is drawn as a straight line.\n\n"
        "Game lengths and wars count only the games that ended. An endless game is one proven to "
        "repeat for ever; an unfinished one reached the cap on rounds."
    )

    def compose(self) -> ComposeResult:
        runner = self.runner
        yield Headline(runner)
        yield OutcomeLine(runner)
        yield notes_on(runner)
        with Container(id="body"):
            yield Convergence(runner)
            with Container(id="details"):
                with Container(id="tables"):
                    yield OutcomeTable(runner, "panel")
                    yield NotableList(self.choice)
                yield LengthPlot(
                    lambda: runner.now.state, self.tally, lambda: length_figures(self.tally())
                )
                yield Arrivals(runner, "panel")
        yield NotableLine(self.choice)

    def run_changed(self, plots: bool) -> None:
        self.update_classes({"-slow": self.runner.now.slow, "-crowd": self.pane.setup.players > 2})
        super().run_changed(plots)

    def tally(self) -> Tally:
        return self.runner.now.run.tally

    def request_for(self, game: int) -> WarRequest:
        run = self.runner.now.run
        return WarRequest(run.setup, run.seed, game)

    def export(self) -> Export:
        return self.run_export(_curve, self.query_one(Convergence), self.query_one(LengthPlot))

    def action_zoom(self) -> None:
        plot = self.query_one(Convergence)
        plot.whole_run = not plot.whole_run
        plot.redraw()


def _curve(tally: Tally) -> Columns:
    """Every estimate, as it stood at each milestone and at the end."""
    counts = list(dict.fromkeys([*(score.games for score in tally.curve), tally.games]))
    columns: dict[str, Iterable[object]] = {"games": counts}
    for follow in (*tally.seats, LENGTH):
        figures = map(estimates_by_games(tally, follow).get, counts)
        columns |= estimate_columns(
            "mean_rounds" if follow == LENGTH else f"{follow}_wins", figures
        )
    return columns
