"""What a plot shows, as frozen records in the data's own units.

The same records are drawn on screen and in a picture, whose legend gives the `label` of each line,
band, histogram and set of dots.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, floor, inf, isfinite, log10, nan

from wartui.text.figures import count

Values = Sequence[float]
Limits = tuple[float, float]
Tick = tuple[float, str]


@dataclass(frozen=True)
class Axis:
    """A range, and how to label it: `ticks` if given, or else round values through `label`."""

    low: float
    high: float
    label: Callable[[float], str] = count
    log: bool = False
    ticks: Sequence[Tick] | None = None
    whole: bool = False
    name: str = ""
    """What it measures, for a picture. On screen the frame says so."""

    def place(self, value: float) -> float:
        """Where a value lies, from 0 at `low` to 1 at `high`. NaN if it has no place."""
        low, high = self._scaled(self.low), self._scaled(self.high)
        place = (self._scaled(value) - low) / ((high - low) or 1)
        return float(place) if isfinite(place) else nan

    def value_at(self, place: float) -> float:
        low, high = self._scaled(self.low), self._scaled(self.high)
        scaled = low + place * (high - low)
        return 10**scaled if self.log else scaled

    def _scaled(self, value: float) -> float:
        if not self.log:
            return value
        return log10(value) if value > 0 else nan

    def labelled_ticks(self, most: int) -> list[Tick]:
        ticks = self.ticks
        if ticks is None:
            ticks = [(value, self.label(value)) for value in self._round_values(max(most, 2))]
        return [(value, text) for value, text in ticks if -1e-9 <= self.place(value) <= 1 + 1e-9]

    def _round_values(self, most: int) -> list[float]:
        low, high = self._scaled(self.low), self._scaled(self.high)
        if not (isfinite(low) and isfinite(high) and low < high):
            return [self.low]
        if self.log and high - low >= 1:
            factors = (1, 2, 5) if 3 * (high - low) < most else (1,)
            powers = range(floor(low), ceil(high) + 1, ceil((high - low) / most))
            return [factor * 10.0**power for power in powers for factor in factors]
        step = round_step((self.high - self.low) / most)
        step = max(step, 1) if self.whole else step
        first, last = ceil(self.low / step - 1e-9), floor(self.high / step + 1e-9)
        return [multiple * step for multiple in range(first, last + 1)]


@dataclass(frozen=True)
class Line:
    """Points joined in order. A NaN leaves a gap."""

    xs: Values
    ys: Values
    style: str = "$accent"
    label: str = ""


@dataclass(frozen=True)
class Band:
    """The area between two lines."""

    xs: Values
    lows: Values
    highs: Values
    style: str = "$band"
    label: str = ""


@dataclass(frozen=True)
class Bars:
    """A histogram, with one more edge than heights."""

    edges: Values
    heights: Values
    style: str = "$accent"
    label: str = ""


@dataclass(frozen=True)
class Dots:
    """Single points. Their intervals, if given, run along y, or along x if `horizontal`."""

    xs: Values
    ys: Values
    lows: Values = ()
    highs: Values = ()
    horizontal: bool = False
    symbol: str = "●"
    style: str = "$accent"
    label: str = ""


@dataclass(frozen=True)
class Level:
    """A horizontal reference line."""

    y: float
    label: str = ""
    style: str = "$muted"


@dataclass(frozen=True)
class Upright:
    """A vertical reference line."""

    x: float
    label: str = ""
    style: str = "$muted"


@dataclass(frozen=True)
class Cursor:
    """A solid upright that passes behind what is already drawn."""

    x: float
    style: str = "$foreground"


@dataclass(frozen=True)
class Mark:
    """A symbol or a few words, centred on a point."""

    x: float
    y: float
    text: str
    style: str = "$foreground"
    screen_only: bool = False
    """Whether a picture leaves it out, as it does a `Cursor`."""


Layer = Line | Band | Bars | Dots | Level | Upright | Cursor | Mark


@dataclass(frozen=True)
class Chart:
    """Layers on two axes, later ones on top, and perhaps a note across the middle."""

    x: Axis
    y: Axis
    layers: Sequence[Layer] = ()
    note: str = ""
    title: str = ""
    """The heading of its picture. On screen the frame has one."""


def steady_limits(
    current: Limits | None, low: float, high: float, floor: float = -inf, ceiling: float = inf
) -> Limits:
    """Round limits around `low` to `high`, which stay `current` while those still serve.

    Moving an axis redraws the whole plot, so it is done only when the data leave the limits, or
    shrink to a third of them.
    """
    low, high = max(low, floor), min(high, ceiling)
    span = high - low if high > low else abs(high) / 10 or 1
    if current is not None:
        holds = current[0] <= low and high <= current[1]
        if holds and span * 3 >= current[1] - current[0]:
            return current
    step = round_step(span / 6)
    below, above = (low - span / 10) // step, -((-high - span / 10) // step)
    return max(below * step, floor), min(above * step, ceiling)


def snug_limits(current: Limits | None, low: float, high: float, ceiling: float = inf) -> Limits:
    """As `steady_limits` above zero, but closing in as soon as the data fill less than half."""
    roomy = current is not None and 2 * (high - low) < current[1] - current[0]
    return steady_limits(None if roomy else current, low, high, 0, ceiling)


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    power = 10.0 ** floor(log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least * (1 - 1e-9))
