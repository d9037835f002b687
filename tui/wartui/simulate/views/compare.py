"""Compare rules: several set-ups converging together."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from wartui.export import Export
from wartui.pane import SELDOM
from wartui.simulate.comparison_run import ComparisonRun
from wartui.simulate.comparison_widgets import ComparisonStatus, ComparisonTable, IntervalPlot
from wartui.simulate.headline import Trouble
from wartui.simulate.pace import redraw_parts
from wartui.simulate.pane import SimulatePane, SimulateView
from wartui.simulate.run_view import ask_for_stop
from wartui.simulate.runner import State
from wartui.text.stops import COMPARE_STOP, stop_options
from wartui.text.war import shared_title
from wartui.views import CompareOptions
from wartui.widgets.dialogs import Choose, MenuItem, Prompt, SaveAs
from wartui_engine.errors import InputError
from wartui_engine.quantities import fresh_seed
from wartui_engine.war.reports import comparison_csv, comparison_report
from wartui_engine.war.reproducing import arguments
from wartui_engine.war.runs.comparing import (
    MAX_ROWS,
    Comparison,
    Variation,
    comparison_of,
    parse_variation,
    parse_variations,
)
from wartui_engine.war.saves.run_format import SavedComparison, run_text
from wartui_engine.war.setup import Setup

_USUAL = "face-down=0..3"
_SUGGESTED = {
    _USUAL: "cards laid face down in a war",
    "pickup": "every order of taking up the table",
    "short": "what happens to a player short of cards in a war",
    "won-cards": "under the hand, or reshuffled",
    "low-beats-high": "whether a two beats an ace",
    "jokers=0..4": "cards above the aces",
    "ranks=2..13": "smaller decks",
    "suits=1..8": "from distinct cards to two decks",
    "preset": "the well-known games",
    "face-down=0..3 short": "two options at once",
}
_TYPING_HINT = (
    "Options and their values, such as: face-down=1..3 pickup=shuffle,a-first. "
    f"A name alone tries all of its choices. Every combination is a row, up to {MAX_ROWS}."
)


class CompareView(SimulateView):
    """A table over its plots. The comparison rests while the user looks elsewhere."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("V", "choose", "vary", tooltip="Choose what to vary"),
        Binding("enter", "open_row", "open", tooltip="Carry the chosen row on in the Odds view"),
        Binding("space", "pause", "pause", tooltip="Pause the comparison"),
        Binding("space", "resume", "resume", tooltip="Resume after a pause"),
        Binding("space", "go_on", "go on", tooltip="Play on after the comparison has stopped"),
        Binding(
            "S",
            "save_as",
            "save",
            tooltip="Save the comparison in a file, to carry it on later",
            group=SELDOM,
        ),
        Binding("down,j", "move(1)", "Choose the next row", show=False),
        Binding("up,k", "move(-1)", "Choose the previous row", show=False),
        Binding("pagedown", "move(10)", "Go ten rows down", show=False),
        Binding("pageup", "move(-10)", "Go ten rows up", show=False),
        Binding("C", "type", "Type the options and values to vary", show=False),
        Binding("c", "measure", "Plot the mean rounds, or B's chance", show=False),
        Binding("s", "stop_at", "Choose where the comparison stops", show=False),
        Binding("r", "restart", "Start the comparison again", show=False),
        Binding("n", "new_seed", "Start the comparison again, with other games", show=False),
    ]
    HELP = (
        "Each row is the set-up with one combination of the varied options, and all rows share "
        "the seed. Whiskers are 95% intervals, and vanish into the dot as the games add up. "
        "A limit on games or precision holds for each row, and a limit on time for them all."
    )

    def __init__(self, pane: SimulatePane) -> None:
        super().__init__(pane)
        self._state: State | None = None
        runner, run = pane.runner, pane.runner.run
        texts = pane.launch.options(CompareOptions).vary or [_USUAL]
        comparison = comparison_of(run.setup, run.seed, [parse_variation(text) for text in texts])
        self.comparing = ComparisonRun(
            self, run.setup, comparison, runner.chosen_stop, runner.threads, self._update
        )

    def compose(self) -> ComposeResult:
        yield ComparisonStatus(self.comparing)
        yield ComparisonTable(self.comparing, "panel")
        with Horizontal(id="plots"):
            yield IntervalPlot(self.comparing, "chance")
            yield IntervalPlot(self.comparing, "rounds")
        yield Trouble(lambda: self.comparing.trouble)

    def turn_to(self, setup: Setup, seed: int) -> None:
        """Vary the same options on another set-up, if they make sense for it."""
        self._begin(setup, self._fitting(setup, seed, self.comparing.now.variations))

    def resume(self, saved: SavedComparison, path: Path) -> None:
        self.comparing.begin(saved.setup, saved.comparison, saved.stop, path)
        self.state_changed()

    def _fitting(self, setup: Setup, seed: int, variations: Sequence[Variation]) -> Comparison:
        try:
            return comparison_of(setup, seed, variations)
        except InputError as error:
            self.notify(str(error), title="Comparing face-down cards instead", severity="warning")
            return comparison_of(setup, seed, [parse_variation(_USUAL)])

    def _typed(self, text: str) -> Comparison:
        return comparison_of(self.comparing.setup, self.comparing.now.seed, parse_variations(text))

    def _begin(self, setup: Setup, comparison: Comparison | None) -> None:
        if comparison is not None:
            self.comparing.begin(setup, comparison)
            self.state_changed()

    def _update(self, plots: bool) -> None:
        redraw_parts(self, plots)
        if self.comparing.state is not self._state:
            self._state = self.comparing.state
            self.state_changed()

    def entered(self) -> None:
        self.comparing.set_watched(True)

    def left(self) -> None:
        self.comparing.set_watched(False)

    def save(self) -> None:
        if trouble := self.comparing.save():
            raise InputError(trouble)

    def context_title(self) -> str:
        return shared_title(self.comparing.now)

    def launch_options(self) -> list[str]:
        """The launch options that reproduce the comparison."""
        comparing, now = self.comparing, self.comparing.now
        variations = [word for each in now.variations for word in ("--vary", str(each))]
        stop = stop_options(comparing.stop, COMPARE_STOP)
        return [*arguments(comparing.setup, now.seed), *variations, *stop]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        applies = self.comparing.state.space_actions | {
            "measure": not self.screen.has_class("-wide"),
        }
        return applies.get(action, True)

    def action_pause(self) -> None:
        self.comparing.pause()

    def action_resume(self) -> None:
        self.comparing.carry_on()

    action_go_on = action_resume

    def action_restart(self) -> None:
        self.turn_to(self.comparing.setup, self.comparing.now.seed)

    def action_new_seed(self) -> None:
        self.turn_to(self.comparing.setup, fresh_seed())

    def action_stop_at(self) -> None:
        ask_for_stop(self, self.comparing.stop, self.comparing.choose_stop)

    def action_move(self, rows: int) -> None:
        self.comparing.choose(self.comparing.chosen + rows)

    def action_measure(self) -> None:
        self.toggle_class("-by-rounds")

    async def action_open_row(self) -> None:
        self.pane.begin(self.comparing.now.rows[self.comparing.chosen].run)
        await self.pane.show_view("odds")

    async def on_comparison_table_activated(self) -> None:
        await self.action_open_row()

    def action_choose(self) -> None:
        def chosen(text: str | None) -> None:
            if text == "":
                self.action_type()
            elif text is not None:
                try:
                    self._begin(self.comparing.setup, self._typed(text))
                except InputError as error:
                    self.notify(str(error), severity="error")

        choices = [MenuItem(text, text, meaning) for text, meaning in _SUGGESTED.items()]
        choices.append(MenuItem("", "Type your own…", "any options, any values"))
        self.app.push_screen(Choose("What to vary", choices), chosen)

    def action_type(self) -> None:
        current = " ".join(map(str, self.comparing.now.variations))
        prompt = Prompt("What to vary", self._typed, current, _TYPING_HINT)
        self.app.push_screen(prompt, partial(self._begin, self.comparing.setup))

    def action_save_as(self) -> None:
        def contents() -> str:
            comparing = self.comparing
            return run_text(SavedComparison(comparing.setup, comparing.now, comparing.stop))

        hint = "Carry it on with wartui --resume FILE. For a table or a picture, use x instead."
        name = f"comparison-{self.comparing.now.seed}.json"
        self.app.push_screen(SaveAs("Save this comparison", name, {".json": contents}, hint))

    def export(self) -> Export:
        now = self.comparing.now
        return Export(
            f"compare-{now.seed}",
            shared_title(now),
            dict,
            [plot.for_paper() for plot in self.query(IntervalPlot)],
            {
                ".csv": partial(comparison_csv, now),
                ".json": lambda: json.dumps(comparison_report(now), indent=2) + "\n",
            },
        )
