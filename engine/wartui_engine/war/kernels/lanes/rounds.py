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

from wartui_engine.compiling import called, inlined
from wartui_engine.war.kernels.lanes.pots import MOST_LAID, anyone_shuffles, takes_b_first
from wartui_engine.war.kernels.lanes.state import Lanes, Side, player_in
from wartui_engine.war.kernels.primitives import each, wrap
from wartui_engine.war.kernels.random_stream import coins_after
from wartui_engine.war.kernels.simd.columns import (
    ALL_LANES,
    LANES,
    NO_LANES,
    bits_set,
    least,
    most,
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
from wartui_engine.war.kernels.state import (
    KEEP,
    NOT_SET,
    REWIND_AFTER,
    SUIT_BITS,
    UNDER,
    A,
    B,
    Rules,
)

Column = Any


@called
def order_battles(lanes: Lanes, rules: Rules) -> None:
    """Settle whose card each of the next battles would have picked up first, whoever wins it."""
    if anyone_shuffles(rules):
        for lane in range(LANES):
            lanes.b_first[lane] = coins_after(lanes.key[lane], lanes.rounds[lane])
    for lane in range(LANES):
        coins = lanes.b_first[lane]
        if_a_wins = takes_b_first(lanes.a.pickup[lane], A, coins)
        if_b_wins = takes_b_first(lanes.b.pickup[lane], B, coins)
        lanes.b_first[lane], lanes.turned[lane] = if_b_wins, if_a_wins ^ if_b_wins


@called
def compare_cards(lanes: Lanes) -> None:
    """Compare the next cards, and write each pair behind the hand that would win it in a battle.

    Pairs past a tie or the end of a hand are written too. They do no harm, since the marks move
    over the real ones only.
    """
    for lane in range(LANES):
        from_a, from_b = fronts(lanes, lane)
        a_higher = greater(from_a, from_b)
        pairs = pair_up(from_a, from_b, a_higher & lanes.turned[lane] ^ lanes.b_first[lane])
        store_kept(player_in(lanes, lane, A).cards, lanes.a.end[lane], pairs, a_higher)
        store_kept(player_in(lanes, lane, B).cards, lanes.b.end[lane], pairs, ~a_higher)
        lanes.a_higher[lane], lanes.ties[lane] = a_higher, equal(from_a, from_b)


@inlined
def find_upsets(lanes: Lanes, rules: Rules) -> None:
    if not (rules.low_beats_high and rules.top_level):
        for lane in range(LANES):
            lanes.upsets[lane] = 0
        return
    for lane in range(LANES):
        from_a, from_b = fronts(lanes, lane)
        lanes.upsets[lane] = equal(gap(from_a, from_b), repeat(rules.top_level << SUIT_BITS))


@inlined
def fronts(lanes: Lanes, lane: int) -> tuple[Any, Any]:
    """The next cards of A and of B."""
    from_a = load(player_in(lanes, lane, A).cards, lanes.a.hand[lane])
    return from_a, load(player_in(lanes, lane, B).cards, lanes.b.hand[lane])


@inlined
def play_rounds(lanes: Lanes, rules: Rules) -> tuple[int, int, int]:
    """Move every lane over its battles and its war.

    Returns the lanes at war, those that have come to a tie and fought none, and those not moved.
    """
    a, b = lanes.a, lanes.b
    in_hand = least(least(read(a.pile) - read(a.hand), read(b.pile) - read(b.hand)), WIDTH)
    most_rounds = least(in_hand, read(lanes.last_round) - read(lanes.rounds))
    due_to_be_rewound = most(read(a.hand), read(b.hand)) > REWIND_AFTER
    most_rounds = where(due_to_be_rewound, 0, most_rounds)
    if rules.may_cycle:
        most_rounds = least(most_rounds, bits_set(before_first(read(lanes.reminders) & ~1)))
    ties, upsets = read(lanes.ties), read(lanes.upsets)
    a_wins = read(lanes.a_higher) ^ upsets

    # An upset stops the battles because it can move a top card, which has to be followed.
    battles = before_first(ties | upsets | 1 << most_rounds)
    played, won_by_a = bits_set(battles), bits_set(battles & a_wins)
    move_marks(a, rules, played, 2 * won_by_a)
    move_marks(b, rules, played, 2 * (played - won_by_a))
    write(lanes.rounds, read(lanes.rounds) + played)

    at_hand = where(played < most_rounds, in_hand - played, 0)
    at_war = play_war(lanes, rules, ties >> played, upsets >> played, a_wins >> played, at_hand)
    tied = (at_hand > 0) & ((ties >> played & 1) > 0)
    return at_war, tied & ~at_war, (played == 0) & ~at_war


@inlined
def play_war(
    lanes: Lanes, rules: Rules, ties: Column, upsets: Column, a_wins: Column, at_hand: Column
) -> int:
    """Play the next round wherever it is a war that is over within `at_hand` cards a side.

    An upset counts as a war with no tie. Returns those lanes. Their pots are still to be taken up.
    """
    face_up = 0
    for step in range(MOST_LAID):
        face_up |= 1 << min(step * (rules.face_down + 1), MOST_LAID)
    undecided = before_first(face_up & ~ties | 1 << MOST_LAID)
    needed = bits_set(undecided) + 1
    at_war, wars = (
        ((needed > 1) | ((upsets & 1) > 0)) & (needed <= least(at_hand, MOST_LAID)),
        bits_set(undecided & face_up),
    )
    if rules.max_wars != NOT_SET:
        at_war &= wars <= rules.max_wars
    a_won, laid = (a_wins & undecided + 1) > 0, where(at_war, needed, 0)
    write(lanes.laid, laid)
    write(lanes.winner, where(a_won, A, B))
    write(lanes.pot_at, where(a_won, read(lanes.a.end), read(lanes.b.end)))
    move_marks(lanes.a, rules, laid, where(a_won, 2 * laid, 0))
    move_marks(lanes.b, rules, laid, where(a_won, 0, 2 * laid))
    write(lanes.rounds, read(lanes.rounds) + where(at_war, 1, 0))
    write(lanes.wars, read(lanes.wars) + where(at_war, wars, 0))
    return at_war


@inlined
def play_standoffs(lanes: Lanes, rules: Rules, tied: int) -> None:
    """In a game with no wars, play the tie that these lanes have come to."""
    for lane in each(tied):
        a, b = player_in(lanes, lane, A).cards, player_in(lanes, lane, B).cards
        card = a[wrap(lanes.a.hand[lane])]
        if rules.standoff == KEEP:
            a[wrap(lanes.a.end[lane])] = b[wrap(lanes.b.end[lane])] = card
        elif card == rules.top_level << SUIT_BITS and B in (lanes.a.seat[lane], lanes.b.seat[lane]):
            lanes.b_tops[lane] -= 1
    laid = where(tied, 1, 0)
    kept = where(tied, 1 if rules.standoff == KEEP else 0, 0)
    move_marks(lanes.a, rules, laid, kept)
    move_marks(lanes.b, rules, laid, kept)
    write(lanes.rounds, read(lanes.rounds) + laid)
    write(lanes.wars, read(lanes.wars) + laid)


@inlined
def move_marks(side: Side, rules: Rules, laid: Column, won: Column) -> None:
    end = read(side.end) + won
    no_pile = ALL_LANES if rules.won_cards == UNDER else NO_LANES
    write(side.hand, read(side.hand) + laid)
    write(side.pile, where(no_pile, end, read(side.pile)))
    write(side.end, end)


@inlined
def before_first(masks: Column) -> Column:
    """The bits below the lowest that is set."""
    return ~masks & masks - 1
