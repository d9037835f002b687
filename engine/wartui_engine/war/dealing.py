"""Where a set-up puts each card before any shuffle, and what follows from that alone."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from math import factorial, prod
from typing import TYPE_CHECKING

from wartui_engine.errors import InputError, LimitError
from wartui_engine.war.cards import ACE, JOKER, MAX_CARDS, Card, Hand, numbered
from wartui_engine.war.decks import deck, dressed, lowest_rank_for, remainder
from wartui_engine.wording import counted

if TYPE_CHECKING:
    from wartui_engine.war.setup import Setup

BLANK = Card(JOKER.rank + 1, "blank")
"""Keeps a place in a hand for the next card of the stock."""
_SORTED_FROM = 6
"""A shorter hand is often in order by accident."""


@dataclass(frozen=True)
class DealPlan:
    """A deal in three steps: shuffle some stretches of one row, fill its blanks, and cut it.

    The row is A's hand and pile, then B's, and so on. Last comes the stock, which has a card for
    each blank. Most deals need no blanks, since their unknown cards lie side by side.
    """

    row: tuple[Card, ...]
    sizes: tuple[int, ...]
    """The length of each hand and pile, in the order of the row."""
    shuffled: tuple[range, ...]
    """Stretches that do not overlap."""
    ranks: tuple[int, ...]
    """Every rank in the game, weakest first."""

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for card in self.row if card is not BLANK)

    @property
    def top_cards(self) -> int:
        """How many of the cards are of the top rank."""
        return sum(card.rank == self.ranks[-1] for card in self.cards)

    @property
    def held(self) -> tuple[int, ...]:
        """How many cards each player starts with."""
        return tuple(map(sum, zip(self.sizes[::2], self.sizes[1::2], strict=True)))

    @property
    def places(self) -> list[range]:
        """Where each hand and pile lies in the row."""
        return [range(*ends) for ends in pairwise(accumulate(self.sizes, initial=0))]


def dealing_of(setup: "Setup") -> DealPlan:
    typed, stock = setup.typed_cards, _untyped_cards(setup)
    strength = _strength(setup.ranking, {card.rank for card in typed + stock})
    ranks = tuple(sorted({card.rank for card in typed + stock}, key=strength))
    stock = tuple(sorted(stock, key=lambda card: strength(card.rank)))
    hands, stock = _hands_and_stock(setup, stock, ranks)
    shares = _shares(setup, hands, len(stock))
    tops, stock = _top_cards(setup, hands, shares, stock, ranks)
    row: list[Card] = []
    sizes, shuffled = [], []
    for hand, pile, share, own_tops in zip(hands, setup.piles, shares, tops, strict=True):
        start = len(row)
        row += [*hand.cards, *own_tops, *[BLANK] * (share - len(own_tops))]
        if setup.shuffle and not setup.deck:
            shuffled.append(range(start, len(row)))
        elif 0 < len(own_tops) < share:
            shuffled.append(range(len(row) - share, len(row)))
        sizes += [len(row) - start, len(pile)]
        row += pile
    _add_stock(row, shuffled, stock)
    return DealPlan(
        dressed(row) if setup.typed else tuple(row), tuple(sizes), tuple(shuffled), ranks
    )


def count_deals(setup: "Setup") -> int:
    """How many equally likely deals there are, if those that differ only in suits are the same."""
    dealing = dealing_of(setup)
    return prod(orderings(dealing.row[span.start : span.stop]) for span in dealing.shuffled)


def is_one_game(setup: "Setup") -> bool:
    """Whether nothing is left to chance, so that every game is the same."""
    return not setup.chance_in_play and count_deals(setup) == 1


def orderings(cards: Sequence[Card]) -> int:
    """How many orders these cards have, by rank alone."""
    copies = Counter(card.rank for card in cards).values()
    return factorial(len(cards)) // prod(map(factorial, copies))


def is_symmetric(setup: "Setup") -> bool:
    """Whether every player plainly has the same chance."""
    dealing, pickups = dealing_of(setup), set(setup.pickups)
    seatless = {"shuffle", "high-first", "low-first"}
    if setup.players == 2:
        seatless |= {"winner-first", "loser-first", "last-pair-first"}
    if setup.won_cards != "reshuffle" and not (len(pickups) == 1 and pickups <= seatless):
        return False

    def seen_by(hand: range, pile: range) -> object:
        """A player's ranks, in order as far as that is known. Shared cards are all alike."""
        known: list[int] = []
        unknown: list[int] = []
        for place in (*hand, *pile):
            stretch = next((each for each in dealing.shuffled if place in each), None)
            is_shared = stretch and len(stretch) > len(hand)
            card = BLANK if is_shared else dealing.row[place]
            (unknown if stretch else known).append(card.rank)
        return len(hand), tuple(known), tuple(sorted(unknown))

    return len(set(map(seen_by, dealing.places[::2], dealing.places[1::2]))) == 1


def has_sorted_hand(setup: "Setup") -> bool:
    """Whether a long hand is played in sorted order, which may be just how it was typed."""
    levels = {rank: level for level, rank in enumerate(dealing_of(setup).ranks)}

    def is_sorted(cards: Sequence[Card]) -> bool:
        orders = [card.rank for card in cards], [levels[card.rank] for card in cards]
        return len(set(orders[0])) > 1 and any(
            sorted(each) in (each, each[::-1]) for each in orders
        )

    return not setup.shuffle and any(
        len(hand.cards) >= _SORTED_FROM and is_sorted(hand.cards) for hand in setup.typed_hands
    )


