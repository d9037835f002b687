"""The lanes: 64 games at once, equal to the rulebook's game for game.

A sweep takes every game through its next stretch of battles and the war that ends it (see `rounds`
and `pots`). A game that a sweep cannot move is lent to the rulebook for a round, so every rarer
rule is written there alone. A lane whose game is over is dealt the next one.
"""

from wartui_engine.compiling import inlined, kernel
from wartui_engine.war.kernels.compiled import Results
from wartui_engine.war.kernels.lanes.cycles import endless_lanes
from wartui_engine.war.kernels.lanes.dealing import deal_games
from wartui_engine.war.kernels.lanes.piles import turn_piles_over
from wartui_engine.war.kernels.lanes.pots import anyone_shuffles, follow_top_cards, take_pots
from wartui_engine.war.kernels.lanes.rounds import (
    compare_cards,
    find_upsets,
    order_battles,
    play_rounds,
    play_standoffs,
)
from wartui_engine.war.kernels.lanes.state import (
    Lanes,
    holdings,
    lend,
    move_to_own_seats,
    move_to_the_sides,
    seat_a_and_b,
    take_back,
)
from wartui_engine.war.kernels.primitives import each
from wartui_engine.war.kernels.referee import at_the_cap, may_move_top_cards
from wartui_engine.war.kernels.rows import top_cards
from wartui_engine.war.kernels.rulebook import everyone, holding, play_round, several, standing
from wartui_engine.war.kernels.simd.columns import ALL_LANES, LANES, NO_LANES, least, write
from wartui_engine.war.kernels.state import (
    CYCLE,
    NOT_SET,
    PLAYING,
    RESHUFFLE,
    A,
    B,
    Batch,
    Deck,
    Rules,
)

_PICKUPS = (
    *("shuffle", "winner-first", "loser-first", "a-first"),
    *("high-first", "low-first", "last-pair-first", "as-laid"),
)
PLAYABLE = {
    "players": None,
    "face_down": None,
    "short": None,
    "pickup": _PICKUPS,
    "a_pickup": _PICKUPS,
    "b_pickup": _PICKUPS,
    "won_cards": ("reshuffle",),
    "low_beats_high": None,
    "max_wars": None,
    "standoff": ("discard",),
    "max_rounds": None,
    "at_cap": None,
}
"""The rules that the lanes can play, for `Setup.rule_beyond`. The rulebook has the rest."""

EFFORT_A_CALL = 6_000_000
"""More than a batch usually takes, since each return has to wait for the GIL."""
_EFFORT_OF_A_RULEBOOK_ROUND = 4
_MOST_CROWDED_ROUNDS = 5000


@kernel
def play_in_lanes(lanes: Lanes, deck: Deck, batch: Batch, rules: Rules, results: Results) -> bool:
    """Play on at a batch for a moment, and say whether it is done.

    Two kinds of game are reported as `PLAYING`, for the referee to decide: one at the cap that may
    be a cycle which has only just closed, and one that stays crowded for long.
    """
    if not lanes.dealt:
        clear_lanes(lanes, rules)
        deal_games(lanes, ALL_LANES, deck, batch, rules, results)
    lanes.effort = 0
    while lanes.busy and lanes.effort < EFFORT_A_CALL:
        lanes.effort += LANES
        free = report_cycles(lanes, deck, rules, results) if rules.may_cycle else 0
        stuck = sweep(lanes, rules)
        free |= consult_rulebook(lanes, stuck & lanes.busy & ~free, rules, results)
        if free:
            deal_games(lanes, free, deck, batch, rules, results)
    return not lanes.busy


@inlined
def clear_lanes(lanes: Lanes, rules: Rules) -> None:
    seat_a_and_b(lanes, ALL_LANES, rules)
    order_battles(lanes, rules)
    write(lanes.last_round, rules.max_rounds)
    lanes.crowded = NO_LANES


@inlined
def sweep(lanes: Lanes, rules: Rules) -> int:
    """Returns the lanes that need the rulebook: those not moved, and those that are over."""
    if anyone_shuffles(rules) or rules.players > 2:
        order_battles(lanes, rules)
    find_upsets(lanes, rules)
    compare_cards(lanes)
    at_war, tied, stuck = play_rounds(lanes, rules)
    if at_war or rules.max_wars == 0:
        take_pots(lanes, at_war, rules)
        follow_top_cards(lanes, at_war)
    if rules.max_wars == 0:
        play_standoffs(lanes, rules, tied)
        stuck &= ~tied
    if rules.won_cards == RESHUFFLE:
        stuck &= ~turn_piles_over(lanes, rules, tied)
    return stuck | (least(holdings(lanes.a), holdings(lanes.b)) == 0)


@inlined
def consult_rulebook(lanes: Lanes, stuck: int, rules: Rules, results: Results) -> int:
    """Take each of these lanes on, or to its result. Returns those that are over."""
    over = 0
    for lane in each(stuck):
        outcome, goes_on = PLAYING, False
        if not lanes.crowded >> lane & 1:
            outcome = standing(lend(lanes, lane), 1 << A | 1 << B)
            if outcome <= B:
                outcome = lanes.a.seat[lane] + outcome * (lanes.b.seat[lane] - lanes.a.seat[lane])
        if outcome == PLAYING:
            move_to_own_seats(lanes, lane)
            outcome, goes_on = play_rulebook_rounds(lanes, lane, rules)
            take_back(lanes, lane)
        if not goes_on:
            report(lanes, lane, outcome, results)
            over |= 1 << lane
    return over


@inlined
def play_rulebook_rounds(lanes: Lanes, lane: int, rules: Rules) -> tuple[int, bool]:
    """Play a round, and more until two players are left. Returns whether the lane goes on, too."""
    game = lanes.games[lane]
    for _ in range(_MOST_CROWDED_ROUNDS):
        if game.rounds == rules.max_rounds:
            return PLAYING if rules.may_cycle else at_the_cap(game, rules), False
        if game.rounds:
            lanes.peak[lane] = max(lanes.peak[lane], lanes.b_tops[lane])
        lanes.effort += _EFFORT_OF_A_RULEBOOK_ROUND
        wars_before = game.wars
        outcome = play_round(game, rules)
        if may_move_top_cards(game.wars - wars_before, rules):
            lanes.b_tops[lane] = top_cards(game.players[B], rules)
        if outcome != PLAYING:
            return outcome, False
        left = holding(game, everyone(rules), 1)
        if not several(left & left - 1):
            move_to_the_sides(lanes, lane, left, rules)
            return PLAYING, True
    return PLAYING, False


@inlined
def report_cycles(lanes: Lanes, deck: Deck, rules: Rules, results: Results) -> int:
    """Report the lanes that are proven endless, and return them.

    A deck is walked only for exact odds, which have no use for the periods.
    """
    endless = endless_lanes(lanes, rules, not deck.walked)
    for lane in each(endless):
        report(lanes, lane, CYCLE, results)
        result = results[lanes.slot[lane]]
        result.rounds, result.wars = lanes.rounds[lane] - lanes.remembered_at[lane], NOT_SET
    return endless


@inlined
def report(lanes: Lanes, lane: int, outcome: int, results: Results) -> None:
    result = results[lanes.slot[lane]]
    result.outcome, result.rounds, result.wars = outcome, lanes.rounds[lane], lanes.wars[lane]
    result.peak = max(lanes.peak[lane], lanes.b_tops[lane])
