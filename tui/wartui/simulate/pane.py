"""The Simulate pane: one run, the keys that steer it, and four views."""

from dataclasses import replace
from pathlib import Path
from typing import ClassVar, cast

from textual.binding import Binding, BindingType

from wartui.launch import Launch, WarRequest
from wartui.pane import Pane, View, WarPane
from wartui.simulate.offer import saved_runs
from wartui.simulate.run_view import RunView, ask_for_stop
from wartui.simulate.runner import Runner, State
from wartui.simulate.views.compare import CompareView
from wartui.simulate.views.exact import ExactView
from wartui.simulate.views.odds import OddsView
from wartui.simulate.views.why import WhyView
from wartui.text.stops import (
    APP_STOP,
    stop_from_options,
    stop_options,
    threads_from_option,
)
from wartui.widgets.background import Background
from wartui.widgets.dialogs import Choice, Choose, SaveAs
from wartui_engine.errors import InputError
from wartui_engine.quantities import fresh_seed
from wartui_engine.war.naming import title
from wartui_engine.war.reproducing import arguments
from wartui_engine.war.runs.comparing import comparison_of, parse_variation
from wartui_engine.war.runs.run import Run
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.saves.run_format import (
    Saved,
    SavedComparison,
    SavedRun,
    read_saved,
    run_text,
)

_RUN_VIEWS = {"odds": OddsView, "why": WhyView, "exact": ExactView}


