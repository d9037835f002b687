"""How a player's cards are stored: in one row, cut into three stretches by four marks.

    cards:  . . . . [ on the table ) [ in hand ) [ on the won pile ) . . . .
                     ^table           ^hand       ^pile             ^end

Laying a card moves `hand` right, and winning cards writes them at `end`. So nothing else is ever
moved, until the marks have crept far enough for the row to be rewound.
"""

from wartui_engine.war.kernels.primitives import (
    copy_cards,
    count_level,
    level_at,
    same_levels,
    wrap,
)
from wartui_engine.war.kernels.state import REWIND_AFTER, Holder, Row, Rules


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


def append_laid(player: Holder, layer: int, taker: Holder) -> None:
    """Put one card of a player's stack behind the taker's cards."""
    taker.cards[wrap(taker.end)] = player.cards[wrap(player.table + layer)]
    taker.end += 1


def sort_cards(cards: Row, start: int, end: int, falling: bool) -> None:
    for unsorted in range(start + 1, end):
        card, place = cards[unsorted], unsorted
        while place > start and (cards[place - 1] < card) == falling:
            cards[place] = cards[place - 1]
            place -= 1
        cards[place] = card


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
