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
from wartui_engine.war.kernels.lanes.pots import Orders, follow_top_cards, take_pots
from wartui_engine.war.kernels.lanes.rounds import (
    compare_cards,
    find_upsets,
    order_battles,
    play_rounds,
    play_standoffs,
)
from wartui_engine.war.kernels.lanes.state import Lanes, lend, take_back
from wartui_engine.war.kernels.primitives import each
from wartui_engine.war.kernels.referee import at_the_cap
from wartui_engine.war.kernels.rows import top_cards
from wartui_engine.war.kernels.rulebook import play_round, standing
from wartui_engine.war.kernels.simd.columns import ALL_LANES, most, read
from wartui_engine.war.kernels.state import (
    CYCLE,
    PLAYING,
    RESHUFFLE,
    REWIND_AFTER,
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
"""The rules that the lanes can play, for `Setup.rule_beyond`. The rulebook plays all others."""

_SWEEPS_A_CALL = 20_000


@kernel
def play_in_lanes(
    lanes: Lanes, deck: Deck, batch: Batch, rules: Rules, orders: Orders, results: Results
) -> bool:
    """Play on at a batch for some milliseconds, and say whether it is done.

    A game that may cycle and is reported unfinished could be a cycle that closed just before the
    cap, which the referee has to decide.
    """
    if not lanes.dealt:
        deal_games(lanes, ALL_LANES, deck, batch, rules, results)
    for _ in range(_SWEEPS_A_CALL):
        if not lanes.busy:
            return True
        free = report_cycles(lanes, rules, results) if rules.may_cycle else 0
        order_battles(lanes, rules, orders)
        find_upsets(lanes, rules)
        compare_cards(lanes)
        at_war, tied, stuck = play_rounds(lanes, rules)
        take_pots(lanes, at_war, rules, orders)
        follow_top_cards(lanes, at_war)
        if rules.max_wars == 0:
            play_standoffs(lanes, rules, tied)
            stuck &= ~tied
        if rules.won_cards == RESHUFFLE:
            stuck &= ~turn_piles_over(lanes, rules, tied)
        stuck |= most(read(lanes.a.hand), read(lanes.b.hand)) > REWIND_AFTER
        free |= consult_rulebook(lanes, stuck & lanes.busy & ~free, rules, results)
        deal_games(lanes, free, deck, batch, rules, results)
    return False


@inlined
def consult_rulebook(lanes: Lanes, stuck: int, rules: Rules, results: Results) -> int:
    """Take each of these lanes one round on, or to its result. Returns those that are over."""
    over = 0
    for lane in each(stuck):
        game = lend(lanes, lane)
        outcome = standing(game, 1 << A | 1 << B)
        if outcome == PLAYING and game.rounds == rules.max_rounds:
            outcome = at_the_cap(game, rules)
        elif outcome == PLAYING:
            if game.rounds:
                lanes.peak[lane] = max(lanes.peak[lane], lanes.b_tops[lane])
            outcome = play_round(game, rules)
            take_back(lanes, lane)
            lanes.b_tops[lane] = top_cards(game.players[B], rules)
        if outcome != PLAYING:
            report(lanes, lane, outcome, results)
            over |= 1 << lane
    return over


@inlined
def report_cycles(lanes: Lanes, rules: Rules, results: Results) -> int:
    """Report the lanes that are proven endless, and return them."""
    endless = endless_lanes(lanes, rules)
    for lane in each(endless):
        report(lanes, lane, CYCLE, results)
    return endless


@inlined
def report(lanes: Lanes, lane: int, outcome: int, results: Results) -> None:
    result = results[lanes.slot[lane]]
    result.outcome, result.rounds, result.wars = outcome, lanes.rounds[lane], lanes.wars[lane]
    result.peak = max(lanes.peak[lane], lanes.b_tops[lane])
