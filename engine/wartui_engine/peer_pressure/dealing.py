"""Where positions come from: the paper's two ways of dealing, and a few examples.

In a deal, Alice gets `ratio` cards for each of Bob's.
"""

import random
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from math import floor
from typing import NoReturn

from wartui_engine.errors import InputError, quoted
from wartui_engine.peer_pressure.cuts import PHI
from wartui_engine.peer_pressure.parsing import parse_owners
from wartui_engine.peer_pressure.position import Position, check_size

MIN_RATIO, MAX_RATIO = 0.01, 100.0


class Dealing(StrEnum):
    """SPLIT deals hands of fixed sizes. COIN tosses a biased coin for each card."""

    SPLIT = "split"
    COIN = "coin"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise InputError(f"dealing is split or coin, not {quoted(str(value))}.")


def parse_ratio(text: str) -> float:
    """A ratio written as 1.5, 3:2, 3/2 or phi."""
    if text.strip().lower() in {"phi", "φ"}:
        return PHI
    alice, divided, bob = text.replace(":", "/").partition("/")
    try:
        ratio = float(alice) / (float(bob) if divided else 1)
    except (ValueError, ZeroDivisionError):
        raise InputError(f"{quoted(text)} is not a ratio. Write 1.5, 3:2 or phi.") from None
    check_ratio(ratio)
    return ratio


def check_ratio(ratio: float) -> None:
    if not MIN_RATIO <= ratio <= MAX_RATIO:
        raise InputError(f"The ratio must be from {MIN_RATIO:g} to {MAX_RATIO:g}, not {ratio:g}.")


def alice_share(ratio: float) -> Fraction:
    """The part of the deck that is Alice's due, r / (r + 1)."""
    check_ratio(ratio)
    as_typed = Fraction(ratio).limit_denominator(10**6)
    return as_typed / (as_typed + 1)


def split_hand_size(cards: int, ratio: float) -> int:
    """Alice's cards in a split deal: her share, with a half rounded up, but neither hand empty."""
    return max(min(floor(cards * alice_share(ratio) + Fraction(1, 2)), cards - 1), 1)


def check_dealable(cards: int) -> None:
    if cards < 2:
        raise InputError(f"A deal needs at least 2 cards, not {cards}.")


def random_deal(
    cards: int, ratio: float = 1.0, dealing: Dealing = Dealing.SPLIT, seed: int | None = None
) -> Position:
    """Deal the cards 1 to `cards`. A coin may give them all to one player."""
    check_dealable(cards)
    check_size(cards)
    chance, deck = random.Random(seed), range(1, cards + 1)
    if Dealing(dealing) is Dealing.SPLIT:
        alice = set(chance.sample(deck, split_hand_size(cards, ratio)))
    else:
        share = float(alice_share(ratio))
        alice = {card for card in deck if chance.random() < share}
    return Position(alice, set(deck) - alice)


@dataclass(frozen=True)
class Example:
    """A position with a name, and a sentence on what to see in it."""

    name: str
    lesson: str
    position: Position


def _example(name: str, owners: str, lesson: str) -> Example:
    return Example(name, lesson, parse_owners(owners))


EXAMPLES = (
    _example(
        "The first guess",
        "AABAB",
        "With five cards comes the first position in which neither player can force a win.",
    ),
    _example(
        "The one winning card",
        "ABAAB",
        "Alice can force a win, but neither with her lowest card nor with her highest.",
    ),
    _example(
        "Strength in numbers",
        "AAAAABBB",
        "The five lowest cards beat the three highest, because 5/3 is just over φ.",
    ),
    _example(
        "Just short of φ",
        "AAAAAAAABBBBB",
        "The eight lowest cards lose to the five highest, because 8/5 is just under φ.",
    ),
    _example(
        "Turn and turn about",
        "ABABABABABABABAB",
        "The hands alternate, and Bob is one step ahead all the way up.",
    ),
    _example(
        "A full deck",
        "ABBABAABBAAABBABABBAABABBBAABAABBABAABBBAAABABBAABAB",
        "Too large for an exact value, but the Main Theorem's intervals stop both players.",
    ),
)

OPENING = EXAMPLES[0].position
