"""The few operations that plain Python and machine code must spell differently.

These are the definitions. `compiled` gives numba a fast twin of each.
"""

from functools import cache

from wartui_engine.war.kernels.state import SUIT_BITS, Game, Row


def wrap(number: int) -> int:
    """The low 64 bits."""
    return number % 2**64


def overflow(word: int, factor: int) -> int:
    """The bits of a product that `wrap` drops."""
    return word * factor >> 64


@cache
def each(members: int) -> tuple[int, ...]:
    """The members of a set that has a bit for each, lowest first."""
    return tuple(bit for bit in range(members.bit_length()) if members >> bit & 1)


def first(members: int) -> int:
    return each(members)[0]


def level_at(cards: Row, place: int) -> int:
    return int(cards[place]) >> SUIT_BITS


def copy_cards(source: Row, start: int, count: int, target: Row, at: int) -> None:
    """Copy cards, leftwards if within one row. What lay just past the copy may be overwritten."""
    target[at : at + count] = source[start : start + count]


def swap_cards(cards: Row, start: int, one: int, other: int) -> None:
    """Exchange two cards, whose places are counted from `start`."""
    cards[start + one], cards[start + other] = cards[start + other], cards[start + one]


def count_level(cards: Row, start: int, count: int, level: int) -> int:
    return sum(card >> SUIT_BITS == level for card in cards[start : start + count])


def same_levels(cards: Row, start: int, others: Row, other_start: int, count: int) -> bool:
    return all(
        level_at(cards, start + place) == level_at(others, other_start + place)
        for place in range(count)
    )


def head_start(cards: Row, start: int, count: int, word: int, reach: int) -> int:
    """Take a shuffle's first steps by any quicker means, and say how many. Python has none."""
    return 0


def announce(game: Game, event: int, seat: int) -> None:
    """Tell whoever is watching this game what a player just did. Nobody watches compiled games."""
    if watcher := getattr(game, "watcher", None):
        watcher(event, seat)
