"""Numbers and cards as they are written in sentences."""

import re
from collections.abc import Sequence

from wartui_engine import wording

_CARDS_LISTED = 8


def percent(chance: float, decimals: int = 1) -> str:
    """A chance for people, such as 50% or 32.3%. It reads 0% or 100% only when it is that."""
    return re.sub(r"\.0+%$", "%", wording.percent(chance, decimals))


def any_of(cards: Sequence[int]) -> str:
    """A choice of cards, such as "1, 2 or 4", cut short when there are many."""
    if len(cards) > _CARDS_LISTED:
        listed = ", ".join(map(str, cards[: _CARDS_LISTED - 2]))
        return f"{listed} or {len(cards) - _CARDS_LISTED + 2:,} others"
    *first, last = map(str, cards)
    return f"{', '.join(first)} or {last}" if first else last
