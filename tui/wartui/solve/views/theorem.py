"""The Theorem view: the share of deals with a forced win, and its step at the golden ratio."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from time import monotonic
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid
from textual.content import Content
from textual.widget import Widget

from wartui.export import Export, columns_of
from wartui.pane import View
from wartui.solve import deals
from wartui.solve.deals import Deal
from wartui.solve.pane import SolvePane, deal_of
from wartui.solve.sweeps import SWEEPS, Question, Reading, Sweep, other_dealing
from wartui.text.layout import window
from wartui.views import SolveOptions
from wartui.widgets.background import Background
from wartui.widgets.dialogs import Prompt
from wartui.widgets.lines import Lines, Rows, aligned, muted
from wartui.widgets.plot.widget import Plot
from wartui.widgets.tabs import Tabs
from wartui_engine.errors import InputError
from wartui_engine.jobs import COMPILING, Job
from wartui_engine.peer_pressure import CENSUS_LIMIT

_FIRST_CENSUS = Deal(1000)
_CHARTS_AT_ONCE = 3
_WIDEST_GAP = 14


class TheoremView(View[SolvePane]):
    """Each chart passes through one chosen deal. A very large window shows three at once."""

    HELP = """
    The paper's theorem: deal Alice r cards for each of Bob's. As the deck grows, the share of deals
    in which someone can force a win tends to 0 if r is below the golden ratio φ ≈ 1.618, and to 1
    if it is above. "Split" deals hands of fixed sizes, and "coin" tosses for each card.

    Up to 10,000 cards every point is exact, by the cut theorem. Larger deals are sampled. Small
    split decks zigzag, because hands are rounded to whole cards.

    Ratio and Cards show that share. Near φ zooms in on the step, beside the curves that large deals
    approach: at φ itself, by coin, the share tends to 72.36%. Even deals shows how fast it falls
    with equal hands. Battles is the mean number that a player can be sure to win. Value is Alice's
    mean chance with best play, for up to 24 cards.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c,tab", "next_chart", "chart", tooltip="Turn to the next chart"),
        Binding("left,h", "along(-1)", "point", tooltip="The point before", key_display="←→"),
        Binding("right,l", "along(1)", "The next point", show=False),
        Binding("up,k", "vary('cards', 1)", "cards", tooltip="More cards", key_display="↑↓"),
        Binding("down,j", "vary('cards', -1)", "Fewer cards", show=False),
        Binding("up,k", "vary('ratio', 1)", "ratio", tooltip="A higher ratio", key_display="↑↓"),
        Binding("down,j", "vary('ratio', -1)", "A lower ratio", show=False),
        Binding("d", "dealing", "dealing", tooltip="Switch between split and coin dealing"),
        Binding("space", "stop", "stop", tooltip="Stop counting"),
        Binding("space", "resume", "resume", tooltip="Go on counting"),
        Binding("enter", "open", "deal", tooltip="Open a random deal of this kind"),
        Binding("e", "edit", "edit", tooltip="Type the kind of deal to show"),
    ]

    def __init__(self, pane: SolvePane) -> None:
        super().__init__(pane)
        pane.begin(partial(pane.launched_study, dealt=False))
        is_for_table = pane.launch.view == "positions"
        options = SolveOptions() if is_for_table else pane.launch.options(SolveOptions)
        self.deal = deal_of(options, _FIRST_CENSUS, CENSUS_LIMIT)
        self.chart = pane.first_chart or "ratio"
        self._is_on_show = False
        self._queue = QuestionQueue(self, pane.launch.seed, self._show)
        labels = {name: sweep.label for name, sweep in SWEEPS.items()}
        self._tabs = Tabs(labels, self.chart, self._turn_to, minor=True)
        self._plots = {name: Plot(name=name, classes="panel") for name in SWEEPS}
        self._figures = Figures(self.action_along)
        self._reading = Rows()

    def compose(self) -> ComposeResult:
        yield from (self._tabs, Grid(*self._plots.values(), self._figures), self._reading)

    @property
    def _sweep(self) -> Sweep:
        return SWEEPS[self.chart]

    @property
    def _point(self) -> Deal:
        return self._sweep.point(self.deal)

    @property
    def _seen(self) -> list[str]:
        """The charts on show, the chosen one first."""
        names = list(SWEEPS)
        first = names.index(self.chart) // _CHARTS_AT_ONCE * _CHARTS_AT_ONCE
        beside = names[first : first + _CHARTS_AT_ONCE] if self.has_class("-all") else []
        return list(dict.fromkeys([self.chart, *beside]))

    def context_title(self) -> str:
        return str(self._point)

    def launch_options(self) -> tuple[str, ...]:
        return (*self.deal.options, "--chart", self.chart, "--seed", str(self._queue.seed))

    def export(self) -> Export:
        sweep, point, readings = self._sweep, self._point, self._queue.readings
        columns = partial(columns_of, sweep.rows(point, readings), "cards", "ratio", "dealing")
        about = f"Peer Pressure · {sweep.title(point)}"
        return Export(f"theorem-{self.chart}", about, columns, [sweep.chart(point, readings)])

    def entered(self) -> None:
        self._is_on_show = True
        self._plan()

    def left(self) -> None:
        self._is_on_show = False
        self._queue.want(())

    def on_resize(self) -> None:
        if self._is_on_show:
            self._plan()

    def _plan(self) -> None:
        """Work on what can be seen: the chosen deal, its chart, and then any others."""
        self.set_class(self.screen.has_class("-huge", "-towering"), "-all")
        sweeps = [SWEEPS[name] for name in self._seen]
        self._queue.want(
            [each for sweep in sweeps for each in sweep.wanted(sweep.point(self.deal))]
        )
        self._show()

    # What is on show

    def _show(self) -> None:
        for name, plot in self._plots.items():
            plot.set_class(name in self._seen, "-seen")
            plot.set_class(name == self.chart and self.has_class("-all"), "-active")
        self._plot(self.chart)
        self._tabs.select(self.chart, self._queue.status)
        sweep, point = self._sweep, self._point
        header, *rows = sweep.table(point, self._queue.readings)
        self._figures.show(header, rows, sweep.through(point).index(point))
        self._reading.show(*self._in_words(self._queue.readings.get((sweep.question, point))))
        self.state_changed()
        if self._seen[1:]:
            # A key is answered on its own chart first: another may have to be drawn afresh.
            self.call_after_refresh(self._plot, *self._seen[1:])

    def _plot(self, *names: str) -> None:
        for name in names:
            sweep, plot = SWEEPS[name], self._plots[name]
            point = sweep.point(self.deal)
            plot.set_title(sweep.title(point), sweep.key(point))
            if (chart := sweep.chart(point, self._queue.readings)) != plot.chart:
                plot.show(chart)

    def _in_words(self, reading: Reading | None) -> Iterator[Content]:
        sweep, point = self._sweep, self._point
        if reading is None:
            yield muted(f"{point}: not counted yet.")
            return
        cells = {name: text for name, text in reading.cells.items() if name != "Someone"}
        if sweep.limit(point) is not None:
            cells["Limit"] = sweep.limit_text(point)
        yield Content.styled(reading.finding, "bold")
        yield Content("  ").join(muted(f"{name} ") + text for name, text in cells.items())
        yield muted(f"{point}. {reading.method}")

    # Keys and clicks

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        applies = {
            "vary": not self._sweep.is_even and self._sweep.along not in parameters,
            "dealing": not self._sweep.is_even,
            "stop": bool(self._queue.missing) and not self._queue.stopped,
            "resume": bool(self._queue.missing) and self._queue.stopped,
        }
        return applies.get(action, True)

    def _choose(self, deal: Deal | None) -> None:
        self.deal = deal or self.deal
        self._plan()

    async def _turn_to(self, chart: str) -> None:
        self.chart = chart
        self._plan()

    async def action_next_chart(self) -> None:
        names = list(SWEEPS)
        await self._turn_to(names[(names.index(self.chart) + 1) % len(names)])

    def action_along(self, steps: int) -> None:
        self._choose(self._sweep.step(self._point, steps))

    def action_vary(self, figure: str, steps: int) -> None:
        """A step that this chart cannot show is not taken."""
        deal = SWEEPS[figure].step(self._point, steps)
        if self._sweep.point(deal).cards == deal.cards:
            self._choose(deal)

    def action_dealing(self) -> None:
        self._choose(other_dealing(self.deal))

    def action_stop(self) -> None:
        self._queue.toggle()
        self._show()

    def action_resume(self) -> None:
        self.action_stop()

    async def action_open(self) -> None:
        await self.pane.open_deal(self._point)

    def action_edit(self) -> None:
        parse = partial(Deal.parse, most=CENSUS_LIMIT)
        self.app.push_screen(Prompt("Census", parse, self._point.typed, deals.HINT), self._choose)

    def on_plot_clicked(self, click: Plot.Clicked) -> None:
        self.chart = click.plot.name or self.chart
        self._choose(self._sweep.nearest(self._point, click.x))


