"""The lists of cards in a text file. They are in a table, or under headings, or bare."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from wartui_engine.errors import InputError
from wartui_engine.war.cards import ACE
from wartui_engine.war.hand_files.lines import TextLine
from wartui_engine.war.hand_files.lists import (
    DECK,
    PROSE,
    SEATS,
    CardList,
    all_suited,
    count_or_card,
    counts_up,
    drop_opening_counts,
    holds_cards,
    is_card,
    miscounted,
    number_in,
    seat_of,
    size_of,
    without_line_numbers,
)
from wartui_engine.war.hand_files.tables import Rows, card_series, is_column_name, lists_in_table
from wartui_engine.war.notation import words_of

Headings = dict[TextLine, tuple[str, str]]
"""The lines that name a list, each with the name and the cards beside it."""

_DECK_NAME = re.compile(r"\W*(?:(?:the|my|a|shuffled)\W+)*(?:deck|pack|cards?)\W*", re.I)
_FIRST_WORD = re.compile(r'\s*"?(?P<name>[^\W\d_]+(?: [^\W\d_]{3,})*)(?![^\s,;"])(?P<cards>.*)')
_SPACED_TITLE = re.compile(r'[^\s"]*[^\s\d"] \d+(?!\S)|[^\s"]+')
_INDEX_FIRST = re.compile(r"(?:player|seat|index|id)(?:[,;\t]| (?!\w*s\b))", re.I)
_HAND_BORDER = re.compile(r"\||\s(?:v|vs\.?|versus|/|-)\s|(?<=[\])]),?(?=\s*[\[(])", re.I)
_GAPS = re.compile(";"), re.compile("\t"), re.compile(","), re.compile(r"(?<![\s,;]) +(?![\s,;])")
_WIDE_GAP = re.compile(r" {3,}")


def lists_in_text(lines: list[TextLine], players: int) -> list[CardList]:
    while lines[1:] and lines[-1].is_remark:
        lines = lines[:-1]
    headings = _headings(lines) or _bare_headings(lines, players)
    titles = list(takewhile(lambda line: line not in headings and line.is_prose, lines))
    if table := _table(lines, len(titles), players):
        return table
    body = lines[len(titles) :]
    if headings := _headings(body) or _bare_headings(body, players) or headings:
        return _headed(body, headings)
    return _bare(body, titles, players) if body else []


def _table(lines: list[TextLine], titles: int, players: int) -> list[CardList]:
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
    numbered = counts_up([number_in(cells[0]) if cells else None for cells in rows.values()])
    if numbered and titles[1:] and not any(titles[1:]) and titles[0].lower() == "player":
        titles[1] = "cards"
    one_short = {len(cells) for cells in rows.values()} == {len(titles) + 1}
    if (
        numbered
        and lines[1:]
        and one_short
        and "".join(titles[-1:]).lower() not in ("cards", "hand", "deck")
    ):
        titles = ["", *titles]  # R and pandas print no title over the row numbers.
    if not _are_titles(titles, list(rows.values()), players, spaced=not delimiter):
        return []
    if not (delimiter or card_series(titles) or _lines_up(header, titles, rows, numbered, players)):
        return []
    return lists_in_table(header.place, titles, rows, players)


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
        return len(rows) >= players and _number_the_columns(titles, rows)
    if all(map(holds_cards, named)) or (spaced and not all(map(is_column_name, others))):
        return False
    if len(set(map(seat_of, seats))) > 1:
        return not any(map(holds_cards, others))
    if seats or any(map(holds_cards, others)):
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


def _headings(lines: list[TextLine]) -> Headings:
    """The names that are marked as such, by a colon or by being a player's."""
    found = {line: line.heading for line in lines if line.heading}
    seated = [line for line, (name, _) in found.items() if seat_of(name) is not None]
    if seated:
        # Above the first player's heading, `Game: 1` is a title.
        return {
            line: found[line]
            for line in found
            if line.number >= seated[0].number or not line.is_prose
        }
    # Any names will do, unless they could all be titles that stand above the cards.
    listed = [line for line in found if not line.is_prose]
    if list(found) == lines[: len(found)] and len(lines) > len(found):
        return {line: found[line] for line in listed}
    return found if len(found) > 1 or listed else {}


