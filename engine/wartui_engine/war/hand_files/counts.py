"""The numbers in a file that are no cards: indexes and counts.

Numbers are dropped only if all of them are right, as indexes or as counts, and the layout also sets
them apart from the cards: by punctuation, by a line or a column of their own, or by having no suit.
A file with only some of these signs is refused. With none, a number is a card.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from wartui_engine.errors import InputError
from wartui_engine.war.cards import ACE, SUITS
from wartui_engine.war.hand_files.lists import (
    CardList,
    all_suited,
    cards_of,
    counts_up,
    number_in,
    size_of,
)
from wartui_engine.war.notation import words_of

_RANKS_OF_A_SHORT_PACK = 8
_LEADING_NUMBER = re.compile(
    r'[\s,;]*+(?P<open>#|\((?=[0-9]+\)))?"?(?P<number>[0-9]{1,9})"?(?! (?i:of) )'
    r"(?P<mark>\s*[:)]|\.(?![0-9])|\s-\s|[\s,;])(?P<cards>\W*+\w.*)"
)


class _TopNumber(NamedTuple):
    """A number alone at the top of a list, with how many cards are below it."""

    place: str
    number: int
    below: int
    is_apart: bool


def without_line_numbers(texts: dict[str, str], *, hands: bool) -> dict[str, str]:
    """The texts without the index or the count that opens every one of them, if there is one.

    It must be set apart, as in `1. 5`, `1,5 7 9` or `1 AS KH`. Among texts that are not whole
    `hands`, it is enough that each has just one more card.
    """
    matches = [match for text in texts.values() if (match := _LEADING_NUMBER.fullmatch(text))]
    if not matches or len(matches) < len(texts):
        return texts
    numbers = [int(match["number"]) for match in matches]
    cards = [match["cards"] for match in matches]
    sizes = list(map(size_of, cards))
    marked = all(match["open"] or match["mark"].strip(" \t,;") for match in matches)
    own_cell = all(match["mark"] in ",;\t" for match in matches) and any(
        re.search(r"\w +\w|^\s*\"?\[|^\"[^\"]*,", text) and size > 1
        for text, size in zip(cards, sizes, strict=True)
    )
    apart = marked or (len(texts) > 1 and (own_cell or all_suited(cards)))
    one_each = not hands and len(texts) > 2 and set(sizes) == {1}
    if (counts_up(numbers) and (apart or one_each)) or (numbers == sizes and apart):
        return dict(zip(texts, cards, strict=True))
    if marked:
        raise InputError(
            f"{next(iter(texts))}: the numbers that open the lines neither count up from 1 nor "
            "count the cards: drop them."
        )
    return texts


def drop_numbering(lists: list[CardList]) -> None:
    """Takes the indexes and counts out of lists that have headings."""
    is_indexed = _has_an_index_for_each_card(lists)
    for cards in lists:
        if is_indexed:
            cards.pieces = {place: words_of(text)[1] for place, text in cards.pieces.items()}
        else:
            cards.pieces = without_line_numbers(cards.pieces, hands=False)
    if all(len(cards.pieces) == 1 for cards in lists):
        beside = {place: text for cards in lists for place, text in cards.pieces.items()}
        beside = without_line_numbers(beside, hands=True)
        for cards in lists:
            cards.pieces = {place: beside[place] for place in cards.pieces}
    if all(cards.heading for cards in lists):
        drop_opening_counts(lists)


def _has_an_index_for_each_card(lists: list[CardList]) -> bool:
    """The numbers may start again for each list, or run on."""
    words = [[words_of(text) for text in cards.pieces.values()] for cards in lists]
    numbers = [[number_in(line[0]) if len(line) == 2 else None for line in each] for each in words]
    run_on = [number for each in numbers for number in each]
    is_long = any(len(each) > 2 for each in numbers)
    return is_long and (counts_up(run_on) or all(map(counts_up, numbers)))


def drop_opening_counts(lists: list[CardList]) -> None:
    """Takes off the number that stands alone at the top of each list, if it is a count."""
    tops = [top for cards in lists if (top := _top_number(cards))]
    apart = [top for top in tops if top.is_apart]
    right = [top for top in tops if top.number == top.below]
    if len(right) == len(lists) and apart:
        for cards, top in zip(lists, tops, strict=True):
            del cards.pieces[top.place]
    elif len(apart) == len(lists):
        wrong = next(top for top in tops if top not in right)
        raise _miscounted(f"{wrong.place} says {wrong.number}, but what follows is {wrong.below}")
    elif len(right) == len(lists) and _are_odd_as_cards(tops, lists):
        raise count_or_card(tops[0].place, tops[0].number)
    elif doubtful := [top for top in right if top.is_apart]:
        raise count_or_card(doubtful[0].place, doubtful[0].number)


def counted_readings(texts: dict[str, str], players: int) -> Iterator[list[CardList]]:
    """The readings in which every count is right, those that explain the most numbers first.

    Each hand may open with its count. The first line may count all the cards, each hand's cards,
    the players, or the file's one game.
    """
    (_, first), *others = texts.items()
    stated = [number_in(word) for word in words_of(first)]
    if len(stated) == 1 and len(hands := _counted_hands(texts)) == players:
        yield hands
    hands = _counted_hands(dict(others))
    a_line_each = all(len(hand.pieces) == 1 for hand in hands)
    if hands[1:] and a_line_each and stated == [sum(hand.size for hand in hands)]:
        yield hands
    in_rows = len(others) <= 2 * players or all_suited(text for _, text in others)
    for reading in (hands, [CardList(pieces={place: text}) for place, text in others]):
        sizes = [hand.size for hand in reading]
        each = sizes[:1] if len(set(sizes)) == 1 else sizes
        could_say = ([sum(sizes)], sizes, each, [players], [1])
        if in_rows and len(reading) == players < sum(sizes) and stated in could_say:
            yield reading


def refuse_counted_deck(texts: dict[str, str]) -> None:
    """One list is no deck if its first number may be a count."""
    place, *others = texts
    first, *words = [word for text in texts.values() for word in words_of(text)] or [""]
    copies = Counter(card.rank for card in cards_of(texts.values()))
    is_a_pack = len(copies) >= _RANKS_OF_A_SHORT_PACK and set(copies.values()) == {len(SUITS)}
    if (number := number_in(first)) is None or is_a_pack:
        return
    apart = all_suited(words)
    outsize = number > ACE >= max((number_in(word) or 0 for word in words), default=number)
    if others and (number <= len(words) or apart or outsize):
        raise _miscounted(_miscount(list(texts.items())))
    spread = {str(index): word for index, word in enumerate([first, *words])}
    if len(_counted_hands(spread)) in (1, 2) or apart:
        raise count_or_card(place, number)


def check_counts(lists: list[CardList]) -> None:
    total = sum(cards.size for cards in lists)
    for cards in lists:
        _refuse_closing_count(cards, total)
        for place, count in cards.counts.items():
            if count not in (cards.size, total):
                raise _miscounted(f"{place} says {count}, but the list has {cards.size}")


def _refuse_closing_count(cards: CardList, total: int) -> None:
    *others, last = [word for text in cards.pieces.values() for word in words_of(text)] or [""]
    is_alone = list(map(size_of, cards.pieces.values())) == [len(others), 1] and len(others) > 2
    is_apart = is_alone or (len(others) > 1 and all_suited(others))
    if is_apart and number_in(last) in (cards.size - 1, total - 1):
        raise InputError(
            f"{[*cards.pieces][-1]}: {last} could be a count or a card: drop it if it is a count, "
            "or else write it just as the other cards are."
        )


def count_or_card(place: str, number: int) -> InputError:
    return InputError(
        f"{place}: {number} could be a count or a card: drop it if it is a count, or else put "
        "each list on one line, after Player 1:, Player 2: or Deck:."
    )


def _miscounted(problem: str) -> InputError:
    return InputError(
        f"a count disagrees with its cards ({problem}): mend it, or if it is a card, put each "
        "list on one line, after Player 1:, Player 2: or Deck:."
    )


def _top_number(cards: CardList) -> _TopNumber | None:
    texts = list(cards.pieces.values())
    if not texts[1:] or (number := number_in(texts.pop(0))) is None:
        return None
    place, below = next(iter(cards.pieces)), sum(map(size_of, texts))
    is_apart = below > len(texts) or place == cards.heading or (below > 1 and all_suited(texts))
    return _TopNumber(place, number, below, is_apart)


def _are_odd_as_cards(tops: list[_TopNumber], lists: list[CardList]) -> bool:
    """Whether they are bare numbers above face cards, or higher than every other card."""
    others = cards_of(text for cards in lists for text in list(cards.pieces.values())[1:])
    least = min(top.number for top in tops)
    return least > 2 and (
        any(card.from_a_pack for card in others) or all(card.rank < least for card in others)
    )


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
