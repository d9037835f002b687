"""Walking through the distinct orderings of some cards, in dictionary order."""

from wartui_engine.compiling import inlined
from wartui_engine.war.kernels.primitives import wrap
from wartui_engine.war.kernels.state import Row


@inlined
def next_ordering(cards: Row, start: int, end: int) -> bool:
    """Step `cards[start:end]` on. From the last ordering, wrap to the first and return False."""
    tail = end - 1
    while tail > start and cards[wrap(tail - 1)] >= cards[wrap(tail)]:
        tail -= 1
    if tail > start:
        larger = end - 1
        while cards[wrap(larger)] <= cards[wrap(tail - 1)]:
            larger -= 1
        _swap(cards, tail - 1, larger)
    low, high = tail, end - 1
    while low < high:
        _swap(cards, low, high)
        low, high = low + 1, high - 1
    return tail > start


@inlined
def _swap(cards: Row, one: int, other: int) -> None:
    cards[wrap(one)], cards[wrap(other)] = cards[wrap(other)], cards[wrap(one)]
