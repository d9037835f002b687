"""The charts of the theorem. Each is a sweep: one question, asked of a row of deals.

The Theorem view and `wartui census` both draw them, so nothing here may import Textual.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil, exp, pi, sqrt

from wartui.solve.deals import Deal
from wartui.text import peer_pressure as wording
from wartui.text.figures import count, percent_tick, percent_with_margin
from wartui.text.layout import clamped
from wartui.text.peer_pressure import chance_text
from wartui.widgets.plot.chart import Axis, Chart, Dots, Layer, Level, Line, Mark, Upright
from wartui_engine.intervals import Estimate
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import (
    CARD_LIMIT,
    PHI,
    RATIOS,
    SIZES,
    TABLE_LIMIT,
    Dealing,
    census,
    chances,
    even_deals,
    limit_chance,
    mean_value,
)
from wartui_engine.wording import counted


@dataclass(frozen=True)
class Reading:
    """The answer for one deal: as a height on a chart, as data, in a table and in words."""

    figure: Estimate
    data: Mapping[str, object]
    cells: Mapping[str, str]
    finding: str
    method: str = "Exact, over every deal."


Question = Callable[[Deal, int, Job], Reading]
"""The number is a seed, for a question that needs a sample."""
Readings = Mapping[tuple[Question, Deal], Reading]


def forced_wins(deal: Deal, seed: int, job: Job) -> Reading:
    if deal.cards <= CARD_LIMIT:
        found = chances(deal.cards, deal.ratio, deal.dealing, job)
        figure = Estimate.exactly(wording.decided_chance(found))
        texts = {verdict: chance_text(chance) for verdict, chance in found.items()}
        share, method, drawn = chance_text(figure.estimate), Reading.method, None
    else:
        sample = census(deal.cards, deal.ratio, deal.dealing, seed=seed, job=job)
        shares = {verdict: sample.share(deals) for verdict, deals in sample.counts.items()}
        figure, found = sample.decided, {verdict: shares[verdict].estimate for verdict in shares}
        texts = {verdict: percent_with_margin(shares[verdict]) for verdict in shares}
        share, method, drawn = percent_with_margin(figure), wording.census_method(sample), seed
    data = {"decided": figure.estimate, "decided_low": figure.low, "decided_high": figure.high}
    return Reading(
        figure,
        {**data, **{f"{verdict}_share": found[verdict] for verdict in found}, "seed": drawn},
        {"Someone": share, **{verdict.title(): text for verdict, text in texts.items()}},
        wording.decided_sentence(share),
        method,
    )


def sure_battles(deal: Deal, _seed: int, job: Job) -> Reading:
    even = even_deals(deal.cards, job)
    return Reading(
        Estimate.exactly(even.mean),
        {"mean_battles": even.mean},
        {"Battles": f"{even.mean:.3f}"},
        wording.even_deals_sentence(even),
    )


def average_value(deal: Deal, _seed: int, job: Job) -> Reading:
    value = mean_value(deal.cards, deal.ratio, deal.dealing, job)
    cells = {"Alice": chance_text(value), "Bob": chance_text(1 - value)}
    return Reading(
        Estimate.exactly(value), {"mean_value": value}, cells, wording.mean_value_sentence(value)
    )


def other_dealing(deal: Deal) -> Deal:
    return replace(deal, dealing=next(way for way in Dealing if way is not deal.dealing))


_AT_PHI_BY_COIN = PHI / sqrt(5)
_QUARTERS = [(step / 4, percent_tick(step / 4)) for step in range(5)]
_SHARE = Axis(0, 1.13, ticks=_QUARTERS, name="Deals in which someone can force a win")
"""It leaves a row above 100% for the name of a landmark."""
_CARD_TICKS = [(cards, count(cards)) for cards in (2, 5, 10, 24, 52, 200, 1000, 10_000, 100_000)]
_RATIO = "Alice's cards for each of Bob's"
_PHI_LINE = Upright(PHI, "φ ≈ 1.618", "bold $foreground")


class Sweep:
    """The deals that differ from a chosen one in their ratio, or else in their number of cards."""

    label: str
    """The name of its tab."""
    along = "ratio"
    is_even = False
    """Whether it is about even deals only, so that the ratio and the dealing cannot be chosen."""
    question: Question = staticmethod(forced_wins)
    y = _SHARE

    def title(self, deal: Deal) -> str:
        raise NotImplementedError

    def stops(self, deal: Deal) -> Sequence[float]:
        raise NotImplementedError

    def x(self, deal: Deal) -> Axis:
        places = [self.place(stop) for stop in self.through(deal)]
        if self.along == "ratio":
            return Axis(places[0], places[-1], "{:g}".format, name=_RATIO)
        return Axis(places[0], places[-1], log=True, ticks=_CARD_TICKS, name="Cards")

    def point(self, deal: Deal) -> Deal:
        """The deal on this chart that stands for a chosen one."""
        return deal

    def companion(self, deal: Deal) -> Deal | None:
        """The deal through which a fainter curve is drawn, for comparison."""
        return None

    def limit(self, deal: Deal) -> float | None:
        """What the figure approaches in large deals, where the chart shows that."""
        return None

    def landmarks(self, deal: Deal) -> Sequence[Layer]:
        return ()

    def place(self, deal: Deal) -> float:
        return deal.ratio if self.along == "ratio" else deal.cards

    def through(self, deal: Deal | None) -> list[Deal]:
        if deal is None:
            return []
        places = sorted({*self.stops(deal), self.place(deal)})
        if self.along == "ratio":
            return [replace(deal, ratio=place) for place in places]
        return [replace(deal, cards=int(place)) for place in places]

    def step(self, deal: Deal, steps: int) -> Deal:
        deals = self.through(deal)
        return deals[clamped(deals.index(deal) + steps, len(deals))]

    def nearest(self, deal: Deal, place: float) -> Deal:
        scaled = self.x(deal).place
        return min(self.through(deal), key=lambda at: abs(scaled(self.place(at)) - scaled(place)))

    def wanted(self, deal: Deal) -> list[tuple[Question, Deal]]:
        deals = (deal, *self.through(deal), *self.through(self.companion(deal)))
        return [(self.question, each) for each in deals]

    def answered(self, deal: Deal | None, readings: Readings) -> dict[Deal, Reading]:
        asked = ((self.question, stop) for stop in self.through(deal))
        return {key[1]: readings[key] for key in asked if key in readings}

    def rows(self, deal: Deal, readings: Readings) -> list[dict[str, object]]:
        """The chart's data, with the fainter curve after the main one."""
        both = self.answered(deal, readings) | self.answered(self.companion(deal), readings)
        return [
            {"cards": at.cards, "ratio": at.ratio, "dealing": at.dealing}
            | dict(zip(("alice_cards", "bob_cards"), at.hands or (None, None), strict=True))
            | dict(reading.data)
            | ({} if self.limit(at) is None else {"limit": self.limit(at)})
            for at, reading in both.items()
        ]

    def table(self, deal: Deal, readings: Readings) -> list[Sequence[str]]:
        """A header, and a row for each stop."""
        answered = self.answered(deal, readings)
        names = list(next(iter(answered.values())).cells) if answered else [""]
        columns = {self.along.title(): [self._place_text(at) for at in self.through(deal)]}
        if deal.hands:
            columns["Hands"] = [at.sides for at in self.through(deal)]
        for name in names:
            cells = {at: reading.cells[name] for at, reading in answered.items()}
            columns[name] = [cells.get(at, "…") for at in self.through(deal)]
        if self.limit(deal) is not None:
            columns["Limit"] = [self.limit_text(at) for at in self.through(deal)]
        return [list(columns), *zip(*columns.values(), strict=True)]

    def _place_text(self, deal: Deal) -> str:
        return deal.ratio_shown if self.along == "ratio" else f"{deal.cards:,}"

    def limit_text(self, deal: Deal) -> str:
        return chance_text(self.limit(deal) or 0)

    def key(self, deal: Deal) -> str:
        """What the symbols mean."""
        sampled = [stop.cards > CARD_LIMIT for stop in self.through(deal)]
        other = self.companion(deal)
        parts = {
            "● exact": not all(sampled),
            "○ sampled": any(sampled),
            f"◇ {other and _difference(other, deal)}": other,
            "line: limit": self.limit(deal) is not None,
        }
        return "  ".join(part for part, applies in parts.items() if applies)

    def chart(self, deal: Deal, readings: Readings) -> Chart:
        other, layers = self.companion(deal), []
        if other:
            layers += self._curve(other, readings, _difference(other, deal), "◇◇", "$muted")
        layers += self._curve(
            deal, readings, _difference(deal, other) if other else "", "●○", "$accent"
        )
        chosen = readings.get((self.question, deal))
        height = chosen.figure.estimate if chosen else self.y.low
        pointer = Mark(self.place(deal), height, "◆", "bold reverse $foreground", screen_only=True)
        layers += [*self.landmarks(deal), pointer]
        return Chart(self.x(deal), self.y, layers, title=self.title(deal))

    def _curve(
        self, deal: Deal, readings: Readings, name: str, symbols: str, style: str
    ) -> list[Layer]:
        """Dots for the readings, on a line that joins them or else on the line of their limit."""
        found = {self.place(at): got.figure for at, got in self.answered(deal, readings).items()}
        heights = {place: figure.estimate for place, figure in found.items()}
        line = Line(list(heights), list(heights.values()), style)
        if self.limit(deal) is not None:
            places = [self.x(deal).value_at(step / 100) for step in range(101)]
            limits = [self.limit(replace(deal, **{self.along: x})) or 0 for x in places]  # type: ignore[arg-type]
            line = Line(places, limits, style, ", ".join(filter(None, (name, "limit"))))
        layers: list[Layer] = [line]
        for symbol, kind in zip(symbols, ("exact", "sampled"), strict=True):
            dots = {x: y for x, y in found.items() if (y.margin > 0) == (kind == "sampled")}
            if dots:
                ys, lows, highs = zip(
                    *((y.estimate, y.low, y.high) for y in dots.values()), strict=True
                )
                label = ", ".join(filter(None, (name, kind)))
                layers.append(Dots(list(dots), ys, lows, highs, False, symbol, style, label))
        return layers


