"""The data of 64 games in flight, one to a lane.

Each lane's cards lie in an ordinary `Game`, so the rulebook can take over for a round at any time.
What changes with every sweep (the marks, the counts) is kept in columns instead, with a place for
each lane, so that one vector instruction updates many games.

A lane has two sides, `a` and `b`. They are the players A and B, or at a larger table the last two
players who hold cards, who between the rulebook's turns are moved to the rows of A and B. While
more than two hold cards the lane is *crowded*, and its sides are empty.
"""

import ctypes
from typing import Annotated, Any

import numpy as np

from wartui_engine.compiling import inlined
from wartui_engine.war.kernels.compiled import dtype_of
from wartui_engine.war.kernels.primitives import first
from wartui_engine.war.kernels.rows import copy_holding
from wartui_engine.war.kernels.rulebook import pickup_of
from wartui_engine.war.kernels.simd.columns import LANES, read, where, write
from wartui_engine.war.kernels.simd.vectors import WIDTH
from wartui_engine.war.kernels.state import A, B, Count, Game, Holder, Rules, record

Column = Annotated[Any, ctypes.c_int32 * LANES]
Masks = Annotated[Any, ctypes.c_uint16 * LANES]
"""For each lane, a bit for each of the next sixteen cards in hand."""
Fronts = Annotated[Any, ctypes.c_uint16 * (LANES * WIDTH)]
Words = Annotated[Any, ctypes.c_int64 * LANES]
Games = Annotated[Any, Game * LANES]


@record
class Side(ctypes.Structure):
    """One player's marks in every lane, and what the watch for cycles keeps of their hand."""

    seat: Column
    pickup: Column
    hand: Column
    pile: Column
    end: Column
    remembered_front: Fronts
    """The first sixteen cards of the hand in the remembered position."""
    remembered_size: Column
    """How many cards it had, or -1 before there is such a position."""


@record
class Lanes(ctypes.Structure):
    """All that the lanes know."""

    a: Side
    b: Side
    key: Words
    rounds: Column
    wars: Column
    last_round: Column
    """A sweep takes the lane no further."""
    slot: Column
    """Where in the results the lane's game belongs."""
    b_side: Column
    """The side that the player B is on, or -1 once B is out."""
    b_tops: Column
    """How many top-rank cards B holds."""
    peak: Column
    """The most of them that B has held after a round."""

    # The next sixteen pairs of cards:
    a_higher: Masks
    ties: Masks
    upsets: Masks
    b_first: Masks
    """Where B's card would be picked up first if B won."""
    turned: Masks
    """Where the order would be the other one if A won."""

    # The war fought in this sweep:
    laid: Column
    winner: Column
    """0 for side a, and 1 for side b."""
    pot_at: Column
    """Where the pot belongs in the winner's row."""
    word: Words
    """What shuffles it. For won piles, the key that their words follow from."""
    tops_laid: Masks
    """Its top-rank cards: A's in the low half, and B's in the high."""

    # The watch for cycles:
    as_remembered: Masks
    """Which cards of A's remembered front are the same now."""
    reminders: Masks
    """Which of the next pairs are the pair that was then on top."""
    remembered_at: Column
    """The round after which the remembered position stood, or 0 before there is one."""
    stride: Column
    """How far a pair of lanes goes between looks. See `repeats`."""

    games: Games
    remembered: Games
    busy: Count
    """The set of lanes that hold a game."""
    crowded: Count
    effort: Count
    """The work of this call so far, in about the time that one lane takes for a sweep."""
    dealt: Count
    """How many games of the batch have been dealt."""


def new_lanes() -> Any:
    """Lanes for a kernel, starting on a cache line so that no column straddles two."""
    size, line = ctypes.sizeof(Lanes), 64
    memory = np.zeros(size + line, np.uint8)
    return memory[-memory.ctypes.data % line :][:size].view(dtype_of(Lanes))[0]


@inlined
def player_in(lanes: Lanes, lane: int, side: int) -> Holder:
    return lanes.games[lane].players[side]


@inlined
def holdings(side: Side) -> Any:
    """How many cards the player holds in each lane."""
    return read(side.end) - read(side.hand)


@inlined
def lend(lanes: Lanes, lane: int) -> Game:
    """Bring a lane's `Game` up to date, for the rulebook."""
    game = lanes.games[lane]
    game.rounds, game.wars = lanes.rounds[lane], lanes.wars[lane]
    _lend_marks(lanes.a, lane, game.players[A])
    _lend_marks(lanes.b, lane, game.players[B])
    return game


@inlined
def take_back(lanes: Lanes, lane: int) -> None:
    """Bring the columns up to date with a lane's `Game`."""
    game = lanes.games[lane]
    lanes.rounds[lane], lanes.wars[lane] = game.rounds, game.wars
    _take_back_marks(lanes.a, lane, game.players[A])
    _take_back_marks(lanes.b, lane, game.players[B])


@inlined
def seat_a_and_b(lanes: Lanes, fresh: int, rules: Rules) -> None:
    for seat in (A, B):
        side = lanes.a if seat == A else lanes.b
        write(side.seat, where(fresh, seat, read(side.seat)))
        write(side.pickup, where(fresh, pickup_of(rules, seat), read(side.pickup)))
    write(lanes.b_side, where(fresh, B, read(lanes.b_side)))


@inlined
def move_to_the_sides(lanes: Lanes, lane: int, two_seats: int, rules: Rules) -> None:
    game, seat_a, seat_b = lanes.games[lane], first(two_seats), first(two_seats & two_seats - 1)
    lanes.a.seat[lane], lanes.a.pickup[lane] = seat_a, pickup_of(rules, seat_a)
    lanes.b.seat[lane], lanes.b.pickup[lane] = seat_b, pickup_of(rules, seat_b)
    lanes.b_side[lane] = A if seat_a == B else B if seat_b == B else -1
    lanes.crowded &= ~(1 << lane)
    _change_seats(game, seat_a, A)
    _change_seats(game, seat_b, B)


@inlined
def move_to_own_seats(lanes: Lanes, lane: int) -> None:
    _change_seats(lanes.games[lane], B, lanes.b.seat[lane])
    _change_seats(lanes.games[lane], A, lanes.a.seat[lane])


@inlined
def empty_sides(lanes: Lanes, lane: int) -> None:
    """A sweep moves nothing in such a lane, and writes only past the end of its cards."""
    lanes.rounds[lane] = 0
    lanes.a.hand[lane] = lanes.a.pile[lane] = lanes.a.end[lane]
    lanes.b.hand[lane] = lanes.b.pile[lane] = lanes.b.end[lane]


@inlined
def _change_seats(game: Game, old: int, new: int) -> None:
    if old != new:
        player = game.players[old]
        copy_holding(player, game.players[new])
        player.hand = player.pile = player.end


@inlined
def _lend_marks(side: Side, lane: int, player: Holder) -> None:
    player.hand, player.pile, player.end = side.hand[lane], side.pile[lane], side.end[lane]


@inlined
def _take_back_marks(side: Side, lane: int, player: Holder) -> None:
    side.hand[lane], side.pile[lane], side.end[lane] = player.hand, player.pile, player.end
