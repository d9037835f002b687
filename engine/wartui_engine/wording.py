"""Numbers as they are written in sentences."""

import re
from collections.abc import Sequence

_MOST_LISTED = 8


def counted(number: int, noun: str) -> str:
    """A number with its noun: 1 card, 1,200 cards."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def percent(share: float, decimals: int = 1) -> str:
    """A share as 19.1%. Only a certainty reads 0% or 100%: a near one is <0.1% or >99.9%."""
    if share in (0, 1):
        return f"{abs(share):.0%}"
    least = 10.0 ** -(decimals + 2)
    text = f"{share:.{decimals}%}"
    if float(text[:-1]) == 0:
        return f"<{least:.{decimals}%}"
    if float(text[:-1]) == 100:
        return f">{1 - least:.{decimals}%}"
    return text


def short_percent(chance: float, decimals: int = 1) -> str:
    """`percent` without idle zeros: 50%, but 32.3%."""
    return re.sub(r"\.0+%$", "%", percent(chance, decimals))


def any_of(choices: Sequence[object]) -> str:
    """A choice such as "1, 2 or 4", cut short when there are many."""
    if len(choices) > _MOST_LISTED:
        listed = ", ".join(map(str, choices[: _MOST_LISTED - 2]))
        return f"{listed} or {len(choices) - _MOST_LISTED + 2:,} others"
    *first, last = map(str, choices)
    return f"{', '.join(first)} or {last}" if first else last