def _difference(deal: Deal, other: Deal) -> str:
    return deal.dealing if deal.cards == other.cards else counted(deal.cards, "card")


class ByRatio(Sweep):
    """The Main Theorem: a step from 0 to 1, at φ."""

    label = "Ratio"

    def title(self, deal: Deal) -> str:
        return f"Forced wins by ratio: {counted(deal.cards, 'card')}, {deal.dealing}"

    def stops(self, deal: Deal) -> Sequence[float]:
        return RATIOS

    def companion(self, deal: Deal) -> Deal:
        return (
            other_dealing(deal) if deal.cards <= TABLE_LIMIT else replace(deal, cards=TABLE_LIMIT)
        )

    def landmarks(self, deal: Deal) -> Sequence[Layer]:
        return (_PHI_LINE,)


class NearPhi(Sweep):
    """The step close up. It is about 1/√n wide, so the window narrows with the deck."""

    label = "Near φ"

    def title(self, deal: Deal) -> str:
        dealings = f"{deal.dealing} and {other_dealing(deal).dealing}"
        return f"The step at φ, close up: {counted(deal.cards, 'card')}, {dealings}"

    def stops(self, deal: Deal) -> Sequence[float]:
        ratios = (PHI * exp(step / 2 / sqrt(deal.cards)) for step in range(-9, 7))
        return [ratio if ratio == PHI else round(ratio, 4) for ratio in ratios]

    def point(self, deal: Deal) -> Deal:
        stops = self.stops(deal)
        return deal if stops[0] <= deal.ratio <= stops[-1] else replace(deal, ratio=PHI)

    def companion(self, deal: Deal) -> Deal:
        return other_dealing(deal)

    def limit(self, deal: Deal) -> float:
        return limit_chance(deal.cards, deal.ratio, deal.dealing)

    def landmarks(self, deal: Deal) -> Sequence[Layer]:
        text, x = "by coin at φ: 72.36%", self.x(deal)
        beside = x.value_at(x.place(PHI) + 0.22)
        return _PHI_LINE, Mark(beside, _AT_PHI_BY_COIN - 0.1, text, "$muted")


