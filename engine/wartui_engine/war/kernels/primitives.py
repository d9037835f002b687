"""The few operations that plain Python and machine code must spell differently.

These are the definitions. `compiled` gives numba a fast twin of each.
"""

from wartui_engine.war.kernels.state import SUIT_BITS, Game, Player, Row


def wrap(number: int) -> int:
    """The low 64 bits."""
    return number % 2**64


def overflow(word: int, factor: int) -> int:
    """The bits of a product that `wrap` drops."""
    return word * factor >> 64


def level_at(cards: Row, place: int) -> int:
    return int(cards[place]) >> SUIT_BITS


def copy_cards(source: Row, start: int, count: int, target: Row, at: int) -> None:
    """Copy cards, leftwards if within one row. What lay just past the copy may be overwritten."""
    target[at : at + count] = source[start : start + count]


def count_level(cards: Row, start: int, count: int, level: int) -> int:
    return sum(card >> SUIT_BITS == level for card in cards[start : start + count])


def same_levels(cards: Row, start: int, others: Row, other_start: int, count: int) -> bool:
    return all(
        level_at(cards, start + place) == level_at(others, other_start + place)
        for place in range(count)
    )


def head_start(cards: Row, start: int, count: int, word: int) -> tuple[int, int, int]:
    """Begin a shuffle of up to sixteen cards by any quicker means. Plain Python has none.

    Returns how many cards are done, what is left of the word, and the ways that it chose among.
    """
    return 1, word, 1


def announce(game: Game, event: int, player: Player) -> None:
    """Tell whoever is watching this game what `player` just did. Nobody watches compiled games."""
    if watcher := getattr(game, "watcher", None):
        watcher(event, player)
