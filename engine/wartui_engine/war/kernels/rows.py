"""How a player's cards are stored: in one row, cut into three stretches by four marks.

    cards:  . . . . [ on the table ) [ in hand ) [ on the won pile ) . . . .
                     ^table           ^hand       ^pile             ^end

Laying a card moves `hand` right, and winning cards writes them at `end`. So nothing else is ever
moved, until the marks have crept far enough for the row to be rewound.
"""

from wartui_engine.war.kernels.primitives import (
    copy_cards,
    count_level,
    each,
    level_at,
    same_levels,
    wrap,
)
from wartui_engine.war.kernels.state import MOST_PLAYERS, REWIND_AFTER, Game, Holder, Row, Rules


def is_in(seat: int, seats: int) -> bool:
    """The loops of every round ask this of all six seats, since that runs faster than `each`."""
    return seats >> seat & 1 != 0


def held(player: Holder) -> int:
    """The cards in the hand and on the pile."""
    return player.end - player.hand


def laid(player: Holder) -> int:
    return player.hand - player.table


def showing(player: Holder) -> int:
    """The level of the player's face-up card, which is the last one they laid."""
    return level_at(player.cards, player.hand - 1)


def top_cards(player: Holder, rules: Rules) -> int:
    """How many cards of the top rank the player holds."""
    return count_level(player.cards, player.hand, held(player), rules.top_level)


def most_laid(game: Game, stacks: int) -> int:
    most = 0
    for seat in each(stacks):
        most = max(most, laid(game.players[seat]))
    return most


def copy_stacks(game: Game, stacks: int, cards: Row, at: int) -> int:
    """Copy each of these stacks in turn, and say where they end."""
    for seat in range(MOST_PLAYERS):
        if is_in(seat, stacks):
            player = game.players[seat]
            count = laid(player)
            if count == 1:
                cards[wrap(at)] = player.cards[wrap(player.table)]
            else:
                copy_cards(player.cards, player.table, count, cards, at)
            at += count
    return at


def copy_layer(game: Game, layer: int, stacks: int, cards: Row, at: int) -> int:
    """Copy one card from each of these stacks that is so tall, and say where they end."""
    for seat in each(stacks):
        player = game.players[seat]
        if layer < laid(player):
            cards[wrap(at)] = player.cards[wrap(player.table + layer)]
            at += 1
    return at


def sort_cards(cards: Row, start: int, end: int, falling: bool) -> None:
    """An insertion sort with nothing to mispredict: each card is carried past all before it."""
    for newest in range(start + 1, end):
        card = cards[wrap(newest)]
        for place in range(start, newest):
            high, low = max(card, cards[wrap(place)]), min(card, cards[wrap(place)])
            cards[wrap(place)], card = (high, low) if falling else (low, high)
        cards[wrap(newest)] = card


def clear_table(player: Holder) -> None:
    if player.hand > REWIND_AFTER:
        copy_holding(player, player)
    player.table = player.hand


def copy_holding(player: Holder, copy: Holder) -> None:
    """Between rounds, copy the cards held to the start of a row, which may be their own."""
    in_hand, count = player.pile - player.hand, held(player)
    copy_cards(player.cards, player.hand, count, copy.cards, 0)
    copy.table, copy.hand, copy.pile, copy.end = 0, 0, in_hand, count


def same_holding(player: Holder, other: Holder) -> bool:
    count = held(player)
    return count == held(other) and same_levels(
        player.cards, player.hand, other.cards, other.hand, count
    )
