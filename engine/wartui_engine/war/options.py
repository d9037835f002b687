"""The set-up options as text: one table for the command line, the editor and `compare`."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from wartui_engine.errors import InputError
from wartui_engine.quantities import parse_count
from wartui_engine.war.cards import Hand
from wartui_engine.war.notation import words_of, written
from wartui_engine.war.presets import PRESETS
from wartui_engine.war.setup import (
    BOUNDS,
    DECK_FIELDS,
    PLACES,
    Setup,
    deal_with_typed_hands,
    defaults,
    not_a_choice,
    option_name,
)


@dataclass(frozen=True)
class Option:
    """An option whose value is its text: a hand or a pile, which `Setup` reads with the others."""

    name: str
    explanation: str

    @property
    def field(self) -> str:
        return self.name.replace("-", "_")

    @property
    def values(self) -> str:
        """What may be written, in a few words."""
        return "cards"

    @property
    def choices(self) -> tuple[str, ...]:
        return ()

    def parse(self, text: str) -> object:
        return text

    def format(self, value: object) -> str:
        return "" if value is None else written(value)

    def text(self, setup: Setup) -> str:
        return self.format(getattr(setup, self.field))


class Number(Option):
    """A whole number within its field's bounds."""

    @property
    def values(self) -> str:
        return "{:,} to {:,}".format(*BOUNDS[self.field])

    def parse(self, text: str) -> int:
        least, most = BOUNDS[self.field]
        return parse_count(text, self.name, least=least, most=most)

    def format(self, value: object) -> str:
        return "" if value is None else str(value)


@dataclass(frozen=True)
class Choice(Option):
    """One of a few words."""

    meanings: Mapping[str, str]

    @property
    def values(self) -> str:
        return ", ".join(self.choices)

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(self.meanings)

    def parse(self, text: str) -> str:
        choice = "-".join(option_name(text.lower()).split())
        if choice not in self.meanings:
            raise not_a_choice(self.name, text, self.choices)
        return choice

    def format(self, value: object) -> str:
        return str(value)


class Flag(Option):
    """On or off."""

    @property
    def values(self) -> str:
        return "off, on"

    @property
    def choices(self) -> tuple[str, ...]:
        return ("off", "on")

    def parse(self, text: str) -> bool:
        word = text.strip().lower()
        if word in ("on", "yes", "true", "1"):
            return True
        if word in ("off", "no", "false", "0"):
            return False
        raise not_a_choice(self.name, text, self.choices)

    def format(self, value: object) -> str:
        return "on" if value else "off"


PRESET = Choice(
    "preset",
    "A well-known game to start from. Other options override it.",
    {name: preset.explanation for name, preset in PRESETS.items()},
)

OPTIONS: dict[str, Option] = {
    option.name: option
    for option in (
        Choice(
            "deal",
            "How the deck is shared out.",
            {
                "four-aces": "A holds every card of the top rank, and B the others, shuffled.",
                "fair": "The shuffled deck is halved, and A gets an odd card.",
            },
        ),
        Number("ranks", "Ranks in the deck. Up to 13 count down from the ace: 8 is 7 to A."),
        Number("suits", "Cards of each rank: 8 is two decks, and 1 makes every card distinct."),
        Number("jokers", "Jokers, which rank above everything."),
        Number("lowest", "Number the ranks from here up, not down from the ace: 1 gives 1, 2, 3…"),
        Option("a", "A's hand, top card first: A K 10 2, AS KH, AKT2, 1 3 5, or A K rest."),
        Option("b", "B's hand. rest is the remainder of the deck, shuffled."),
        Option("a-pile", "Cards that A has already won, when won cards are reshuffled."),
        Option("b-pile", "Cards that B has already won, when won cards are reshuffled."),
        Flag("shuffle", "Shuffle each typed hand before every game."),
        Number("face-down", "Cards that each player lays face down in a war."),
        Choice(
            "short",
            "What happens to a player with too few cards for a war.",
            {
                "lose": "They lose. If both are short, fewer cards lose and equal counts draw.",
                "last-card": "They lay what they have, and their last card stands face up.",
                "draw": "The game is drawn.",
            },
        ),
        Choice(
            "pickup",
            "The order in which the winner takes up the table.",
            {
                "shuffle": "At random.",
                "winner-first": "The winner's cards in the order laid, then the loser's.",
                "loser-first": "The loser's cards in the order laid, then the winner's.",
                "a-first": "A's cards in the order laid, then B's.",
                "high-first": "Sorted, highest first.",
                "last-pair-first": "From the last pair to the first, the winner's card leading.",
            },
        ),
        Choice(
            "won-cards",
            "Where won cards go.",
            {
                "under": "Under the hand.",
                "reshuffle": "On a pile, which is shuffled to be the next hand.",
            },
        ),
        Flag("low-beats-high", "The lowest rank in the game beats the highest."),
        Number("max-rounds", "A game still going after this many rounds is unfinished."),
    )
}


def option_named(name: str) -> Option:
    """The option written as `face-down`, `face_down` or `--face-down`, the preset included."""
    known = {PRESET.name: PRESET} | OPTIONS
    option = known.get(option_name(name.strip().lower()).removeprefix("--"))
    if option is None:
        raise not_a_choice("a set-up option", name, list(known))
    return option


def with_options(setup: Setup, texts: Mapping[str, str]) -> Setup:
    """`setup`, or the preset named in `texts`, changed by the other options there, all at once."""
    changes: dict[str, Any] = {}
    for name, text in texts.items():
        option = option_named(name)
        if option.field in changes:
            raise InputError(f"{option.name} is given twice: keep one.")
        changes[option.field] = option.parse(text)
    if PRESET.field in changes:
        # A preset has no hands of its own, so typed ones stay, to be played by its rules.
        hands = {field: getattr(setup, field) for field in (*PLACES, "shuffle")}
        setup = PRESETS[changes.pop(PRESET.field)].setup
        changes = hands | changes
    changed = Setup(**inherited(setup, changes) | changes)
    if changed.typed and "deal" in changes:
        raise deal_with_typed_hands(changes["deal"])
    return changed


def inherited(setup: Setup, changes: Mapping[str, Any]) -> dict[str, Any]:
    """What `setup` hands on. Typed hands replace its deal, and its deck unless they use `rest`."""
    values = {field.name: getattr(setup, field.name) for field in fields(Setup)}
    if any(changes.get(field) not in (None, ()) for field in PLACES):
        values |= defaults("deal")
        if not any(ends_in_rest(changes.get(field, values[field])) for field in ("a", "b")):
            values |= defaults(*DECK_FIELDS)
    return values


def ends_in_rest(hand: Hand | str | None) -> bool:
    return words_of(str(hand).lower())[-1:] == ["rest"]
