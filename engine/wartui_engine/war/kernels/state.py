"""The data of a game, laid out so that plain Python and compiled code share it byte for byte.

A card is `level << SUIT_BITS | suit`, where levels number the ranks in the game from 0.

Each player's cards lie in one row, cut into three stretches by four marks:

    cards:  . . . . [ on the table ) [ in hand ) [ on the won pile ) . . . .
                     ^table           ^hand       ^pile             ^end

Laying a card moves `hand` right, and winning cards writes them at `end`. So nothing else is ever
moved, until the marks have crept far enough for the row to be rewound.
"""

import ctypes
from typing import Annotated, Any, NamedTuple, TypeVar, get_type_hints

SUIT_BITS = 3
MOST_CARDS = 1024
REWIND_AFTER = 512
"""How far `hand` may creep before the rulebook rewinds the row."""
ROW_LENGTH = REWIND_AFTER + 2 * MOST_CARDS + 96
"""Room for the creep, for all the cards and a pot of all the cards, and for a vector's overrun."""

MOST_PLAYERS = 6
A_WINS, B_WINS = 0, 1
DRAWN, CYCLE, UNFINISHED, PLAYING = range(MOST_PLAYERS, MOST_PLAYERS + 4)
LOSE, LAST_CARD, DRAW = range(3)
SHUFFLE, WINNER_FIRST, LOSER_FIRST, A_FIRST, HIGH_FIRST, LAST_PAIR_FIRST = range(6)
UNDER, RESHUFFLE = range(2)
LAID_UP, LAID_DOWN, RESHUFFLED, TOOK_UP = range(4)

Count = Annotated[int, ctypes.c_int64]
Row = Annotated[Any, ctypes.c_uint16 * ROW_LENGTH]
Struct = TypeVar("Struct", bound=type[ctypes.Structure])


def record(struct: Struct) -> Struct:
    """Give a C structure the fields that its annotations name."""
    hints = get_type_hints(struct, include_extras=True)
    struct._fields_ = [
        (name, getattr(hint, "__metadata__", [hint])[0]) for name, hint in hints.items()
    ]
    return struct


class Rules(NamedTuple):
    """A set-up's rules, as the codes above."""

    face_down: int
    short: int
    pickup: int
    won_cards: int
    upset_gap: int
    """How many levels apart two cards are when the lower one wins; 0 if it never does."""
    top_level: int
    max_rounds: int


@record
class Deck(ctypes.Structure):
    """A's hand and pile, then B's, in one row, with the two stretches of it that are shuffled."""

    a_pile: Count
    b_hand: Count
    b_pile: Count
    end: Count
    first_start: Count
    first_count: Count
    second_start: Count
    second_count: Count
    cards: Row


@record
class Player(ctypes.Structure):
    """One player's row and its marks."""

    table: Count
    hand: Count
    pile: Count
    end: Count
    cards: Row


@record
class Game(ctypes.Structure):
    """A game in progress."""

    key: Count
    """Names this game's stream of random words."""
    rounds: Count
    wars: Count
    a: Player
    b: Player
