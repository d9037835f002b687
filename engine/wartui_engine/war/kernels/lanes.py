"""The lanes: 64 games at once, equal to the rulebook's game for game.

A sweep takes every game through its next stretch of battles and the war that ends it (see
`lane_rounds` and `lane_pots`). A game that a sweep cannot move is lent to the rulebook for a round,
so every rarer rule is written there alone. A lane whose game is over is dealt the next one.
"""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from wartui_engine.compiling import kernel
from wartui_engine.war.kernels.chance import A_CARDS, B_CARDS, game_key, shuffle, shuffle_words
from wartui_engine.war.kernels.columns import most, read
from wartui_engine.war.kernels.compiled import inlined
from wartui_engine.war.kernels.lane_cycles import endless_lanes, forget_position
from wartui_engine.war.kernels.lane_pots import Orders, take_pots
from wartui_engine.war.kernels.lane_rounds import compare_cards, play_rounds, toss_coins
from wartui_engine.war.kernels.lane_state import Lanes, lend, take_back, take_first
from wartui_engine.war.kernels.orderings import next_ordering
from wartui_engine.war.kernels.referee import no_chance_in_play, top_cards
from wartui_engine.war.kernels.rulebook import deal, play_round, standing
from wartui_engine.war.kernels.state import (
    CYCLE,
    PLAYING,
    RESHUFFLE,
    REWIND_AFTER,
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
    """Play a game for each place in the results.

    A game that is reported unfinished with no chance in play may yet be a cycle that closed just
    before the cap. That is for the referee to say.
    """
    lanes.dealt, lanes.busy, free = 0, -1, -1
    while deal_games(lanes, free, deck, batch, rules, len(results)):
        if rules.won_cards == RESHUFFLE:
            turn_piles_over(lanes)
        toss_coins(lanes, rules)
        compare_cards(lanes, rules)
        free = report_cycles(lanes, results) if no_chance_in_play(rules) else 0
        at_war, stuck = play_rounds(lanes, rules)
        take_pots(lanes, at_war, rules, orders)
        stuck |= most(read(lanes.a.hand), read(lanes.b.hand)) > REWIND_AFTER
        free |= consult_rulebook(lanes, stuck & lanes.busy & ~free, rules, results)


@inlined
def deal_games(lanes: Lanes, free: int, deck: Deck, batch: Batch, rules: Rules, games: int) -> bool:
    """Deal into the free lanes while games remain, and say whether any lane is busy.

    The other free lanes fall idle with empty hands, which a sweep leaves as they are.
    """
    while free and lanes.dealt < games:
        lane, free = take_first(free)
        game = lanes.games[lane]
        deal(game, deck, game_key(batch.seed, batch.first + lanes.dealt))
        take_back(lanes, lane)
        forget_position(lanes, lane)
        lanes.key[lane], lanes.slot[lane] = game.key, lanes.dealt
        lanes.b_tops[lane], lanes.peak[lane] = top_cards(game.b, rules), 0
        lanes.dealt += 1
        if not next_ordering(deck.cards, batch.walked[0], batch.walked[1]):
            next_ordering(deck.cards, batch.walked[2], batch.walked[3])
    lanes.busy &= ~free
    while free:
        lane, free = take_first(free)
        for side in (lanes.a, lanes.b):
            side.hand[lane] = side.pile[lane] = side.end[lane] = 0
    return lanes.busy != 0


@inlined
def turn_piles_over(lanes: Lanes) -> None:
    """Shuffle the won pile of each empty hand, as the next round is about to."""
    for what in (A_CARDS, B_CARDS):
        side = lanes.a if what == A_CARDS else lanes.b
        empty = (read(side.hand) == read(side.pile)) & lanes.busy
        while empty:
            lane, empty = take_first(empty)
            game, pile = lanes.games[lane], side.pile[lane]
            cards = game.a.cards if what == A_CARDS else game.b.cards
            words = shuffle_words(lanes.rounds[lane] + 1, what)
            shuffle(game.key, words, cards, pile, side.end[lane] - pile)
            side.pile[lane] = side.end[lane]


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
