"""Compare: several set-ups converging together."""

import json
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from wartui.export import Export, columns_of
from wartui.pane import SELDOM
from wartui.simulate.charts import comparison_charts
from wartui.simulate.comparison_widgets import (
    ComparisonDriver,
    ComparisonGrid,
    ComparisonStatus,
    ComparisonTable,
    IntervalPlot,
)
from wartui.simulate.driving import State
from wartui.simulate.headline import Notes
from wartui.simulate.pane import SimulatePane
from wartui.simulate.run_view import DrivenView
from wartui.text.comparing import DIFFERENCE, comparison_notes, figure_columns, shared_title
from wartui.text.figures import pace_text
from wartui.views import CompareOptions
from wartui.widgets.dialogs import Choose, MenuItem, Prompt
from wartui_engine.errors import InputError
from wartui_engine.quantities import fresh_seed
from wartui_engine.war import (
    MAX_ROWS,
    Comparison,
    Question,
    SavedComparison,
    Setup,
    Stop,
    arguments,
    comparison_of,
    comparison_report,
    flat_record,
    parse_variation,
    parse_variations,
)

_USUAL = "face-down=0..3"
_SUGGESTED = {
    _USUAL: "cards laid face down in a war",
    "pickup": "every order of picking up the table",
    "short": "what happens to a player short of cards in a war",
    "won-cards": "under the hand, or reshuffled",
    "low-beats-high": "whether a two beats an ace",
    "players=2..6": "more people at the table",
    "a-aces=0..4": "the aces that A is dealt",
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
_FRAME_AND_HEADING = 3
_SMALLEST_PANEL = 7


class CompareView(DrivenView):
    """A table over its charts. The comparison is paused while the user looks elsewhere."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("V", "choose", "vary", tooltip="Choose what to vary"),
        Binding("O", "sort", "sort", tooltip="Sort the rows by any column"),
        Binding("c", "next_chart", "chart", tooltip="Show the next chart, or the table alone"),
        Binding("enter", "open_row", "open", tooltip="Carry the chosen row on in the Odds view"),
        Binding(
            "S",
            "save_as",
            "save",
            tooltip="Save the comparison in a file, to carry it on later",
            group=SELDOM,
        ),
        Binding("down,j", "move(1)", "Choose the next row", show=False),
        Binding("up,k", "move(-1)", "Choose the previous row", show=False),
        Binding("right,l", "columns(1)", "Show later columns", show=False),
        Binding("left,h", "columns(-1)", "Show earlier columns", show=False),
        Binding("pagedown", "move(10)", "Go ten rows down", show=False),
        Binding("pageup", "move(-10)", "Go ten rows up", show=False),
        Binding("C", "type", "Type the options and values to vary", show=False),
    ]
    HELP = (
        "Each row is the set-up with one combination of the varied options. Whiskers are 95% "
        "intervals, and vanish into the dot as the games add up. A limit on games or precision "
        "holds for each row, and a limit on time for them all.\n\n"
        "▲ and ▼ mark the rows that differ from the chosen one by more than chance could explain. "
        "The test allows for the rows sharing a seed, and for how many rows there are."
    )

    def __init__(self, pane: SimulatePane) -> None:
        super().__init__(pane)
        options, run = pane.launch.options(CompareOptions), pane.runner.run
        variations = [parse_variation(text) for text in options.vary or [_USUAL]]
        comparison = comparison_of(run.setup, run.seed, variations)
        comparison.order(options.sort)  # An unknown column is refused at launch.
        self.comparing = ComparisonDriver(self, run.setup, comparison, pane.wishes, self._update)
        self.comparing.sort, self.comparing.descending = options.sort, options.descending
        self.driver = self.comparing
        self._status = ComparisonStatus(self.comparing)
        self._table = ComparisonTable(self.comparing, "panel")
        self._notes = Notes(self._key, self._warnings)
        self._charts = {
            "grid": ComparisonGrid(self.comparing, "panel"),
            "followed": IntervalPlot(self.comparing, "followed"),
            "other": IntervalPlot(self.comparing, "other"),
        }
        self._row_of_charts = Horizontal(*self._charts.values(), id="charts")
        self._turns = 0
        self._state: State | None = None
        self._laid_out: object = None

    def compose(self) -> ComposeResult:
        yield from (self._status, self._table, self._row_of_charts, self._notes)

    def _key(self) -> list[str]:
        pace = pace_text(self.pane.wishes.pace)
        return [f"▲▼ differs from the chosen row beyond chance · times at {pace}"]

    def _warnings(self) -> list[str | None]:
        comparing = self.comparing
        notes = comparison_notes(comparing.now, comparing.state is State.DONE)
        return [*notes, comparing.slowdown, comparing.trouble]

    # What is compared

    def turn_to(self, setup: Setup, seed: int) -> None:
        """Vary the same options on another set-up, if they make sense for it."""
        try:
            comparison = comparison_of(setup, seed, self.comparing.now.variations)
        except InputError as error:
            self.notify(str(error), title="Comparing face-down cards instead", severity="warning")
            comparison = comparison_of(setup, seed, [parse_variation(_USUAL)])
        self._begin(setup, comparison)

    def to_edit(self) -> tuple[Setup, int]:
        return self.comparing.setup, self.comparing.now.seed

    def resume(self, saved: SavedComparison, path: Path, until: Stop | None) -> None:
        self._open_afresh()
        self.comparing.resume(saved, path, until)
        self.state_changed()

    def ask(self, question: Question) -> None:
        comparing = self.comparing
        comparing.sort, comparing.descending, comparing.chosen = question.sort, False, 0
        self._open_afresh(question.text)
        comparing.begin(question.setup, question.comparison(comparing.now.seed), question.follow)
        self.state_changed()

    def _typed(self, text: str) -> Comparison:
        return comparison_of(self.comparing.setup, self.comparing.now.seed, parse_variations(text))

    def _begin(self, setup: Setup, comparison: Comparison | None) -> None:
        if comparison is not None:
            self._open_afresh()
            self.comparing.begin(setup, comparison)
            self.state_changed()

    def _open_afresh(self, question: str = "") -> None:
        self._status.question, self._table.scrolled, self._turns = question, 0, 0

    def _start_again(self, seed: int) -> None:
        """Each row keeps its set-up, which in a resumed comparison may have an older default."""
        comparing = self.comparing
        comparing.begin(comparing.setup, comparing.now.afresh(seed), comparing.follow)
        self.state_changed()

    # Drawing

    def _update(self, plots: bool) -> None:
        self._lay_out()
        self.redraw_parts(plots)
        if self.comparing.state is not self._state:
            self._state = self.comparing.state
            self.state_changed()

    def on_resize(self) -> None:
        self._lay_out()
        self.call_after_refresh(self._lay_out)

    def _lay_out(self) -> None:
        """The table gets all its rows if that leaves room for a chart, and otherwise pages."""
        if not (self.is_mounted and self.size):
            return
        now = self.comparing.now
        notes = self._notes.rows_needed(self.size.width)
        room = self.size.height - self._status.outer_size.height - notes
        wanted = len(now.rows) + _FRAME_AND_HEADING
        charts = self._charts_to_show(crowded=wanted <= room < wanted + _SMALLEST_PANEL)
        needed = _SMALLEST_PANEL if wanted + _SMALLEST_PANEL <= room else room * 2 // 5
        if "grid" in charts:
            needed = min(len(now.variations[0].values) + _FRAME_AND_HEADING, room - _SMALLEST_PANEL)
        height = min(wanted, room - needed) if charts else room
        if self._laid_out != (charts, height):
            self._laid_out = charts, height
            self._table.styles.height = max(height, 1)
            self._row_of_charts.display = bool(charts)
            for name, chart in self._charts.items():
                chart.display = name in charts

    def _charts_to_show(self, crowded: bool) -> list[str]:
        """The table alone comes last of all, or first where only that has room for every row."""
        has_grid = len(self.comparing.now.variations) == 2
        names = ["grid"] * has_grid + ["followed", "other"]
        turns = [[name] for name in names]
        if self.screen.has_class("-wide"):
            turns = [names[start : start + 2] for start in range(len(names) - 1)]
        turns.insert(0 if crowded and not has_grid else len(turns), [])
        return turns[self._turns % len(turns)]

    # What the pane asks of a view

    def entered(self) -> None:
        self.comparing.set_awake(True)

    def left(self) -> None:
        self.comparing.set_awake(False)

    def save(self) -> None:
        if trouble := self.comparing.save():
            raise InputError(trouble)

    def context_title(self) -> str:
        return shared_title(self.comparing.now)

    def launch_options(self) -> list[str]:
        comparing, now = self.comparing, self.comparing.now
        return [
            *arguments(comparing.setup, now.seed),
            *(word for each in now.variations for word in ("--vary", str(each))),
            *self.steering_options(comparing.session.stop),
            *(["--sort", comparing.sort] if comparing.sort else []),
            *["--descending"] * comparing.descending,
        ]

    def export(self) -> Export:
        comparing, now = self.comparing, self.comparing.now
        stop, order = comparing.session.stop, comparing.order
        report = partial(
            comparison_report, now, stop, order, comparing.chosen, comparing.wishes.pace
        )
        return Export(
            f"compare-{now.seed}",
            shared_title(now),
            lambda: columns_of(map(flat_record, report()["rows"])),
            comparison_charts(now, stop.follow, order),
            {".json": lambda: json.dumps(report(), indent=2) + "\n"},
        )

    # Keys

    def action_restart(self) -> None:
        self._start_again(self.comparing.now.seed)

    def action_new_seed(self) -> None:
        self._start_again(fresh_seed())

    def action_move(self, rows: int) -> None:
        self.comparing.move(rows)

    def action_columns(self, step: int) -> None:
        self._table.scroll_columns(step)

    def action_next_chart(self) -> None:
        self._turns += 1
        self._update(plots=True)

    def action_sort(self) -> None:
        def chosen(column: str | None) -> None:
            if column is not None:
                self.comparing.sort_by(column or None)

        comparing, now = self.comparing, self.comparing.now
        figures = figure_columns(now, (), comparing.follow, 0, comparing.wishes.pace)
        headings = {name: name for name in now.rows[0].values}
        headings |= {each.sort: each.heading for each in figures if each.heading != DIFFERENCE}
        choices = [
            MenuItem(name, heading, "again for the other way" * (name == comparing.sort))
            for name, heading in (headings | {"": "Unsorted"}).items()
        ]
        current = comparing.sort or comparing.follow
        self.app.push_screen(Choose("Sort by", choices, current), chosen)

    async def action_open_row(self) -> None:
        comparing = self.comparing
        self.pane.begin(comparing.now.rows[comparing.chosen].run, follow=comparing.follow)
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
        self.pane.ask_to_save("comparison", self.comparing.session.saved)
