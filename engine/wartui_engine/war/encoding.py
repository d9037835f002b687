"""A set-up in the terms that the kernels use, and their cards back in ours."""

from dataclasses import dataclass
from itertools import accumulate
from typing import get_args

from wartui_engine.war.cards import Card, Suit
from wartui_engine.war.dealing import Dealing, dealing_of
from wartui_engine.war.kernels.state import SUIT_BITS, Deck, Rules
from wartui_engine.war.setup import Pickup, Setup, Short, WonCards


@dataclass(frozen=True)
class Encoded:
    """What a kernel needs to play a set-up, and the card that each code stands for."""

    deck: Deck
    rules: Rules
    cards: dict[int, Card]


def encode(setup: Setup, *, suited: bool = False) -> Encoded:
    """Encode a set-up. The lanes compare whole codes, so they need the cards without suits."""
    dealing = dealing_of(setup)
    ranks = sorted({card.rank for card in dealing.cards})
    levels = {rank: level for level, rank in enumerate(ranks)}
    suits = {suit: code if suited else 0 for code, suit in enumerate(get_args(Suit))}
    codes = [levels[card.rank] << SUIT_BITS | suits[card.suit] for card in dealing.cards]
    rules = Rules(
        face_down=setup.face_down,
        short=get_args(Short).index(setup.short),
        pickup=get_args(Pickup).index(setup.pickup),
        won_cards=get_args(WonCards).index(setup.won_cards),
        upset_gap=len(ranks) - 1 if setup.low_beats_high else 0,
        top_level=len(ranks) - 1,
        max_rounds=setup.max_rounds,
    )
    return Encoded(_deck(dealing, codes), rules, dict(zip(codes, dealing.cards, strict=True)))


def _deck(dealing: Dealing, codes: list[int]) -> Deck:
    first, second, *_ = *dealing.shuffled, range(0), range(0)
    deck = Deck(*accumulate(dealing.sizes), first.start, len(first), second.start, len(second))
    deck.cards[: len(codes)] = codes
    return deck
