"""Refusing a set-up that cannot be played, or that has an option which would be ignored."""

from collections import Counter
from typing import TYPE_CHECKING

from wartui_engine.errors import InputError, LimitError
from wartui_engine.war.cards import JOKER, MAX_CARDS
from wartui_engine.war.dealing import dealing_of
from wartui_engine.war.outcome import SEATS

if TYPE_CHECKING:
    from wartui_engine.war.setup import Setup

DECK_FIELDS = ("ranks", "suits", "jokers", "lowest")


def check(setup: "Setup") -> None:
    if setup.standoff != "keep" and setup.max_wars is None:
        raise InputError("there is no standoff without max-wars: set that too, or drop standoff.")
    if setup.discarded and not (setup.typed and setup.standoff == "discard"):
        raise InputError("discarded cards need typed hands, and standoff set to discard.")
    for name, value in (("a-cards", setup.a_cards), ("a-aces", setup.a_aces)):
        if value is not None and setup.players > 2:
            raise InputError(f"{name} is only for two players: drop it, or type the hands.")
        if value is not None and (setup.deck or not (setup.typed or setup.deal == "fair")):
            other = "a typed deck" if setup.deck else f"deal {setup.deal}"
            raise InputError(f"{name} and {other} both say what A holds: drop one of them.")
    if setup.typed:
        _check_typed_cards(setup)
    elif setup.shuffle:
        raise InputError("shuffle is for typed hands, and a deal is shuffled anyway: turn it off.")
    _check_players_have_cards(setup)
    if not setup.uses_deck:
        _check_deck_describes_hands(setup)


def deal_with_typed_hands(deal: str) -> InputError:
    return InputError(f"deal {deal} and typed hands both say who holds what: drop one of them.")


def _check_typed_cards(setup: "Setup") -> None:
    for seat in SEATS:
        is_typed, name = getattr(setup, seat) is not None, f"{seat.upper()}'s hand"
        if is_typed and setup.deck:
            raise InputError(f"{name} and the deck both say who holds what: drop one of them.")
        if is_typed and seat not in setup.seats:
            raise InputError(f"{name} has no seat among {setup.players}: drop it, or add players.")
        if not (is_typed or setup.deck) and seat in setup.seats:
            raise InputError(f"{name} is missing: type its cards, or rest for all the others.")
    if setup.deal != setup.default("deal"):
        raise deal_with_typed_hands(setup.deal)
    if any(setup.piles) and setup.won_cards != "reshuffle":
        raise InputError("a pile needs won-cards set to reshuffle: set it, or drop the pile.")
    if len(setup.typed_cards) > MAX_CARDS:
        raise LimitError(
            f"a game holds at most {MAX_CARDS:,} cards, and these hands have "
            f"{len(setup.typed_cards):,}: use fewer."
        )


def _check_players_have_cards(setup: "Setup") -> None:
    """A hand typed as empty is a player who is already out, so long as two others are not."""
    held = dealing_of(setup).held
    for seat, hand, count in zip(setup.seats, setup.hands, held, strict=True):
        if count or (hand and not hand.rest and sum(map(bool, held)) > 1):
            continue
        name = seat.upper()
        if hand:
            cause = "the typed cards leave no rest" if hand.rest else "it is empty"
            raise InputError(f"{name}'s hand needs a card to start with, and {cause}.")
        if setup.deal == "four-aces" and not setup.deck and held[0] == sum(held) > 1:
            raise InputError(
                "the four-aces deal gives A every card of a one-rank deck: "
                "raise ranks, or deal fair."
            )
        size = "one card" if sum(held) == 1 else f"{sum(held)} cards"
        fix = "add cards" if setup.deck else "raise ranks or suits"
        raise InputError(f"a deck of {size} leaves {name} with none: {fix}.")


def _check_deck_describes_hands(setup: "Setup") -> None:
    """Without `rest` the deck plays no part, so it may only say what is true of the hands."""
    copies = Counter(card.rank for card in setup.typed_cards)
    jokers = copies.pop(JOKER.rank, 0)
    found = (len(copies), max(copies.values(), default=0), jokers, min(copies, default=None))
    for field, in_hands in zip(DECK_FIELDS, found, strict=True):
        value = getattr(setup, field)
        if value not in (setup.default(field), in_hands):
            raise InputError(
                f"{field} {value} has no effect when every card is typed: "
                "drop it, or end a hand with rest."
            )
