"""Numbers and cards as they are written in sentences."""

from collections.abc import Sequence

_CARDS_LISTED = 8


def percent(chance: float, decimals: int = 1) -> str:
    """A chance for people. It reads 0% or 100% only when it is exactly that."""
    step = 10.0**-decimals
    shown = round(100 * chance, decimals)
    if shown <= 0 < chance:
        return f"<{step:.{decimals}f}%"
    if shown >= 100 and chance < 1:
        return f">{100 - step:.{decimals}f}%"
    return f"{shown:.{0 if shown == round(shown) else decimals}f}%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def any_of(cards: Sequence[int]) -> str:
    """A choice of cards, such as "1, 2 or 4", cut short when there are many."""
    if len(cards) > _CARDS_LISTED:
        listed = ", ".join(map(str, cards[: _CARDS_LISTED - 2]))
        return f"{listed} or {len(cards) - _CARDS_LISTED + 2:,} others"
    *first, last = map(str, cards)
    return f"{', '.join(first)} or {last}" if first else last
