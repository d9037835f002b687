"""Finding a table in text: whether a line names the columns below it, or is a title or a hand."""

import re

from wartui_engine.errors import InputError
from wartui_engine.war.hand_files.lines import TextLine
from wartui_engine.war.hand_files.lists import (
    PROSE,
    CardList,
    all_suited,
    counts_up,
    holds_cards,
    number_in,
    seat_of,
)
from wartui_engine.war.hand_files.tables import Rows, card_series, is_column_name, lists_in_table

_SPACED_TITLE = re.compile(r'[^\s"]*[^\s\d"] \d+(?!\S)|[^\s"]+')
_INDEX_FIRST = re.compile(r"(?:player|seat|index|id)(?:[,;\t]| (?!\w*s\b))", re.I)


def table_in(lines: list[TextLine], titles: int, players: int) -> list[CardList]:
    """The lists under a row of column names, which is the last title or the line after it."""
    # Rows with notes pass for titles too, so the names may also be among the first few lines.
    early = [row for row, line in enumerate(lines[1:6][:titles]) if re.search("[,;\t]", line.text)]
    for start in sorted({titles, titles - 1, *early} & {*range(len(lines) - 1)}, reverse=True):
        if table := _table_under(lines[start], lines[start + 1 :], players):
            return table
    # Programs write their column names as a comment. One that names no index changes nothing.
    if lines and _INDEX_FIRST.match(comment := lines[0].above or ""):
        return _table_under(TextLine(lines[0].number - 1, comment), lines, players)
    return []


def _table_under(header: TextLine, lines: list[TextLine], players: int) -> list[CardList]:
    """The lists below a line, or none if that line does not name their columns."""
    first_row = lines[0].text
    if first_row.lstrip().startswith(("[", "(")) or (":" in first_row and lines[0].heading):
        return []
    delimiter = max(["", *"\t;|,"], key=lambda sign: header.text.count(sign) if sign else 0)
    titles = header.cells(delimiter) if delimiter else _SPACED_TITLE.findall(header.text)
    rows = {line.place: line.cells(delimiter) for line in lines}
    body = list(rows.values())
    numbered = counts_up([number_in(cells[0]) if cells else None for cells in body])
    if numbered and titles[1:] and not any(titles[1:]) and titles[0].lower() == "player":
        titles[1] = "cards"
    one_short = lines[1:] and set(map(len, body)) == {len(titles) + 1}
    runs_on = "".join(titles[-1:]).lower() in ("cards", "hand", "deck")
    if numbered and one_short and not runs_on:
        titles = ["", *titles]  # R and pandas print no title over the row numbers.
    is_spaced = not delimiter and "  " not in header.text.strip()
    is_table = _are_titles(titles, body, players, spaced=is_spaced) and (
        delimiter or card_series(titles) or _lines_up(header, titles, rows, numbered, players)
    )
    return lists_in_table(header.place, titles, rows, players) if is_table else []


def _lines_up(
    header: TextLine, titles: list[str], rows: Rows, numbered: bool, players: int
) -> bool:
    """Whether words with only spaces between them head columns, rather than make a title."""
    widths = {len(cells) for cells in rows.values()}
    names_players = any(seat_of(title) is not None for title in titles)
    if widths == {len(titles)}:
        return names_players or numbered or len(rows) > players
    if names_players and max(widths) == len(titles):
        short = next(place for place, cells in rows.items() if len(cells) < len(titles))
        raise InputError(f"{short} does not fill the columns: put commas or tabs between them.")
    if numbered and not names_players:
        raise InputError(
            f"{header.shown} may be a title, or may head a column of player numbers: "
            "put commas between the columns, or drop the line."
        )
    return False


def _are_titles(titles: list[str], rows: list[list[str]], players: int, *, spaced: bool) -> bool:
    """Whether some cells name the columns below them, rather than being cards or a title."""
    width = max(len(list(filter(None, cells))) for cells in rows)
    named = [title for title in titles if title]
    seats = [title for title in named if seat_of(title) is not None]
    series = [titles[place] for place in card_series(titles)]
    others = [title for title in named if title not in seats + series]
    if len(titles) < 2 or max(map(len, rows)) < 2:
        return False
    if any(map(str.isdigit, named)):
        return (len(rows) >= players or not titles[0]) and _number_the_columns(titles, rows)
    if all(map(holds_cards, named)) or (spaced and not all(map(is_column_name, others))):
        return False
    if len(set(map(seat_of, seats))) > 1:
        return not any(map(holds_cards, others))
    # Beside other names, and above nothing but cards, Jack and Bob are names like any other.
    doubtful = [*seats, *filter(holds_cards, others)]
    are_names = all(map(str.isalpha, named)) and all(map(holds_cards, filter(None, rows[0])))
    if doubtful and not (are_names and all(map(PROSE.search, doubtful))):
        return False
    known = sum(map(is_column_name, others)) + len(series)
    are_labelled = all(seat_of(cells[0]) is not None or ":" in cells[0] for cells in rows if cells)
    fit = (len(named) > 1 or not titles[0]) and width in (len(named), len(titles))
    return known > 1 or (fit and not are_labelled)


def _number_the_columns(titles: list[str], rows: list[list[str]]) -> bool:
    """Whether the numbers in a row count the columns. `1,2,3` alone could be a hand."""
    numbers = [number_in(title) for title in titles if title.isdigit()]
    words = [title for title in titles if title and not title.isdigit()]
    if not counts_up(numbers) or not all(map(is_column_name, words)):
        return False
    has_corner = not titles[0] and all(cells and cells[0] for cells in rows)
    if len(numbers) == 1:
        return has_corner and numbers == [0]
    texts = list(map(" ".join, rows))
    stand_out = all_suited(texts) or not all(map(holds_cards, texts))
    return bool(words) or has_corner or numbers[0] == 0 or stand_out
