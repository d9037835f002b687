"""Decks, and what is left of one once the typed cards are taken out."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice

from wartui_engine.errors import InputError
from wartui_engine.war.cards import (
    ACE,
    JOKER,
    PACK_RANKS,
    STANDARD_RANKS,
    SUITS,
    Card,
    numbered,
    playing_card,
)
from wartui_engine.war.notation import spacing_advice


def deck(ranks: int, suits: int, jokers: int, lowest: int | None = None) -> tuple[Card, ...]:
    """A deck, lowest card first. Up to 13 ranks count down from the ace; others are numbered."""
    span = _pack_span(ranks) if lowest is None else range(lowest, lowest + ranks)
    if span == _pack_span(ranks) and ranks <= STANDARD_RANKS:
        cards = [playing_card(rank, suit) for rank in span for suit in islice(cycle(SUITS), suits)]
    else:
        cards = [numbered(rank) for rank in span for _ in range(suits)]
    return (*cards, *[JOKER] * jokers)


def lowest_rank_for(typed: Sequence[Card], ranks: int, suits: int) -> int:
    """Where the deck starts that `typed` were taken from: as a pack does, or at 1."""
    pack, numbers = _pack_span(ranks), range(1, ranks + 1)
    held = {card.rank for card in typed if card != JOKER}
    standard = ranks == STANDARD_RANKS and suits > 1
    if not held or pack == numbers or any(card.from_a_pack for card in typed):
        return pack.start
    in_pack, in_numbers = (all(rank in span for rank in held) for span in (pack, numbers))
    if in_pack and in_numbers and not standard:
        raise InputError(
            f"rest could fill a deck of 1 to {ranks}, or of {playing_card(pack.start)} to A: "
            f"set lowest to 1 or {pack.start}."
        )
    return pack.start if in_pack or max(held) > ranks else numbers.start


def remainder(cards: Sequence[Card], typed: Sequence[Card]) -> tuple[Card, ...]:
    """The deck without the typed cards. Its ranks do not depend on how those were written."""
    left: dict[int, list[Card]] = {}
    for card in cards:
        left.setdefault(card.rank, []).append(card)
    _refuse_extra_cards(cards, typed)
    # Cards with a suit go first, so that a card without one cannot use up their twin.
    for card in sorted(typed, key=lambda card: not card.suit):
        same_rank = left[card.rank]
        stand_in = same_rank[(ACE - card.rank) % len(same_rank)]
        same_rank.remove(card if card in same_rank else stand_in)
    return tuple(card for same_rank in left.values() for card in same_rank)


def dressed(row: Sequence[Card]) -> tuple[Card, ...]:
    """Cards as they are shown: all of them numbers, or all playing cards with a suit."""
    if not any(card.from_a_pack for card in row):
        return tuple(row)
    used = Counter((card.rank, card.suit) for card in row)

    def suited(card: Card) -> Card:
        if card.suit or card.rank not in PACK_RANKS:
            return card
        # Starting each rank at another suit spares a short hand from being all spades.
        turn = (ACE - card.rank) % len(SUITS)
        suit = min(SUITS[turn:] + SUITS[:turn], key=lambda suit: used[card.rank, suit])
        used[card.rank, suit] += 1
        return playing_card(card.rank, suit)

    return tuple(map(suited, row))


def _pack_span(ranks: int) -> range:
    return range(ACE + 1 - ranks, ACE + 1) if ranks <= STANDARD_RANKS else range(1, ranks + 1)


def _refuse_extra_cards(cards: Sequence[Card], typed: Sequence[Card]) -> None:
    stock = Counter(card.rank for card in cards)
    asked = Counter(card.rank for card in typed)
    plain = [card for card in cards if card != JOKER]
    span = f"this one runs from {plain[0].name} to {plain[-1].name}"
    if any(card.from_a_pack for card in typed) and any(
        card.rank not in PACK_RANKS for card in plain
    ):
        raise InputError(f"faces and suits need a deck within 2 to A, and {span}: use numbers.")
    for card in typed:
        if card != JOKER and not stock[card.rank]:
            raise InputError(
                f"rest needs a deck that has {card.name}, and {span}: "
                f"{spacing_advice(card) or 'change the card'}, or change ranks or lowest."
            )
        if asked[card.rank] > stock[card.rank]:
            raise InputError(
                f"rest needs the typed cards to come from the deck, but it has "
                f"{stock[card.rank]} × {card.name} and the hands have {asked[card.rank]}: "
                f"remove some, or raise {'jokers' if card == JOKER else 'suits'}."
            )
