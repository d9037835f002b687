"""The lists of cards in a text file. They are in a table, or under headings, or bare."""

import re
from itertools import pairwise, takewhile

from wartui_engine.errors import InputError
from wartui_engine.war.hand_files.counts import (
    count_or_card,
    counted_readings,
    drop_numbering,
    drop_opening_counts,
    refuse_counted_deck,
    without_line_numbers,
)
from wartui_engine.war.hand_files.headers import table_in
from wartui_engine.war.hand_files.lines import TextLine
from wartui_engine.war.hand_files.lists import (
    DECK,
    SEATS,
    CardList,
    all_suited,
    holds_cards,
    is_card,
    is_the_deck,
    number_in,
    seat_of,
    size_of,
)
from wartui_engine.war.hand_files.tables import is_aside, is_column_name
from wartui_engine.war.notation import words_of

Headings = dict[TextLine, tuple[str, str]]
"""The lines that name a list, each with the name and the cards beside it."""

_DECK_NAME = re.compile(r"\W*(?:(?:the|my|a|shuffled)\W+)*(?:deck|pack|cards?)\W*", re.I)
_FIRST_WORD = re.compile(
    r'\s*"?(?P<name>[^\W\d_]+(?: [^\W\d_]{3,})*)(?![^\s,;"])(?: [-–] )?(?P<cards>.*)'
)
_HAND_BORDER = re.compile(r"\||\s(?:v|vs\.?|versus|/|-)\s|(?<=[\])]),?(?=\s*[\[(])", re.I)
_GAPS = re.compile(";"), re.compile("\t"), re.compile(","), re.compile(r"(?<![\s,;]) +(?![\s,;])")
_WIDE_GAP = re.compile(r" {3,}")


def lists_in_text(lines: list[TextLine], players: int) -> list[CardList]:
    while lines[1:] and lines[-1].is_remark:
        lines = lines[:-1]
    headings = _headings(lines, players)
    titles = list(takewhile(lambda line: line not in headings and line.is_prose, lines))
    if table := table_in(lines, len(titles), players):
        return table
    body = lines[len(titles) :]
    if headings := _headings(body, players) or headings:
        return _headed(body, headings)
    return _bare(body, titles, players) if body else []


def _headings(lines: list[TextLine], players: int) -> Headings:
    """The names of the surest kind that the file has."""
    starts = {
        line: (match["name"], match["cards"])
        for line in lines
        if (match := _FIRST_WORD.match(line.text))
    }
    return _marked_names(lines) or _letters(lines, starts) or _plain_names(lines, starts, players)


def _marked_names(lines: list[TextLine]) -> Headings:
    """The names that are marked as such, by a colon or by being a player's."""
    found = {line: line.heading for line in lines if line.heading}
    seated = [line for line, (name, _) in found.items() if seat_of(name) is not None]
    seated = seated or [
        line for line, (name, cards) in found.items() if is_the_deck(name) and size_of(cards) > 1
    ]
    listed = {line: found[line] for line in found if not line.is_prose}
    if seated:
        # Above the first player's heading, or the deck's, `Game: 1` is a title.
        top = seated[0].number
        return {line: found[line] for line in found if line.number >= top or line in listed}
    # Any names will do, unless they could all be titles that stand above the cards.
    all_above = list(found) == lines[: len(found)] and len(lines) > len(found)
    return listed if all_above or len(found) == 1 else found


def _letters(lines: list[TextLine], starts: Headings) -> Headings:
    """Seats' letters that open lines. `A` could be an ace, but a `B` settles it."""
    letters = {line: starts[line] for line in starts if starts[line][0].lower() in tuple(SEATS)}
    if not any(name in "bB" for name, _ in letters.values()):
        return {}
    first = next(iter(letters))
    on_every_line = all(
        line in letters and words_of(letters[line][1]) for line in lines[lines.index(first) :]
    )
    return {
        line: heading
        for line, heading in letters.items()
        if line is first or on_every_line or not is_card(heading[0])
    }


