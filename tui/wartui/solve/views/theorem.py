"""The Theorem view: the share of deals with a forced win, and its step at the golden ratio."""

from dataclasses import asdict, replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid
from textual.content import Content

from wartui.export import Export, columns_of
from wartui.pane import View
from wartui.solve import deals, figures
from wartui.solve.census_queue import CensusQueue
from wartui.solve.deals import Deal
from wartui.solve.pane import SolvePane, deal_of
from wartui.solve.sweeps import BY_CARDS, BY_RATIO, battles_chart, other_dealing
from wartui.text import peer_pressure as wording
from wartui.text.figures import percent_with_margin
from wartui.text.layout import clamped
from wartui.views import SolveOptions
from wartui.widgets.background import Background
from wartui.widgets.dialogs import Prompt
from wartui.widgets.gauges import bar
from wartui.widgets.lines import Rows
from wartui.widgets.plot.widget import Plot
from wartui.widgets.tabs import Tabs
from wartui_engine.jobs import COMPILING
from wartui_engine.peer_pressure import CENSUS_LIMIT, EXACT_LIMIT, EvenDeals, battles_by_cards

CHARTS = {"ratio": "By ratio", "cards": "By cards", "battles": "Guaranteed battles"}
_SWEEPS = {"ratio": BY_RATIO, "cards": BY_CARDS}
_FIRST_CENSUS = Deal(10_000)
_EVEN_SIZES = range(2, EXACT_LIMIT + 1, 2)


