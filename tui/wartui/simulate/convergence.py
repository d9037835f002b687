"""B's chance against the games played, inside its narrowing band."""

from math import ceil, log10

from wartui.formatting import percent, percent_tick
from wartui.simulate.parts import FittedPlot
from wartui.simulate.runner import Runner, State
from wartui.widgets.chart import Axis, Band, Chart, Layer, Level, Limits, Line, steady_limits
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.tally import Score

_DECADES = 3
_MOUTH = 3
"""The band fills the height at this many times the games at the left edge."""


class Convergence(FittedPlot):
    """Follows the last three powers of ten, so the band is always a funnel and never a line."""

    def __init__(self, runner: Runner) -> None:
        super().__init__(classes="panel")
        self.runner = runner
        self.whole_run = False
        self._limits: tuple[Axis, Limits] | None = None

    def on_mount(self) -> None:
        self.set_title("B's chance, with its 95% band", "games")

    def chart_for(self, width: int, height: int) -> Chart:
        now, odds = self.runner.now, self.runner.exactness.odds
        tally = now.run.tally
        across = self._games_axis(tally.games)
        if not tally.games:
            note = "Compiling the game…" if now.state is State.COMPILING else "No games yet"
            return Chart(across, Axis(0, 1, percent_tick), note=note)
        scores = [score for score in tally.curve if across.low <= score.games < tally.games]
        scores.append(Score(tally.games, tally.outcomes[Outcome.B]))
        games, chances = [score.games for score in scores], [score.chance for score in scores]
        lows, highs = [each.low for each in chances], [each.high for each in chances]
        layers: list[Layer] = [] if now.one_game else [Band(games, lows, highs)]
        layers.append(Line(games, [each.estimate for each in chances], "bold $player-b"))
        mouth = sum(count < across.low * _MOUTH for count in games[:-1])
        bounds = [*lows[mouth:], *highs[mouth:]]
        if odds is not None:
            exact = odds.chances[Outcome.B]
            layers.append(Level(exact, f"exact {percent(exact, 4)}", "$accent"))
            bounds.append(exact)
        if across.low == 1:
            bounds = [0, 1]
        return Chart(across, Axis(*self._steady(across, bounds), percent_tick), layers)

    def _games_axis(self, games: int) -> Axis:
        decades = max(ceil(log10(max(games, 1))), 2)
        return Axis(
            10 ** (0 if self.whole_run else max(decades - _DECADES, 0)), 10**decades, log=True
        )

    def _steady(self, across: Axis, bounds: list[float]) -> Limits:
        """Both axes jump together, once a power of ten, unless the estimate strays outside."""
        current = self._limits[1] if self._limits and self._limits[0] == across else None
        self._limits = across, steady_limits(current, min(bounds), max(bounds), 0, 1)
        return self._limits[1]
