"""What the editor holds: every option as text, right or wrong, and what that comes to."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from wartui_engine.errors import InputError
from wartui_engine.quantities import fresh_seed, parse_seed
from wartui_engine.war import (
    DECK_FIELDS,
    OPTIONS,
    PRESETS,
    Cards,
    Hand,
    Setup,
    Topic,
    ends_in_rest,
    with_options,
)

TYPED = "typed"
"""The editor's third way to deal. Choosing another sets the hands aside and keeps their text."""
CUSTOM = "custom"
CARDS = {name: option.place for name, option in OPTIONS.items() if isinstance(option, Cards)}
HANDS = tuple(name for name in CARDS if len(name) == 1)
_FOR_TYPED_HANDS = {name for name, option in OPTIONS.items() if option.topic is Topic.HANDS}
_FOR_TWO_PLAYERS = ("a-cards", "a-aces")
_TWO = "2"


@dataclass(frozen=True)
class Draft:
    """The text of each option and of the seed. A blank means the default, or a fresh seed."""

    texts: Mapping[str, str]
    typed: bool
    """Whether the user last asked for typed hands rather than a deal."""
    preset: str = CUSTOM
    """The preset last chosen, until something else is edited."""

    @classmethod
    def of(cls, setup: Setup, seed: int) -> "Draft":
        return cls(
            _texts_of(setup) | {"players": str(setup.players), "seed": str(seed)}, setup.typed
        )

    def edited(self, name: str, text: str) -> "Draft":
        if name == "preset":
            setup = PRESETS[text].setup
            texts = _texts_of(setup) | ({} if self.players == 2 else {"deal": setup.deal})
            kept = {name: self.texts[name] for name in (*_FOR_TYPED_HANDS, "players", "seed")}
            return replace(self, texts=texts | kept, preset=text)
        if name == "deal":
            deal = self.texts["deal"] if text == TYPED else text
            return Draft({**self.texts, "deal": deal}, text == TYPED)
        texts = {**self.texts, name: text}
        if name in CARDS:
            return Draft(texts, any(texts[cards].strip() for cards in CARDS))
        return Draft(texts, self.uses_hands)

    def dealt(self, deal: Mapping[str, Hand]) -> "Draft":
        """With the cards of a file in place of all that were typed."""
        texts = {name: OPTIONS[name].format(deal.get(name)) for name in CARDS}
        return Draft({**self.texts, **texts}, typed=True)

    @property
    def players(self) -> int:
        return int(self.texts["players"])

    @property
    def reading_options(self) -> dict[str, Any]:
        """The options that decide how a file is read."""
        return {"players": self.players, "ranking": self.texts["ranking"]}

    @property
    def uses_hands(self) -> bool:
        """A preset with its own rules plays typed hands. One that only deals sets them aside."""
        return self.typed and (self.preset == CUSTOM or PRESETS[self.preset].changes_the_rules)

    def shown(self, name: str) -> str:
        if name == "preset":
            matching = (preset.name for preset in PRESETS.values() if preset.setup == self.setup)
            return next(matching, self.preset)
        if name == "deal" and self.uses_hands:
            return TYPED
        if name == "deal" and self.setup:
            return self.setup.deal
        text = self.texts[name]
        return text or (OPTIONS[name].unset if name in OPTIONS and OPTIONS[name].choices else "")

    def has_seat(self, name: str) -> bool:
        """False for an option of a player who is not in the game."""
        return name.partition("-")[0] not in HANDS[self.players :]

    def is_set(self, name: str) -> bool:
        """Whether an option plays a part, with another value than its default."""
        return name in self._given and self._given[name] != _USUAL[name]

    def why_unused(self, name: str) -> str:
        """Why an option plays no part at present, or nothing if it does."""
        if not self.has_seat(name):
            return "Used when there are more players."
        if name in _FOR_TWO_PLAYERS and self.players > 2:
            return "Only for two players."
        if not self.uses_hands:
            return "Used when the deal is typed." if name in _FOR_TYPED_HANDS else ""
        dealt_from = ("deck",) if self.texts["deck"].strip() else HANDS[: self.players]
        if name in HANDS and name not in dealt_from:
            return "Unused while there is a deck, under More cards."
        if name in DECK_FIELDS and not any(ends_in_rest(self.texts[hand]) for hand in dealt_from):
            return "Unused while every card is typed: end a hand with rest to draw on the deck."
        return ""

    @property
    def setup(self) -> Setup | None:
        return self._reading if isinstance(self._reading, Setup) else None

    @cached_property
    def mistakes(self) -> dict[str, str]:
        """What is wrong, by option. A mistake that lies in no one option is under ""."""
        found = {
            name: message
            for name, text in (self._given | {"seed": self.texts["seed"]}).items()
            if (message := _mistake_in(name, text))
        }
        if found.keys() <= {"seed"} and isinstance(self._reading, InputError):
            message = str(self._reading)
            openings = CARDS | {name: f"{name} " for name in self._given if name not in CARDS}
            blamed = (name for name, opening in openings.items() if message.startswith(opening))
            found[next(blamed, "")] = message
        return found

    def result(self) -> tuple[Setup, int] | None:
        """The set-up and the seed, unless there is a mistake."""
        if self.setup is None or self.mistakes:
            return None
        seed = self.texts["seed"].strip()
        return self.setup, parse_seed(seed) if seed else fresh_seed()

    @cached_property
    def _given(self) -> dict[str, str]:
        """Naming the players at all would make the deal fair, so two go unsaid."""
        return {
            name: text
            for name in OPTIONS
            if (text := self.texts[name]).strip() and not self.why_unused(name)
            if (name, text) != ("players", _TWO) and not (name == "deal" and self.uses_hands)
        }

    @cached_property
    def _reading(self) -> Setup | InputError:
        if self.uses_hands and not self._given.keys() & CARDS:
            return InputError(f"{CARDS['a']} is missing: type it, load a file, or change the deal.")
        try:
            return with_options(Setup(), self._given)
        except InputError as error:
            return error


def _texts_of(setup: Setup) -> dict[str, str]:
    """An option that follows from the others is left blank, so that it goes on following them."""
    chosen = setup.choices()
    return {
        name: option.text(setup) if option.default is not None or option.field in chosen else ""
        for name, option in OPTIONS.items()
    }


_USUAL = {name: option.format(option.default) for name, option in OPTIONS.items()}


def _mistake_in(name: str, text: str) -> str:
    try:
        if name in OPTIONS:
            OPTIONS[name].parse(text)
        elif text.strip():
            parse_seed(text)
    except InputError as error:
        return str(error)
    return ""