class TheoremView(View[SolvePane]):
    """Two charts cut through one chosen deal. Only a very large window shows them all at once."""

    HELP = """
    The theorem: deal Alice r cards for each of Bob's. As the deck grows, the share of deals in
    which someone can force a win tends to 0 if r is below the golden ratio φ ≈ 1.618, and to 1 if
    it is above. "Split" deals hands of fixed sizes, and "coin" tosses for each card.

    Up to 24 cards every deal is counted. Up to 60, a sample is searched. Beyond that the sample is
    judged by the paper's two arguments: the Main Lemma proves a win, and the interval strategy
    proves that a player has none. Deals that neither settles are unknown.

    The curve is the share proven to have a forced win, with 95% intervals wherever they are taller
    than a row. The shaded band above it is the unknown share: the truth lies within it. The fainter
    curve, drawn for comparison, is exact. Small split decks zigzag, because hands are rounded to
    whole cards. The charts stop by themselves once they are full.

    The third chart is the mean number of battles that a player can be sure to win in an even deal
    of n cards, beside √n.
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
        Binding("e", "edit", "edit", tooltip="Type the census to show"),
    ]

    def __init__(self, pane: SolvePane) -> None:
        super().__init__(pane)
        pane.begin(partial(pane.launched_study, dealt=False))
        self.deal = deal_of(pane.launch.options(SolveOptions), _FIRST_CENSUS, CENSUS_LIMIT)
        self.chart = pane.first_chart or "ratio"
        self._is_on_show = False
        self._censuses = CensusQueue(self, pane.launch.seed, self._show)
        self._evens: list[EvenDeals] = []
        self._tabulator = Background(self)
        self._tabs = Tabs(CHARTS, self.chart, self._turn_to, minor=True)
        self._plots = {name: Plot(name=name, classes="panel") for name in CHARTS}
        self._figures = figures.Figures(self.action_along)
        self._reading = Rows()

    def compose(self) -> ComposeResult:
        yield from (self._tabs, Grid(*self._plots.values(), self._figures), self._reading)

    def context_title(self) -> str:
        if self.chart not in _SWEEPS:
            return f"{_EVEN_SIZES[self._even]} cards · even deals"
        return f"{self.deal} · seed {self._censuses.seed}"

    @property
    def _even(self) -> int:
        """The place of the chosen number of cards on the chart of battles, or the nearest."""
        return _place_of_even(self.deal.cards)

    def launch_options(self) -> tuple[str, ...]:
        return (*self.deal.options, "--chart", self.chart, "--seed", str(self._censuses.seed))

    def export(self) -> Export:
        rows = [asdict(even) for even in self._evens]
        if sweep := _SWEEPS.get(self.chart):
            results = self._censuses.results
            rows = [asdict(results[at]) for at in sweep.through(self.deal) if at in results]
        plot = self._plots[self.chart]
        charts = [replace(plot.chart, title=CHARTS[self.chart])] if plot.chart else []
        about = f"Peer Pressure · {self.context_title()}"
        return Export(f"theorem-{self.chart}", about, partial(columns_of, rows), charts)

    def entered(self) -> None:
        self._is_on_show = True
        self._plan()

    def left(self) -> None:
        self._is_on_show = False
        self._censuses.want(())
        self._tabulator.cancel()

    def on_resize(self) -> None:
        if self._is_on_show:
            self._plan()

    def _plan(self) -> None:
        """Work on what can be seen: the chosen deal, its chart, and then any others."""
        self.set_class(self.screen.has_class("-huge", "-towering"), "-all")
        seen = [self.chart, *CHARTS] if self.has_class("-all") else [self.chart]
        sweeps = [_SWEEPS[name] for name in seen if name in _SWEEPS]
        wanted = [deal for sweep in sweeps for deal in sweep.wanted(self.deal)]
        self._censuses.want([self.deal, *wanted] if wanted else ())
        if "battles" in seen and not (self._evens or self._tabulator.running):
            self._tabulator.start(lambda job: list(battles_by_cards(job)), self._tabulated)
        self._show()

    def _tabulated(self, evens: list[EvenDeals]) -> None:
        self._evens = evens
        self._show()

    # What is on show

    def _show(self) -> None:
        for name, plot in self._plots.items():
            plot.set_class(name == self.chart, "-chosen")
            plot.set_class(name == self.chart and self.has_class("-all"), "-active")
        self._plot(self.chart)
        self._tabs.select(self.chart, self._status())
        if self.chart in _SWEEPS:
            self._show_census()
        else:
            self._show_battles()
        self.state_changed()
        if self.has_class("-all"):
            # A key is answered on its own chart first: another may have to be drawn afresh.
            self.call_after_refresh(self._plot, *(name for name in CHARTS if name != self.chart))

    def _plot(self, *names: str) -> None:
        for name in names:
            plot = self._plots[name]
            if sweep := _SWEEPS.get(name):
                plot.set_title(sweep.title(self.deal), sweep.key(self.deal))
                chart = sweep.chart(self.deal, self._censuses.results)
            else:
                plot.set_title("Battles that a player can guarantee, by cards", "● even deals")
                chart = battles_chart(self._evens, _EVEN_SIZES[self._even])
            if chart != plot.chart:
                plot.show(chart)

    def _status(self) -> str:
        survey = self._censuses
        if not survey.missing:
            return ""
        is_compiling = survey.job is not None and survey.job.stage == COMPILING
        doing = "stopped" if survey.stopped else "compiling…" if is_compiling else "counting"
        gauge = bar(survey.fraction, 10, "", self._tabs.marker).plain
        return f"{doing} {gauge} {len(survey.missing):2} to go"

    def _show_census(self) -> None:
        sweep, results = _SWEEPS[self.chart], self._censuses.results
        stops = sweep.through(self.deal)
        rows = [(f"{sweep.figure(at):,g}", *figures.census_row(results.get(at))) for at in stops]
        note = figures.SAMPLE_NOTE if stops[-1].cards > EXACT_LIMIT else ""
        self._figures.show((self.chart, *figures.CENSUS_HEADER), rows, stops.index(self.deal), note)
        if (census := results.get(self.deal)) is None:
            self._reading.show(Content.styled(f"{self.deal}: not counted yet.", "$muted"))
            return
        shares = (
            Content.assemble((f"{name} ", "$muted"), percent_with_margin(census.share(count)))
            for name, count in wording.census_counts(census).items()
        )
        self._reading.show(
            Content.styled(wording.census_finding(census), "bold"),
            Content("  ").join(shares),
            Content.styled(wording.census_method(census), "$muted"),
        )

    def _show_battles(self) -> None:
        rows = [figures.battles_row(even) for even in self._evens]
        self._figures.show(figures.BATTLES_HEADER, rows, self._even)
        if not self._evens:
            self._reading.show(Content.styled("Counting every position…", "$muted"))
            return
        even = self._evens[self._even]
        self._reading.show(
            Content.styled(wording.even_deals_finding(even), "bold"),
            "In large deals a player can guarantee about √n battles, and not many more.",
            Content.styled(f"Exact, over all {even.deals:,} even deals.", "$muted"),
        )

    # Keys and clicks

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_census, is_unfinished = self.chart in _SWEEPS, bool(self._censuses.missing)
        applies = {
            "vary": is_census and self.chart not in parameters,
            "dealing": is_census,
            "stop": is_unfinished and not self._censuses.stopped,
            "resume": is_unfinished and self._censuses.stopped,
        }
        return applies.get(action, True)

    def _choose(self, deal: Deal | None) -> None:
        self.deal = deal or self.deal
        self._plan()

    async def _turn_to(self, chart: str) -> None:
        self.chart = chart
        self._plan()

    async def action_next_chart(self) -> None:
        names = list(CHARTS)
        await self._turn_to(names[(names.index(self.chart) + 1) % len(names)])

    def action_along(self, steps: int) -> None:
        if self.chart in _SWEEPS:
            self.action_vary(self.chart, steps)
        else:
            self._choose_even(_EVEN_SIZES[self._even] + steps * _EVEN_SIZES.step)

    def _choose_even(self, cards: float) -> None:
        self._choose(replace(self.deal, cards=_EVEN_SIZES[_place_of_even(cards)]))

    def action_vary(self, figure: str, steps: int) -> None:
        self._choose(_SWEEPS[figure].step(self.deal, steps))

    def action_dealing(self) -> None:
        self._choose(other_dealing(self.deal))

    def action_stop(self) -> None:
        self._censuses.toggle()
        self._show()

    def action_resume(self) -> None:
        self.action_stop()

    async def action_open(self) -> None:
        await self.pane.open_deal(
            self.deal if self.chart in _SWEEPS else Deal(_EVEN_SIZES[self._even])
        )

    def action_edit(self) -> None:
        parse = partial(Deal.parse, most=CENSUS_LIMIT)
        shown = self.deal if self.chart in _SWEEPS else Deal(_EVEN_SIZES[self._even])
        self.app.push_screen(Prompt("Census", parse, shown.typed, deals.HINT), self._choose)

    def on_plot_clicked(self, click: Plot.Clicked) -> None:
        self.chart = click.plot.name or self.chart
        if self.chart in _SWEEPS:
            self._choose(_SWEEPS[self.chart].nearest(self.deal, click.x))
        else:
            self._choose_even(click.x)


def _place_of_even(cards: float) -> int:
    return clamped(round(cards / _EVEN_SIZES.step) - 1, len(_EVEN_SIZES))
