"""The data of a game, laid out so that plain Python and compiled code share it byte for byte.

A card is `level << SUIT_BITS | suit`, where levels number the ranks in the game from the weakest.
Seats are numbered from 0, and a set of seats is an integer with a bit for each.
"""

import ctypes
from typing import Annotated, Any, NamedTuple, TypeVar, get_type_hints

SUIT_BITS = 3
MOST_CARDS = 1024
MOST_PLAYERS = 6
BLANK = MOST_CARDS << SUIT_BITS
"""In a deck, the place of a card that the stock will supply."""
REWIND_AFTER = 512
"""How far `hand` may creep before the row is rewound. See `rows`."""
ROW_LENGTH = REWIND_AFTER + 2 * MOST_CARDS + 96
"""Room for the creep, for all the cards and a pot of all the cards, and for a vector's overrun."""

A, B = 0, 1
NOBODY = 0
"""The empty set of seats."""

# How a game stands, unless it is won, which is told by the winner's seat.
DRAWN, CYCLE, UNFINISHED, PLAYING = range(MOST_PLAYERS, MOST_PLAYERS + 4)

# The choices of each rule, under the names that the options give them. `at_cap` has UNFINISHED too.
NOT_SET = -1
LOSE, FEWER_DOWN, LAST_CARD, DRAW = range(4)
PICKUPS = 8
SHUFFLE, WINNER_FIRST, LOSER_FIRST, A_FIRST = range(4)
HIGH_FIRST, LOW_FIRST, LAST_PAIR_FIRST, AS_LAID = range(4, PICKUPS)
UNDER, RESHUFFLE = range(2)
KEEP, DISCARD = range(2)
COUNT = 0

# What a player can be seen to do. TIED is announced of a set of seats.
LAID_UP, LAID_DOWN, RESHUFFLED, TOOK_UP, PUT_OUT, TOOK_BACK, DISCARDED, TIED = range(8)


class Rules(NamedTuple):
    """A set-up's rules. All but the last two are its fields of the same name, as codes."""

    players: int
    face_down: int
    short: int
    pickup: int
    a_pickup: int
    b_pickup: int
    won_cards: int
    low_beats_high: int
    max_wars: int
    standoff: int
    max_rounds: int
    at_cap: int
    top_level: int
    may_cycle: int
    """Whether a position that comes round again makes the game a cycle."""


class Batch(NamedTuple):
    """Which games of a seed to play."""

    seed: int
    first: int
    games: int


Count = Annotated[int, ctypes.c_int64]
Medium = Annotated[int, ctypes.c_int32]
Small = Annotated[int, ctypes.c_uint16]
Counts = Annotated[Any, ctypes.c_int64 * (2 * MOST_PLAYERS + 1)]
Row = Annotated[Any, ctypes.c_uint16 * ROW_LENGTH]
Struct = TypeVar("Struct", bound=type[ctypes.Structure])


def record(struct: Struct) -> Struct:
    """Give a C structure the fields that its annotations name."""
    hints = get_type_hints(struct, include_extras=True)
    struct._fields_ = [
        (name, getattr(hint, "__metadata__", [hint])[0]) for name, hint in hints.items()
    ]
    return struct


@record
class Deck(ctypes.Structure):
    """A `DealPlan`: each seat's hand and pile in one row, and then the stock."""

    size: Count
    stock: Count
    """Where the stock starts."""
    cuts: Counts
    """Where each hand and pile starts, and where the last one ends."""
    starts: Counts
    ends: Counts
    """The stretches whose order is not known."""
    shuffled: Count
    """How many of those stretches each deal shuffles."""
    walked: Count
    """How many of them are stepped through their orderings instead, from one deal to the next."""
    tops: Count
    """How many cards are of the top rank."""
    cards: Row


@record
class Holder(ctypes.Structure):
    """One player's row of cards and its marks. See `rows`."""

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
    players: Annotated[Any, Holder * MOST_PLAYERS]


@record
class Scorecard(ctypes.Structure):
    """What every batch reports of each game."""

    rounds: Medium
    wars: Medium
    """The lanes notice a cycle late. Its rounds are then its period, and its wars `NOT_SET`."""
    outcome: Small
    peak: Small
    """The most top-rank cards that B held after any round."""
    a_tops: Small
    b_tops: Small
    """The top-rank cards dealt to A and to B."""


@record
class Details(ctypes.Structure):
    """What only the referee can tell of a game."""

    period: Medium
    """The length of a cycle's loop, or 0."""
    lead_changes: Medium
    last_lead_change: Medium
    """The round in which the lead last changed, or 0."""
    winner_fewest: Small
    longest_war: Small


@record
class Referee(ctypes.Structure):
    """A game that is being played out, and all that is noted along the way."""

    scorecard: Scorecard
    details: Details
    place: Count
    """How many games of the batch are behind it."""
    leader: Count
    """The last player to hold more cards than any other, as a set."""
    fewest: Counts
    """The fewest cards that each player has held."""
    game: Game
    mark: Game
    """An earlier position of the same game."""
