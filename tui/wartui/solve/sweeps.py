"""The census along one axis through a chosen deal, and the charts of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt

from wartui.solve.deals import Deal
from wartui.text.figures import count, percent_tick
from wartui.text.layout import clamped
from wartui.widgets.plot.chart import Axis, Band, Chart, Dots, Layer, Line, Mark, Upright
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
    companion: Callable[[Deal], Deal] | None = None
    """The deal through which a fainter curve is drawn, for comparison. It must be exact."""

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
        return self.through(deal) + self._companions(deal)

    def key(self, deal: Deal) -> str:
        key = "● exact  ○ sampled  shaded: unknown"
        if self.companion is None:
            return key
        other = self.companion(deal)
        difference = other.dealing if other.cards == deal.cards else counted(other.cards, "card")
        return f"{key}  ◇ {difference}"

    def chart(self, deal: Deal, results: Results) -> Chart:
        main, second = (
            {self.figure(stop): results[stop] for stop in stops if stop in results}
            for stops in (self.through(deal), self._companions(deal))
        )
        exact = {figure: census for figure, census in main.items() if census.exact}
        sampled = {figure: census for figure, census in main.items() if not census.exact}
        height = results[deal].decided.estimate if deal in results else 0
        layers = (
            *_unknown(main),
            _curve(second, "$faint"),
            _dots(second, "◇", "$muted"),
            _curve(main, "bold $accent"),
            _dots(exact, "●", "$accent"),
            _dots(sampled, "○", "$accent"),
            *self.landmarks,
            _pointer(self.figure(deal), height),
        )
        return Chart(self._axis(deal), _SHARE, layers)

    def _companions(self, deal: Deal) -> list[Deal]:
        return self.through(self.companion(deal)) if self.companion else []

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
)
BY_RATIO = Sweep(
    stops=RATIOS,
    figure=lambda deal: deal.ratio,
    with_figure=lambda deal, ratio: replace(deal, ratio=ratio),
    axis=Axis(RATIOS[0], RATIOS[-1], "{:g}".format),
    landmarks=(Upright(PHI, "φ ≈ 1.618", "bold $foreground"),),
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


def _pointer(x: float, y: float) -> Mark:
    """The chosen point. A line through it would pass for the one that marks φ."""
    return Mark(x, y, "◆", "bold reverse $foreground")


def _unknown(series: Mapping[float, Census]) -> list[Layer]:
    """A band from the point before the first with unknown deals to the point after the last."""
    places = [place for place, census in enumerate(series.values()) if census.unknown]
    if not places:
        return []
    shaded = dict(list(series.items())[max(places[0] - 1, 0) : places[-1] + 2])
    proven = [census.decided.estimate for census in shaded.values()]
    at_most = [
        census.decided_at_most.high if census.unknown else census.decided.estimate
        for census in shaded.values()
    ]
    return [Band(list(shaded), proven, at_most)]


def battles_chart(evens: Sequence[EvenDeals], chosen: int) -> Chart:
    cards, means = [even.cards for even in evens], [even.mean for even in evens]
    smooth = [step / 4 for step in range(4 * EXACT_LIMIT + 1)]
    layers: tuple[Layer, ...] = (
        Line(smooth, [sqrt(size) for size in smooth], "$muted"),
        Mark(EXACT_LIMIT * 0.7, sqrt(EXACT_LIMIT * 0.7) + 0.5, "√n", "$muted"),
        Line(cards, means),
        Dots(cards, means),
        *(_pointer(even.cards, even.mean) for even in evens if even.cards == chosen),
    )
    ticks = [(size, str(size)) for size in range(0, EXACT_LIMIT + 1, 4)]
    return Chart(Axis(0, EXACT_LIMIT, ticks=ticks), Axis(0, 5, whole=True), layers)
