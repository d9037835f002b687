"""Taking up the pot of a war in the lanes. It fits in one vector, so an order is a permutation.

The rulebook's own `gather` fills the table of permutations for each pick-up rule.
"""

from functools import cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wartui_engine.compiling import hot, inlined
from wartui_engine.war.kernels.lanes.state import Lanes, lend, player_in
from wartui_engine.war.kernels.primitives import each, first, wrap
from wartui_engine.war.kernels.random_stream import (
    POT,
    random_word,
    shuffle_pot,
    shuffle_words,
    unbiased,
    ways_up_to,
)
from wartui_engine.war.kernels.rulebook import gather, pickup_of
from wartui_engine.war.kernels.simd.columns import LANES, bits_set, most, read, where, write
from wartui_engine.war.kernels.simd.shuffle import shuffle_front
from wartui_engine.war.kernels.simd.vectors import (
    WIDTH,
    arrange,
    drop_front,
    equal,
    gap,
    higher,
    load_halves,
    load_order,
    lower,
    push_front,
    repeat,
    repeat_front,
    store,
)
from wartui_engine.war.kernels.state import (
    HIGH_FIRST,
    LOW_FIRST,
    SHUFFLE,
    SUIT_BITS,
    A,
    B,
    Game,
    Row,
    Rules,
)

Orders = NDArray[np.uint8]
"""Permutations of `WIDTH` places, end to end."""
Vector = Any

MOST_LAID = WIDTH // 2
"""The most cards a side that a pot can have and still fit in a vector."""


@cache
def gathering_orders(a_pickup: int, b_pickup: int) -> Orders:
    """How the rulebook gathers a pot, by the cards laid a side and by the winner's seat.

    The winner's cards are made the higher, so that the order is right for a sorted battle too.
    """
    orders = np.zeros((MOST_LAID + 1, 2, WIDTH), np.uint8)
    for laid, (winner, pickup) in product(range(1, MOST_LAID + 1), ((A, a_pickup), (B, b_pickup))):
        game = Game()
        for seat in (A, B):
            player, first = game.players[seat], seat * MOST_LAID + (seat == winner) * WIDTH
            player.cards[:laid] = range(first, first + laid)
            player.hand = player.end = laid
        gather(game, pickup, winner, 1 << A | 1 << B)
        orders[laid, winner] = game.players[winner].cards[laid : laid + WIDTH]
    return orders.ravel() % WIDTH


@inlined
def takes_b_first(orders: Orders, winner: int) -> int:
    """1 if this winner of a battle gathers B's card before A's, and otherwise 0."""
    return 1 if orders[(2 + winner) * WIDTH] == MOST_LAID else 0


@inlined
def take_pots(lanes: Lanes, at_war: int, rules: Rules, orders: Orders) -> None:
    """Put each war's cards where the marks have already made room for them."""
    a_pickup, b_pickup = pickup_of(rules, A), pickup_of(rules, B)
    if SHUFFLE in (a_pickup, b_pickup):
        for lane in range(LANES):
            lanes.word[lane] = random_word(lanes.key[lane], shuffle_words(lanes.rounds[lane], POT))
    # Taking one order and one size at a time leaves the processor nothing to guess.
    while at_war:
        laid, winner = lanes.laid[first(at_war)], lanes.winner[first(at_war)]
        pots = at_war & (read(lanes.laid) == laid)
        if a_pickup != b_pickup:
            pots &= read(lanes.winner) == winner
        pickup = a_pickup if winner == A else b_pickup
        pick_up(lanes, pots, laid, pickup, rules.top_level << SUIT_BITS, orders)
        at_war &= ~pots


@hot
def pick_up(lanes: Lanes, pots: int, laid: int, pickup: int, top_card: int, orders: Orders) -> None:
    if pickup == SHUFFLE:
        for lane in each(pots):
            cards = player_in(lanes, lane, lanes.winner[lane] & 1).cards
            store_shuffled(
                lanes, lane, cards, 2 * laid, gathered(lanes, lane, laid, top_card, orders)
            )
        return
    for lane in each(pots):
        pot = gathered(lanes, lane, laid, top_card, orders)
        if pickup in (HIGH_FIRST, LOW_FIRST):
            # Low first is high first, by the distance from the top card.
            origin = repeat(top_card if pickup == LOW_FIRST else 0)
            pot = gap(origin, sorted_high_first(gap(origin, pot), 2 * laid))
        store(player_in(lanes, lane, lanes.winner[lane] & 1).cards, lanes.pot_at[lane], pot)


@inlined
def gathered(lanes: Lanes, lane: int, laid: int, top_card: int, orders: Orders) -> Vector:
    """A lane's pot, as `gather` would have it. Its top cards are noted on the way."""
    a, b = player_in(lanes, lane, A).cards, player_in(lanes, lane, B).cards
    table = load_halves(a, lanes.a.hand[lane] - laid, b, lanes.b.hand[lane] - laid)
    lanes.tops_laid[lane] = equal(table, repeat(top_card))
    return arrange(table, load_order(orders, (2 * laid + lanes.winner[lane]) * WIDTH))


@inlined
def store_shuffled(lanes: Lanes, lane: int, cards: Row, count: int, pot: Vector) -> None:
    """Do what `shuffle_pot` would, and leave it an upset's coin or a word that is rejected."""
    at, word = lanes.pot_at[lane], wrap(lanes.word[lane])
    ways = ways_up_to(count)
    if count > 2 and unbiased(wrap(word * ways), ways):
        store(cards, at, shuffle_front(pot, count, word, count))
    else:
        store(cards, at, pot)
        shuffle_pot(lend(lanes, lane), cards, at, at + count)


@inlined
def sorted_high_first(pot: Vector, size: int) -> Vector:
    """An insertion sort with no branch: each card pushes the lower ones one place along."""
    done = repeat(0)
    for _ in range(size):
        card, pot = repeat_front(pot), drop_front(pot)
        done = higher(done, lower(push_front(card, done), card))
    return done


@inlined
def follow_top_cards(lanes: Lanes, at_war: int) -> None:
    """Keep count of B's top-rank cards, and of the most that B has held after a round.

    A top card wins every plain battle, so within a sweep only the wars can move one.
    """
    b_tops = read(lanes.b_tops)
    after_battles = where(read(lanes.rounds) > where(at_war, 1, 0), b_tops, 0)
    tops, laid = read(lanes.tops_laid), (1 << read(lanes.laid)) - 1
    from_a, from_b = bits_set(tops & laid), bits_set(tops >> MOST_LAID & laid)
    b_side = read(lanes.b_side)
    staked = where(b_side == B, from_b, where(b_side == A, from_a, 0))
    b_tops = b_tops - staked + where(read(lanes.winner) == b_side, from_a + from_b, 0)
    write(lanes.b_tops, b_tops)
    write(lanes.peak, most(read(lanes.peak), most(after_battles, where(at_war, b_tops, 0))))
