"""The census along one axis through a chosen deal, and the charts of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt

from wartui.formatting import count, percent_tick
from wartui.solve.deals import Deal
from wartui.solve.scrolling import clamped
from wartui.widgets.chart import Axis, Band, Chart, Cursor, Dots, Layer, Line, Mark, Upright
from wartui_engine.peer_pressure import (
    CENSUS_LIMIT,
    EXACT_LIMIT,
    PHI,
    RATIOS,
    SEARCH_LIMIT,
    SIZES,
    Census,
    Dealing,
    EvenDeals,
)
from wartui_engine.wording import counted

Results = Mapping[Deal, Census]

_HEADROOM = 1.13
"""The top of the share axis, which leaves a row above 100% for the name of a landmark."""
_METHODS = "      search ╎ certificates"
_SHARE = Axis(0, _HEADROOM, ticks=[(step / 4, percent_tick(step / 4)) for step in range(5)])
_CARD_TICKS = [(cards, count(cards)) for cards in (2, 5, 10, 24, 60, 200, 1000, 10_000, 100_000)]


@dataclass(frozen=True)
class Sweep:
    """The deals that differ from a chosen one in a single figure."""

    stops: Sequence[float]
    figure: Callable[[Deal], float]
    with_figure: Callable[[Deal, float], Deal]
    axis: Axis
    landmarks: tuple[Layer, ...]
    title: Callable[[Deal], str]
    companion: Callable[[Deal], Deal]
    """The deal through which a second, fainter curve is drawn, for comparison."""

    def through(self, deal: Deal) -> list[Deal]:
        figures = sorted({*self.stops, self.figure(deal)})
        return [self.with_figure(deal, figure) for figure in figures]

    def step(self, deal: Deal, steps: int) -> Deal:
        deals = self.through(deal)
        return deals[clamped(deals.index(deal) + steps, len(deals))]

    def nearest(self, deal: Deal, figure: float) -> Deal:
        place = self._axis(deal).place
        return min(
            self.through(deal), key=lambda stop: abs(place(self.figure(stop)) - place(figure))
        )

    def wanted(self, deal: Deal) -> list[Deal]:
        return self.through(deal) + self.through(self.companion(deal))

    def key(self, deal: Deal) -> str:
        second = self.companion(deal)
        difference = second.dealing if second.cards == deal.cards else counted(second.cards, "card")
        return f"● exact  ○ sampled  shaded: unknown  ◇ {difference}"

    def chart(self, deal: Deal, results: Results) -> Chart:
        main, second = (
            {self.figure(stop): results[stop] for stop in self.through(chosen) if stop in results}
            for chosen in (deal, self.companion(deal))
        )
        exact = {figure: census for figure, census in main.items() if census.exact}
        sampled = {figure: census for figure, census in main.items() if not census.exact}
        layers = (
            *_unknown(main),
            _curve(second, "$muted"),
            replace(_dots(second, "◇", "$muted"), highs=_ceilings(second)),
            _curve(main, "$accent"),
            _dots(exact, "●", "$accent"),
            _dots(sampled, "○", "$accent"),
            Cursor(self.figure(deal)),
            *self.landmarks,
        )
        return Chart(self._axis(deal), _SHARE, layers)

    def _axis(self, deal: Deal) -> Axis:
        axis, figure = self.axis, self.figure(deal)
        return replace(axis, low=min(axis.low, figure), high=max(axis.high, figure))


def other_dealing(deal: Deal) -> Deal:
    return replace(deal, dealing=next(way for way in Dealing if way is not deal.dealing))


BY_CARDS = Sweep(
    stops=SIZES,
    figure=lambda deal: deal.cards,
    with_figure=lambda deal, cards: replace(deal, cards=int(cards)),
    axis=Axis(2, CENSUS_LIMIT, log=True, ticks=_CARD_TICKS),
    landmarks=(Upright(SEARCH_LIMIT), Mark(SEARCH_LIMIT, _HEADROOM, _METHODS, "$muted")),
    title=lambda deal: f"Forced wins by cards: r = {deal.ratio_shown}, {deal.dealing}",
    companion=other_dealing,
)
BY_RATIO = Sweep(
    stops=RATIOS,
    figure=lambda deal: deal.ratio,
    with_figure=lambda deal, ratio: replace(deal, ratio=ratio),
    axis=Axis(RATIOS[0], RATIOS[-1], "{:g}".format),
    landmarks=(Upright(PHI, style="$foreground"), Mark(PHI, _HEADROOM, "φ ≈ 1.618", "bold")),
    title=lambda deal: f"Forced wins by ratio: {counted(deal.cards, 'card')}, {deal.dealing}",
    companion=lambda deal: (
        other_dealing(deal) if deal.cards <= EXACT_LIMIT else replace(deal, cards=EXACT_LIMIT)
    ),
)


def _curve(series: Mapping[float, Census], style: str) -> Line:
    return Line(list(series), [census.decided.estimate for census in series.values()], style)


def _dots(series: Mapping[float, Census], symbol: str, style: str) -> Dots:
    return Dots(
        list(series),
        [census.decided.estimate for census in series.values()],
        [census.decided.low for census in series.values()],
        [census.decided.high for census in series.values()],
        symbol=symbol,
        style=style,
    )


def _ceilings(series: Mapping[float, Census]) -> list[float]:
    """The most that each share could be, given sampling error and the unknown deals."""
    return [census.decided_at_most.high for census in series.values()]


def _unknown(series: Mapping[float, Census]) -> list[Layer]:
    proven = [census.decided.estimate for census in series.values()]
    at_most = [
        census.decided_at_most.high if census.unknown else census.decided.estimate
        for census in series.values()
    ]
    return [Band(list(series), proven, at_most)] if proven != at_most else []


def battles_chart(evens: Sequence[EvenDeals], chosen: int) -> Chart:
    cards, means = [even.cards for even in evens], [even.mean for even in evens]
    smooth = [step / 4 for step in range(4 * EXACT_LIMIT + 1)]
    layers = (
        Line(smooth, [sqrt(size) for size in smooth], "$muted"),
        Mark(EXACT_LIMIT * 0.7, sqrt(EXACT_LIMIT * 0.7) + 0.5, "√n", "$muted"),
        Line(cards, means),
        Dots(cards, means),
        Cursor(chosen),
    )
    ticks = [(size, str(size)) for size in range(0, EXACT_LIMIT + 1, 4)]
    return Chart(Axis(0, EXACT_LIMIT, ticks=ticks), Axis(0, 5, whole=True), layers)
