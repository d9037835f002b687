"""The lists of cards found in a file: what counts as cards, and whose they are."""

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
_FIRST_NAMES = ("alice", "bob")
"""They stand for A and B, except beside other people's names."""
_SEAT_NUMBERS = {
    name: seat
    for names in (SEATS, "123456", ["one", "two", "three", "four", "five", "six"], _FIRST_NAMES)
    for seat, name in enumerate(names)
} | {"0": -1}
_ROLE = r"(?:player|hand|deck|pile|seat|p)[\s_#.-]*"
_BELONGINGS = r"(?:['’]?s?[\s_.]*(?:hand|deck|pile|cards?|rank|value))?"
PLAYER = rf"(?:{_ROLE}(?:\d|[a-f]|one|two|three|four|five|six)|alice|bob){_BELONGINGS}"
"""A name that can only be a player's, such as `Player 1's deck`. A bare `A` could be an ace."""
_SEAT = re.compile(
    rf"(?:(?:cards?|rank)[\s_]+(?=\D))?(?:{_ROLE}|(?=[a-f]))(\d|[a-z]+?){_BELONGINGS}", re.I
)
MISSING = {"", "na", "nan", "n/a", "#n/a", "<na>", "null", "none", "-", "–", "—"}
"""How programs write an empty cell."""
PROSE = re.compile(r"[^\W\d_]{3}|[^\W\x00-\x7f]")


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


def cards_of(texts: Iterable[str]) -> list[Card]:
    """The cards in some texts, passing over the words that are none."""
    return [card for text in texts for word in words_of(text) for card in _cards_in(word)]


def is_card(word: str) -> bool:
    """Whether a word belongs in a hand. Too long a run of cards does, to get its own error."""
    return word.lower() == "rest" or len(word) > MAX_CARDS or bool(_cards_in(word))


def holds_cards(text: str) -> bool:
    words = words_of(text)
    return bool(words) and all(map(is_card, words))


def size_of(text: str) -> int:
    return sum(len(_cards_in(word)) or 1 for word in words_of(text))


def all_suited(texts: Iterable[str]) -> bool:
    """Whether there are suits on all the cards, so that a bare number among them stands out."""
    return {bool(card.suit) for card in cards_of(texts) if card != JOKER} == {True}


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


def is_the_deck(name: str) -> bool:
    return bool(re.fullmatch(r"(?:(?:the|shuffled|full|whole)[ _])*(?:deck|pack)", name, re.I))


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
    in_place = all(
        seat in (None, place) or (None in seats and name.lower().startswith(_FIRST_NAMES))
        for place, (name, seat) in enumerate(zip(names, seats, strict=True))
    )
    if in_place and len(set(names)) in (1, len(names)):
        return hands
    raise InputError(
        f"{' and '.join(map(quoted, names))} leave unclear who is A: "
        "call them Player 1, Player 2 and so on."
    )


def _cards_in(word: str) -> tuple[Card, ...]:
    try:
        return cards_in(word)
    except InputError:
        return ()