def _untyped_cards(setup: "Setup") -> tuple[Card, ...]:
    """The cards that come from the deck, lowest first."""
    if not setup.uses_deck:
        return ()
    size = setup.ranks * setup.suits + setup.jokers
    if size > MAX_CARDS:
        raise LimitError(
            f"a game holds at most {MAX_CARDS:,} cards, and this deck has {size:,}: "
            "lower ranks, suits or jokers."
        )
    typed, lowest = setup.typed_cards, setup.lowest
    if lowest is None:
        lowest = lowest_rank_for(typed, setup.ranks, setup.suits)
    cards = remainder(deck(setup.ranks, setup.suits, setup.jokers, lowest), typed)
    if _written_as_numbers(typed):
        return tuple(card if card == JOKER else numbered(card.rank) for card in cards)
    return cards


def _written_as_numbers(typed: tuple[Card, ...]) -> bool:
    """Whether the user calls a king 13, in which case the rest of the deck follows suit."""
    above_ten = any(card.rank > 10 and card != JOKER for card in typed)
    return above_ten and not any(card.from_a_pack for card in typed)


def _strength(ranking: str, ranks: set[int]) -> Callable[[int], float]:
    moved: dict[int, float] = {JOKER.rank: JOKER.rank}
    # Where the numbers run on past it, 14 is no ace.
    if ranking == "ace-low" and max(ranks - {JOKER.rank}, default=0) == ACE:
        moved[ACE] = -1
    if ranking == "one-high":
        moved[1] = JOKER.rank - 0.5
    return lambda rank: moved.get(rank, -rank if ranking == "reversed" else rank)


def _hands_and_stock(
    setup: "Setup", stock: tuple[Card, ...], ranks: Sequence[int]
) -> tuple[list[Hand], tuple[Card, ...]]:
    """Any deal as typed hands, some of which take a share of the stock."""
    seats, unknown = range(setup.players), Hand(rest=True)
    if setup.deck and setup.shuffle:
        return [unknown for _ in seats], setup.deck.cards + stock
    if setup.deck:
        cards, rest = setup.deck.cards, setup.deck.rest
        return [Hand(cards[seat :: len(seats)], rest) for seat in seats], stock
    if setup.typed or setup.deal == "fair":
        return [hand or unknown for hand in setup.hands], stock
    others = sum(card.rank != ranks[-1] for card in stock)
    return [Hand(stock[others:]), *(unknown for _ in seats[1:])], stock[:others]


def _shares(setup: "Setup", hands: Sequence[Hand], stock: int) -> list[int]:
    """How many cards of the stock go to each hand: as `a_cards` says, or to even them out."""
    typed = [len(hand.cards) + len(pile) for hand, pile in zip(hands, setup.piles, strict=True)]
    takers = [seat for seat, hand in enumerate(hands) if hand.rest]
    if setup.a_cards is not None:
        least = max(typed[0] + stock * (takers == [0]), 1)
        most = min(typed[0] + stock * (0 in takers), sum(typed) + stock - 1)
        _check_possible("a-cards", setup.a_cards, least, most, "with these cards")
        return [setup.a_cards - typed[0], stock - setup.a_cards + typed[0]]
    held = list(typed)
    for _ in range(stock):
        held[min(takers, key=held.__getitem__)] += 1
    return [now - before for now, before in zip(held, typed, strict=True)]


def _top_cards(
    setup: "Setup",
    hands: Sequence[Hand],
    shares: Sequence[int],
    stock: tuple[Card, ...],
    ranks: Sequence[int],
) -> tuple[list[tuple[Card, ...]], tuple[Card, ...]]:
    """The part of each share that `a_aces` fixes, and what is left of the stock."""
    if setup.a_aces is None:
        return [() for _ in hands], stock
    typed = sum(card.rank == ranks[-1] for card in hands[0].cards + setup.a_pile)
    others = sum(card.rank != ranks[-1] for card in stock)
    tops, in_a = stock[others:], len(hands[0].cards) + len(setup.a_pile) + shares[0]
    least, most = typed + max(shares[0] - others, 0), typed + min(shares[0], len(tops))
    _check_possible("a-aces", setup.a_aces, least, most, f"when A has {counted(in_a, 'card')}")
    return [tops[: setup.a_aces - typed], tops[setup.a_aces - typed :]], stock[:others]


def _check_possible(name: str, value: int, least: int, most: int, when: str) -> None:
    if not least <= value <= most:
        span = f"{least:,}" if least >= most else f"from {least:,} to {most:,}"
        raise InputError(f"{name} must be {span} {when}, not {value:,}.")


def _add_stock(row: list[Card], shuffled: list[range], stock: Sequence[Card]) -> None:
    """Put the stock where its blanks are, if one shuffle then deals it. Otherwise put it last."""
    if not stock:
        return
    start = row.index(BLANK)
    span = range(start, start + len(stock))
    touching = [each for each in shuffled if each.start < span.stop and span.start < each.stop]
    is_covered = any(each.start <= span.start and span.stop <= each.stop for each in touching)
    if set(row[span.start : span.stop]) != {BLANK} or (touching and not is_covered):
        span, is_covered = range(len(row), len(row) + len(stock)), False
    row[span.start : span.stop] = stock
    if not is_covered:
        shuffled.append(span)