class SimulatePane(WarPane):
    """The run goes on while the user looks elsewhere, but nothing hidden is drawn."""

    VIEWS: ClassVar[dict[str, str]] = {
        "odds": "Odds",
        "why": "Why B wins",
        "compare": "Compare rules",
        "exact": "Exact",
    }
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "pause", "pause", tooltip="Pause"),
        Binding("space", "resume", "resume", tooltip="Resume after a pause"),
        Binding("space", "go_on", "go on", tooltip="Play on after the run has stopped"),
        Binding("r", "restart", "restart", tooltip="Start again, with the same games"),
        Binding("w", "slow", "slow", tooltip="Watch the first hundred games arrive slowly"),
        Binding("w", "speed_up", "fast", tooltip="Leave the slow pace for full speed"),
        *Pane.BINDINGS,
        Binding(
            "s", "stop_at", "stop at", tooltip="Choose the games, precision or time to stop at"
        ),
        Binding("n", "new_seed", "new seed", tooltip="Start again, with other games"),
        Binding("x", "exact", "exact", tooltip="Work out the exact odds of a small deck"),
        Binding("o", "open", "runs", tooltip="Open an earlier run"),
        Binding("S", "save_as", "save as", tooltip="Save a copy of the run in a file"),
    ]
    HELP = (
        "Every run and comparison saves itself as it goes, so a restart, an edit, quitting or a "
        "dropped link loses nothing: o opens an earlier one."
    )

    def __init__(self, launch: Launch) -> None:
        options = launch.simulate
        if options.vary and launch.pane == "simulate":
            launch = replace(launch, view=launch.view or "compare")
        super().__init__(launch)
        threads = threads_from_option(options.threads)
        self.runner = Runner(self, Run(self.setup, self.seed), threads, self._run_changed)
        self.runner.chosen_stop = stop_from_options(
            options.games, options.precision, options.seconds
        )
        self._variations = [parse_variation(text) for text in options.vary]
        if self._variations:
            comparison_of(self.setup, self.seed, self._variations)
        if options.resume:
            read_saved(options.resume)
        self._reader = Background(self)
        self._watched = False
        self._begun = False
        self._turning_to_compare = False
        self._edit: WarRequest | None = None
        self._described: object = None

    def make_view(self, name: str) -> View:
        if name in _RUN_VIEWS:
            return _RUN_VIEWS[name](self.runner)
        return CompareView(self.runner, self._variations)

    # Runs

    def start(self, request: WarRequest) -> None:
        path, from_elsewhere = request.resume, self._begun and request is not self._edit
        saved = self._read(path) if path else None
        if path and isinstance(saved, SavedComparison):
            self._resume_comparison(saved, path)
            return
        if isinstance(saved, SavedRun):
            self._begin(saved.run, saved.stop, path)
        elif path and self._begun:
            self.setup, self.seed = self.runner.run.setup, self.runner.run.seed
            return
        else:
            self._begin(Run(request.setup, request.seed))
        if from_elsewhere and self.view_name in ("compare", "exact"):
            self.call_later(self.show_view, "odds")
        for view in self._compare_views():
            view.turn_to(self.setup, self.seed)

    def _compare_views(self) -> list[CompareView]:
        """The one there is, once it has been shown."""
        return [view for view in list(self.views.values()) if isinstance(view, CompareView)]

    def _begin(
        self, run: Run, stop: Stop | None = None, path: Path | None = None, slow: bool = False
    ) -> None:
        self.setup, self.seed, self._begun = run.setup, run.seed, True
        self.runner.begin(run, stop, path, slow)
        self.state_changed()

    def _read(self, path: Path) -> Saved | None:
        """What a file holds. A stop given beside `--resume` replaces its own."""
        try:
            saved = read_saved(path)
        except InputError as error:
            self.notify(str(error), severity="error", timeout=20)
            return None
        asked_at_launch = self.runner.chosen_stop if path == self.launch.simulate.resume else None
        return replace(saved, stop=asked_at_launch or saved.stop)

    def _resume_comparison(self, saved: SavedComparison, path: Path) -> None:
        """The view on show is not entered meanwhile, or a run would start and share the cores."""

        async def show() -> None:
            view = cast(CompareView, await self.show_view("compare"))
            view.resume(saved, path)
            self._turning_to_compare = False
            if self._watched:
                view.entered()

        self.runner.sleep()
        self._begin(Run(saved.setup, saved.comparison.seed))
        self._turning_to_compare = True
        self.call_later(show)

    def on_war_pane_edited(self, message: WarPane.Edited) -> None:
        """An edit made here keeps the view, where a run from elsewhere is shown in Odds."""
        self._edit = message.request

    async def on_compare_view_opened(self, message: CompareView.Opened) -> None:
        self._begin(message.run)
        await self.show_view("odds")

    def _run_changed(self, plots: bool) -> None:
        if self._watched and isinstance(self.view, RunView):
            self.view.update(plots)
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
        troubles = [
            self.runner.save(),
            *(view.comparing.save() for view in self._compare_views()),
        ]
        if message := "\n".join(filter(None, troubles)):
            raise InputError(message)

    def context_title(self) -> str:
        return super().context_title() or f"{title(self.setup)} · seed {self.seed}"

    def command(self) -> str:
        if isinstance(self.view, CompareView):
            return self.app_command(*self.view.options())
        now = self.runner.now
        at_rest = now.state in (State.PAUSED, State.DONE) and now.run.tally.games
        stop = Stop(games=now.run.tally.games) if at_rest else now.stop
        return self.app_command(*arguments(self.setup, self.seed), *stop_options(stop, APP_STOP))

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("next_view", "edit", "open"):
            return True
        now = self.runner.now
        if action == "go_on" and now.one_game:
            return False
        applies = now.state.space_actions | {
            "slow": not now.slow and not now.one_game,
            "speed_up": now.slow,
            "exact": self.view_name != "exact",
        }
        return self.view_name in _RUN_VIEWS and applies.get(action, True)

    def action_pause(self) -> None:
        self.runner.pause()

    def action_resume(self) -> None:
        self.runner.carry_on()

    action_go_on = action_resume

    def action_restart(self) -> None:
        self._begin(Run(self.setup, self.seed), slow=self.runner.now.slow)

    def action_new_seed(self) -> None:
        self._begin(Run(self.setup, fresh_seed()), slow=self.runner.now.slow)

    async def action_slow(self) -> None:
        self._begin(Run(self.setup, self.seed), slow=True)
        await self.show_view("odds")

    def action_speed_up(self) -> None:
        self.runner.speed_up()

    def action_stop_at(self) -> None:
        ask_for_stop(self, self.runner.now.stop, self.runner.choose_stop)

    async def action_exact(self) -> None:
        self.runner.exact_job.find()
        await self.show_view("exact")

    def action_open(self) -> None:
        self._reader.start(lambda _job: saved_runs(), self._offer_runs)

    def _offer_runs(self, runs: list[Choice[Path]]) -> None:
        def chosen(path: Path | None) -> None:
            if path is not None:
                self.start(WarRequest(self.setup, self.seed, resume=path))

        if not runs:
            self.notify("There is no earlier run yet. Every run is saved as it goes.")
        elif self._watched and self.screen.is_active:
            self.app.push_screen(Choose("Earlier runs", runs), chosen)

    def action_save_as(self) -> None:
        def contents(_path: Path) -> str:
            return run_text(SavedRun(self.runner.now.run, self.runner.now.stop))

        hint = "Open it again with wartui --resume FILE, or wartui simulate --resume FILE."
        self.app.push_screen(
            SaveAs("Save a copy of this run", f"run-{self.seed}.json", contents, hint)
        )