class QuestionQueue:
    """Answers questions in the background, and keeps every reading, so no work is repeated."""

    _BATCH_SECONDS = 0.1
    """Most questions take less time than drawing a chart, so a few are answered at a time."""

    def __init__(self, owner: Widget, seed: int, changed: Callable[[], None]) -> None:
        self.seed = seed
        self.readings: dict[tuple[Question, Deal], Reading] = {}
        self.missing: list[tuple[Question, Deal]] = []
        self.stopped = False
        self._is_compiling = False
        self._owner, self._background = owner, Background(owner)
        self._changed = changed

    @property
    def status(self) -> str:
        doing = "stopped" if self.stopped else "compiling" if self._is_compiling else "counting"
        return f"{doing}, {len(self.missing)} to go" if self.missing else ""

    def want(self, asked: Sequence[tuple[Question, Deal]]) -> None:
        """Work on these, in order. The work under way goes on if it is still the next to do."""
        before = self.missing[:1]
        self.missing = [each for each in dict.fromkeys(asked) if each not in self.readings]
        if self.missing[:1] != before or not self._background.running:
            self._next()

    def toggle(self) -> None:
        self.stopped = not self.stopped
        self._next()

    def _next(self) -> None:
        self._background.cancel()
        self._is_compiling = False
        if self.missing and not self.stopped:
            work = partial(self._answer, self.missing)
            self._background.start(work, self._answered, self._progressed, self._failed)

    def _answer(
        self, asked: Sequence[tuple[Question, Deal]], job: Job
    ) -> dict[tuple[Question, Deal], Reading]:
        until, found = monotonic() + self._BATCH_SECONDS, {}
        for question, deal in asked:
            found[question, deal] = question(deal, self.seed, job)
            if monotonic() > until:
                break
        return found

    def _progressed(self, job: Job) -> None:
        if self._is_compiling != (job.stage == COMPILING):
            self._is_compiling = not self._is_compiling
            self._changed()

    def _failed(self, error: InputError) -> None:
        self._owner.notify(str(error), severity="error")
        self.stopped = True
        self._changed()

    def _answered(self, found: dict[tuple[Question, Deal], Reading]) -> None:
        self.readings |= found
        self.want(self.missing)
        self._changed()


