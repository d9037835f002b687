"""Which player a name in a file stands for."""

import re
from typing import TypeVar

from wartui_engine.errors import InputError, quoted

Held = TypeVar("Held")

ROLE = r"(?:player|hand|deck|p)[\s_#-]*"
BELONGINGS = r"(?:['’]?s?[\s_]+(?:hand|deck|cards))?"
_SEATS = (
    re.compile(rf"(?:{ROLE}(?:1|a|one)|alice|a){BELONGINGS}", re.IGNORECASE),
    re.compile(rf"(?:{ROLE}(?:2|b|two)|bob|b){BELONGINGS}", re.IGNORECASE),
)


def seat_of(name: str) -> int | None:
    """0 for a name of A's, such as `Player 1's deck`, 1 for one of B's, and None for any other."""
    return next((seat for seat, names in enumerate(_SEATS) if names.fullmatch(name)), None)


def in_seat_order(hands: list[tuple[str, Held]]) -> list[Held]:
    """Two named hands with A's first. Names such as `Player 2` decide, or else the order does."""
    (first_name, first), (second_name, second) = hands
    seats = seat_of(first_name), seat_of(second_name)
    if seats == (None, None) and first_name != second_name:
        is_numbered_backwards = first_name.replace("2", "1") == second_name
        seats = (1, 0) if is_numbered_backwards else (0, 1)
    if seats == (0, 1):
        return [first, second]
    if seats == (1, 0):
        return [second, first]
    raise InputError(
        f"{quoted(first_name)} and {quoted(second_name)} leave unclear who is A: "
        "call them Player 1 and Player 2."
    )
