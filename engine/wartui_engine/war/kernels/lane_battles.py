"""Plain battles in the lanes: up to sixteen rounds of every game at a stroke.

Until a tie, the rounds of a game do not depend on one another: the n-th card of one hand meets the
n-th card of the other. So two vectors of cards decide a whole stretch of rounds.
"""

import numpy as np

from wartui_engine.war.kernels.chance import coins_after
from wartui_engine.war.kernels.compiled import inlined
from wartui_engine.war.kernels.lane_state import LANES, Lanes
from wartui_engine.war.kernels.state import (
    A_FIRST,
    LOSER_FIRST,
    REWIND_AFTER,
    SHUFFLE,
    SUIT_BITS,
    UNDER,
    Rules,
)
from wartui_engine.war.kernels.vectors import (
    WIDTH,
    count_set,
    equal,
    gap,
    greater,
    keep,
    load,
    pair_up,
    repeat,
    store,
)


@inlined
def toss_coins(lanes: Lanes) -> None:
    for lane in range(LANES):
        lanes.coins[lane] = coins_after(lanes.key[lane], lanes.rounds[lane])


@inlined
def fight(lanes: Lanes, rules: Rules) -> None:
    """Compare the next cards, and write each pair behind the hand that would win it.

    Pairs past a tie or the end of a hand are written too. They do no harm, since `advance` moves
    the marks over the real ones only.
    """
    upset = repeat(rules.upset_gap << SUIT_BITS)
    for lane in range(LANES):
        game = lanes.games[lane]
        from_a = load(game.a.cards, lanes.a.hand[lane])
        from_b = load(game.b.cards, lanes.b.hand[lane])
        a_higher = greater(from_a, from_b)
        pairs = pair_up(from_a, from_b, b_leads(rules, a_higher, lanes.coins[lane]))
        store(game.a.cards, lanes.a.end[lane], keep(pairs, a_higher))
        store(game.b.cards, lanes.b.end[lane], keep(pairs, ~a_higher))
        lanes.a_higher[lane] = a_higher
        lanes.special[lane] = equal(from_a, from_b) | equal(gap(from_a, from_b), upset)


@inlined
def b_leads(rules: Rules, a_higher: int, coins: int) -> int:
    """The battles in which B's card is taken up before A's."""
    if rules.pickup == SHUFFLE:
        return int(np.int64(coins))
    if rules.pickup == A_FIRST:
        return 0
    return a_higher if rules.pickup == LOSER_FIRST else ~a_higher


@inlined
def advance(lanes: Lanes, rules: Rules) -> tuple[int, int]:
    """Move the marks over each lane's plain battles.

    Returns the lanes that stopped at a tie or an upset, and those that only the rulebook can take
    further: a player is out of cards, the cap is reached, or a row needs rewinding.
    """
    a, b, narrow = lanes.a, lanes.b, np.int32
    at_special = stalled = 0
    for lane in range(LANES):
        in_hand = min(narrow(a.pile[lane] - a.hand[lane]), narrow(b.pile[lane] - b.hand[lane]))
        room = min(in_hand, narrow(rules.max_rounds - lanes.rounds[lane]), narrow(WIDTH))
        stops = lanes.special[lane] | 1 << room
        battles = ~stops & stops - 1
        played, won_by_a = count_set(battles), count_set(battles & lanes.a_higher[lane])
        lanes.rounds[lane] += played
        a.hand[lane] += played
        b.hand[lane] += played
        a.end[lane] += 2 * won_by_a
        b.end[lane] += 2 * (played - won_by_a)
        a.pile[lane] = a.end[lane] if rules.won_cards == UNDER else a.pile[lane]
        b.pile[lane] = b.end[lane] if rules.won_cards == UNDER else b.pile[lane]
        lanes.peak[lane] = max(
            lanes.peak[lane], lanes.b_tops[lane] if lanes.rounds[lane] else narrow(0)
        )
        over = (a.hand[lane] == a.end[lane]) | (b.hand[lane] == b.end[lane])
        capped = lanes.rounds[lane] == narrow(rules.max_rounds)
        crept = max(a.hand[lane], b.hand[lane]) > REWIND_AFTER
        at_special |= (narrow(played) < room) << lane
        stalled |= (over | capped | crept) << lane
    return at_special & ~stalled & lanes.busy, stalled & lanes.busy
