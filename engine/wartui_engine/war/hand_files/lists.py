"""The lists of cards found in a file: whose they are, and which of their numbers are no cards."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from wartui_engine.errors import InputError, LimitError, quoted
from wartui_engine.war import outcome
from wartui_engine.war.cards import JOKER, MAX_CARDS, Card
from wartui_engine.war.notation import cards_in, words_of

MAX_ENTRIES = 50_000
DECK = "deck"
SEATS = "".join(outcome.SEATS)
_SEAT_NUMBERS = {
    name: seat
    for names in (SEATS, "123456", ["one", "two", "three", "four", "five", "six"], ("alice", "bob"))
    for seat, name in enumerate(names)
} | {"0": -1}
_ROLE = r"(?:player|hand|deck|pile|seat|p)[\s_#.-]*"
_BELONGINGS = r"(?:['’]?s?[\s_.]*(?:hand|deck|pile|cards?|rank|value))?"
PLAYER = rf"(?:{_ROLE}(?:\d|[a-f]|one|two|three|four|five|six)|alice|bob){_BELONGINGS}"
"""A name that can only be a player's, such as `Player 1's deck`. A bare `A` could be an ace."""
_SEAT = re.compile(
    rf"(?:(?:cards?|rank)[\s_]+(?=\D))?(?:{_ROLE}|(?=[a-f]))(\d|[a-z]+?){_BELONGINGS}", re.I
)
PROSE = re.compile(r"[^\W\d_]{3}|[^\W\x00-\x7f]")
_LEADING_NUMBER = re.compile(
    r'[\s,;]*+(?P<open>#|\((?=[0-9]+\)))?"?(?P<number>[0-9]{1,9})"?(?P<mark>\s*[:)]|\.(?![0-9])|\s-\s|[\s,;])'
    r"(?P<cards>\W*+\w.*)"
)


@dataclass
class CardList:
    """A hand or a deck, as the texts that hold its cards, top first, each under its place."""

    name: str = ""
    pieces: dict[str, str] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    """How many cards the file says that there are, by place."""
    heading: str = ""
    """The place of its name."""

    @property
    def size(self) -> int:
        return sum(map(size_of, self.pieces.values()))

    def add(self, place: str, text: str) -> None:
        if words_of(text):
            self.pieces[place] = text


def check_size(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise LimitError(
            f"it has over {MAX_ENTRIES:,} words or cells, and a game holds at most "
            f"{MAX_CARDS:,} cards."
        )


def is_card(word: str) -> bool:
    """Whether a word belongs in a hand. Too long a run of cards does, to get its own error."""
    return word.lower() == "rest" or len(word) > MAX_CARDS or bool(_cards_of(word))


def holds_cards(text: str) -> bool:
    words = words_of(text)
    return bool(words) and all(map(is_card, words))


def size_of(text: str) -> int:
    return sum(len(_cards_of(word)) or 1 for word in words_of(text))


def all_suited(texts: Iterable[str]) -> bool:
    """Whether there are suits on all the cards, so that a bare number among them stands out."""
    cards = [card for text in texts for word in words_of(text) for card in _cards_of(word)]
    return {bool(card.suit) for card in cards if card != JOKER} == {True}


def number_in(text: str) -> int | None:
    """The number that is all there is in a text."""
    number = re.fullmatch(r"([0-9]{1,9})(\.00?)?", " ".join(words_of(text)))
    return int(number[1]) if number else None


def counts_up(numbers: Sequence[int | None]) -> bool:
    """Whether the numbers count up from 0 or from 1."""
    return any(list(numbers) == list(range(first, first + len(numbers))) for first in (0, 1))


def seat_of(name: str) -> int | None:
    """0 for a name of A's, such as `Player 1's deck`, 1 for one of B's, and so on."""
    match = _SEAT.fullmatch(name.strip().removesuffix(":"))
    return _SEAT_NUMBERS.get(match[1].lower()) if match else None


def in_seat_order(hands: list[CardList]) -> list[CardList]:
    """The hands with A's first. Names such as `Player 2` decide, or else the file's order does."""
    names = [hand.name for hand in hands]
    seats = [seat_of(name) for name in names]
    ranks = [None if seat is None else seat + 1 for seat in seats]
    if len({re.sub(r"[0-9]+", "", name) for name in names}) == 1:
        numbers = [number_in(" ".join(re.findall(r"[0-9]+", name))) for name in names]
        ranks = ranks if None in numbers else numbers
    by_rank = dict(zip(ranks, hands, strict=True))
    known = sorted(rank for rank in by_rank if rank is not None)
    if len(known) == len(hands) and counts_up(known):
        return [by_rank[rank] for rank in known]
    in_place = all(seat in (None, place) for place, seat in enumerate(seats))
    if in_place and (len(set(names)) == len(names) or not any(names)):
        return hands
    raise InputError(
        f"{' and '.join(map(quoted, names))} leave unclear who is A: "
        "call them Player 1, Player 2 and so on."
    )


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


def drop_opening_counts(lists: list[CardList]) -> None:
    """Takes off the number that stands alone at the top of each list, if it is a count."""
    openings = [opening for cards in lists if (opening := _Opening.of(cards))]
    everywhere = len(openings) == len(lists)
    if everywhere and all(opening.fits for opening in openings):
        if any(opening.laid_apart or opening.written_apart for opening in openings):
            for cards, opening in zip(lists, openings, strict=True):
                del cards.pieces[opening.place]
        elif _stand_out(openings, lists):
            raise count_or_card(openings[0].place, openings[0].number)
    elif everywhere and all(each.written_apart or each.laid_apart for each in openings):
        wrong = next(opening for opening in openings if not opening.fits)
        raise miscounted(f"{wrong.place} says {wrong.number}, but what follows is {wrong.below}")
    elif doubtful := [opening for opening in openings if opening.fits and opening.laid_apart]:
        raise count_or_card(doubtful[0].place, doubtful[0].number)


def check_counts(lists: list[CardList]) -> None:
    total = sum(cards.size for cards in lists)
    for cards in lists:
        for place, count in cards.counts.items():
            if count not in (cards.size, total):
                raise miscounted(f"{place} says {count}, but the list has {cards.size}")


def count_or_card(place: str, number: int) -> InputError:
    return InputError(
        f"{place}: {number} could be a count or a card: drop it if it is a count, or else put "
        "each list on one line, after Player 1:, Player 2: or Deck:."
    )


def miscounted(problem: str) -> InputError:
    return InputError(
        f"a count disagrees with its cards ({problem}): mend it, or if it is a card, put each "
        "list on one line, after Player 1:, Player 2: or Deck:."
    )


@dataclass(frozen=True)
class _Opening:
    """A number alone at the top of a list, and the signs that it is a count."""

    place: str
    number: int
    below: int
    laid_apart: bool
    written_apart: bool

    @classmethod
    def of(cls, cards: CardList) -> "_Opening | None":
        if len(cards.pieces) < 2:
            return None
        (place, first), *others = cards.pieces.items()
        if (number := number_in(first)) is None:
            return None
        texts = [text for _, text in others]
        below = sum(map(size_of, texts))
        in_rows = below > len(texts)
        laid_apart = in_rows or place == cards.heading
        return cls(place, number, below, laid_apart, in_rows or (below > 1 and all_suited(texts)))

    @property
    def fits(self) -> bool:
        return self.number == self.below


def _stand_out(openings: list[_Opening], lists: list[CardList]) -> bool:
    """Whether numbers that would be right as counts are also odd as cards."""
    texts = [text for cards in lists for text in list(cards.pieces.values())[1:]]
    others = [card for text in texts for word in words_of(text) for card in _cards_of(word)]
    least = min(opening.number for opening in openings)
    return least > 2 and (
        any(card.from_a_pack for card in others) or all(card.rank < least for card in others)
    )


def _cards_of(word: str) -> tuple[Card, ...]:
    try:
        return cards_in(word)
    except InputError:
        return ()
