"""Cards under a row of column names.

Each cell of cards has an owner: the player who heads its column, or the one named in its row.
Without either, the shape of the table says whether the hands run across or down.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from wartui_engine.errors import InputError, quoted
from wartui_engine.war.hand_files.counts import drop_opening_counts
from wartui_engine.war.hand_files.lists import (
    DECK,
    MISSING,
    CardList,
    all_suited,
    check_size,
    counts_up,
    holds_cards,
    number_in,
    seat_of,
    size_of,
)
from wartui_engine.war.notation import is_suit

Rows = dict[str, list[str]]
"""The cells of each row, by its place."""

CARD_NAMES = ("card", "cards", "code", "rank", "face", "value", "hand", "deck", "pile", "number")
"""Of several such columns, one holds the cards and the others say the same again."""
_OWNER = re.compile(
    r"(?:player|seat|hand|deck|pile)(?: ?(?:id|no|num|number|name))?|owner|holder|who|side|name"
)
_POSITION = re.compile(r"(?:card )?(?:position|pos|order|depth)")
_COUNT = re.compile(r"(?:(?:hand|deck|cards?) ?)?(?:count|size|length)|(?:n|num|number of) ?cards")
_GAME = re.compile(r"(?:game|deal)(?: ?(?:id|no|number))?")
_ASIDE = re.compile(
    r"(?:.* )?(?:index|idx|id|no|nr|row|rounds?|turn|suit|colou?r|total|sum|scores?|points|winner|"
    r"wars|cards left|result|notes?|comments?|date|time|seed|count|size|remaining)(?: ?[0-9]+)?"
    r"|[#in]|unnamed.*"
)
_ORDINAL = re.compile(r"(?:first|second|third|fourth|fifth|top|bottom|[0-9]+(?:st|nd|rd|th)).*")
_NUMBERED = re.compile(r"((?:[^\W\d]| )*?) ?#?[0-9]+")


@dataclass(frozen=True, eq=False)
class FileColumn:
    """A column's name, and its cells by the place of their row."""

    number: int
    title: str
    cells: dict[str, str]

    @cached_property
    def name(self) -> str:
        return plain(self.title)

    @cached_property
    def filled(self) -> dict[str, str]:
        """The cells down to the last that is not a blank, or a mark for one."""
        cells = list(self.cells.items())
        while cells and cells[-1][1].lower() in MISSING:
            cells.pop()
        return {place: cell for place, cell in cells if cell}

    @property
    def has_cards(self) -> bool:
        return any(map(holds_cards, self.filled.values()))

    @property
    def is_suited(self) -> bool:
        return all(map(holds_cards, self.filled.values())) and all_suited(self.filled.values())

    @property
    def is_index(self) -> bool:
        """Whether it counts the rows, perhaps afresh for each player."""
        numbers = [number_in(cell) for cell in self.filled.values()]
        steps = (after in (numbers[0], (before or 0) + 1) for before, after in pairwise(numbers))
        return bool(numbers) and counts_up(numbers[:2]) and all(steps)


