"""The lines of a text file: what each says once its ornaments are gone, and which are not cards."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from wartui_engine.errors import LimitError, quoted
from wartui_engine.war.cards import MAX_CARDS
from wartui_engine.war.hand_files.lists import MISSING, PLAYER, PROSE, check_size, is_card
from wartui_engine.war.notation import is_suit, words_of

MAX_LINES = 2 * MAX_CARDS
MAX_LINE_LENGTH = 64 * MAX_CARDS

_PADDING = re.compile(" {4,}")
_ORNAMENTS = (
    r"^\s*(?:[>*•-]\s+)+|\*\*|(?<!`)`(?!`)",  # A forum's quotes, bullets, bold and code.
    r"^\s*[=~-]{2,} | [=~-]{2,}\s*$",  # Rules around a heading.
    r"(?<=[ ,]\w)\.\s*$|(?<=[ ,]\w\w)\.\s*$",  # A full stop after the last card.
    r"^\s*\[1\] (?! *\[)",  # How R starts to print a list.
    r"^\s*[(\[](?=\[)|(?<=\])[)\]]\s*$",  # The brackets around all the hands.
    r"\b(?:deque|array)\((?=\[)",
)
_OTHER_SPELLINGS = (
    (re.compile("|".join(_ORNAMENTS)), ""),
    (re.compile(r" ?(?:->|=>|→)"), ":"),
    (re.compile(r"(?<=\w\w)\[(\d)\](?= ?[:=])"), r" \1"),  # hands[0] =
    (re.compile(r"^\s*player: *([0-6])\s*$", re.I), r"Player \1:"),
)
_COMMENT = re.compile(r"(?<!\S)#+(?: (?!\s*\|)(.*)|$)")
"""`# this`, but not a cell that holds `#` or `#N/A`."""
_EMPTY = re.compile(
    r'[\s,;"=_*|-]*|[\s|:+]*+-[\s|:+-]*|\s*(?:```\w*|vs\.?|versus|\d{4}-\d\d-\d\d)\s*', re.I
)
"""A blank row, a ruled line, a fence, a date or the like."""
_TOTALS = re.compile(
    r"[\W\d]*+(?:(?:grand )?totals?|sum|mean|average|counts?|size|scores?|wins)(?: cards)?[\W\d]*",
    re.I,
)
_STATED_COUNT = re.compile(
    r"(?:\b(?:has|holds|with) | [-–] )?[(\[]?\b(?<!player )(?<!player #)"
    r"(?!(?<=hand |deck |team |pile |seat )\d )(\d{1,9}) cards?\b[)\]]?"
    r"|\b(?:count|size|length|n|^cards) ?[:=] ?(\d{1,9})[\s,;]*$"
    r"|(?<=[\w:]) ?\((\d{1,9})\)|(?<=\w) ?\[(\d{1,9})\](?= ?:)",
    re.I,
)
_DECIMAL_COMMA = re.compile(r"(?<![^;])(\d+),00?(?![^;])")
_NEXT_PLAYER = re.compile(
    rf"(?:[|;/\t]|\b(?:vs\.?|and) ) ?(?=(?:{PLAYER}|[^\W\d]+) ?[:=])"
    rf"|(?<=[,; ])(?=(?:{PLAYER}|[b-f]) ?[:=])",
    re.I,
)
_HEADINGS = (
    re.compile(
        r'"?(?P<name>[^\W\d_][\w .#\'’-]{0,30}?)(?: ?\([^()]*\))? *"? *[:=](?P<cards>.*)',
    ),
    re.compile(rf'["\[]?(?P<name>{PLAYER})\b\]?(?: +[-–] | has )?(?P<cards>.*)', re.I),
)


@dataclass(eq=False)
class TextLine:
    """A line that has something on it."""

    number: int
    text: str
    above: str | None = None
    """The comment between it and the line before, which is empty for a blank or a ruled line."""
    counts: list[int] = field(default_factory=list)
    """The counts that it spelt out, as in `3 cards`, which are no longer in its text."""
    part: str = ""

    @property
    def place(self) -> str:
        return f"line {self.number}{self.part}"

    @property
    def shown(self) -> str:
        return f"{self.place}, {quoted(self.text.strip())},"

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.text)

    @cached_property
    def heading(self) -> tuple[str, str] | None:
        """The name and whatever follows it, if the line could be naming a list of cards."""
        match = next(filter(None, (form.match(self.text.strip()) for form in _HEADINGS)), None)
        if match and all(map(is_card, words_of(match["cards"])[:1])):
            return match["name"].strip(), match["cards"]
        return None

    @property
    def is_prose(self) -> bool:
        """Whether it could be a title. A hand with a slip in it is not, and gets its own error."""
        if self.text.lstrip().startswith(("{", "[")) or "|" in self.text:
            return False
        beside = words_of(self.heading[1]) if self.heading else []
        if beside[1:] and all(map(is_card, beside)):
            return False
        if self.words[1:] and is_card(self.words[0]) and not self.words[1][0].isalnum():
            return False  # It is a card with a note, such as `K (top card)`.
        others = [word for word in self.words if not is_card(word)]
        cards = len(self.words) - len(others)
        return any(map(PROSE.search, others)) and cards <= max(len(others), 2)

    @property
    def is_remark(self) -> bool:
        """Whether it is so plainly prose that no card could hide in it."""
        filled = [word for word in self.words if word.lower() not in MISSING]
        prose = [word for word in filled if PROSE.search(word) and not is_card(word)]
        cards = [word for word in self.words if is_suit(word) or " " in word]
        is_sentence = len(prose) > 1 and (len(self.words) > 2 or ":" in self.text)
        is_call = self.text.rstrip().endswith(("?", "!"))
        has_cards = cards or all(map(is_card, self.words[-2:]))
        return (is_sentence or is_call) and not has_cards and not self.heading and self.is_prose

    def cells(self, delimiter: str) -> list[str]:
        if not delimiter:
            return self.words
        row = next(csv.reader([self.text], delimiter=delimiter, skipinitialspace=True))
        return [cell.strip() for cell in row]


def lines_of(text: str) -> list[TextLine]:
    lines = list(islice(_filled_lines(text), MAX_LINES + 1))
    if len(lines) > MAX_LINES:
        raise LimitError(
            f"it has over {MAX_LINES:,} lines, and a game holds at most {MAX_CARDS:,} cards."
        )
    check_size(sum(len(re.findall(r"\w+", line.text)) for line in lines))
    for line in lines:
        if (bare := line.text.strip())[0] == "|" == bare[-1]:
            line.text = bare[1:-1].replace("|", "\t" if lines[1:] else "|")
    return lines


def _filled_lines(text: str) -> Iterator[TextLine]:
    above: str | None = None
    line = TextLine(0, "")
    for number, written in enumerate(text.splitlines(), 1):
        if len(written := _PADDING.sub("   ", written.replace("\xa0", " "))) > MAX_LINE_LENGTH:
            raise LimitError(
                f"line {number} is too long: a game holds at most {MAX_CARDS:,} cards."
            )
        for pattern, plainly in _OTHER_SPELLINGS:
            written = pattern.sub(plainly, written)
        written, *comment = _COMMENT.split(written)
        counts = [int("".join(groups)) for groups in _STATED_COUNT.findall(written)]
        written = "" if _TOTALS.fullmatch(written) else _STATED_COUNT.sub("", written)
        if _EMPTY.fullmatch(written.strip(": ")):
            line.counts += counts
            above = (comment and comment[0]) or above or ""
            continue
        if ";" in written:
            written = _DECIMAL_COMMA.sub(r"\1", written)
        line = TextLine(number, written, above, counts)
        above = None
        hands = [
            TextLine(number, hand.rstrip("|, "), part=f", hand {index}")
            for index, hand in enumerate(filter(None, _NEXT_PLAYER.split(written)), 1)
        ]
        are_named = hands[1:] and all(hand.heading and hand.heading[1].strip() for hand in hands)
        yield from hands if are_named else [line]
