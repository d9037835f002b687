"""The shuffle of up to sixteen cards as a few permutations of one vector, looked up in tables."""

from itertools import accumulate, product
from typing import Any

import numpy as np

from wartui_engine.compiling import inlined
from wartui_engine.war.kernels.primitives import overflow, wrap
from wartui_engine.war.kernels.simd.vectors import WIDTH, arrange, load


def _orders(places: range) -> list[list[int]]:
    """Every way that `shuffle` can bring in the cards at these places, in its own order."""
    orders = []
    for choices in product(*(range(place + 1) for place in places)):
        order = list(range(WIDTH))
        for newest, chosen in zip(places, choices, strict=True):
            order[newest], order[chosen] = order[chosen], order[newest]
        orders.append(order)
    return orders


# Stages 0 to 3 shuffle that many pairs outright, and each later stage brings in one pair more.
_OUTRIGHT = 3
_stages = [
    _orders(range(0 if pairs <= _OUTRIGHT else 2 * pairs - 2, 2 * pairs))
    for pairs in range(WIDTH // 2 + 1)
]
_ORDERS = np.concatenate(_stages).astype(np.uint16).ravel()
_WAYS = np.array([len(orders) for orders in _stages])
_START = np.array([0, *accumulate(_WAYS)])


@inlined
def shuffle_pairs(cards: Any, pairs: int, word: int) -> tuple[Any, int, int]:
    """Shuffle the first `2 * pairs` cards. Also returns what is left of the word, and the ways."""
    stage, ways = wrap(min(pairs, _OUTRIGHT)), 1
    while True:
        order = _START[stage] + overflow(word, _WAYS[stage])
        cards = arrange(cards, load(_ORDERS, order * WIDTH))
        word, ways = wrap(word * _WAYS[stage]), ways * _WAYS[stage]
        if stage == wrap(pairs):
            return cards, word, ways
        stage = wrap(stage + 1)
