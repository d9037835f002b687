"""The data of 64 games in flight, one to a lane.

Each lane's cards lie in an ordinary `Game`, so the rulebook can take over for a round at any time.
What changes every sweep (the marks, the round, the masks) is kept in columns instead, with a place
for each lane, so that one vector instruction updates many games. A set of lanes is an integer with
a bit for each.
"""

import ctypes
from typing import Annotated, Any

import numpy as np

from wartui_engine.war.kernels.compiled import inlined
from wartui_engine.war.kernels.state import Count, Game, Player, record
from wartui_engine.war.kernels.vectors import WIDTH, first_set

LANES = 64
MOST_LAID = WIDTH // 2
"""The most cards a side that a pot can have and still fit in a vector."""

Masks = Annotated[Any, ctypes.c_uint16 * LANES]
Column = Annotated[Any, ctypes.c_int32 * LANES]
Words = Annotated[Any, ctypes.c_int64 * LANES]
Games = Annotated[Any, Game * LANES]

RESULT = np.dtype([("rounds", "i4"), ("wars", "i4"), ("outcome", "u2"), ("peak", "u2")])
"""What the lanes report of each game. `peak` is the most top-rank cards B held after a round."""


@record
class Side(ctypes.Structure):
    """One player's marks in every lane."""

    hand: Column
    pile: Column
    end: Column
    front: Words
    """The first four cards in hand, which only the watch for cycles fills in."""


@record
class Lanes(ctypes.Structure):
    """All that the lanes know."""

    a: Side
    b: Side
    key: Words
    rounds: Column
    slot: Column
    """Where in the results this lane's game belongs."""
    b_tops: Column
    peak: Column
    coins: Masks
    a_higher: Masks
    """For the next `WIDTH` pairs of cards, where A's is the higher."""
    special: Masks
    """Where they make a tie or an upset, and so no plain battle."""
    print: Words
    mark_print: Words
    mark_expires: Column
    mark_saved: Column
    games: Games
    marks: Games
    busy: Count
    """The set of lanes that hold a game."""
    dealt: Count


@inlined
def take_first(lanes: int) -> tuple[int, int]:
    """The first of a set of lanes, and the set of the others."""
    return first_set(lanes) & LANES - 1, lanes & lanes - 1


@inlined
def lend(lanes: Lanes, lane: int) -> Any:
    """Bring a lane's `Game` up to date, for the rulebook."""
    game = lanes.games[lane]
    game.rounds = lanes.rounds[lane]
    _lend_marks(lanes.a, lane, game.a)
    _lend_marks(lanes.b, lane, game.b)
    return game


@inlined
def take_back(lanes: Lanes, lane: int) -> None:
    """Bring the columns up to date with a lane's `Game`."""
    game = lanes.games[lane]
    lanes.rounds[lane] = game.rounds
    _take_back_marks(lanes.a, lane, game.a)
    _take_back_marks(lanes.b, lane, game.b)


@inlined
def _lend_marks(side: Side, lane: int, player: Player) -> None:
    player.hand, player.pile, player.end = side.hand[lane], side.pile[lane], side.end[lane]


@inlined
def _take_back_marks(side: Side, lane: int, player: Player) -> None:
    side.hand[lane], side.pile[lane], side.end[lane] = player.hand, player.pile, player.end