def plain(name: str) -> str:
    """A column's name in lower case, with spaces between its words."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_.:-]", " ", name).lower().split())


def is_column_name(title: str) -> bool:
    """Whether a title is one of those that say what a column holds."""
    name = plain(title)
    return is_aside(name) or name in CARD_NAMES or bool(_OWNER.fullmatch(name))


def card_series(titles: list[str]) -> list[int]:
    """The places of the titles that number the cards, as card1, card2 or first, second do."""
    series: dict[str, list[int]] = {}
    for place, name in enumerate(map(plain, titles)):
        if _ORDINAL.fullmatch(name):
            series.setdefault("ordinal", []).append(place)
        elif (match := _NUMBERED.fullmatch(name)) and not is_aside(name) and seat_of(name) is None:
            series.setdefault(match[1], []).append(place)
    longest = max((places for places in series.values() if places[1:]), key=len, default=[])
    numbers = {place: re.sub(r"[^0-9]", "", titles[place])[:9] for place in longest}
    return sorted(longest, key=lambda at: int(numbers[at])) if all(numbers.values()) else longest


def lists_in_table(place: str, titles: list[str], rows: Rows, players: int) -> list[CardList]:
    """The hands, or the deck, in the rows under the titles that stand at `place`."""
    width = max(map(len, (titles, *rows.values())))
    check_size(width * len(rows))
    padded = {row: cells + [""] * (width - len(cells)) for row, cells in rows.items()}
    columns = [
        FileColumn(index + 1, title, {row: cells[index] for row, cells in padded.items()})
        for index, title in enumerate(titles + [""] * (width - len(titles)))
    ]
    seats = [column for column in columns if seat_of(column.title) is not None]
    if seats[1:]:
        _refuse_other_cards(columns, seats)
        for column in columns:
            if column.name in CARD_NAMES and column.has_cards and not column.is_index:
                raise _unclear(column)
        return _down(seats, columns)
    cards = _card_columns(columns, players)
    if not cards:
        raise InputError(f"{place}: no column holds cards: head one card, or each with a player.")
    others = [column for column in columns if column not in cards]
    owner = _owner_column(others, players)
    _refuse_other_cards(columns, [*cards, owner] if owner else cards)
    if owner:
        return _across(_filled_down(owner), cards, others)
    if not cards[1:] and all(size_of(cell) == 1 for cell in cards[0].filled.values()):
        return _across(dict.fromkeys(rows, DECK), cards, others)
    if len(cards) != players:
        return _across({row: row for row in rows}, cards, others)
    if len(rows) == players:
        raise InputError(
            f"{place}, {quoted(','.join(titles))}, may head a hand in each column or in each row: "
            "name the columns Player 1,Player 2, or else drop the line."
        )
    return _down(cards, columns)


def is_aside(title: str) -> bool:
    """Whether a title names something other than cards, or their owner."""
    return any(kind.fullmatch(plain(title)) for kind in (_POSITION, _COUNT, _GAME, _ASIDE))


def _card_columns(columns: list[FileColumn], players: int) -> list[FileColumn]:
    """A numbered series, or the likeliest column named for cards, or else any that hold cards."""
    chosen = [columns[place] for place in card_series([column.title for column in columns])]
    named = [column for column in columns if column.name in CARD_NAMES and column.has_cards]
    if named and not chosen:
        suited = [column for column in columns if column.is_suited and column.name == "name"]
        has_suits = any(column.name == "suit" for column in columns)
        ranks = [column for column in named if column.name == "rank" and has_suits]
        chosen = suited or ranks or [min(named, key=_unlikeness_to_cards)]
    if chosen:
        # Cards may run on past the last title, as under `player,cards`.
        after = columns[max(column.number for column in chosen) :]
        return chosen if any(column.name for column in after) else chosen + after
    unknown = [
        column
        for column in columns
        if column.name and column.has_cards and not is_column_name(column.title)
    ]
    owned = any(_OWNER.fullmatch(column.name) for column in columns)
    if len(unknown) > players and unknown[0].is_index and len(unknown[0].cells) > players:
        unknown = unknown[1:]
    for column in unknown if unknown[1:] else ():
        values = set(column.filled.values())
        labels = len(values) == players < len(column.filled) and values <= set("0123456")
        if owned or labels or (column.is_index and len(column.filled) > 1):
            raise _unclear(column)
    return unknown


def _unlikeness_to_cards(column: FileColumn) -> tuple[bool, bool, int]:
    only_numbers = all(number_in(cell) is not None for cell in column.filled.values())
    return only_numbers, column.is_index, CARD_NAMES.index(column.name)


def _owner_column(columns: list[FileColumn], players: int) -> FileColumn | None:
    """The column named for the players, or else one that holds a name for each of them."""
    named = [column for column in columns if _OWNER.fullmatch(column.name) and column.filled]
    for column in named + [column for column in columns if not is_column_name(column.title)]:
        names = set(column.filled.values())
        seated = all(seat_of(name) is not None for name in names)
        could_name = (seated or not column.has_cards) and not all(map(is_suit, names))
        if len(names) == players and (column in named or could_name):
            return column
    return next((column for column in named if column.name != "name"), None)


def _refuse_other_cards(columns: list[FileColumn], used: list[FileColumn]) -> None:
    """What is left out must plainly be no cards."""
    kept, first = set(used), min(column.number for column in used)
    for column in columns:
        if column in kept:
            continue
        numbers = {row: cell for row, cell in column.cells.items() if number_in(cell) is not None}
        odd = [row for row in column.cells if row not in numbers]
        if len(odd) == 1 < len(numbers) and FileColumn(0, "", numbers).is_index:
            raise InputError(f"{odd[0]} has no row number, and could be a total: drop it.")
        before = column.number < first
        is_index = before and (column.is_index or not column.name)
        if column.has_cards and not is_index and not is_column_name(column.title):
            raise _unclear(column)


def _unclear(column: FileColumn) -> InputError:
    row, cell = next((row, cell) for row, cell in column.filled.items() if holds_cards(cell))
    return InputError(
        f"{row}: {quoted(cell)} may or may not be a card, as its column's name does not say: "
        f"drop column {column.number}, or head the columns Player 1,Player 2 or player,card."
    )


def _filled_down(column: FileColumn) -> dict[str, str]:
    """Each row's owner. A spreadsheet leaves a blank where the name is the same as above."""
    owners, owner = {}, ""
    for row, cell in column.cells.items():
        owners[row] = owner = cell or owner
    return owners