def _plain_names(lines: list[TextLine], starts: Headings, players: int) -> Headings:
    """Words beside the cards, or else above them, if there is a different one for each player."""
    names = {
        line: (name, cards)
        for line, (name, cards) in starts.items()
        if name[1:] and not any(map(is_card, line.words[:1]))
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
        goes_on = lists and lists[-1].size <= 1 and re.fullmatch("cards|hand|deck", name, re.I)
        if name and not goes_on:
            earlier = [cards for cards in lists if _same_player(cards.name, name)]
            if earlier and (size_of(text) == 1 or not earlier[0].pieces):
                cards = earlier[0]
                cards.heading = ""
            else:
                lists.append(cards := CardList(name, heading=line.place))
        elif not lists:
            raise InputError(f"{line.place} is neither player's: put it under Player 1 or 2.")
        cards.add(line.place, text)
        if line.counts:
            cards.counts[line.place] = line.counts[0]
    lists = [cards for cards in lists if not _is_a_note(cards)]
    drop_numbering(lists)
    if len(lists) == 1 and _DECK_NAME.fullmatch(lists[0].name):
        lists[0].name = DECK
    return lists


def _is_a_note(cards: CardList) -> bool:
    """Such as `Here are the hands:`, `Seed: 42` or `Winner: A`."""
    return seat_of(cards.name) is None and cards.size <= is_aside(cards.name)


def _same_player(name: str, other: str) -> bool:
    seat = seat_of(name)
    return name.lower() == other.lower() or (seat is not None and seat == seat_of(other))


def _bare(lines: list[TextLine], titles: list[TextLine], players: int) -> list[CardList]:
    """Lists with no names: hands with their counts, or else hands in rows, in blocks, or a deck."""
    texts = {line.place: line.text for line in lines}
    texts = without_line_numbers(texts, hands=len(lines) <= players)
    is_deck = bool(titles and _DECK_NAME.fullmatch(titles[-1].text))
    are_named = sum(seat_of(line.above or "") is not None for line in lines) == players
    if are_named and (hands := _paragraphs(lines, texts, players)):
        return hands
    counted = next(counted_readings(texts, players), []) if lines[2:] and not is_deck else []
    if hands := counted or _rows(texts, players, is_deck) or _paragraphs(lines, texts, players):
        return hands
    if not is_deck and texts[lines[0].place] == lines[0].text:
        _refuse_mistyped_hand(titles, is_column=len(lines) > 1)
        refuse_counted_deck(texts)
    deck = [CardList(DECK, texts)]
    drop_opening_counts(deck)
    return deck


def _rows(texts: dict[str, str], players: int, is_deck: bool) -> list[CardList]:
    """A hand or more from each line, or none if the lines make up one list."""
    (place, first), *others = texts.items()
    number, below = number_in(first), [text for _, text in others]
    is_apart = all_suited(below) or (len(below) == 1 and size_of(below[0]) > 3)
    if number and number == sum(map(size_of, below)) > 2 and is_apart:
        raise count_or_card(place, number)
    hands = [
        CardList(pieces={line + f", hand {index}" * bool(parts[1:]): part})
        for line, text in texts.items()
        for parts in [_cut_at_borders(text) if others else _hands_on_one_line(text)]
        for index, part in enumerate(parts, 1)
    ]
    if len(hands) == players and not (is_deck and players > 2):
        return hands
    is_column = all(size_of(text) == 1 for text in texts.values())
    if len(hands) == len(texts) and (is_column or is_deck or not others):
        return []
    if number is not None and len(hands) == len(texts) == players + 1:
        sizes = " and ".join(str(hand.size) for hand in hands[1:])
        raise InputError(
            f"{place}: {number} could be a count or a hand, and the lines below have {sizes} "
            f"cards: mend the count, or set players to {len(hands)}."
        )
    return hands


def _cut_at_borders(text: str) -> list[str]:
    """The brackets in `[('9', 'S'), ('3', 'H')]` hold cards, not hands."""
    parts = _HAND_BORDER.split(text)
    return [text] if text.lstrip().startswith("[(") and size_of(text) == len(parts) else parts


def _hands_on_one_line(text: str) -> list[str]:
    """A line is cut at a bar or the like, or else at the rarer of its two kinds of separator."""
    if _HAND_BORDER.search(text):
        return _cut_at_borders(text)
    cuts = [list(filter(words_of, gap.split(text))) for gap in (*_GAPS, _WIDE_GAP)]
    hands = [
        parts
        for parts in cuts
        if 1 < len(parts) <= len(SEATS)
        and all(map(holds_cards, parts))
        and max(map(size_of, parts)) > 1
    ]
    return min(hands, key=len, default=[text])


def _paragraphs(lines: list[TextLine], texts: dict[str, str], players: int) -> list[CardList]:
    """The hands in lines that blank lines or comments cut into one for each player."""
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


def _refuse_mistyped_hand(titles: list[TextLine], *, is_column: bool) -> None:
    """One list is no deck if the line above it may be a hand with a slip in it."""
    for title in titles[-1:]:
        is_like_a_hand = len(title.words) <= max(2 * sum(map(is_card, title.words)), 1)
        names_the_list = re.search("deck|pack", title.text, re.I) or (
            is_column and is_column_name(title.text)
        )
        if is_like_a_hand and not names_the_list:
            raise InputError(f"{title.shown} is not cards: mend it, or write Deck: there.")
