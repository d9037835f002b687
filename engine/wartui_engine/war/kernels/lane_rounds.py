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

from wartui_engine.war.kernels.chance import coins_after
from wartui_engine.war.kernels.columns import LANES, bits_set, least, most, read, where, write
from wartui_engine.war.kernels.compiled import inlined
from wartui_engine.war.kernels.lane_cycles import glance
from wartui_engine.war.kernels.lane_pots import MOST_LAID
from wartui_engine.war.kernels.lane_state import Lanes, Side
from wartui_engine.war.kernels.referee import no_chance_in_play
from wartui_engine.war.kernels.state import A_FIRST, LOSER_FIRST, SHUFFLE, SUIT_BITS, UNDER, Rules
from wartui_engine.war.kernels.vectors import (
    WIDTH,
    equal,
    gap,
    greater,
    keep,
    load,
    pair_up,
    repeat,
    store,
)

Column = Any


@inlined
def toss_coins(lanes: Lanes, rules: Rules) -> None:
    """Settle, with `compare_cards`, in which battles B's card is taken up before A's.

    That is where the coin says so for a shuffle; where A's card is higher for `loser-first`;
    nowhere for `a-first`; and otherwise where A's card is not higher, so every coin is set.
    """
    if rules.pickup == SHUFFLE:
        for lane in range(LANES):
            lanes.coins[lane] = coins_after(lanes.key[lane], lanes.rounds[lane])
    else:
        for lane in range(LANES):
            lanes.coins[lane] = 0 if rules.pickup in (A_FIRST, LOSER_FIRST) else -1


@inlined
def compare_cards(lanes: Lanes, rules: Rules) -> None:
    """Compare the next cards, and write each pair behind the hand that would win it in a battle.

    Pairs past a tie or the end of a hand are written too. They do no harm, since the marks move
    over the real ones only.
    """
    order_by_rank = 0 if rules.pickup in (SHUFFLE, A_FIRST) else -1
    upset_gap, watching = repeat(rules.upset_gap << SUIT_BITS), no_chance_in_play(rules)
    for lane in range(LANES):
        game = lanes.games[lane]
        from_a = load(game.a.cards, lanes.a.hand[lane])
        from_b = load(game.b.cards, lanes.b.hand[lane])
        a_higher = greater(from_a, from_b)
        pairs = pair_up(from_a, from_b, a_higher & order_by_rank ^ lanes.coins[lane])
        store(game.a.cards, lanes.a.end[lane], keep(pairs, a_higher))
        store(game.b.cards, lanes.b.end[lane], keep(pairs, ~a_higher))
        lanes.a_higher[lane], lanes.ties[lane] = a_higher, equal(from_a, from_b)
        if rules.upset_gap:
            lanes.upsets[lane] = equal(gap(from_a, from_b), upset_gap)
        if watching:
            glance(lanes, lane, from_a)


@inlined
def play_rounds(lanes: Lanes, rules: Rules) -> tuple[int, int]:
    """Move every lane over its battles and its war. Returns the lanes at war, and those stuck."""
    a, b = lanes.a, lanes.b
    in_hand = least(least(read(a.pile) - read(a.hand), read(b.pile) - read(b.hand)), WIDTH)
    most_rounds = least(in_hand, rules.max_rounds - read(lanes.rounds))
    upsets = where(-1 if rules.upset_gap else 0, read(lanes.upsets), 0)
    ties, a_wins = read(lanes.ties), read(lanes.a_higher) ^ upsets

    # An upset stops the battles because it can move a top card, which `b_tops` has to follow.
    battles = before_first(ties | upsets | 1 << most_rounds)
    played, won_by_a = bits_set(battles), bits_set(battles & a_wins)
    move_marks(a, rules, played, won_by_a)
    move_marks(b, rules, played, played - won_by_a)
    write(lanes.rounds, read(lanes.rounds) + played)
    b_tops = where(read(lanes.rounds) > 0, read(lanes.b_tops), 0)
    write(lanes.peak, most(read(lanes.peak), b_tops))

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
    write(side.hand, read(side.hand) + laid)
    write(side.end, end)
    if rules.won_cards == UNDER:
        write(side.pile, end)


@inlined
def before_first(masks: Column) -> Column:
    """The bits below the lowest that is set."""
    return ~masks & masks - 1
