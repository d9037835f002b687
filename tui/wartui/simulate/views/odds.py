"""The main view: B's chance, converging."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from wartui.export import Columns, Export, estimate_columns
from wartui.launch import WarRequest
from wartui.simulate.convergence import Convergence
from wartui.simulate.headline import Headline, Trouble
from wartui.simulate.lengths import LengthPlot
from wartui.simulate.notable import NotableLine, NotableList, WatchingView
from wartui.simulate.outcomes import Arrivals, OutcomeLine, OutcomeTable
from wartui.text.war import length_figures
from wartui_engine.war.runs.tally import Tally


class OddsView(WatchingView):
    """Two plots side by side; or, given room, the convergence across the top of three panels."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("z", "zoom", "Plot the whole run, or follow its end", show=False),
    ]
    HELP = (
        "The line is B's share of the wins so far, and the band is where the true chance lies, "
        "with 95% confidence. The band narrows tenfold for every hundredfold in games, and the "
        "plot zooms in after it.\n\n"
        "Game lengths and wars count only the games that ended. An endless game is one proven to "
        "repeat for ever; an unfinished one reached the limit on rounds."
    )

    def compose(self) -> ComposeResult:
        runner = self.runner
        yield Headline(runner)
        yield OutcomeLine(runner)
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
        yield Trouble(lambda: runner.now.trouble)

    def run_changed(self, plots: bool) -> None:
        self.set_class(self.runner.now.slow, "-slow")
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
    chances = {score.games: score.chance for score in tally.curve} | {tally.games: tally.b_wins}
    return {"games": list(chances), **estimate_columns("b_wins", chances.values())}
