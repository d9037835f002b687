"""Counts, precisions, durations and seeds, as people type them."""

import random
import re
from collections.abc import Mapping
from decimal import Decimal

from wartui_engine.errors import InputError, LimitError, quoted

MAX_COUNT = 10**15
MAX_SEED = 2**64 - 1
FINEST_PRECISION = Decimal("1e-7")
"""Reaching it takes up to 10^14 games, which is within `MAX_COUNT`."""
MAX_SECONDS = 365 * 24 * 3600
ROUND_SECONDS = 3.0
"""The pace of people playing, at which lengths are also given in minutes."""

_DIGITS = r"[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+(?:_[0-9]+)*"
_QUANTITY = re.compile(
    rf"\+?(?P<number>(?:(?:{_DIGITS})(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]{{1,4}})?)\s*(?P<unit>.*)"
)
# Much of the world writes a thousand as 1.000, so as a count that is read as neither 1 nor 1000.
_DOTTED = re.compile(r"\s*[0-9]+\.[0-9]{3}\s*")
_COUNT_UNITS = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9, "t": 10**12}
_PRECISION_UNITS = {"": Decimal(1), "%": Decimal("0.01")}
_REAL_UNITS: dict[str, int | Decimal] = {**_COUNT_UNITS, **_PRECISION_UNITS}
_TIME_UNITS = {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600}

_entropy = random.SystemRandom()


def parse_count(text: str, name: str = "games", *, least: int = 1, most: int = MAX_COUNT) -> int:
    """A whole number, written as 1000000, 1_000_000, 1,000,000, 1e6 or 1M."""
    count = _amount(text, _COUNT_UNITS)
    dotted = _DOTTED.fullmatch(text)
    if count is None or dotted or count != count.to_integral_value() or count < least:
        # The widest limit is worth its fifteen zeros only to someone who has passed it.
        span = "up, such as 500, 1e6 or 1M" if most == MAX_COUNT else f"to {most:,}"
        raise InputError(_whole_number_needed(text, name, f"{least:,} {span}"))
    if count > most:
        raise LimitError(_whole_number_needed(text, name, f"{least:,} to {most:,}"))
    return int(count)


def checked_count(value: object, name: str, *, least: int, most: int) -> int:
    """A whole number from Python or JSON, where 1e6 and numpy's integers count, and True not."""
    if isinstance(value, str):
        raise InputError(f"{name} must be a number, not the text {quoted(value)}.")
    return parse_count(str(value), name, least=least, most=most)


def parse_number(text: str, *, whole: bool) -> int | float:
    """A number to compare with: -2, 1,000, 1e6 or 1M. Unless `whole`, also 35% or 1/3."""
    unsigned = text.strip().removeprefix("-").removeprefix("−")
    above, slash, below = unsigned.partition("/")
    units = _COUNT_UNITS if whole else _REAL_UNITS
    amount, divisor = _amount(above, units), _amount(below, {"": 1}) if slash else 1
    if amount is None or not divisor:
        examples = "1000, 1,000 or 1k" if whole else "0.35, 35% or 1/3"
        raise InputError(f"Give a number, such as {examples}, not {quoted(text)}.")
    if whole and _DOTTED.fullmatch(unsigned):
        raise InputError(f"The dot in {quoted(text)} could mark thousands or decimals. Drop it.")
    number = amount / divisor * (1 if unsigned == text.strip() else -1)
    if abs(number) > MAX_COUNT:
        raise LimitError(f"Give a number up to {MAX_COUNT:,}, not {quoted(text)}.")
    return int(number) if number == number.to_integral_value() else float(number)


def parse_precision(text: str) -> float:
    """The half-width of a 95% interval as a probability, written as 0.001 or 0.1%."""
    precision = _amount(text.strip().removeprefix("±"), _PRECISION_UNITS)
    if precision is None or not 0 < precision < Decimal("0.5"):
        raise InputError(
            f"precision must be above 0 and below 0.5 (50%), not {quoted(text)}: "
            "write 0.001 or 0.1% for ±0.1 points."
        )
    if precision < FINEST_PRECISION:
        raise LimitError(f"precision {quoted(text)} is out of reach: use 1e-7 or more.")
    return float(precision)


def parse_seconds(text: str, name: str = "seconds") -> float:
    """A duration, written as 30, 1.5s, 5min or 2h."""
    seconds = _amount(text, _TIME_UNITS)
    if seconds is None or float(seconds) <= 0:
        raise InputError(
            f"{name} must be a time above 0, such as 30, 1.5s, 5min or 2h, not {quoted(text)}."
        )
    if seconds > MAX_SECONDS:
        raise LimitError(f"{name} must come to a year or less, not {quoted(text)}.")
    return float(seconds)


def parse_seed(text: str) -> int:
    return parse_count(text, "seed", least=0, most=MAX_SEED)


def fresh_seed() -> int:
    """A random seed that is short enough to read out and retype."""
    return _entropy.randrange(1_000_000)


def _amount(text: str, units: Mapping[str, int | Decimal]) -> Decimal | None:
    """A number times its unit. Decimals keep 2.3k and a 20-digit seed exact."""
    match = _QUANTITY.fullmatch(text.strip().lower())
    if match is None or match["unit"] not in units:
        return None
    return Decimal(match["number"].replace(",", "")) * units[match["unit"]]


def _whole_number_needed(text: str, name: str, span: str) -> str:
    return f"{name} must be a whole number from {span}, not {quoted(text)}."
