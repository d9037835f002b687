"""The ways in which a text file lays out two hands.

A layout cuts the lines into each player's *pieces*: runs of cards, top first, each under the name
of its place in the file, so that a bad card can be pointed at.
"""

import re
from dataclasses import dataclass
from itertools import islice, takewhile

from wartui_engine.errors import InputError, LimitError, quoted
from wartui_engine.war.cards import MAX_CARDS
from wartui_engine.war.hand_files.player_names import BELONGINGS, ROLE, in_seat_order, seat_of
from wartui_engine.war.notation import cards_in, words_of
from wartui_engine.wording import counted

Pieces = dict[str, str]

MAX_LINES = 2 * MAX_CARDS

_ORNAMENTS = re.compile(r"^\s*(?:[>*•-]\s+)+|\*\*|(?<!\S)#+(?:\s.*|$)")
"""A forum's quote marks, bullets and bold, and a comment (`# this`, but not a cell's `#N/A`)."""
_EMPTY = re.compile(r'[\s,;"=_*-]*|[\s|:]*--[\s|:-]*|\s*```\w*\s*')
"""A blank row, a ruled line or a fence."""
_PLAYER = rf"(?:{ROLE}(?:\d|a|b|one|two)|alice|bob){BELONGINGS}"
_HEADINGS = (
    re.compile(r'"?(?P<name>[^\W\d_][\w .#\'’-]{0,30}?)\s*"?\s*[:=](?P<cards>.*)'),
    re.compile(rf'"?(?P<name>{_PLAYER})\b(?:\s+[-–]\s)?(?P<cards>.*)', re.IGNORECASE),
)
_LETTER_HEADING = re.compile(r'\s*"?(?P<name>[ab])(?![^\s,;"])(?P<cards>.*)', re.IGNORECASE)
_TWO_PLAYERS = re.compile(rf"\s*(?:{_PLAYER}|a)\s+(?:{_PLAYER}|b)\s*", re.IGNORECASE)
_HAND_BORDER = re.compile(r"\||\s(?:v|vs\.?)\s|(?<=\]),?(?=\s*\[)", re.IGNORECASE)
_CELL_BORDER = re.compile(r"[,;\t|]")
_PROSE = re.compile(r"[^\W\d_]{3}|[^\W\x00-\x7f]")


@dataclass(frozen=True)
class Line:
    """A line that has something on it, numbered as in the file."""

    number: int
    text: str

    @property
    def place(self) -> str:
        return f"line {self.number}"


Headings = dict[Line, tuple[str, str]]
"""The lines that name a player, each with the name and the cards beside it."""


def read_lines(text: str) -> tuple[list[Line], list[Line]]:
    """The title lines at the top and the lines below them, without blanks and # comments."""
    bare = (line and _ORNAMENTS.sub("", line) for line in text.splitlines())
    filled = (
        Line(number, line)
        for number, line in enumerate(bare, 1)
        if line and not _EMPTY.fullmatch(line)
    )
    lines = list(islice(filled, MAX_LINES + 1))
    if len(lines) > MAX_LINES:
        raise LimitError(
            f"it has over {MAX_LINES:,} lines, and a game holds at most {MAX_CARDS:,} cards."
        )
    headings = _headings(lines)
    titles = list(takewhile(lambda line: line not in headings and _is_title(line), lines))
    return titles, lines[len(titles) :]


def pieces_of(lines: list[Line], titles: list[Line]) -> list[Pieces]:
    """A's pieces and B's, in whichever layout the lines have."""
    if lines and _is_column_header(lines[0]):
        return _columns(lines[0], lines[1:])
    if headings := _headings(lines) or _letter_headings(lines):
        return _headed_blocks(lines, headings, titles)
    if len(lines) > 3 and _count_on(lines[0]) is not None:
        return _counted_blocks(lines)
    _refuse_possible_columns(titles[-1:] + lines)
    hands = [hand for line in lines for hand in _hands_on(line)]
    if len(hands) != 2:
        raise _not_two_hands(len(hands), lines, titles)
    return hands


def _hands_on(line: Line) -> list[Pieces]:
    parts = _HAND_BORDER.split(line.text)
    if len(parts) == 1:
        return [{line.place: line.text}]
    return [{f"{line.place}, hand {index}": part} for index, part in enumerate(parts, 1)]


def _is_card(word: str) -> bool:
    try:
        return word.lower() == "rest" or bool(cards_in(word))
    except InputError:
        # Too long a run of cards must get its error, and not pass for a title.
        return len(word) > MAX_CARDS


def _is_title(line: Line) -> bool:
    """Whether a line is prose. A hand with a slip in it is not, and so gets its own error."""
    if line.text.lstrip().startswith(("{", "[")) or "|" in line.text or _is_column_header(line):
        return False
    name, cards = _heading(line) or ("", "")
    beside = words_of(cards)
    if re.match(ROLE + r"\d", name, re.IGNORECASE) or (beside[1:] and all(map(_is_card, beside))):
        return False
    words = words_of(line.text)
    others = [word for word in words if not _is_card(word)]
    return any(map(_PROSE.search, others)) and len(words) - len(others) <= max(len(others), 2)


def _heading(line: Line) -> tuple[str, str] | None:
    """The name and whatever follows it, if the line could be naming a player."""
    match = next(filter(None, (form.match(line.text.strip()) for form in _HEADINGS)), None)
    if match and all(map(_is_card, words_of(match["cards"])[:1])):
        return match["name"], match["cards"]
    return None


