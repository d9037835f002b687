"""Figures as people read them, for the panes and the commands alike."""

from math import ceil, floor, inf, log10

from wartui_engine.intervals import Estimate
from wartui_engine.quantities import ROUND_SECONDS, parse_seconds
from wartui_engine.wording import percent

_SUFFIXES = ("", "k", "M", "B", "T")
_TIME_UNITS = (
    ("second", 1, 59.5),
    ("minute", 60, 3 * 3600),
    ("hour", 3600, 72 * 3600),
    ("day", 24 * 3600, inf),
)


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
    """The figure and its "±" or its range, to the digits that the interval supports.

    An exact share has neither. Nor has one that was never seen, or always: it is given as a bound.
    """
    if share.margin == 0:
        return percent(share.estimate, 3), ""
    decimals = _decimals(share.margin * 100)
    scale = 10 ** (decimals + 2)
    if share.estimate == 0:
        return f"<{ceil(share.high * scale) / scale:.{decimals}%}", ""
    if share.estimate == 1:
        return f">{floor(share.low * scale) / scale:.{decimals}%}", ""
    if is_lopsided(share):
        # One more digit, if an end would otherwise round to 0% or 100%.
        decimals += 0 < min(share.low, 1 - share.high) * scale < 0.5
        low, high = percent(share.low, decimals), percent(share.high, decimals)
        return percent(share.estimate, decimals), f"({low} to {high})"
    return percent(share.estimate, decimals), f"± {share.margin * 100:.{decimals}f}"


def percent_with_margin(share: Estimate) -> str:
    """An estimated share on one line: 19.113% ± 0.011, or 30% (11% to 60%)."""
    return " ".join(percent_parts(share)).rstrip()


def number_parts(figure: Estimate) -> tuple[str, str]:
    """As `percent_parts`, for a number."""
    if figure.margin == 0:
        return f"{figure.estimate:,.2f}".rstrip("0").removesuffix("."), ""
    if not figure.bounded:
        return f"{figure.estimate:,.0f}" if figure.estimate >= 10 else f"{figure.estimate:.2g}", ""
    decimals = _decimals(figure.margin)
    middle, low, high, margin = (
        f"{each:,.{decimals}f}"
        for each in (figure.estimate, figure.low, figure.high, figure.margin)
    )
    return middle, f"({low} to {high})" if is_lopsided(figure) else f"± {margin}"


def with_margin(figure: Estimate) -> str:
    """A number: 383.6 ± 0.4, or 390 (331 to 475). With no interval yet, about 390."""
    return "about " * (not figure.bounded) + " ".join(number_parts(figure)).rstrip()


def is_lopsided(figure: Estimate) -> bool:
    """Whether one "±" would misstate an end of the interval."""
    return min(figure.high - figure.estimate, figure.estimate - figure.low) < 0.9 * figure.margin


def number_tick(number: float) -> str:
    return f"{number:,.6g}" if number < 10**5 else count(number)


def playing_time(rounds: float, pace: float) -> str:
    """How long people take over so many rounds, at `pace` seconds each: 40 seconds, 12 minutes."""
    seconds = rounds * pace
    unit, size = next((unit, size) for unit, size, up_to in _TIME_UNITS if seconds < up_to)
    amount = seconds / size
    digits = f"{amount:,.0f}" if amount >= 9.95 else f"{amount:.2g}"
    return f"{digits} {unit}{'s' * (digits != '1')}"


def pace_from_option(round_seconds: str | None) -> float:
    if round_seconds is None:
        return ROUND_SECONDS
    return parse_seconds(round_seconds, "round-seconds")


def game_time_text(rounds: int, pace: float) -> str:
    return f"At {pace_text(pace)}, the game takes {playing_time(rounds, pace)}."


def pace_text(pace: float) -> str:
    return f"{pace:g} s a round"


def _decimals(margin: float) -> int:
    """Enough to show a margin as 3 to 29 units of the last place, where rounding matters little."""
    return max(0, -floor(log10(margin / 3)))
