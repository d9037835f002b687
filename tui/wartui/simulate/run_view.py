"""What the views of a run are built from."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget

from wartui.export import Columns, Export
from wartui.pane import SELDOM
from wartui.simulate.pace import redraw_parts
from wartui.simulate.pane import SimulatePane, SimulateView
from wartui.simulate.runner import Runner, State
from wartui.text.stops import APP_STOP, STOP_HINT, parse_stop, stop_field, stop_options
from wartui.widgets.dialogs import Prompt
from wartui.widgets.lines import Lines
from wartui.widgets.plot.chart import Chart, Limits
from wartui.widgets.plot.widget import Plot
from wartui_engine.errors import InputError
from wartui_engine.quantities import fresh_seed
from wartui_engine.war.naming import title
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.reproducing import arguments
from wartui_engine.war.runs.run import Run
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.runs.tally import Tally
from wartui_engine.wording import counted

_PAPER = (65, 30)
"""The room that a chart is given when it goes in a picture."""
OUTCOME_STYLES = dict.fromkeys(Outcome, "$accent") | {
    Outcome.A: "$player-a",
    Outcome.B: "$player-b",
}


class RunView(SimulateView):
    """A view of the pane's run, with the keys that steer it."""

    SHOWS_A_SENT_RUN = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "pause", "pause", tooltip="Pause"),
        Binding("space", "resume", "resume", tooltip="Resume after a pause"),
        Binding("space", "go_on", "go on", tooltip="Play on after the run has stopped"),
        Binding("r", "restart", "restart", tooltip="Start again, with the same games"),
        Binding("minus", "slow", "slow", tooltip="Watch the first hundred games arrive slowly"),
        Binding(
            "plus,equals_sign", "speed_up", "fast", tooltip="Leave the slow pace for full speed"
        ),
        Binding(
            "s",
            "stop_at",
            "stop at",
            tooltip="Choose the games, precision or time to stop at",
            group=SELDOM,
        ),
        Binding("n", "new_seed", "new seed", tooltip="Start again, with other games", group=SELDOM),
        Binding(
            "E", "exact", "exact", tooltip="Work out the exact odds of a small deck", group=SELDOM
        ),
    ]

    def __init__(self, pane: SimulatePane) -> None:
        super().__init__(pane)
        self.runner = pane.runner

    def entered(self) -> None:
        self.runner.wake()
        self.run_changed(plots=True)

    def run_changed(self, plots: bool) -> None:
        redraw_parts(self, plots)

    def launch_options(self) -> list[str]:
        now = self.runner.now
        at_rest = now.state in (State.PAUSED, State.DONE) and now.run.tally.games
        stop = Stop(games=now.run.tally.games) if at_rest else now.stop
        return [*arguments(self.pane.setup, self.pane.seed), *stop_options(stop, APP_STOP)]

    def run_export(self, columns: Callable[[Tally], Columns], *plots: "FittedPlot") -> Export:
        run = self.runner.now.run
        if not run.tally.games:
            raise InputError("No game has been played yet.")
        about = f"{title(run.setup)} · seed {run.seed} · {counted(run.tally.games, 'game')}"
        name = f"war-{self.pane.view_name}-{run.seed}"
        return Export(
            name, about, partial(columns, run.tally), [plot.for_paper() for plot in plots]
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        now = self.runner.now
        if action == "go_on" and now.one_game:
            return False
        applies = now.state.space_actions | {
            "slow": not now.slow and not now.one_game,
            "speed_up": now.slow,
        }
        return applies.get(action, True)

    def action_pause(self) -> None:
        self.runner.pause()

    def action_resume(self) -> None:
        self.runner.carry_on()

    action_go_on = action_resume

    def action_restart(self) -> None:
        self.pane.begin(Run(self.pane.setup, self.pane.seed), slow=self.runner.now.slow)

    def action_new_seed(self) -> None:
        self.pane.begin(Run(self.pane.setup, fresh_seed()), slow=self.runner.now.slow)

    async def action_slow(self) -> None:
        self.pane.begin(Run(self.pane.setup, self.pane.seed), slow=True)
        await self.pane.show_view("odds")

    def action_speed_up(self) -> None:
        self.runner.speed_up()

    def action_stop_at(self) -> None:
        ask_for_stop(self, self.runner.now.stop, self.runner.choose_stop)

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
        chart = self.chart_for(*_PAPER)
        self.limits = on_screen
        return chart

    def draw(self, width: int, height: int) -> Iterator[Content]:
        if self._state() is State.DONE:
            self.limits = None
        self.chart = self.chart_for(width, height)
        return super().draw(width, height)


def ask_for_stop(asker: Widget, current: Stop, chosen: Callable[[Stop], None]) -> None:
    def answered(stop: Stop | None) -> None:
        if stop is not None:
            chosen(stop)

    asker.app.push_screen(Prompt("Stop at", parse_stop, stop_field(current), STOP_HINT), answered)