def _down(hands: list[FileColumn], columns: list[FileColumn]) -> list[CardList]:
    """A hand in each of some columns."""
    others = [column for column in columns if column not in hands]
    if any(size_of(cell) > 1 for hand in hands for cell in hand.filled.values()):
        _refuse_several_games(others)
    lists = [CardList(hand.title) for hand in hands]
    for hand, cards in zip(hands, lists, strict=True):
        for row in _in_order(hand, others):
            cards.add(f"{row}, column {hand.number}", hand.filled.get(row, ""))
    if not any(column.is_index for column in others):
        drop_opening_counts(lists)
    return lists


def _across(
    owners: dict[str, str], cards: list[FileColumn], others: list[FileColumn]
) -> list[CardList]:
    """A hand in the rows of each owner."""
    _refuse_several_games(others)
    suits = next((column.cells for column in others if column.name == "suit"), {})
    suited = {row: f"{cell} {suits.get(row, '')}" for row, cell in cards[0].filled.items()}
    if not cards[1:] and all(holds_cards(cell) and size_of(cell) == 1 for cell in suited.values()):
        cards = [FileColumn(cards[0].number, "", dict.fromkeys(owners, "") | suited)]
    lists: dict[str, CardList] = {}
    for row in _in_order(cards[0], others):
        owner = owners[row]
        hand = lists.setdefault(owner.lower(), CardList("" if owner == row else owner))
        cells = {f"{row}, column {column.number}": column.cells[row] for column in cards}
        for place, cell in FileColumn(0, "", cells).filled.items():
            hand.add(place, cell)
        for column in others:
            if _COUNT.fullmatch(column.name) and (count := number_in(column.cells[row])):
                hand.counts[row] = count
    return [lists[owner] for owner in dict.fromkeys(map(str.lower, owners.values()))]


def _in_order(cards: FileColumn, others: list[FileColumn]) -> list[str]:
    """The rows, in the order of a column of positions if there is one."""
    for column in others:
        positions = {row: number_in(cell) for row, cell in column.cells.items()}
        if _POSITION.fullmatch(column.name) and None not in positions.values():
            return sorted(positions, key=lambda row: positions[row] or 0)
    return list(cards.cells)


def _refuse_several_games(columns: list[FileColumn]) -> None:
    for column in columns:
        if _GAME.fullmatch(column.name) and len(games := set(column.filled.values())) > 1:
            raise InputError(f"column {column.number} numbers {len(games):,} games: keep one.")
