"""Hands as people write them: `A K 10 2`, `a,k,t,2`, `AS KH`, `♥10`, `AKT2`, `[7, 4, 10,]`.

A *word* is what lies between separators. It is one card, `rest`, or several cards packed together.
"""

import re
import string
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice

from wartui_engine.errors import InputError, LimitError, blaming, quoted
from wartui_engine.war.cards import (
    JOKER,
    JOKER_RANK,
    MAX_CARDS,
    PACK_RANKS,
    Card,
    Hand,
    Suit,
    numbered,
    playing_card,
)

_LETTER_RANKS = {"t": 10, "j": 11, "q": 12, "k": 13, "a": 14}
_NAMED_CARDS = {
    "jack": playing_card(11),
    "queen": playing_card(12),
    "king": playing_card(13),
    "ace": playing_card(14),
    "joker": JOKER,
    "🃏": JOKER,
}
_SUIT_SIGNS: dict[Suit, str] = {"♠": "s♠♤", "♥": "h♥♡", "♦": "d♦♢", "♣": "c♣♧"}
_SUITS = {sign: suit for suit, signs in _SUIT_SIGNS.items() for sign in signs}

_SUIT = f"[{''.join(_SUITS)}]"
_RANK = "10|[2-9tjqka]"
_NUMBER = re.compile(r"(?P<digits>[0-9]+)(\.0)?")
"""pandas writes 7 as 7.0 in the shorter of two columns."""
_SUITED_NUMBER = re.compile(rf"(?P<before>{_SUIT})?(?P<rank>[0-9]+)(?(before)|(?P<after>{_SUIT}))")
_PACKINGS = (
    re.compile(rf"(?P<rank>{_RANK})(?P<suit>{_SUIT})?"),
    re.compile(rf"(?P<suit>{_SUIT})(?P<rank>{_RANK})"),
)
_SEPARATORS = ",;'\"“”‘’"
_WORD = re.compile(rf"[^\s{_SEPARATORS}]+")
_LONGEST_WORD = len("10♠") * MAX_CARDS
_BRACKETS = {"[]", "()", "{}"}
_INVISIBLE = dict.fromkeys((0xFE0E, 0xFE0F, 0x200B))
"""The marks that phones put after a suit, and the space without width that web pages add."""


def parse_hand(text: str, *, packed: bool = False) -> Hand:
    """One hand, top card first. With `packed`, a hand such as `9876` is four cards, not one."""
    words = words_of(text)
    rest = bool(words) and words[-1].lower() == "rest"
    words = words[:-1] if rest else words
    cards: list[Card] = []
    for word in words:
        try:
            if word.lower() == "jk" and len(words) > 1:
                raise InputError(f"{quoted(word)} could be one card or two: write joker, or J K.")
            cards += (packed and len(words) == 1 and _unpacked(word.lower())) or cards_in(word)
        except InputError as error:
            raise type(error)(f"card {len(cards) + 1}: {error}") from None
        if len(cards) > MAX_CARDS:
            raise _too_many_cards()
    return Hand(tuple(cards), rest)


def parse_hands(texts: Mapping[str, str]) -> dict[str, Hand]:
    """The hands of one game, each under a name for its place, which an error starts with.

    They are read together because one can settle how another is meant: beside `AKQJ`, `9876` is
    packed too, and beside any face card, `1` could be an ace or the lowest card.
    """
    packed = any(map(_is_packed, texts.values()))
    hands = {}
    for place, text in texts.items():
        with blaming(place):
            hands[place] = parse_hand(text, packed=packed)
    if any(card.from_a_pack for hand in hands.values() for card in hand.cards):
        for place, hand in hands.items():
            with blaming(place):
                _refuse_stray_numbers(hand)
    return hands


def compact(hand: Hand) -> str:
    """A hand written so that no shell needs it quoted: `AS,KH,10D,rest`."""
    letters = {ord(suit): signs[0].upper() for suit, signs in _SUIT_SIGNS.items()}
    return str(hand).translate(letters).replace(" ", ",")


def written(cards: object) -> str:
    """The text of a hand that came from Python: a string, a `Hand`, or a list of cards."""
    if isinstance(cards, str | Hand):
        return str(cards)
    if not isinstance(cards, Iterable) or isinstance(cards, bytes | set | frozenset | Mapping):
        raise InputError(f"{quoted(str(cards))} is not a hand: give text or a list of cards.")
    # One card more than fits, and `rest`, are enough for the parser to refuse an endless list.
    items = [str(card) for card in islice(cards, MAX_CARDS + 2)]
    for position, item in enumerate(items, 1):
        if words_of(item) != [item.strip()]:
            raise InputError(f"card {position}: {quoted(item)} is not one card.")
    return " ".join(items)


def words_of(text: str) -> list[str]:
    text = text.translate(_INVISIBLE).strip().strip(_SEPARATORS + string.whitespace)
    return _WORD.findall(text[1:-1] if text[:1] + text[-1:] in _BRACKETS else text)


@lru_cache(maxsize=2 * MAX_CARDS)
def cards_in(word: str) -> tuple[Card, ...]:
    lowered = word.lower()
    if lowered in _NAMED_CARDS:
        return (_NAMED_CARDS[lowered],)
    if number := _NUMBER.fullmatch(word):
        return (numbered(_number(number["digits"])),)
    if cards := _unpacked(lowered):
        return cards
    if suited := _SUITED_NUMBER.fullmatch(lowered):
        rank = _number(suited["rank"])
        if rank not in PACK_RANKS:
            raise InputError(f"{quoted(word)} is in no pack: write A for an ace, or drop the suit.")
        return (playing_card(rank, _SUITS[suited["before"] or suited["after"]]),)
    if len(word) > _LONGEST_WORD:
        raise _too_many_cards()
    if lowered == "rest":
        raise InputError("rest lies below the typed cards: write it once, at the end.")
    raise InputError(
        f"{quoted(word)} is not a card: write A, K, Q, J, joker or a whole number, "
        "with a suit if you like (10H, A♠)."
    )


def _too_many_cards() -> LimitError:
    return LimitError(f"a game holds at most {MAX_CARDS:,} cards: use fewer.")


def _number(digits: str) -> int:
    if len(digits) >= len(str(JOKER_RANK)):
        raise LimitError(f"{quoted(digits)} has over 9 digits: put spaces between the cards.")
    if len(digits) == 3 and digits.startswith("0"):
        raise InputError(f"{quoted(digits)} looks like the end of 1,{digits}: drop that comma.")
    return int(digits)


def _unpacked(word: str) -> tuple[Card, ...]:
    """The playing cards that make up the whole of a lower-case word, or none."""
    if len(word) > _LONGEST_WORD:
        return ()
    for packing in _PACKINGS:
        matches = list(packing.finditer(word))
        if sum(len(match[0]) for match in matches) == len(word):
            return tuple(
                playing_card(
                    _LETTER_RANKS.get(match["rank"]) or int(match["rank"]),
                    _SUITS.get(match["suit"], ""),
                )
                for match in matches
            )
    return ()


def _is_packed(text: str) -> bool:
    return any(not word.isdigit() and len(_unpacked(word.lower())) > 1 for word in words_of(text))


def _refuse_stray_numbers(hand: Hand) -> None:
    for position, card in enumerate(hand.cards, 1):
        if card.rank == 1:
            raise InputError(
                f"card {position}: 1 among face cards could be an ace or the lowest card: "
                "write A, or use numbers throughout."
            )
        if card.rank not in PACK_RANKS and card != JOKER:
            raise InputError(
                f"card {position}: {card} has no place among face cards: "
                "put spaces between cards, or use numbers throughout."
            )