def _bare_headings(lines: list[TextLine], players: int) -> Headings:
    """Names that are just the first word of a line. `A` could be an ace, but `B` settles it."""
    found = {
        line: (match["name"], match["cards"])
        for line in lines
        if (match := _FIRST_WORD.match(line.text))
    }
    letters = {line: found[line] for line in found if found[line][0].lower() in tuple(SEATS)}
    if any(name in "bB" for name, _ in letters.values()):
        first = next(iter(letters))
        on_every_line = all(
            line in letters and line.words[1:] for line in lines[lines.index(first) :]
        )
        return {
            line: heading
            for line, heading in letters.items()
            if line is first or on_every_line or not is_card(heading[0])
        }
    names = {
        line: (name, cards)
        for line, (name, cards) in found.items()
        if PROSE.search(name) and not any(map(is_card, line.words[:1]))
    }
    last = set(takewhile(names.__contains__, reversed(lines)))
    beside = {line: names[line] for line in names if line in last and holds_cards(names[line][1])}
    above = {
        line: (" ".join(line.words), "")
        for line, below in pairwise(lines)
        if line in names and holds_cards(below.text)
        if size_of(names[line][1]) < min(size_of(below.text), 2)
    }
    for kind in (beside, above):
        if len({name for name, _ in kind.values()}) >= players:
            return kind
    return {}


def _headed(lines: list[TextLine], headings: Headings) -> list[CardList]:
    """Each heading has the cards beside it and below it. A name may return with a card a time."""
    lists: list[CardList] = []
    for line in lines:
        name, text = headings.get(line, ("", line.text))
        if name and not (lists and re.fullmatch("cards|hand|deck", name, re.I)):
            earlier = [cards for cards in lists if _same_player(cards.name, name)]
            returns = earlier and (size_of(text) == 1 or not earlier[0].pieces)
            cards = earlier[0] if returns else CardList(name, heading=line.place)
            if returns:
                cards.heading = ""
            else:
                lists.append(cards)
        elif not lists:
            raise InputError(f"{line.place} is neither player's: put it under Player 1 or 2.")
        cards.add(line.place, text)
        if line.counts:
            cards.counts[line.place] = line.counts[0]
    _drop_numbering(lists)
    if len(lists) == 1 and _DECK_NAME.fullmatch(lists[0].name):
        lists[0].name = DECK
    return lists


def _drop_numbering(lists: list[CardList]) -> None:
    """Takes the indexes and counts out of lists that have headings."""
    for cards in lists:
        cards.pieces = without_line_numbers(cards.pieces, hands=False)
    if all(len(cards.pieces) == 1 for cards in lists):
        beside = {place: text for cards in lists for place, text in cards.pieces.items()}
        for cards, piece in zip(
            lists, without_line_numbers(beside, hands=True).items(), strict=True
        ):
            cards.pieces = dict([piece])
    if all(cards.heading for cards in lists):
        drop_opening_counts(lists)


def _same_player(name: str, other: str) -> bool:
    seat = seat_of(name)
    return name.lower() == other.lower() or (seat is not None and seat == seat_of(other))


def _bare(lines: list[TextLine], titles: list[TextLine], players: int) -> list[CardList]:
    """Lists with no names: a hand a line, hands with their counts, or one deck."""
    texts = {line.place: line.text for line in lines}
    texts = without_line_numbers(texts, hands=len(lines) <= players)
    is_deck = bool(titles and _DECK_NAME.fullmatch(titles[-1].text))
    if len(lines) > 2 and (counted := next(_counted_readings(texts, players), None)):
        return counted
    hands = [
        CardList(pieces={place + f", hand {index}" * bool(parts[1:]): part})
        for place, text in texts.items()
        for parts in [_HAND_BORDER.split(text) if lines[1:] else _hands_on_one_line(text)]
        for index, part in enumerate(parts, 1)
    ]
    (place, first), *others = texts.items()
    number, below = number_in(first), [text for _, text in others]
    if number and number == sum(map(size_of, below)) > 2 and all_suited(below):
        raise count_or_card(place, number)
    if len(hands) == players and not (is_deck and players > 2):
        return hands
    is_column = all(size_of(text) == 1 for text in texts.values())
    if len(hands) > len(lines) or (lines[1:] and not is_column and not is_deck):
        if number is not None and len(hands) == len(lines) == players + 1:
            sizes = " and ".join(str(hand.size) for hand in hands[1:])
            raise InputError(
                f"{place}: {number} could be a count or a hand, and the lines below have {sizes} "
                f"cards: mend the count, or set players to {len(hands)}."
            )
        return hands
    if blocks := _paragraphs(lines, texts, players):
        return blocks
    if not is_deck and texts[place] == lines[0].text:
        _refuse_doubtful_deck(texts, titles)
    deck = [CardList(DECK, texts)]
    drop_opening_counts(deck)
    return deck


