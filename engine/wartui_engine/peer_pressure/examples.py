"""Positions that each teach one thing."""

from dataclasses import dataclass

from wartui_engine.peer_pressure.parsing import parse_owners
from wartui_engine.peer_pressure.position import Position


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
        "Too large for a value, but the Main Theorem's intervals stop both players.",
    ),
)

OPENING = EXAMPLES[0].position
