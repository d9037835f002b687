"""What the editor holds: every option as text, right or wrong, and what that comes to."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from wartui_engine.errors import InputError
from wartui_engine.quantities import fresh_seed, parse_seed
from wartui_engine.war import (
    DECK_FIELDS,
    OPTIONS,
    PLACES,
    Setup,
    ends_in_rest,
    option_name,
    with_options,
)
from wartui_engine.war.presets import PRESETS

TYPED = "typed"
"""The editor's third way to deal. Choosing another sets the hands aside and keeps their text."""
CUSTOM = "custom"
HANDS = {option_name(field): place for field, place in PLACES.items()}
_FOR_TYPED_HANDS = (*HANDS, "shuffle")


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
        return cls(_texts_of(setup) | {"seed": str(seed)}, setup.typed)

    def edited(self, name: str, text: str) -> "Draft":
        if name == "preset":
            rules = _texts_of(PRESETS[text].setup, without=_FOR_TYPED_HANDS)
            return replace(self, texts={**self.texts, **rules}, preset=text)
        if name == "deal":
            deal = self.texts["deal"] if text == TYPED else text
            return Draft({**self.texts, "deal": deal}, text == TYPED)
        texts = {**self.texts, name: text}
        if name in HANDS:
            return Draft(texts, any(texts[hand].strip() for hand in HANDS))
        return Draft(texts, self.uses_hands)

    @property
    def uses_hands(self) -> bool:
        """A preset with its own rules plays typed hands. One that only deals sets them aside."""
        return self.typed and (self.preset == CUSTOM or PRESETS[self.preset].changes_the_rules)

    def shown(self, name: str) -> str:
        if name == "preset":
            matching = (preset.name for preset in PRESETS.values() if preset.setup == self.setup)
            return next(matching, self.preset)
        return TYPED if name == "deal" and self.uses_hands else self.texts[name]

    def why_unused(self, name: str) -> str:
        """Why an option plays no part at present, or nothing if it does."""
        if not self.uses_hands:
            return "Used when the deal is typed." if name in _FOR_TYPED_HANDS else ""
        if name in DECK_FIELDS and not any(ends_in_rest(self.texts[hand]) for hand in "ab"):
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
            found[next((name for name in HANDS if message.startswith(HANDS[name])), "")] = message
        return found

    def result(self) -> tuple[Setup, int] | None:
        """The set-up and the seed, unless there is a mistake."""
        if self.setup is None or self.mistakes:
            return None
        seed = self.texts["seed"].strip()
        return self.setup, parse_seed(seed) if seed else fresh_seed()

    @property
    def _given(self) -> dict[str, str]:
        return {
            name: text
            for name in OPTIONS
            if (text := self.shown(name)).strip() and not self.why_unused(name)
            if (name, text) != ("deal", TYPED)
        }

    @cached_property
    def _reading(self) -> Setup | InputError:
        if self.uses_hands and not self._given.keys() & HANDS:
            return InputError(f"{HANDS['a']} is missing: type it, load a file, or change the deal.")
        try:
            return with_options(Setup(), self._given)
        except InputError as error:
            return error


def _texts_of(setup: Setup, without: tuple[str, ...] = ()) -> dict[str, str]:
    return {name: option.text(setup) for name, option in OPTIONS.items() if name not in without}


def _mistake_in(name: str, text: str) -> str:
    try:
        if name in OPTIONS:
            OPTIONS[name].parse(text)
        elif text.strip():
            parse_seed(text)
    except InputError as error:
        return str(error)
    return ""
