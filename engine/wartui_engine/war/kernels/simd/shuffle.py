"""The shuffle of up to sixteen cards as a few permutations of one vector, looked up in tables.

The first stage shuffles six cards outright, and each later one brings in two more.
"""

from itertools import accumulate, pairwise, product
from typing import Any

import numpy as np

from wartui_engine.compiling import inlined
from wartui_engine.war.kernels.primitives import overflow, wrap
from wartui_engine.war.kernels.simd.vectors import WIDTH, arrange, followed_by, load_order


def _orders(places: range) -> list[list[int]]:
    """Every way that `shuffle` can bring in the cards at these places, in its own order."""
    orders = []
    for choices in product(*(range(place + 1) for place in places)):
        order = list(range(WIDTH))
        for newest, chosen in zip(places, choices, strict=True):
            order[newest], order[chosen] = order[chosen], order[newest]
        orders.append(order)
    return orders


_OUTRIGHT = 6
_BOUNDS = list(pairwise((0, *range(_OUTRIGHT, WIDTH + 1, 2))))
_STAGES = len(_BOUNDS)
# For each count of cards, the places that each stage brings in. Past the last card there are none.
_places = [range(start, min(end, count)) for count in range(WIDTH + 1) for start, end in _BOUNDS]
_tables = {places: _orders(places) for places in set(_places)}
_starts = dict(zip(_tables, accumulate(map(len, _tables.values()), initial=0), strict=False))
_ORDERS = np.concatenate(list(_tables.values())).astype(np.uint8).ravel()
_WAYS = np.array([len(_tables[places]) for places in _places], np.uint64)
_START = np.array([_starts[places] * WIDTH for places in _places])


@inlined
def shuffle_front(cards: Any, count: int, word: int, reach: int) -> Any:
    """Shuffle the first `count` cards.

    It takes the steps for `reach` cards, so with a fixed `reach` it has no branch to mispredict.
    """
    stage = wrap(count * _STAGES)
    order, word = _choose(stage, word)
    for later in range(1, _STAGES):
        if _OUTRIGHT + 2 * later - 2 >= reach:
            break
        following, word = _choose(wrap(stage + wrap(later)), word)
        order = followed_by(order, following)
    return arrange(cards, order)


@inlined
def _choose(stage: int, word: int) -> tuple[Any, int]:
    ways = _WAYS[stage]
    return load_order(_ORDERS, _START[stage] + overflow(word, ways) * WIDTH), wrap(word * ways)