class ByCards(Sweep):
    """The share tends to 0 below φ and to 1 above it. At φ, by coin, it tends to φ/√5."""

    label, along = "Cards", "cards"

    def title(self, deal: Deal) -> str:
        return f"Forced wins by cards: hands in the ratio {deal.ratio_shown} to 1, {deal.dealing}"

    def stops(self, deal: Deal) -> Sequence[float]:
        return SIZES

    def landmarks(self, deal: Deal) -> Sequence[Layer]:
        is_open_case = (deal.ratio, deal.dealing) == (PHI, Dealing.COIN)
        return [Level(_AT_PHI_BY_COIN, "φ/√5 = 72.36%")] * is_open_case


class EvenSweep(Sweep):
    """A sweep of deals in which the hands are of one size."""

    along, is_even = "cards", True

    def point(self, deal: Deal) -> Deal:
        return Deal(min(deal.cards - deal.cards % 2, int(self.stops(deal)[-1])))


class RareWins(EvenSweep):
    """How fast forced wins die out in even deals."""

    label = "Even deals"
    _TICKS = ((1, "1"), *((10.0**-power, f"1e-{power}") for power in range(10, 51, 10)))
    y = replace(_SHARE, low=1e-54, high=10, log=True, ticks=_TICKS)

    def title(self, deal: Deal) -> str:
        return "Forced wins in even deals, on a log scale"

    def stops(self, deal: Deal) -> Sequence[float]:
        return (2, 10, 24, 52, 100, 150, *range(200, 1001, 100))

    def x(self, deal: Deal) -> Axis:
        return Axis(0, self.stops(deal)[-1], name="Cards")


