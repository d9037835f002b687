"""A lesson on intervals: a hundred small experiments arrive, and most of them cover the truth."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.timer import Timer

from wartui.export import Export
from wartui.launch import WarRequest
from wartui.pane import SELDOM, WarPane
from wartui.simulate.lesson_widgets import LABEL_COLUMNS, IntervalBoard, Scoreboard
from wartui.simulate.pane import SimulatePane, SimulateView
from wartui.text import lessons as text
from wartui.views import LessonOptions
from wartui.widgets.background import Background
from wartui.widgets.dialogs import Prompt
from wartui.widgets.lines import Rows
from wartui_engine.errors import InputError
from wartui_engine.intervals import LEVEL
from wartui_engine.jobs import Job
from wartui_engine.quantities import fresh_seed, parse_count
from wartui_engine.war import (
    EXPERIMENTS,
    LARGEST_EXPERIMENT,
    USUAL_EXPERIMENT,
    Experiment,
    Lesson,
    Setup,
    arguments,
    lesson,
    parse_level,
    title,
)

SIZES = (10, 30, 100, 300, 1000, 3000, 10_000)
LEVELS = (0.5, 0.8, 0.9, 0.95, 0.99)
_FIRST_PAUSE_SECONDS, _SHORTEST_PAUSE_SECONDS = 1.5, 0.12
_READ_OUT = 5
_SCORE_COLUMNS = 22
_ONE_ROW_COLUMNS = EXPERIMENTS + LABEL_COLUMNS + 2


class LessonView(SimulateView):
    """The experiments are all played at once, and then shown one by one."""

    DEFAULT_CSS = """
    LessonView {
        & > Rows { padding: 0 1; }
        & > Container { layout: horizontal; }
        Scoreboard { padding: 1 0 0 1; }
        &.-stacked > Container { layout: vertical; }
        &.-stacked Scoreboard { dock: top; height: 4; padding: 1 1 0 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "pause", "pause", tooltip="Pause"),
        Binding("space", "play", "play", tooltip="Run the experiments, one by one"),
        Binding("up,k", "size(1)", "size", key_display="↑↓", tooltip="Larger experiments"),
        Binding("down,j", "size(-1)", "Smaller experiments", show=False),
        Binding("percent_sign", "level", "level", tooltip="The next level: 50, 80, 90, 95 or 99%"),
        Binding("right,l", "step(1)", "step", key_display="→", tooltip="One more", group=SELDOM),
        Binding("left,h", "step(-1)", "One experiment fewer", show=False),
        Binding("n", "new_seed", "new", tooltip="A hundred new experiments"),
        Binding("G,end", f"step({EXPERIMENTS})", "all", tooltip="Show them all", group=SELDOM),
        Binding("g,home", f"step(-{EXPERIMENTS})", "Go back to the start", show=False),
        Binding("s", "type_size", "Type the number of games in an experiment", show=False),
        Binding("f", "follow", "Follow the next player's chance", show=False),
    ]
    HELP = (
        "What does a 95% interval mean? Each experiment here plays a few games, and gives an "
        "interval for a player's chance. The true chance never moves. The intervals do, and about "
        "95 in 100 cover it. An experimenter who missed has no way to tell.\n\n"
        "Larger experiments give narrower intervals, which miss just as often. A higher level "
        "gives wider ones, which miss less often.\n\n"
        "The true chance is exact for a small deck, and known by symmetry for a fair game. "
        "Otherwise it is estimated from a run at least 400 times as long as an experiment."
    )

    def __init__(self, pane: SimulatePane) -> None:
        super().__init__(pane)
        options = pane.launch.options(LessonOptions)
        self._size_asked = _parse_size(options.size) if options.size else USUAL_EXPERIMENT
        self._level = parse_level(options.level) if options.level else LEVEL
        self._follow = pane.wishes.follow or "b"
        self.lesson: Lesson | None = None
        self.waiting: Job | str | None = None
        """The work under way, or why there is no lesson."""
        self._count = min(options.shown or 0, EXPERIMENTS)
        self._is_playing, self._is_watched = options.shown is None, False
        self._was_playing = self._is_playing
        self._timer: Timer | None = None
        self._worker = Background(self)
        self._plan, self._board, self._score = Rows(), IntervalBoard(self), Scoreboard(self)

    def compose(self) -> ComposeResult:
        yield self._plan
        yield Container(self._board, self._score)

    def on_resize(self, event: events.Resize) -> None:
        """The score goes on top if only that lets all the intervals stand in one row."""
        width = event.size.width
        is_stacked = width < 80 or 0 <= width - _ONE_ROW_COLUMNS < _SCORE_COLUMNS
        self.set_class(is_stacked, "-stacked")
        fits = [EXPERIMENTS // 2, EXPERIMENTS, 2 * EXPERIMENTS]
        room = [each + LABEL_COLUMNS + 2 for each in fits]
        widest = max((each for each in room if each + _SCORE_COLUMNS <= width), default=width)
        self._board.styles.width = width if is_stacked else widest

    @property
    def shown(self) -> Sequence[Experiment]:
        return self.lesson.experiments[: self._count] if self.lesson else ()

    @property
    def featured(self) -> Experiment | None:
        """The one to describe. While they come too fast to read, that is the latest miss."""
        shown = self.shown
        if self._is_playing and len(shown) > _READ_OUT:
            shown = [each for each in shown if not each.covers]
        return shown[-1] if shown else None

    # The experiments

    def entered(self) -> None:
        self._is_watched = True
        self._bring_up_to_date()

    def left(self) -> None:
        self._is_watched = False
        self._worker.cancel()
        self._show()

    def turn_to(self, setup: Setup, seed: int) -> None:
        if self._is_watched:
            self._bring_up_to_date()

    def _bring_up_to_date(self) -> None:
        """A change of size or level keeps the user's place, and other games start afresh."""
        setup, seed, earlier = self.pane.setup, self.pane.seed, self.lesson
        self._follow = self._follow if self._follow in setup.seats else "b"
        plan, threads = (self._size_asked, self._level, self._follow), self.pane.wishes.threads
        if earlier and (earlier.setup, earlier.seed) != (setup, seed):
            self._count, self._is_playing = 0, True
        elif earlier and (earlier.size, earlier.follow) == (self._size_asked, self._follow):
            self._worker.cancel()
            self._arrived(replace(earlier, level=self._level))
            return
        self._worker.start(
            lambda job: lesson(setup, seed, *plan, earlier=earlier, threads=threads, job=job),
            self._arrived,
            self._wait,
            lambda error: self._wait(str(error)),
            every=0.3,
        )
        if earlier is None or self._count == 0:
            self._wait(Job())

    def _wait(self, cause: Job | str) -> None:
        self.waiting = cause
        self._show()

    def _arrived(self, found: Lesson) -> None:
        self.lesson, self.waiting = found, None
        self._show()

    def _show(self) -> None:
        """Draw, and if playing, wait for the next experiment."""
        if self._timer:
            self._timer.stop()
        self._is_playing &= self._count < EXPERIMENTS
        if self._is_playing and self._is_watched and self.lesson and not self.waiting:
            self._timer = self.set_timer(self._pause(), self._next)
        ready = None if self.waiting else self.lesson
        self._plan.show(text.plan_text(ready) if ready else "")
        self._board.redraw()
        self._score.redraw()
        if self._is_playing != self._was_playing:
            self._was_playing = self._is_playing
            self.state_changed()

    def _pause(self) -> float:
        """The first experiments come slowly, and so do the first few that miss."""
        misses = sum(not each.covers for each in self.shown)
        turn = misses if self.shown and not self.shown[-1].covers else self._count or 2
        return max(_FIRST_PAUSE_SECONDS / turn, _SHORTEST_PAUSE_SECONDS)

    def _next(self) -> None:
        self._count += self._is_playing
        self._show()

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"pause": self._is_playing, "play": not self._is_playing}.get(action, True)

    def action_pause(self) -> None:
        self.action_step(0)

    def action_play(self) -> None:
        self._count, self._is_playing = self._count % EXPERIMENTS + 1, True
        self._show()

    def action_step(self, step: int) -> None:
        self._count, self._is_playing = min(max(self._count + step, 0), EXPERIMENTS), False
        self._show()

    def action_size(self, step: int) -> None:
        beyond = [size for size in SIZES[::step] if (size - self._size_asked) * step > 0]
        self._resize(next(iter(beyond), None))

    def action_type_size(self) -> None:
        hint = f"From 1 to {LARGEST_EXPERIMENT:,}."
        prompt = Prompt("Games in each experiment", _parse_size, f"{self._size_asked:,}", hint)
        self.app.push_screen(prompt, self._resize)

    def _resize(self, size: int | None) -> None:
        if size is not None:
            self._size_asked = size
            self._bring_up_to_date()

    def action_level(self) -> None:
        self._level = next((level for level in LEVELS if level > self._level), LEVELS[0])
        self._bring_up_to_date()

    def action_follow(self) -> None:
        seats = [seat.value for seat in self.pane.setup.seats]
        self._follow = seats[(seats.index(self._follow) + 1) % len(seats)]
        self._bring_up_to_date()

    def action_new_seed(self) -> None:
        self.post_message(WarPane.Edited(WarRequest(self.pane.setup, fresh_seed())))

    # What the app asks of a view

    def launch_options(self) -> Sequence[str]:
        options = arguments(self.pane.setup, self.pane.seed)
        options += ["--size", str(self._size_asked)] * (self._size_asked != USUAL_EXPERIMENT)
        options += ["--level", f"{self._level:g}"] * (self._level != LEVEL)
        options += ["--follow", self._follow] * (self._follow != "b")
        return options + ["--shown", str(self._count)] * (not self._is_playing)

    def export(self) -> Export:
        found, shown = self.lesson, self.shown
        if found is None or self.waiting or not shown:
            raise InputError("No experiment has been run yet.")
        return Export(
            f"lesson-{found.seed}",
            f"{title(found.setup)} · seed {found.seed}",
            lambda: text.lesson_columns(shown),
            [text.lesson_chart(found, shown)],
        )


def _parse_size(typed: str) -> int:
    return parse_count(typed, "size", most=LARGEST_EXPERIMENT)
