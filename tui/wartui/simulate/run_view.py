"""What the views of a run are built from."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from wartui.export import Columns, Export
from wartui.pane import SELDOM
from wartui.simulate.charts import PAPER
from wartui.simulate.driving import SessionDriver, State
from wartui.simulate.pane import SimulatePane, SimulateView
from wartui.simulate.runner import Runner
from wartui.text.figures import pace_from_option, pace_text
from wartui.text.stops import STOP_HINT, parse_stop, stop_field, stop_options
from wartui.text.war import followed_name, run_about
from wartui.widgets.dialogs import Choose, MenuItem, Prompt
from wartui.widgets.lines import Lines
from wartui.widgets.plot.chart import Chart, Limits
from wartui.widgets.plot.widget import Plot
from wartui_engine.errors import InputError
from wartui_engine.quantities import ROUND_SECONDS, fresh_seed
from wartui_engine.war import LENGTH, Run, Stop, Tally, arguments, worth_following

_PACE = "pace"
_PACE_HINT = "Seconds a round. It changes no game, only how lengths are given in minutes."


class DrivenView(SimulateView):
    """A view of a run or a comparison, with the keys that steer either."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "pause", "pause", tooltip="Pause"),
        Binding("space", "resume", "resume", tooltip="Resume after a pause"),
        Binding("space", "go_on", "go on", tooltip="Play on after the stop"),
        Binding("f", "follow", "follow", tooltip="Follow a player's chance, or the length"),
        Binding(
            "r", "restart", "restart", tooltip="Start again, with the same games", group=SELDOM
        ),
        Binding(
            "s",
            "stop_at",
            "stop at",
            tooltip="Choose the games, precision or time to stop at",
            group=SELDOM,
        ),
        Binding("n", "new_seed", "new seed", tooltip="Start again, with other games", group=SELDOM),
    ]

    driver: SessionDriver[Any]

    def redraw_parts(self, plots: bool) -> None:
        for part in self.query(Lines):
            if plots or not isinstance(part, Plot):
                part.redraw()

    def steering_options(self, stop: Stop) -> list[str]:
        """The launch options for a stop, for what it follows, and for the pace."""
        driver = self.driver
        usual = worth_following(*(run.setup for run in driver.session.latest.runs))
        pace = driver.wishes.pace
        return [
            *stop_options(stop, driver.DEFAULT),
            *["--follow", stop.follow] * (stop.follow != usual),
            *["--round-seconds", f"{pace:g}"] * (pace != ROUND_SECONDS),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.driver.state.space_actions.get(action, True)

    def action_pause(self) -> None:
        self.driver.pause()

    def action_resume(self) -> None:
        self.driver.carry_on()

    action_go_on = action_resume

    def action_stop_at(self) -> None:
        def answered(stop: Stop | None) -> None:
            if stop is not None:
                self.driver.choose_stop(stop)

        prompt = Prompt("Stop at", parse_stop, stop_field(self.driver.session.stop), STOP_HINT)
        self.app.push_screen(prompt, answered)

    def action_follow(self) -> None:
        def chosen(follow: str | None) -> None:
            if follow == _PACE:
                self._ask_for_pace()
            elif follow is not None:
                self.driver.choose_follow(follow)

        seats = min((run.setup.seats for run in self.driver.session.latest.runs), key=len)
        choices = [MenuItem(str(seat), followed_name(seat)) for seat in seats]
        choices.append(MenuItem(LENGTH, followed_name(LENGTH), "how long a game takes"))
        pace = f"minutes are now at {pace_text(self.driver.wishes.pace)}"
        choices.append(MenuItem(_PACE, "Change the pace…", pace))
        self.app.push_screen(Choose("What to follow", choices, self.driver.follow), chosen)

    def _ask_for_pace(self) -> None:
        def answered(pace: float | None) -> None:
            if pace is not None:
                self.driver.choose_pace(pace)
                self.post_message(self.pane.Paced(pace))

        current = f"{self.driver.wishes.pace:g}"
        self.app.push_screen(Prompt("Pace", pace_from_option, current, _PACE_HINT), answered)


class RunView(DrivenView):
    """A view of the pane's run."""

    SHOWS_A_SENT_RUN = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "minus",
            "slow",
            "slow",
            tooltip="Watch the first hundred games arrive slowly",
            group=SELDOM,
        ),
        Binding(
            "plus,equals_sign", "speed_up", "fast", tooltip="Leave the slow pace for full speed"
        ),
        Binding(
            "E", "exact", "exact", tooltip="Work out the exact odds of a small deck", group=SELDOM
        ),
    ]

    def __init__(self, pane: SimulatePane) -> None:
        super().__init__(pane)
        self.runner = self.driver = pane.runner

    def entered(self) -> None:
        self.runner.wake()
        self.run_changed(plots=True)

    def run_changed(self, plots: bool) -> None:
        self.redraw_parts(plots)

    def launch_options(self) -> list[str]:
        now = self.runner.now
        at_rest = now.state in (State.PAUSED, State.DONE) and now.run.tally.games
        stop = Stop(now.run.tally.games, follow=now.stop.follow) if at_rest else now.stop
        return [*arguments(self.pane.setup, self.pane.seed), *self.steering_options(stop)]

    def run_export(self, columns: Callable[[Tally], Columns], *plots: "FittedPlot") -> Export:
        run = self.runner.now.run
        if not run.tally.games:
            raise InputError("No game has been played yet.")
        name, charts = f"war-{self.pane.view_name}-{run.seed}", [plot.for_paper() for plot in plots]
        return Export(name, run_about(run), partial(columns, run.tally), charts)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        now = self.runner.now
        if action in ("go_on", "slow") and now.one_game:
            return False
        applies = {"slow": not now.slow, "speed_up": now.slow}
        return applies.get(action, super().check_action(action, parameters))

    def action_restart(self) -> None:
        self._start_again(self.pane.seed, self.runner.now.slow)

    def action_new_seed(self) -> None:
        self._start_again(fresh_seed(), self.runner.now.slow)

    async def action_slow(self) -> None:
        self._start_again(self.pane.seed, slow=True)
        await self.pane.show_view("odds")

    def _start_again(self, seed: int, slow: bool) -> None:
        self.pane.begin(Run(self.pane.setup, seed), slow, self.runner.follow)

    def action_speed_up(self) -> None:
        self.runner.speed_up()

    async def action_exact(self) -> None:
        self.runner.exact_job.find()
        await self.pane.show_view("exact")


class RunLines(Lines):
    """A part of a `RunView`."""

    def __init__(self, runner: Runner, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.runner = runner


class FittedPlot(Plot):
    """A plot whose chart depends on the room that it has.

    `chart_for` keeps an axis steady by way of `limits`. They are dropped once the work is done, so
    that a result looks the same whichever of its stages were drawn.
    """

    def __init__(self, state: Callable[[], State], id: str | None = None) -> None:
        super().__init__(id=id, classes="panel")
        self.limits: Limits | None = None
        self._state = state

    def chart_for(self, width: int, height: int) -> Chart:
        raise NotImplementedError

    def for_paper(self) -> Chart:
        on_screen, self.limits = self.limits, None
        chart = self.chart_for(*PAPER)
        self.limits = on_screen
        return chart

    def draw(self, width: int, height: int) -> Iterator[Content]:
        if self._state() is State.DONE:
            self.limits = None
        self.chart = self.chart_for(width, height)
        return super().draw(width, height)
