"""Wars in the lanes, when both hands can see them through and the pot fits in one vector.

Any other war is left to the rulebook, and so is every rule about running short.
"""

from functools import cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wartui_engine.war.kernels.chance import SWAPS_PER_WORD, random_word
from wartui_engine.war.kernels.compiled import inlined
from wartui_engine.war.kernels.lane_state import MOST_LAID, Lanes, take_first
from wartui_engine.war.kernels.primitives import level_at, overflow, wrap
from wartui_engine.war.kernels.rulebook import beats, gather
from wartui_engine.war.kernels.state import HIGH_FIRST, SHUFFLE, SUIT_BITS, UNDER, Game, Rules
from wartui_engine.war.kernels.vectors import (
    WIDTH,
    arrange,
    count_set,
    equal,
    front_halves,
    highest,
    load,
    lowest,
    push_front,
    repeat,
    store,
)

Orders = NDArray[np.uint16]
Vector = Any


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


def _double_swaps() -> Orders:
    """Every way that `shuffle` can make its next two swaps, by the pairs of cards left."""
    orders = np.tile(np.arange(WIDTH, dtype=np.uint16), (MOST_LAID + 1, WIDTH * WIDTH, 1))
    for count in range(2, WIDTH + 1, 2):
        ways = product(range(count), range(count - 1))
        for order, choices in zip(orders[count // 2], ways, strict=False):
            for last, chosen in zip((count - 1, count - 2), choices, strict=True):
                order[last], order[chosen] = order[chosen], order[last]
    return orders.ravel()


DOUBLE_SWAPS = _double_swaps()


@inlined
def wage_wars(lanes: Lanes, at_war: int, rules: Rules, orders: Orders) -> int:
    """Play a round in each of these lanes. Returns those that have to be left to the rulebook."""
    left = 0
    while at_war:
        lane, at_war = take_first(at_war)
        if not wage_war(lanes, lane, rules, orders):
            left |= 1 << lane
    return left


@inlined
def wage_war(lanes: Lanes, lane: int, rules: Rules, orders: Orders) -> bool:
    """Play one round with its wars, or change nothing and return False."""
    game, a_hand, b_hand = lanes.games[lane], lanes.a.hand[lane], lanes.b.hand[lane]
    room = min(lanes.a.pile[lane] - a_hand, lanes.b.pile[lane] - b_hand, MOST_LAID)
    laid, wars = 1, 0
    a_shows, b_shows = level_at(game.a.cards, a_hand), level_at(game.b.cards, b_hand)
    if a_shows != b_shows:
        return False
    while a_shows == b_shows:
        laid, wars = laid + rules.face_down + 1, wars + 1
        if laid > room:
            return False
        a_shows = level_at(game.a.cards, a_hand + laid - 1)
        b_shows = level_at(game.b.cards, b_hand + laid - 1)
    a_won = beats(a_shows, b_shows, rules)

    table = front_halves(load(game.a.cards, a_hand), load(game.b.cards, b_hand))
    pot = arrange(table, load(orders, (2 * laid + a_won) * WIDTH))
    if rules.pickup == SHUFFLE:
        pot, draws = shuffled(pot, laid, game)
        if not draws:
            return False
        game.draws = draws
    elif rules.pickup == HIGH_FIRST:
        pot = sorted_high_first(pot, 2 * laid)

    winner, cards = (lanes.a, game.a.cards) if a_won else (lanes.b, game.b.cards)
    store(cards, winner.end[lane], pot)
    winner.end[lane] += 2 * laid
    if rules.won_cards == UNDER:
        winner.pile[lane] = winner.end[lane]
    lanes.a.hand[lane], lanes.b.hand[lane] = a_hand + laid, b_hand + laid
    lanes.rounds[lane] += 1
    game.wars += wars
    lanes.b_tops[lane] += tops_gained_by_b(table, laid, a_won, rules)
    return True


@inlined
def shuffled(pot: Vector, pairs: int, game: Game) -> tuple[Vector, int]:
    """What `shuffle` makes of the pot, and the game's draws after it: 0 if a word is in doubt."""
    draws = game.draws + 0
    while pairs > 0:
        draws += 1
        word = random_word(game.key, draws)
        for done in range(SWAPS_PER_WORD // 2):
            left = max(pairs - done, 0)
            ways = max(2 * left * (2 * left - 1), 1)
            pot = arrange(
                pot, load(DOUBLE_SWAPS, (left * WIDTH * WIDTH + overflow(word, ways)) * WIDTH)
            )
            word = wrap(word * ways)
        if word < wrap(WIDTH**SWAPS_PER_WORD):
            return pot, 0
        pairs -= SWAPS_PER_WORD // 2
    return pot, draws


@inlined
def sorted_high_first(pot: Vector, size: int) -> Vector:
    """An insertion sort with no branch: each card pushes the lower ones one place along."""
    done = repeat(0)
    for place in range(size):
        card = arrange(pot, repeat(place))
        done = highest(done, lowest(push_front(card, done), card))
    return done


@inlined
def tops_gained_by_b(table: Vector, laid: int, a_won: bool, rules: Rules) -> int:
    tops = equal(table, repeat(rules.top_level << SUIT_BITS))
    captured = count_set(tops >> MOST_LAID * a_won & (1 << laid) - 1)
    return int(-captured if a_won else captured)
