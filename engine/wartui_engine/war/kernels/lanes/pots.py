"""Taking up the pot of a war in the lanes. It fits in one vector, so an order is a permutation.

The rulebook's own `gather` fills the table of permutations for each pick-up rule.
"""

from functools import cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wartui_engine.compiling import hot, inlined
from wartui_engine.war.kernels.lanes.state import Lanes, take_first
from wartui_engine.war.kernels.primitives import wrap
from wartui_engine.war.kernels.random_stream import (
    POT,
    random_word,
    shuffle,
    shuffle_words,
    unbiased,
)
from wartui_engine.war.kernels.rulebook import gather
from wartui_engine.war.kernels.simd.columns import LANES
from wartui_engine.war.kernels.simd.shuffle import shuffle_pairs
from wartui_engine.war.kernels.simd.vectors import (
    WIDTH,
    arrange,
    drop_front,
    equal,
    front_halves,
    higher,
    load,
    lower,
    push_front,
    repeat,
    repeat_front,
    store,
)
from wartui_engine.war.kernels.state import HIGH_FIRST, SHUFFLE, SUIT_BITS, Game, Row, Rules

Orders = NDArray[np.uint16]
"""Permutations of `WIDTH` places, end to end."""
Vector = Any

MOST_LAID = WIDTH // 2
"""The most cards a side that a pot can have and still fit in a vector."""


@cache
def gathering_orders(pickup: int) -> Orders:
    """How the rulebook gathers a pot, by the cards laid a side and by whether A won."""
    orders = np.zeros((MOST_LAID + 1, 2, WIDTH), np.uint16)
    for laid, a_won in product(range(1, MOST_LAID + 1), (0, 1)):
        game = Game()
        for player, first in ((game.a, 0), (game.b, MOST_LAID)):
            player.cards[:laid] = range(first, first + laid)
            player.hand = player.end = laid
        winner, loser = (game.a, game.b) if a_won else (game.b, game.a)
        gather(game, pickup, winner, loser)
        orders[laid, a_won] = winner.cards[laid : laid + WIDTH]
    return orders.ravel()


@hot
def take_pots(lanes: Lanes, at_war: int, rules: Rules, orders: Orders) -> None:
    """Put each war's cards where the marks have already made room for them."""
    if rules.pickup == SHUFFLE:
        for lane in range(LANES):
            lanes.word[lane] = random_word(lanes.key[lane], shuffle_words(lanes.rounds[lane], POT))
    while at_war:
        lane, at_war = take_first(at_war)
        game, laid, a_won = lanes.games[lane], lanes.laid[lane], lanes.a_won[lane]
        from_a = load(game.a.cards, lanes.a.hand[lane] - laid)
        from_b = load(game.b.cards, lanes.b.hand[lane] - laid)
        table = front_halves(from_a, from_b)
        lanes.tops_laid[lane] = equal(table, repeat(rules.top_level << SUIT_BITS))
        pot = arrange(table, load(orders, (2 * laid + a_won) * WIDTH))
        cards, at = game.a.cards if a_won else game.b.cards, lanes.pot_at[lane]
        if rules.pickup == SHUFFLE:
            store_shuffled(lanes, lane, cards, at, pot)
        elif rules.pickup == HIGH_FIRST:
            store(cards, at, sorted_high_first(pot, 2 * laid))
        else:
            store(cards, at, pot)


@inlined
def store_shuffled(lanes: Lanes, lane: int, cards: Row, at: int, pot: Vector) -> None:
    """Do what `shuffle` would. If the word is one of the few that it rejects, leave that to it."""
    pairs = lanes.laid[lane]
    shuffled, leftover, ways = shuffle_pairs(pot, pairs, wrap(lanes.word[lane]))
    if unbiased(leftover, ways):
        store(cards, at, shuffled)
    else:
        store(cards, at, pot)
        shuffle(lanes.key[lane], shuffle_words(lanes.rounds[lane], POT), cards, at, 2 * pairs)


@inlined
def sorted_high_first(pot: Vector, size: int) -> Vector:
    """An insertion sort with no branch: each card pushes the lower ones one place along."""
    done = repeat(0)
    for _ in range(size):
        card, pot = repeat_front(pot), drop_front(pot)
        done = higher(done, lower(push_front(card, done), card))
    return done
