"""A set-up in the terms that the kernels use, and their cards back in ours."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from typing import get_args

from wartui_engine.war.cards import Card, Suit
from wartui_engine.war.dealing import BLANK, DealPlan, dealing_of
from wartui_engine.war.kernels import state
from wartui_engine.war.kernels.state import SUIT_BITS, Deck, Rules
from wartui_engine.war.setup import Setup


@dataclass(frozen=True)
class Encoded:
    """What a kernel needs to play a set-up, and the card that each code stands for."""

    deck: Deck
    rules: Rules
    cards: dict[int, Card]


@lru_cache(maxsize=256)
def encode(setup: Setup, *, suited: bool = False) -> Encoded:
    """Encode a set-up. The lanes compare whole codes, so they need the cards without suits."""
    dealing = dealing_of(setup)
    codes = _codes(dealing, suited)
    values = vars(setup) | {
        "top_level": len(dealing.ranks) - 1,
        "may_cycle": not setup.chance_in_play and setup.at_cap == "unfinished",
    }
    rules = Rules(*(_code_of(values[name]) for name in Rules._fields))
    deck = _deck(dealing, codes, shuffled=len(dealing.shuffled))
    return Encoded(deck, rules, {codes[card]: card for card in dealing.cards})


def encode_walk(setup: Setup, dealing: DealPlan) -> Encoded:
    """Encode a set-up whose deals are not shuffled, but go in order from this row onward."""
    deck = _deck(dealing, _codes(dealing, suited=False), walked=len(dealing.shuffled))
    return replace(encode(setup), deck=deck)


def _code_of(value: str | int | None) -> int:
    """A choice is the kernels' constant of the same name, so `high-first` is `HIGH_FIRST`."""
    if isinstance(value, str):
        return int(getattr(state, value.upper().replace("-", "_")))
    return state.NOT_SET if value is None else int(value)


def _codes(dealing: DealPlan, suited: bool) -> dict[Card, int]:
    levels = {rank: level for level, rank in enumerate(dealing.ranks)}
    suits = {suit: code if suited else 0 for code, suit in enumerate(get_args(Suit))}
    codes = {card: levels[card.rank] << SUIT_BITS | suits[card.suit] for card in dealing.cards}
    return codes | {BLANK: state.BLANK}


def _deck(dealing: DealPlan, codes: dict[Card, int], **stretches: int) -> Deck:
    deck = Deck(
        size=len(dealing.row), stock=sum(dealing.sizes), tops=dealing.top_cards, **stretches
    )
    deck.cards[: deck.size] = [codes[card] for card in dealing.row]
    deck.cuts[: len(dealing.sizes) + 1] = list(accumulate(dealing.sizes, initial=0))
    for place, span in enumerate(dealing.shuffled):
        deck.starts[place], deck.ends[place] = span.start, span.stop
    return deck
