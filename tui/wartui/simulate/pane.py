"""The Simulate pane: the run that its views share, and opening a saved one."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, cast

from textual.binding import Binding, BindingType

from wartui.launch import Launch, WarRequest
from wartui.pane import SELDOM, View, WarPane, style_sheet
from wartui.simulate.driving import Wishes
from wartui.simulate.runner import Runner
from wartui.text.figures import pace_from_option
from wartui.text.stops import stop_from_options, threads_from_option
from wartui.text.war import run_title
from wartui.views import SimulateOptions
from wartui.widgets.dialogs import Choose, MenuItem, SaveAs
from wartui_engine.errors import InputError
from wartui_engine.war import (
    QUESTIONS,
    Question,
    Run,
    Saved,
    SavedComparison,
    SavedRun,
    Setup,
    Stop,
    parse_follow,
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

    def to_edit(self) -> tuple[Setup, int]:
        return self.pane.setup, self.pane.seed


class SimulatePane(WarPane):
    """The run goes on while the user looks elsewhere, but nothing hidden is drawn."""

    DEFAULT_CSS = style_sheet(__file__)
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("Q", "questions", "questions", tooltip="Choose a ready-made question"),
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
        "Every run saves itself as it goes, and is never deleted. So a restart, an edit, quitting "
        "or a dropped link loses nothing: o opens an earlier run."
    )

    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        options = launch.options(SimulateOptions)
        self.wishes = Wishes(
            stop_from_options(options.games, options.precision, options.seconds),
            options.follow and parse_follow(options.follow),
            pace_from_option(options.round_seconds),
            threads_from_option(options.threads),
        )
        if self.wishes.follow and launch.view != "compare":
            Stop(follow=self.wishes.follow).check_fits(launch.setup)
        self.runner = Runner(self, Run(launch.setup, launch.seed), self.wishes, self._run_changed)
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
            until, seed = self._stop_beside(path, saved), saved.comparison.seed
            self._compare(lambda view: view.resume(saved, path, until))
            self.begin(Run(saved.setup, seed))
            for name in self.views.keys() - {"compare"}:
                cast(SimulateView, self.views[name]).turn_to(saved.setup, seed)
            self.app.post_message(self.Adopted(self, WarRequest(saved.setup, seed)))
            return
        if path and isinstance(saved, SavedRun):
            self._begun = True
            self.runner.resume(saved, path, self._stop_beside(path, saved))
            self.app.post_message(self.Adopted(self, WarRequest(self.setup, self.seed)))
            self.state_changed()
        else:
            self.begin(Run(request.setup, request.seed))
        if from_elsewhere and not self._view.SHOWS_A_SENT_RUN:
            self.call_later(self.show_view, "odds")
        for view in self.views.values():
            cast(SimulateView, view).turn_to(self.setup, self.seed)

    def begin(self, run: Run, slow: bool = False, follow: str | None = None) -> None:
        self._begun = True
        self.runner.begin(run, slow, follow)
        self.state_changed()

    def _read(self, path: Path) -> Saved | None:
        try:
            return read_saved(path)
        except InputError as error:
            self.notify(str(error), severity="error", timeout=20)
            return None

    def _stop_beside(self, path: Path, saved: Saved) -> Stop | None:
        """What the options given beside `--resume` ask for."""
        if path != self.launch.options(SimulateOptions).resume:
            return None
        wishes = replace(self.wishes, limits=self.wishes.limits or saved.stop)
        setups = (run.setup for run in saved.runs)
        return wishes.stop_for(saved.stop, *setups, follow=wishes.follow or saved.stop.follow)

    def _compare(self, start: Callable[["CompareView"], None]) -> None:
        """The view on show is not entered meanwhile, or a run would start and share the cores."""

        async def show() -> None:
            view = cast("CompareView", await self.show_view("compare"))
            start(view)
            self._turning_to_compare = False
            if self._watched:
                view.entered()

        self.runner.set_awake(False)
        self._turning_to_compare = True
        self.call_later(show)

    def action_questions(self) -> None:
        """A question has cards and rules of its own, and the other views keep the user's."""

        def chosen(question: Question | None) -> None:
            if question is not None:
                self._compare(lambda view: view.ask(question))

        choices = [MenuItem(question, question.text) for question in QUESTIONS.values()]
        self.app.push_screen(Choose("Ready-made questions", choices), chosen)

    def to_edit(self) -> tuple[Setup, int]:
        return self._view.to_edit()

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
        return super().context_title() or run_title(self.runner.run)

    def action_save_as(self) -> None:
        self.ask_to_save("run", self.runner.session.saved)

    def ask_to_save(self, what: str, saved: Saved) -> None:
        hint = "Carry it on with wartui --resume FILE. For a table or a picture, use x instead."
        name, formats = f"{what}-{saved.runs[0].seed}.json", {".json": lambda: run_text(saved)}
        self.app.push_screen(SaveAs(f"Save this {what}", name, formats, hint))
