"""The lanes: 64 games at once, equal to the rulebook's game for game.

A sweep takes every game through its next stretch of battles and the war that ends it (see
`lane_rounds` and `lane_pots`). A game that a sweep cannot move is lent to the rulebook for a round,
so every rarer rule is written there alone. A lane whose game is over is dealt the next one.
"""

from wartui_engine.compiling import inlined, kernel
from wartui_engine.war.kernels import compiled  # noqa: F401 (it teaches numba the rulebook)
from wartui_engine.war.kernels.lanes.cycles import endless_lanes
from wartui_engine.war.kernels.lanes.dealing import Batch, deal_games, turn_piles_over
from wartui_engine.war.kernels.lanes.peaks import follow_top_cards
from wartui_engine.war.kernels.lanes.pots import Orders, take_pots
from wartui_engine.war.kernels.lanes.rounds import (
    compare_cards,
    find_upsets,
    play_rounds,
    toss_coins,
)
from wartui_engine.war.kernels.lanes.state import Lanes, Results, lend, take_back, take_first
from wartui_engine.war.kernels.referee import no_chance_in_play, top_cards
from wartui_engine.war.kernels.rulebook import play_round, standing
from wartui_engine.war.kernels.simd.columns import ALL_LANES, most, read
from wartui_engine.war.kernels.state import (
    CYCLE,
    PLAYING,
    RESHUFFLE,
    REWIND_AFTER,
    UNFINISHED,
    Deck,
    Rules,
)


@kernel
def play_in_lanes(
    lanes: Lanes, deck: Deck, batch: Batch, rules: Rules, orders: Orders, results: Results
) -> None:
    """Play a batch, and put the result of each game in its place.

    A game that is reported unfinished with no chance in play may yet be a cycle that closed just
    before the cap. See `appeals`.
    """
    lanes.dealt, lanes.busy = 0, ALL_LANES
    deal_games(lanes, lanes.busy, deck, batch, rules)
    while lanes.busy:
        if rules.won_cards == RESHUFFLE:
            turn_piles_over(lanes)
        free = report_cycles(lanes, results) if no_chance_in_play(rules) else 0
        toss_coins(lanes, rules)
        find_upsets(lanes, rules)
        compare_cards(lanes, rules)
        at_war, stuck = play_rounds(lanes, rules)
        take_pots(lanes, at_war, rules, orders)
        follow_top_cards(lanes, at_war)
        stuck |= most(read(lanes.a.hand), read(lanes.b.hand)) > REWIND_AFTER
        free |= consult_rulebook(lanes, stuck & lanes.busy & ~free, rules, results)
        deal_games(lanes, free, deck, batch, rules)


@inlined
def consult_rulebook(lanes: Lanes, stuck: int, rules: Rules, results: Results) -> int:
    """Take each of these lanes one round on, or to its result. Returns those that are over."""
    over = 0
    while stuck:
        lane, stuck = take_first(stuck)
        game = lend(lanes, lane)
        outcome = standing(game)
        if outcome == PLAYING and game.rounds == rules.max_rounds:
            outcome = UNFINISHED
        elif outcome == PLAYING:
            outcome = play_round(game, rules)
            take_back(lanes, lane)
            lanes.b_tops[lane] = top_cards(game.b, rules)
        if outcome != PLAYING:
            report(lanes, lane, outcome, results)
            over |= 1 << lane
    return over


@inlined
def report_cycles(lanes: Lanes, results: Results) -> int:
    """Report the lanes that are proven endless, and return them."""
    left = endless = endless_lanes(lanes)
    while left:
        lane, left = take_first(left)
        report(lanes, lane, CYCLE, results)
    return endless


@inlined
def report(lanes: Lanes, lane: int, outcome: int, results: Results) -> None:
    result = results[lanes.slot[lane]]
    result.outcome, result.rounds, result.wars = outcome, lanes.rounds[lane], lanes.wars[lane]
    result.peak = max(lanes.peak[lane], lanes.b_tops[lane])
