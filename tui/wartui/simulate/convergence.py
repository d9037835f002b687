"""B's chance against the games played, inside its narrowing band."""

from bisect import bisect_left

from wartui.simulate.run_view import FittedPlot
from wartui.simulate.runner import Moment, Runner, State
from wartui.text.figures import percent_tick
from wartui.text.war import result_text
from wartui.widgets.plot.chart import Axis, Band, Chart, Layer, Limits, Line, Mark, steady_limits
from wartui_engine.war.outcome import Outcome, outcomes_of
from wartui_engine.war.runs.tally import Score
from wartui_engine.wording import percent

_STOPS = [factor * 10**power for power in range(17) for factor in (1, 3)]
"""Where the axis of games may start and end."""
_FIRST_END = 100
_MOUTH = 3
"""The band fills the height at this many times the games at the left edge."""


class Convergence(FittedPlot):
    """Follows the end of the run, so the band is always a funnel and never a line."""

    def __init__(self, runner: Runner) -> None:
        super().__init__(lambda: runner.now.state)
        self.runner = runner
        self.whole_run = False
        self._across: Axis | None = None

    def on_mount(self) -> None:
        self.set_title("B's chance, with its 95% band", "games")

    def chart_for(self, width: int, height: int) -> Chart:
        now, odds = self.runner.now, self.runner.exact_job.odds
        tally = now.run.tally
        across = self._games_axis(tally.games, height)
        if now.one_game or not tally.games:
            return Chart(across, Axis(0, 1, percent_tick), note=_instead_of_a_curve(now))
        scores = [score for score in tally.curve if across.low <= score.games < tally.games]
        scores.append(Score(tally.games, tally.outcomes[Outcome.B]))
        games, chances = [score.games for score in scores], [score.chance for score in scores]
        lows, highs = [each.low for each in chances], [each.high for each in chances]
        exact = [odds.chances[Outcome.B]] if odds else []
        mouth = sum(count < across.low * _MOUTH for count in games[:-1])
        bounds = [0.0, 1.0] if across.low == 1 else [*lows[mouth:], *highs[mouth:], *exact]
        upward = Axis(*self._steady(across, bounds), percent_tick, name="B's chance")
        layers: list[Layer] = [Band(games, lows, highs, label="95% interval")]
        # A `Level` would pass behind the band, which is where the exact chance matters most.
        layers += [
            Line([across.low, across.high], [level] * 2, "$accent", "exact") for level in exact
        ]
        layers.append(
            Line(games, [each.estimate for each in chances], "bold $player-b", "estimate")
        )
        for level in exact:
            layers.append(
                Mark(across.high, upward.high, f" ── exact {percent(level, 4)}", "$accent", True)
            )
        return Chart(across, upward, layers, title="B's chance, as the games add up")

    def _games_axis(self, games: int, height: int) -> Axis:
        """A taller plot spans more, since it can show a thinner band at the narrow end."""
        end = bisect_left(_STOPS, max(games, _FIRST_END))
        span = end if self.whole_run else 4 if height < 24 else 5
        return Axis(_STOPS[max(end - span, 0)], _STOPS[end], log=True, name="Games played")

    def _steady(self, across: Axis, bounds: list[float]) -> Limits:
        """Both axes jump together, twice a power of ten, unless the estimate strays outside."""
        current = self.limits if across == self._across else None
        self._across, self.limits = across, steady_limits(current, min(bounds), max(bounds), 0, 1)
        return self.limits


def _instead_of_a_curve(now: Moment) -> str:
    tally = now.run.tally
    if not tally.games:
        return "Compiling…" if now.state is State.COMPILING else "No games yet"
    outcome = max(outcomes_of(2), key=tally.outcomes.__getitem__)
    return f"{result_text(outcome, tally.lengths.longest or 0)}, every time"