class Figures(Lines):
    """A click or the wheel moves the cursor by so many rows."""

    def __init__(self, move: Callable[[int], None]) -> None:
        super().__init__(classes="panel")
        self._move = move
        self._header: Sequence[str] = ()
        self._table: Sequence[Sequence[str]] = ()
        self._cursor = 0
        self._shown = range(0)

    def show(self, header: Sequence[str], rows: Sequence[Sequence[str]], cursor: int) -> None:
        self._header, self._table, self._cursor = header, rows, cursor
        self.set_title("Figures")
        self.redraw()

    def draw(self, width: int, height: int) -> Iterator[Content]:
        if not self._header:
            return
        widths = [max(map(len, column)) for column in zip(self._header, *self._table, strict=True)]
        gap = max(min((width - sum(widths)) // max(len(widths) - 1, 1), _WIDEST_GAP), 1)
        header, *lines = aligned([self._header, *self._table], "r", gap)
        yield header.stylize("$muted")
        self._shown = window(self._shown, self._cursor, height - 1, len(lines))
        for row in self._shown:
            yield lines[row].stylize("reverse" if row == self._cursor else "")

    def clicked(self, column: int, row: int) -> None:
        if 1 <= row <= len(self._shown):
            self._move(self._shown[row - 1] - self._cursor)

    def wheeled(self, across: int, down: int) -> None:
        self._move(across + down)
