"""Keeping the lanes supplied with games, and their empty hands with cards from the won pile."""

from typing import NamedTuple

from wartui_engine.compiling import called, inlined
from wartui_engine.war.kernels.lanes.cycles import forget_positions
from wartui_engine.war.kernels.lanes.state import Lanes, take_back, take_first
from wartui_engine.war.kernels.orderings import next_ordering
from wartui_engine.war.kernels.random_stream import (
    A_CARDS,
    B_CARDS,
    game_key,
    shuffle,
    shuffle_words,
)
from wartui_engine.war.kernels.referee import top_cards
from wartui_engine.war.kernels.rulebook import cut_deck, shuffle_deck
from wartui_engine.war.kernels.simd.columns import read, where, write
from wartui_engine.war.kernels.state import Deck, Rules


class Batch(NamedTuple):
    """Which games to play: those of a seed from number `first`, or the deck's next orderings."""

    seed: int
    first: int
    games: int
    walked: tuple[int, int, int, int] = (0, 0, 0, 0)
    """The bounds of two stretches of the deck to step through their orderings, deal by deal."""


@called
def deal_games(lanes: Lanes, free: int, deck: Deck, batch: Batch, rules: Rules) -> None:
    """Deal into the free lanes while games remain. The others fall idle."""
    # Reading a vector of cards that were just written one by one stalls, hence two passes.
    idle = shuffle_decks(lanes, free, deck, batch)
    cut_decks(lanes, free & ~idle, deck, rules)
    lanes.busy &= ~idle
    while idle:
        lane, idle = take_first(idle)
        for side in (lanes.a, lanes.b):
            side.hand[lane] = side.pile[lane] = side.end[lane] = 0  # A sweep leaves these be.


@inlined
def shuffle_decks(lanes: Lanes, free: int, deck: Deck, batch: Batch) -> int:
    """Returns the free lanes for which no game was left."""
    while free and lanes.dealt < batch.games:
        lane, free = take_first(free)
        shuffle_deck(lanes.games[lane], deck, game_key(batch.seed, batch.first + lanes.dealt))
        lanes.slot[lane] = lanes.dealt
        lanes.dealt += 1
        walk_deck(deck, batch)
    return free


@inlined
def walk_deck(deck: Deck, batch: Batch) -> None:
    """Step on to the next deal, as an odometer does. A batch of random games walks nowhere."""
    if not next_ordering(deck.cards, batch.walked[0], batch.walked[1]):
        next_ordering(deck.cards, batch.walked[2], batch.walked[3])


@inlined
def cut_decks(lanes: Lanes, fresh: int, deck: Deck, rules: Rules) -> None:
    write(lanes.peak, where(fresh, 0, read(lanes.peak)))
    forget_positions(lanes, fresh)
    while fresh:
        lane, fresh = take_first(fresh)
        game = lanes.games[lane]
        cut_deck(game, deck)
        take_back(lanes, lane)
        lanes.key[lane], lanes.b_tops[lane] = game.key, top_cards(game.b, rules)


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
