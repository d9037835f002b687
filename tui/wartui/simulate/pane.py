"""The Simulate pane: the run that its views share, and opening a saved one."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, cast

from textual.binding import Binding, BindingType

from wartui.launch import Launch, WarRequest
from wartui.pane import SELDOM, View, WarPane, style_sheet
from wartui.simulate.runner import Runner
from wartui.text.stops import (
    stop_from_options,
    threads_from_option,
)
from wartui.views import SimulateOptions
from wartui.widgets.dialogs import SaveAs
from wartui_engine.errors import InputError
from wartui_engine.war import Setup
from wartui_engine.war.naming import title
from wartui_engine.war.runs.run import Run
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.saves.run_format import (
    Saved,
    SavedComparison,
    SavedRun,
    read_saved,
    run_text,
)

if TYPE_CHECKING:
    from wartui.simulate.views.compare import CompareView


class SimulateView(View["SimulatePane"]):
    """What the pane tells its views."""

    SHOWS_A_SENT_RUN: ClassVar[bool] = False
    """Whether a run that comes from another pane is shown here, and not in the first view."""

    def run_changed(self, plots: bool) -> None:
        """Called on the view on show as the pane's run goes on, saying whether plots are due."""

    def turn_to(self, setup: Setup, seed: int) -> None:
        """Called on every view when the pane starts on another set-up."""


class SimulatePane(WarPane):
    """The run goes on while the user looks elsewhere, but nothing hidden is drawn."""

    DEFAULT_CSS = style_sheet(__file__)
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("o", "app.open_run", "runs", tooltip="Open an earlier run", group=SELDOM),
        Binding(
            "S",
            "save_as",
            "save",
            tooltip="Save the run in a file, to carry it on later",
            group=SELDOM,
        ),
    ]
    HELP = (
        "Every run and comparison saves itself as it goes, so a restart, an edit, quitting or a "
        "dropped link loses nothing: o opens an earlier one."
    )

    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        options = launch.options(SimulateOptions)
        threads = threads_from_option(options.threads)
        self.runner = Runner(self, Run(launch.setup, launch.seed), threads, self._run_changed)
        self.runner.chosen_stop = stop_from_options(
            options.games, options.precision, options.seconds
        )
        self._watched = False
        self._begun = False
        self._turning_to_compare = False
        self._edit: WarRequest | None = None
        self._described: object = None

    @property
    def setup(self) -> Setup:
        return self.runner.run.setup

    @property
    def seed(self) -> int:
        return self.runner.run.seed

    @property
    def _view(self) -> SimulateView:
        return cast(SimulateView, self.view)

    # Runs

    def start(self, request: WarRequest) -> None:
        path, from_elsewhere = request.resume, self._begun and request is not self._edit
        saved = self._read(path) if path else None
        if path and saved is None and self._begun:
            return
        if path and isinstance(saved, SavedComparison):
            self._resume_comparison(saved, path)
        else:
            if isinstance(saved, SavedRun):
                self.begin(saved.run, saved.stop, path)
            else:
                self.begin(Run(request.setup, request.seed))
            if from_elsewhere and not self._view.SHOWS_A_SENT_RUN:
                self.call_later(self.show_view, "odds")
            for view in self.views.values():
                cast(SimulateView, view).turn_to(self.setup, self.seed)
        if saved:
            self.app.post_message(self.Adopted(self, WarRequest(self.setup, self.seed)))

    def begin(
        self, run: Run, stop: Stop | None = None, path: Path | None = None, slow: bool = False
    ) -> None:
        self._begun = True
        self.runner.begin(run, stop, path, slow)
        self.state_changed()

    def _read(self, path: Path) -> Saved | None:
        """What a file holds. A stop given beside `--resume` replaces its own."""
        try:
            saved = read_saved(path)
        except InputError as error:
            self.notify(str(error), severity="error", timeout=20)
            return None
        asked_at_launch = (
            self.runner.chosen_stop if path == self.launch.options(SimulateOptions).resume else None
        )
        return replace(saved, stop=asked_at_launch or saved.stop)

    def _resume_comparison(self, saved: SavedComparison, path: Path) -> None:
        """The view on show is not entered meanwhile, or a run would start and share the cores."""

        async def show() -> None:
            view = cast("CompareView", await self.show_view("compare"))
            view.resume(saved, path)
            self._turning_to_compare = False
            if self._watched:
                view.entered()

        self.runner.sleep()
        self.begin(Run(saved.setup, saved.comparison.seed))
        self._turning_to_compare = True
        self.call_later(show)

    def on_war_pane_edited(self, message: WarPane.Edited) -> None:
        """An edit made here keeps the view, where a run from elsewhere is shown in Odds."""
        self._edit = message.request

    def _run_changed(self, plots: bool) -> None:
        if self._watched:
            self._view.run_changed(plots)
        now, exact_job = self.runner.now, self.runner.exact_job
        keys_depend_on = (
            now.state,
            now.slow,
            not now.run.tally.notable,
            exact_job.untried,
            not exact_job.job,
        )
        if keys_depend_on != self._described:
            self._described = keys_depend_on
            self.state_changed()

    # What the app asks of a pane

    def entered(self) -> None:
        self._watched = True
        if not self._turning_to_compare:
            super().entered()

    def left(self) -> None:
        self._watched = False
        super().left()

    def save(self) -> None:
        if message := self.runner.save():
            raise InputError(message)

    def context_title(self) -> str:
        return super().context_title() or f"{title(self.setup)} · seed {self.seed}"

    def action_save_as(self) -> None:
        def contents() -> str:
            return run_text(SavedRun(self.runner.now.run, self.runner.now.stop))

        hint = "Carry it on with wartui --resume FILE. For a table or a picture, use x instead."
        name = f"run-{self.seed}.json"
        self.app.push_screen(SaveAs("Save this run", name, {".json": contents}, hint))
