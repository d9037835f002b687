"""The lanes: 64 games at once, equal to the rulebook's game for game.

A sweep takes every game through its next stretch of plain battles (`lane_battles`), and then
through the war that ended the stretch (`lane_wars`). Whatever is rarer than that is a round for
the rulebook. A lane whose game is over is dealt the next one.
"""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from wartui_engine.compiling import kernel
from wartui_engine.war.kernels.chance import game_key, shuffle
from wartui_engine.war.kernels.compiled import called, inlined
from wartui_engine.war.kernels.lane_battles import advance, fight, toss_coins
from wartui_engine.war.kernels.lane_cycles import familiar_lanes, forget_mark, proves_endless
from wartui_engine.war.kernels.lane_state import LANES, Lanes, Side, lend, take_back, take_first
from wartui_engine.war.kernels.lane_wars import Orders, wage_wars
from wartui_engine.war.kernels.orderings import next_ordering
from wartui_engine.war.kernels.referee import no_chance_in_play, top_cards
from wartui_engine.war.kernels.rulebook import deal, play_round, standing
from wartui_engine.war.kernels.state import (
    CYCLE,
    PLAYING,
    RESHUFFLE,
    SHUFFLE,
    UNFINISHED,
    Deck,
    Rules,
)

Results = NDArray[Any]


class Batch(NamedTuple):
    """Which games to play: those of a seed from number `first`, or the deck's next orderings."""

    seed: int
    first: int
    walked: tuple[int, int, int, int]
    """The bounds of two stretches of the deck to step through their orderings, deal by deal."""


@kernel
def play_in_lanes(
    lanes: Lanes, deck: Deck, batch: Batch, rules: Rules, orders: Orders, results: Results
) -> None:
    """Fill in the results, starting from lanes that are all idle, and leaving them so.

    A game that is reported unfinished with no chance in play may yet be a cycle that closed just
    before the cap. That is for the referee to say.
    """
    lanes.dealt = 0
    deal_games(lanes, -1, deck, batch, rules, len(results))
    while lanes.busy:
        if rules.won_cards == RESHUFFLE:
            turn_piles_over(lanes)
        if rules.pickup == SHUFFLE:
            toss_coins(lanes)
        fight(lanes, rules)
        at_war, stalled = advance(lanes, rules)
        stalled |= wage_wars(lanes, at_war, rules, orders)
        over = consult_rulebook(lanes, stalled, rules, results)
        if no_chance_in_play(rules):
            over |= catch_cycles(lanes, familiar_lanes(lanes) & ~over, results)
        deal_games(lanes, over, deck, batch, rules, len(results))


@called
def deal_games(lanes: Lanes, free: int, deck: Deck, batch: Batch, rules: Rules, games: int) -> None:
    """Deal into the free lanes while games remain. The others fall idle, with empty hands."""
    lanes.busy |= free
    while free:
        lane, free = take_first(free)
        if lanes.dealt == games:
            lanes.busy &= ~(1 << lane)
            for side in (lanes.a, lanes.b):
                side.hand[lane] = side.pile[lane] = side.end[lane] = 0
            continue
        game = lanes.games[lane]
        deal(game, deck, game_key(batch.seed, batch.first + lanes.dealt))
        take_back(lanes, lane)
        forget_mark(lanes, lane)
        lanes.key[lane], lanes.slot[lane] = game.key, lanes.dealt
        lanes.b_tops[lane], lanes.peak[lane] = top_cards(game.b, rules), 0
        lanes.dealt += 1
        if not next_ordering(deck.cards, batch.walked[0], batch.walked[1]):
            next_ordering(deck.cards, batch.walked[2], batch.walked[3])


@inlined
def turn_piles_over(lanes: Lanes) -> None:
    """Shuffle the won pile of each empty hand, A's first, as the next round is about to."""
    for is_a in (True, False):
        side = lanes.a if is_a else lanes.b
        empty = empty_hands(side) & lanes.busy
        while empty:
            lane, empty = take_first(empty)
            game = lanes.games[lane]
            cards = game.a.cards if is_a else game.b.cards
            shuffle(game, cards, side.pile[lane] + 0, side.end[lane] - side.pile[lane])
            side.pile[lane] = side.end[lane]


@inlined
def empty_hands(side: Side) -> int:
    empty = 0
    for lane in range(LANES):
        empty |= (side.hand[lane] == side.pile[lane]) << lane
    return empty


@inlined
def consult_rulebook(lanes: Lanes, stalled: int, rules: Rules, results: Results) -> int:
    """Take each of these lanes one round on, or to its result. Returns those that are over."""
    over = 0
    while stalled:
        lane, stalled = take_first(stalled)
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
def catch_cycles(lanes: Lanes, familiar: int, results: Results) -> int:
    """Report those of these lanes that are proven endless, and return them."""
    over = 0
    while familiar:
        lane, familiar = take_first(familiar)
        if proves_endless(lanes, lane):
            report(lanes, lane, CYCLE + 0, results)
            over |= 1 << lane
    return over


@inlined
def report(lanes: Lanes, lane: int, outcome: int, results: Results) -> None:
    result = results[lanes.slot[lane]]
    result.outcome, result.rounds, result.wars = outcome, lanes.rounds[lane], lanes.games[lane].wars
    result.peak = max(lanes.peak[lane], lanes.b_tops[lane])
