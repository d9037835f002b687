"""Rounds in the lanes: up to sixteen battles of every game at a stroke, and the war that ends them.

Until a hand runs out, the n-th card of one hand meets the n-th card of the other, whoever wins. So
comparing two vectors of cards decides a whole stretch of a game, and the rest is counting bits:

    A's hand    K  4  9  7  2  J  5 …
    B's hand    3  8  6  7  Q  3  9 …
    a_higher    1  0  1  0  0  1  0
    ties        0  0  0  1  0  0  0
                └battles┘└─ war ─┘      three battles, two of them A's, then a war that A wins
"""

from typing import Any

from wartui_engine.compiling import hot, inlined
from wartui_engine.war.kernels.lanes.pots import MOST_LAID
from wartui_engine.war.kernels.lanes.state import Lanes, Side
from wartui_engine.war.kernels.random_stream import coins_after
from wartui_engine.war.kernels.simd.columns import (
    ALL_LANES,
    LANES,
    NO_LANES,
    bits_set,
    least,
    read,
    where,
    write,
)
from wartui_engine.war.kernels.simd.vectors import (
    WIDTH,
    equal,
    gap,
    greater,
    load,
    pair_up,
    repeat,
    store_kept,
)
from wartui_engine.war.kernels.state import A_FIRST, LOSER_FIRST, SHUFFLE, SUIT_BITS, UNDER, Rules

Column = Any


@inlined
def toss_coins(lanes: Lanes, rules: Rules) -> None:
    """In a battle B's card is taken up first where `coins ^ (a_higher & order_by_rank)` is set.

    pick-up        coins     order_by_rank
    shuffle        random    no
    a-first        0         no
    loser-first    0         yes
    the others     1         yes
    """
    if rules.pickup == SHUFFLE:
        for lane in range(LANES):
            lanes.coins[lane] = coins_after(lanes.key[lane], lanes.rounds[lane])
    else:
        for lane in range(LANES):
            lanes.coins[lane] = 0 if rules.pickup in (A_FIRST, LOSER_FIRST) else -1


@hot
def compare_cards(lanes: Lanes, rules: Rules) -> None:
    """Compare the next cards, and write each pair behind the hand that would win it in a battle.

    Pairs past a tie or the end of a hand are written too. They do no harm, since the marks move
    over the real ones only.
    """
    order_by_rank = 0 if rules.pickup in (SHUFFLE, A_FIRST) else -1
    for lane in range(LANES):
        game, (from_a, from_b) = lanes.games[lane], fronts(lanes, lane)
        a_higher = greater(from_a, from_b)
        pairs = pair_up(from_a, from_b, a_higher & order_by_rank ^ lanes.coins[lane])
        store_kept(game.a.cards, lanes.a.end[lane], pairs, a_higher)
        store_kept(game.b.cards, lanes.b.end[lane], pairs, ~a_higher)
        lanes.a_higher[lane], lanes.ties[lane] = a_higher, equal(from_a, from_b)


@inlined
def find_upsets(lanes: Lanes, rules: Rules) -> None:
    if not rules.upset_gap:
        for lane in range(LANES):
            lanes.upsets[lane] = 0
        return
    for lane in range(LANES):
        from_a, from_b = fronts(lanes, lane)
        lanes.upsets[lane] = equal(gap(from_a, from_b), repeat(rules.upset_gap << SUIT_BITS))


@inlined
def fronts(lanes: Lanes, lane: int) -> tuple[Any, Any]:
    """The next cards of A and of B."""
    game = lanes.games[lane]
    return load(game.a.cards, lanes.a.hand[lane]), load(game.b.cards, lanes.b.hand[lane])


@inlined
def play_rounds(lanes: Lanes, rules: Rules) -> tuple[int, int]:
    """Move every lane over its battles and its war. Returns the lanes at war, and those stuck."""
    a, b = lanes.a, lanes.b
    in_hand = least(least(read(a.pile) - read(a.hand), read(b.pile) - read(b.hand)), WIDTH)
    most_rounds = least(in_hand, rules.max_rounds - read(lanes.rounds))
    ties, upsets = read(lanes.ties), read(lanes.upsets)
    a_wins = read(lanes.a_higher) ^ upsets

    # An upset stops the battles because it can move a top card, which `lane_peaks` has to follow.
    battles = before_first(ties | upsets | 1 << most_rounds)
    played, won_by_a = bits_set(battles), bits_set(battles & a_wins)
    move_marks(a, rules, played, won_by_a)
    move_marks(b, rules, played, played - won_by_a)
    write(lanes.rounds, read(lanes.rounds) + played)

    room = where(played < most_rounds, in_hand - played, 0)
    at_war = play_war(lanes, rules, ties >> played, a_wins >> played, room)
    return at_war, (played == 0) & ~at_war


@inlined
def play_war(lanes: Lanes, rules: Rules, ties: Column, a_wins: Column, room: Column) -> int:
    """Play the next round of the lanes where it is a war that is over within `room` cards a side.

    Returns those lanes. Their pots are still to be taken up.
    """
    face_up = 0
    for step in range(MOST_LAID):
        face_up |= 1 << min(step * (rules.face_down + 1), MOST_LAID)
    undecided = before_first(face_up & ~ties | 1 << MOST_LAID)
    needed = bits_set(undecided) + 1
    at_war = (needed > 1) & (needed <= least(room, MOST_LAID))
    a_won, laid = (a_wins & undecided + 1) > 0, where(at_war, needed, 0)
    write(lanes.laid, laid)
    write(lanes.a_won, where(a_won, 1, 0))
    write(lanes.pot_at, where(a_won, read(lanes.a.end), read(lanes.b.end)))
    move_marks(lanes.a, rules, laid, where(a_won, laid, 0))
    move_marks(lanes.b, rules, laid, where(a_won, 0, laid))
    write(lanes.rounds, read(lanes.rounds) + where(at_war, 1, 0))
    write(lanes.wars, read(lanes.wars) + where(at_war, bits_set(undecided & face_up), 0))
    return at_war


@inlined
def move_marks(side: Side, rules: Rules, laid: Column, pairs_won: Column) -> None:
    end = read(side.end) + 2 * pairs_won
    no_pile = ALL_LANES if rules.won_cards == UNDER else NO_LANES
    write(side.hand, read(side.hand) + laid)
    write(side.pile, where(no_pile, end, read(side.pile)))
    write(side.end, end)


@inlined
def before_first(masks: Column) -> Column:
    """The bits below the lowest that is set."""
    return ~masks & masks - 1