def _headings(lines: list[Line]) -> Headings:
    found = {line: heading for line in lines if (heading := _heading(line))}
    seated = [line for line, (name, _) in found.items() if seat_of(name) is not None]
    if seated:
        # Above the first player's heading, `Game: 1` is a title.
        return {line: found[line] for line in found if line.number >= seated[0].number}
    # Any two names will do, unless both could be titles that stand above the hands.
    above_hands = list(found) == lines[: len(found)] and len(lines) > len(found)
    return found if len(found) > 1 and not above_hands else {}


def _letter_headings(lines: list[Line]) -> Headings:
    """Bare labels. `A` alone could be an ace, but `B` is no card, and so it settles both."""
    matches = {line: match for line in lines if (match := _LETTER_HEADING.match(line.text))}
    found = {
        line: (match["name"].upper(), match["cards"])
        for line, match in matches.items()
        if line is lines[0] or match["name"] in "bB"
    }
    return found if [name for name, _ in found.values()] == ["A", "B"] else {}


def _headed_blocks(lines: list[Line], headings: Headings, titles: list[Line]) -> list[Pieces]:
    """`Player 1:` and `Player 2:`, each with its cards beside or below it."""
    blocks: list[tuple[str, Pieces]] = []
    for line in lines:
        if line in headings:
            name, cards = headings[line]
            blocks.append((name, {line.place: cards}))
        elif blocks:
            blocks[-1][1][line.place] = line.text
        else:
            raise InputError(f"{line.place} is neither player's: put it under Player 1 or 2.")
    if len(blocks) != 2:
        raise _not_two_hands(len(blocks), list(headings), titles)
    return in_seat_order(blocks)


def _count_on(line: Line) -> int | None:
    count = " ".join(words_of(line.text))
    return int(count) if re.fullmatch(r"[0-9]{1,9}", count) else None


def _counted_blocks(lines: list[Line]) -> list[Pieces]:
    """CodinGame's layout: a count and that many cards, twice."""
    waiting = lines[::-1]
    blocks: list[Pieces] = []
    counts = []
    while waiting and len(blocks) < 2 and (count := _count_on(waiting[-1])) is not None:
        counts.append(f"{waiting.pop().place} says {count}")
        pieces: Pieces = {}
        held = 0
        while waiting and held < count:
            line = waiting.pop()
            pieces[line.place] = line.text
            held += len(words_of(line.text))
        if held != count:
            raise _miscounted(counts, f"what follows is {held}")
        blocks.append(pieces)
    if waiting:
        raise _miscounted(counts, f"{waiting[-1].place} is left over")
    if len(blocks) < 2:
        raise _miscounted(counts, "that leaves no second hand")
    return blocks


def _miscounted(counts: list[str], problem: str) -> InputError:
    return InputError(
        f"a count disagrees with its cards ({', '.join(counts)}, but {problem}): "
        "mend it, or head the hands Player 1: and Player 2:."
    )


def _cells(line: Line) -> list[str]:
    return [cell.strip(' "') for cell in _CELL_BORDER.split(line.text)]


def _is_column_header(line: Line) -> bool:
    seats = (seat_of(cell.removesuffix(":")) for cell in _cells(line))
    return [seat for seat in seats if seat is not None] in ([0, 1], [1, 0])


def _columns(header: Line, rows: list[Line]) -> list[Pieces]:
    """A spreadsheet with a column for each player, and perhaps row numbers or notes."""
    names = [name.removesuffix(":") for name in _cells(header)]
    players = [index for index, name in enumerate(names) if seat_of(name) is not None]
    columns: dict[int, Pieces] = {index: {} for index in players}
    for count, row in enumerate(rows):
        for index, cell in enumerate(_cells(row)):
            is_row_number = index < players[0] and cell in (str(count), str(count + 1))
            is_note = any(names[index : index + 1]) and _PROSE.search(cell) and not _is_card(cell)
            if index in columns:
                columns[index][f"{row.place}, column {index + 1}"] = cell
            elif cell and not is_row_number and not is_note:
                raise InputError(f"{row.place}: {quoted(cell)} is in neither player's column.")
    return in_seat_order([(names[index], columns[index]) for index in players])


def _refuse_possible_columns(lines: list[Line]) -> None:
    """Under `Tom,Ann` the hands could run down or across, or the names may not be players."""
    if len(lines) < 3:
        return
    header, *rows = lines
    if _TWO_PLAYERS.fullmatch(header.text):
        is_table = all(len(words_of(row.text)) <= 2 for row in rows)
    else:
        widths = [len(list(filter(None, _cells(line)))) for line in lines]
        is_table = _is_title(header) and widths[0] == max(widths[1:]) == 2
    if is_table:
        raise InputError(
            f"{header.place}, {quoted(header.text.strip())}, may head two columns: for a hand a "
            "column write Player 1,Player 2 and use commas or tabs, or else drop the line."
        )


def _not_two_hands(count: int, lines: list[Line], titles: list[Line]) -> InputError:
    places = ", ".join(str(line.number) for line in lines[:4]) + ", …" * (len(lines) > 4)
    found = f"{counted(count, 'hand')} (line{'s' * (len(lines) > 1)} {places})"
    found = found if count else "no hands"
    if titles and count < 2:
        found += f", as {titles[-1].place}, {quoted(titles[-1].text.strip())}, is not cards"
    return InputError(f"it has {found}: write two, a hand a line, or as 1 3 5 | 2 4.")