class SureBattles(EvenSweep):
    """Guaranteed battles grow like √n."""

    label, question = "Battles", staticmethod(sure_battles)
    y = Axis(0.4, 100, "{:g}".format, log=True, name="Mean guaranteed battles")

    def title(self, deal: Deal) -> str:
        return "Guaranteed battles in even deals, beside √(πn/8)"

    def stops(self, deal: Deal) -> Sequence[float]:
        return [cards for cards in SIZES if cards <= CARD_LIMIT]

    def limit(self, deal: Deal) -> float:
        return sqrt(pi * deal.cards / 8)

    def limit_text(self, deal: Deal) -> str:
        return f"{self.limit(deal):.3f}"


class MeanValue(Sweep):
    """Short of a forced win, more cards still help."""

    label, question = "Value", staticmethod(average_value)
    y = replace(
        _SHARE, low=0.45, high=1.06, ticks=None, label=percent_tick, name="Alice's mean value"
    )
    _QUICK_SIZE = 20

    def title(self, deal: Deal) -> str:
        return f"Alice's mean chance with best play: {counted(deal.cards, 'card')}, {deal.dealing}"

    def stops(self, deal: Deal) -> Sequence[float]:
        if deal.dealing is Dealing.COIN:
            return [step / 10 for step in range(10, 21)]
        held = range(ceil(deal.cards / 2), 2 * deal.cards // 3 + 1)
        return [*(hers / (deal.cards - hers) for hers in held), 2.0]

    def x(self, deal: Deal) -> Axis:
        return replace(super().x(deal), low=1)

    def point(self, deal: Deal) -> Deal:
        cards = deal.cards if deal.cards <= TABLE_LIMIT else self._QUICK_SIZE
        return replace(deal, cards=cards, ratio=max(deal.ratio, 1.0))

    def companion(self, deal: Deal) -> Deal:
        return other_dealing(deal)

    def landmarks(self, deal: Deal) -> Sequence[Layer]:
        return (_PHI_LINE,)


SWEEPS: dict[str, Sweep] = {
    "ratio": ByRatio(),
    "phi": NearPhi(),
    "cards": ByCards(),
    "even": RareWins(),
    "battles": SureBattles(),
    "value": MeanValue(),
}
