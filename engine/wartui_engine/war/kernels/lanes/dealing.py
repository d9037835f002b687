"""Keeping the lanes supplied with games."""

from wartui_engine.compiling import called, inlined
from wartui_engine.war.kernels.compiled import Results
from wartui_engine.war.kernels.dealer import cut_deck, shuffle_deck, walk_deck
from wartui_engine.war.kernels.lanes.cycles import forget_positions
from wartui_engine.war.kernels.lanes.state import Lanes, empty_sides, seat_a_and_b, take_back
from wartui_engine.war.kernels.primitives import each
from wartui_engine.war.kernels.random_stream import game_key
from wartui_engine.war.kernels.rows import top_cards
from wartui_engine.war.kernels.simd.columns import read, where, write
from wartui_engine.war.kernels.state import A, B, Batch, Deck, Rules


@called
def deal_games(
    lanes: Lanes, free: int, deck: Deck, batch: Batch, rules: Rules, results: Results
) -> None:
    """Deal into the free lanes while games remain. The others fall idle."""
    # Reading a vector of cards that were just written one by one stalls, hence two passes.
    fresh = shuffle_decks(lanes, free, deck, batch)
    cut_decks(lanes, fresh, deck, rules, results)
    if rules.players > 2:
        seat_the_others(lanes, fresh, deck, rules, results)
    lanes.busy = lanes.busy & ~free | fresh
    for lane in each(free & ~fresh):
        empty_sides(lanes, lane)


@inlined
def shuffle_decks(lanes: Lanes, free: int, deck: Deck, batch: Batch) -> int:
    """Returns the free lanes for which a game was left."""
    for lane in each(free):
        if lanes.dealt == batch.games:
            return free & (1 << lane) - 1
        shuffle_deck(lanes.games[lane], deck, game_key(batch.seed, batch.first + lanes.dealt))
        lanes.slot[lane] = lanes.dealt
        lanes.dealt += 1
        walk_deck(deck)
    return free


@inlined
def cut_decks(lanes: Lanes, fresh: int, deck: Deck, rules: Rules, results: Results) -> None:
    write(lanes.peak, where(fresh, 0, read(lanes.peak)))
    forget_positions(lanes, fresh)
    for lane in each(fresh):
        game, result = lanes.games[lane], results[lanes.slot[lane]]
        cut_deck(game, deck, 2)
        take_back(lanes, lane)
        b_tops = top_cards(game.players[B], rules)
        lanes.key[lane], lanes.b_tops[lane] = game.key, b_tops
        result.a_tops, result.b_tops = deck.tops - b_tops, b_tops


@inlined
def seat_the_others(lanes: Lanes, fresh: int, deck: Deck, rules: Rules, results: Results) -> None:
    seat_a_and_b(lanes, fresh, rules)
    lanes.crowded |= fresh
    for lane in each(fresh):
        game = lanes.games[lane]
        cut_deck(game, deck, rules.players)
        results[lanes.slot[lane]].a_tops = top_cards(game.players[A], rules)
        empty_sides(lanes, lane)
