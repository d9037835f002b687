"""Hands as people write them: `A K 10 2`, `a,k,t,2`, `AS KH`, `♥10`, `AKT2`, `ten of hearts`.

A *word* is one card, `rest`, or several cards packed together. Separators end a word, except
between a rank and its suit.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice

from wartui_engine.errors import InputError, LimitError, blaming, quoted
from wartui_engine.war.cards import (
    ACE,
    JOKER,
    JOKER_RANK,
    MAX_CARDS,
    PACK_RANKS,
    SUITS,
    Card,
    Hand,
    Suit,
    numbered,
    playing_card,
)

_NUMBER_NAMES = "one two three four five six seven eight nine ten jack queen king ace"
_RANKS = {name: rank for rank, name in enumerate(_NUMBER_NAMES.split(), 1)}
_RANKS |= {"deuce": 2, "0": 10, "t": 10, "j": 11, "knave": 11, "q": 12, "k": 13, "a": 14}
"""0 is a ten only when it has a suit."""
_SUIT_NAMES: dict[Suit, str] = {
    "♠": "s ♠ ♤ spades spade",
    "♥": "h ♥ ♡ hearts heart",
    "♦": "d ♦ ♢ diamonds diamond",
    "♣": "c ♣ ♧ clubs club",
}
_SUITS = {name: suit for suit, names in _SUIT_NAMES.items() for name in names.split()}
_PICTURES = {
    chr(0x1F0A0 + 16 * row + column): playing_card(rank, suit)
    for row, suit in enumerate(SUITS)
    for column, rank in enumerate((ACE, *range(2, 12), 0, 12, 13), 1)
    if rank  # Unicode has a knight between the jack and the queen.
} | dict.fromkeys("🃏🃟🂿", JOKER)

# The patterns are compiled on first use, since `wartui --help` imports this module.
_ANY_RANK = "|".join(["[0-9]+", *_RANKS])
_ANY_SUIT = "|".join(_SUITS)
_JOKER = r"(?:(?:red|black)[ _-]?)?joker"
_NUMBER = r"(?P<digits>[0-9]+)(\.00?)?"
"""pandas writes 7 as 7.0 in the shorter of two columns."""
_SUITED = (
    rf"(?P<rank>{_ANY_RANK})[ _-]?(?:of[ _-]?)?(?P<suit>{_ANY_SUIT})",
    rf"(?P<suit>{_ANY_SUIT})[ _-]?(?P<rank>{_ANY_RANK})",
)
_PLURAL = rf"(?:{'|'.join(name for name in _RANKS if len(name) > 1)})e?s"
_SIGN = f"[{''.join(name for name in _SUITS if len(name) == 1)}]"
_PACKINGS = (
    rf"(?P<rank>10|[2-9tjqka])(?P<suit>{_SIGN})?",
    rf"(?P<rank>10|[02-9tjqka])(?P<suit>{_SIGN})",
    rf"(?P<suit>{_SIGN})(?P<rank>10|[02-9tjqka])",
)
_SEPARATORS = ",;'\"“”‘’"
_LETTER = rf"[^\s{_SEPARATORS}]"
_WORD = rf"(?i)(?:(?:{_ANY_RANK})\s+of\s+|(?:red|black)\s+(?=joker))?{_LETTER}+"
_PAIR = (
    rf"""(?i)[(\[]['"]?(?:({_ANY_RANK})['", ]+({_ANY_SUIT})|({_ANY_SUIT})['", ]+({_ANY_RANK}))"""
    r"""['"]?[)\]]"""
)
"""A card as programs print it: `('Q', 'Hearts')`."""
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


def parse_hands(texts: Mapping[str, str], ranking: str = "usual") -> dict[str, Hand]:
    """The hands of one game, each under a name for its place, which an error starts with.

    They are read together because one can settle how another is meant: beside `AKQJ`, `9876` is
    packed too, and beside any face card, `1` could be an ace or the lowest card, unless the
    ranking says which.
    """
    packed = any(map(_is_packed, texts.values()))
    hands = {}
    for place, text in texts.items():
        with blaming(place):
            hands[place] = parse_hand(text, packed=packed)
    if any(card.from_a_pack for hand in hands.values() for card in hand.cards):
        for place, hand in hands.items():
            with blaming(place):
                _refuse_stray_numbers(hand, ranking)
    return hands


def compact(hand: Hand) -> str:
    """A hand written so that no shell needs it quoted: `AS,KH,10D,rest`."""
    letters = {ord(suit): names[0].upper() for suit, names in _SUIT_NAMES.items()}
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
    text = re.sub(
        _PAIR, lambda pair: "-".join(filter(None, pair.groups())), text.translate(_INVISIBLE)
    )
    text = re.sub(r"(?i)\bthe (?=rest\b)", "", " ".join(text.split())).strip(_SEPARATORS + " ")
    return _with_suits(re.findall(_WORD, text[1:-1] if text[:1] + text[-1:] in _BRACKETS else text))


def is_suit(word: str) -> bool:
    return word.lower() in _SUITS


def spacing_advice(card: Card) -> str:
    """What to write instead of a number such as 2222, if it could be cards run together."""
    cards = _unpacked(card.name)
    return f"for {len(cards)} cards write {Hand(cards)}" if cards[1:] else ""


def _with_suits(words: list[str]) -> list[str]:
    """The words, with each suit that stands alone joined to the rank before it, or else after."""
    suits = [place for place, word in enumerate(words) if is_suit(word)]
    if not suits:
        return words
    ranks = {place for place, word in enumerate(words) if re.fullmatch(_ANY_RANK, word.lower())}
    # A stray S is more likely a slip for a card than the only suit in the hand.
    if len(suits) < len(ranks) and any(words[place].lower() in "shdc" for place in suits):
        return words
    for side in (-1, 1) if suits[-1] == len(words) - 1 else (1, -1):
        if all(place + side in ranks for place in suits):
            starts = {min(place, place + side) for place in suits}
            return [
                f"{word} {words[place + 1]}" if place in starts else word
                for place, word in enumerate(words)
                if place - 1 not in starts
            ]
    return words


@lru_cache(maxsize=2 * MAX_CARDS)
def cards_in(word: str) -> tuple[Card, ...]:
    lowered = word.lower()
    if number := re.fullmatch(_NUMBER, word):
        return (numbered(_number(number["digits"])),)
    if lowered in _RANKS:
        return (playing_card(_RANKS[lowered]),)
    if re.fullmatch(_JOKER, lowered):
        return (JOKER,)
    if word and all(picture in _PICTURES for picture in word):
        return tuple(_PICTURES[picture] for picture in word)
    return _unpacked(lowered) or (_suited_card(word),)


def _suited_card(word: str) -> Card:
    """It is the last thing that a word can be, so its errors are for any word."""
    lowered = word.lower()
    if re.fullmatch(_PLURAL, lowered):
        raise InputError(f"{quoted(word)} is several cards: write each one, as in A A A A.")
    if suited := re.fullmatch(_SUITED[0], lowered) or re.fullmatch(_SUITED[1], lowered):
        card = _playing_card(suited)
        if card.rank not in PACK_RANKS:
            raise InputError(f"{quoted(word)} is in no pack: write A for an ace, or drop the suit.")
        return card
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
    if len(word) > _LONGEST_WORD or "jack" in word:  # Nobody means J, A♣ and K by that.
        return ()
    for packing in _PACKINGS:
        matches = list(re.finditer(packing, word))
        if sum(len(match[0]) for match in matches) == len(word):
            return tuple(map(_playing_card, matches))
    return ()


def _playing_card(match: re.Match[str]) -> Card:
    rank = _RANKS.get(match["rank"]) or _number(match["rank"])
    return playing_card(rank, _SUITS.get(match["suit"], ""))


def _is_packed(text: str) -> bool:
    return any(not word.isdigit() and len(_unpacked(word.lower())) > 1 for word in words_of(text))


def _refuse_stray_numbers(hand: Hand, ranking: str) -> None:
    for position, card in enumerate(hand.cards, 1):
        if card.rank == 1 and ranking != "one-high":
            raise InputError(
                f"card {position}: 1 among face cards could be an ace or the lowest card: "
                "write A, set ranking to one-high, or use numbers throughout."
            )
        if card.rank not in (1, *PACK_RANKS) and card != JOKER:
            raise InputError(
                f"card {position}: {card} has no place among face cards: "
                f"{spacing_advice(card) or 'put spaces between cards'}, or use numbers throughout."
            )
