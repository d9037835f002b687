"""Taking up the pot of a war in the lanes. It fits in one vector, so an order is a permutation.

The rulebook's own `gather` fills the table of permutations for each pick-up rule.
"""

from itertools import product
from typing import Any

import numpy as np

from wartui_engine.compiling import called, inlined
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
from wartui_engine.war.kernels.rulebook import gather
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
    PICKUPS,
    SHUFFLE,
    SUIT_BITS,
    A,
    B,
    Game,
    Row,
    Rules,
)

Vector = Any

MOST_LAID = WIDTH // 2
"""The most cards a side that a pot can have and still fit in a vector."""


def _gathering_order(pickup: int, laid: int, winner: int) -> list[int]:
    """The winner's cards are made the higher, so the order is right for a sorted battle too."""
    for side in (A, B):
        player, first = _table.players[side], side * MOST_LAID + (side == winner) * WIDTH
        player.cards[:laid] = range(first, first + laid)
        player.hand = player.end = laid
    gather(_table, pickup, winner, 1 << A | 1 << B)
    return [place % WIDTH for place in _table.players[winner].cards[laid : laid + WIDTH]]


_table = Game()
_cases = product(range(PICKUPS), range(1, MOST_LAID + 1), (A, B))
_ORDERS = np.array([_gathering_order(*case) for case in _cases], np.uint8).ravel()
_B_FIRST = tuple(
    sum(
        (_gathering_order(pickup, 1, winner)[0] == MOST_LAID) << pickup for pickup in range(PICKUPS)
    )
    for winner in (A, B)
)
"""For each winner of a battle, the set of pick-ups that gather B's card before A's."""


@inlined
def takes_b_first(pickup: int, winner: int, coins: int) -> int:
    """The battles in which this winner would pick up B's card first."""
    return coins if pickup == SHUFFLE else -(_B_FIRST[winner] >> pickup & 1)


@inlined
def anyone_shuffles(rules: Rules) -> bool:
    return SHUFFLE in (rules.pickup, rules.a_pickup, rules.b_pickup)


@inlined
def take_pots(lanes: Lanes, at_war: int, rules: Rules) -> None:
    """Put each war's cards where the marks have already made room for them."""
    if anyone_shuffles(rules):
        for lane in range(LANES):
            lanes.word[lane] = random_word(lanes.key[lane], shuffle_words(lanes.rounds[lane], POT))
    # Taking one order and one size at a time leaves the processor nothing to guess.
    pickups = where(read(lanes.winner) == A, read(lanes.a.pickup), read(lanes.b.pickup))
    while at_war:
        lane = first(at_war)
        laid = lanes.laid[lane]
        pickup = lanes.a.pickup[lane] if lanes.winner[lane] == A else lanes.b.pickup[lane]
        pots = at_war & (read(lanes.laid) == laid) & (pickups == pickup)
        pick_up(lanes, pots, laid, pickup, rules.top_level << SUIT_BITS)
        at_war &= ~pots


@called
def pick_up(lanes: Lanes, pots: int, laid: int, pickup: int, top_card: int) -> None:
    if pickup == SHUFFLE:
        for lane in each(pots):
            cards = player_in(lanes, lane, lanes.winner[lane] & 1).cards
            store_shuffled(
                lanes, lane, cards, 2 * laid, gathered(lanes, lane, laid, pickup, top_card)
            )
        return
    for lane in each(pots):
        pot = gathered(lanes, lane, laid, pickup, top_card)
        if pickup in (HIGH_FIRST, LOW_FIRST):
            # Low first is high first, by the distance from the top card.
            origin = repeat(top_card if pickup == LOW_FIRST else 0)
            pot = gap(origin, sorted_high_first(gap(origin, pot), 2 * laid))
        store(player_in(lanes, lane, lanes.winner[lane] & 1).cards, lanes.pot_at[lane], pot)


@inlined
def gathered(lanes: Lanes, lane: int, laid: int, pickup: int, top_card: int) -> Vector:
    """A lane's pot, as `gather` would have it. Its top cards are noted on the way."""
    a, b = player_in(lanes, lane, A).cards, player_in(lanes, lane, B).cards
    table = load_halves(a, lanes.a.hand[lane] - laid, b, lanes.b.hand[lane] - laid)
    lanes.tops_laid[lane] = equal(table, repeat(top_card))
    case = 2 * (pickup * MOST_LAID + laid - 1) + lanes.winner[lane]
    return arrange(table, load_order(_ORDERS, case * WIDTH))


@inlined
def store_shuffled(lanes: Lanes, lane: int, cards: Row, count: int, pot: Vector) -> None:
    """Do what `shuffle_pot` would, and leave it an upset's coin or a word that is rejected."""
    at, word = int(np.int64(lanes.pot_at[lane])), wrap(lanes.word[lane])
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
