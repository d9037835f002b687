"""Figures as people read them, for the panes and the commands alike."""

from math import ceil, floor, log10

from wartui_engine.intervals import Estimate
from wartui_engine.wording import percent

_SUFFIXES = ("", "k", "M", "B", "T")


def count(number: float) -> str:
    """Three significant digits at most: 500, 10k, 48.2M."""
    rounded = float(f"{number:.3g}")
    for suffix in _SUFFIXES:
        if abs(rounded) < 1000:
            return f"{rounded + 0.0:g}{suffix}"
        rounded /= 1000
    return f"{number:.3g}".replace("e+", "e")


def duration(seconds: float) -> str:
    """A time in its two largest units: 40 ms, 2.5 s, 1 min 15 s, 3 h 20 min."""
    if seconds < 0.9995:
        return f"{seconds * 1000:.0f} ms"
    if seconds < 9.95:
        return f"{seconds:.1f} s"
    minutes, whole_seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    parts = [(days, "d"), (hours, "h"), (minutes, "min"), (whole_seconds, "s")]
    largest = next(place for place, (amount, _) in enumerate(parts) if amount)
    return " ".join(f"{amount:,} {unit}" for amount, unit in parts[largest:][:2] if amount)


def percent_tick(share: float) -> str:
    """A round share with just the digits that it has: 20%, 19.15%."""
    return f"{round(share * 100, 9) + 0.0:.9f}".rstrip("0").removesuffix(".") + "%"


def percent_parts(share: Estimate) -> tuple[str, str]:
    """The figure and its "±", to the digits that the interval supports.

    An exact share has no "±". Nor has one that was never seen, or always: it is given as a bound.
    """
    if share.margin == 0:
        return percent(share.estimate, 3), ""
    decimals = _decimals(share.margin * 100)
    scale = 10 ** (decimals + 2)
    if share.estimate == 0:
        return f"<{ceil(share.high * scale) / scale:.{decimals}%}", ""
    if share.estimate == 1:
        return f">{floor(share.low * scale) / scale:.{decimals}%}", ""
    return percent(share.estimate, decimals), f"± {share.margin * 100:.{decimals}f}"


def percent_with_margin(share: Estimate) -> str:
    """An estimated share on one line: 19.113% ± 0.011."""
    return " ".join(percent_parts(share)).rstrip()


def with_margin(figure: Estimate) -> str:
    """An estimated number: 383.6 ± 0.4."""
    if figure.margin == 0:
        return f"{figure.estimate:,.2f}".rstrip("0").removesuffix(".")
    decimals = _decimals(figure.margin)
    return f"{figure.estimate:,.{decimals}f} ± {figure.margin:,.{decimals}f}"


def _decimals(margin: float) -> int:
    """Enough to show a margin as 3 to 29 units of the last place, where rounding matters little."""
    return max(0, -floor(log10(margin / 3)))