def _hands_on_one_line(text: str) -> list[str]:
    """A line is cut at a bar or the like, or else at the rarer of its two kinds of separator."""
    parts = _HAND_BORDER.split(text)
    if parts[1:]:
        return [text] if text.lstrip().startswith("[(") and size_of(text) == len(parts) else parts
    cuts = [list(filter(words_of, gap.split(text))) for gap in (*_GAPS, _WIDE_GAP)]
    hands = [
        parts
        for parts in cuts
        if parts[1:] and all(map(holds_cards, parts)) and max(map(size_of, parts)) > 1
    ]
    return min(hands, key=len, default=[text])


def _counted_readings(texts: dict[str, str], players: int) -> Iterator[list[CardList]]:
    """The readings in which every count is right, those that explain the most numbers first.

    Each hand may open with its count. The first line may count all the cards, each hand's cards,
    the players, or the file's one game.
    """
    (_, first), *others = texts.items()
    below = dict(others)
    stated = [number_in(word) for word in words_of(first)]
    if len(stated) == 1 and len(hands := _counted_hands(texts)) == players:
        yield hands
    hands = _counted_hands(below)
    a_line_each = all(len(hand.pieces) == 1 for hand in hands)
    if hands[1:] and a_line_each and stated == [sum(hand.size for hand in hands)]:
        yield hands
    if len(texts) == players:
        return
    lines = [CardList(pieces={place: text}) for place, text in others]
    for reading in (hands, lines):
        sizes = [hand.size for hand in reading]
        if len(reading) == players and sum(sizes) > players:
            each = sizes[:1] if len(set(sizes)) == 1 else sizes
            in_rows = len(below) <= 2 * players or all_suited(below.values())
            if in_rows and stated in ([sum(sizes)], sizes, each, [players], [1]):
                yield reading


def _counted_hands(texts: dict[str, str]) -> list[CardList]:
    """Hands that each open a line with their count and end with a line, or none."""
    hands: list[CardList] = []
    owed = 0
    counts_alone = set()
    for place, text in texts.items():
        if not owed:
            count, *cards = words_of(text) or [""]
            owed, text = number_in(count) or -1, ", ".join(cards)
            hands.append(CardList())
            counts_alone.add(not cards)
        hands[-1].add(place, text)
        owed -= size_of(text)
        if owed < 0:
            break
    return [] if owed or len(counts_alone) > 1 else hands


def _paragraphs(lines: list[TextLine], texts: dict[str, str], players: int) -> list[CardList]:
    """The hands in a column of cards that blank lines or comments cut into one for each player."""
    blocks: list[CardList] = []
    for line in lines:
        if not blocks or line.above is not None:
            comment = line.above or ""
            blocks.append(CardList("" if seat_of(comment) is None else comment))
        blocks[-1].add(line.place, texts[line.place])
    if len(blocks) != players:
        return []
    for block in blocks:
        place, first = next(iter(block.pieces.items()), ("", ""))
        if (count := block.size - 1) and number_in(first) == count:
            raise count_or_card(place, count)
    drop_opening_counts(blocks)
    if len({block.size for block in blocks}) > 1 and not all(block.name for block in blocks):
        raise InputError(
            f"the gap above {next(iter(blocks[1].pieces), 'the end')} could end a hand or lie in "
            "a deck: head the hands Player 1: and Player 2:, or close the gap."
        )
    return blocks


def _refuse_doubtful_deck(texts: dict[str, str], titles: list[TextLine]) -> None:
    """One list is no deck if it may open with a count, or a mistyped hand may be its title."""
    place, *others = texts
    words = [word for text in texts.values() for word in words_of(text)]
    number = number_in(words[0]) if words else None
    if titles and not (others and is_column_name(titles[-1].text)):
        title = titles[-1]
        is_like_a_hand = len(title.words) <= max(2 * sum(map(is_card, title.words)), 1)
        if is_like_a_hand and not re.search("deck|pack", title.text, re.I):
            raise InputError(f"{title.shown} is not cards: mend it, or write Deck: there.")
    if number is None:
        return
    apart = all_suited(words[1:])
    outsize = number > ACE >= max((number_in(word) or 0 for word in words[1:]), default=number)
    if others and (number < len(words) or apart or outsize):
        raise miscounted(_miscount(list(texts.items())))
    spread = {str(index): word for index, word in enumerate(words)}
    if len(_counted_hands(spread)) in (1, 2) or apart:
        raise count_or_card(place, number)


def _miscount(column: list[tuple[str, str]]) -> str:
    """Where a column stops being a count and its cards, twice."""
    said: list[str] = []
    while column and len(said) < 2 and (count := number_in(column[0][1])) is not None:
        said.append(f"{column[0][0]} says {count}")
        if count >= len(column):
            return f"{', '.join(said)}, but what follows is {len(column) - 1}"
        column = column[count + 1 :]
    problem = f"{column[0][0]} is left over" if column else "that leaves no second hand"
    return f"{', '.join(said)}, but {problem}"
