"""The kinds of set-up option: how each is checked, read from text, and written back.

The options themselves are declared with the fields of `Setup`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from typing import Any

from wartui_engine.errors import InputError, quoted
from wartui_engine.quantities import checked_count, parse_count
from wartui_engine.war.cards import Hand
from wartui_engine.war.notation import written

NO_CARDS = "none"
"""Stands for an empty hand, where a blank would mean a hand that was not given."""


class Topic(StrEnum):
    """What an option is about, which is where a form or a help page lists it."""

    DEAL = "The deal"
    HANDS = "Typed hands"
    DECK = "The deck"
    RULES = "The rules"


@dataclass(frozen=True)
class Option:
    """All that the commands, the editor, comparisons and saved files know of an option."""

    topic: Topic
    explanation: str
    _: KW_ONLY
    default: Any = None
    unset: str = ""
    """For an option whose default is None, what that means in a word or two."""
    common: bool = False
    """Whether most people will want to see it first."""
    title: str | Callable[[Any], str] = ""
    """How a title words any value but the default: a format, or a function."""
    name: str = ""

    @property
    def field(self) -> str:
        return self.name.replace("-", "_")

    @property
    def values(self) -> str:
        """What may be written, in a few words."""
        return ", ".join(self.choices)

    @property
    def choices(self) -> tuple[str, ...]:
        return ()

    def parse(self, text: str) -> Any:
        """The value that this text gives. Where None is the default, a blank gives that."""
        if self.default is None and _as_word(text) in ("", "none", _as_word(self.unset)):
            return None
        return self._parse(text)

    def checked(self, value: object) -> Any:
        """A value from Python or JSON, in the form that a set-up keeps."""
        return None if value is None and self.default is None else self._checked(value)

    def format(self, value: Any) -> str:
        """The text that `parse` turns back into this value."""
        return _as_word(self.unset) if value is None else str(value)

    def text(self, setup: object) -> str:
        """A set-up's value, which is blank if it has none."""
        value = getattr(setup, self.field)
        return "" if value is None else self.format(value)

    def worded(self, value: object) -> str:
        return self.title.format(value) if isinstance(self.title, str) else self.title(value)

    def _parse(self, text: str) -> object:
        return self._checked(text)

    def _checked(self, value: object) -> object:
        return value


@dataclass(frozen=True)
class Cards(Option):
    """A hand, a pile or a deck. It stays text until `Setup` reads it along with the others."""

    place: str
    """What a message calls it."""

    @property
    def values(self) -> str:
        return "cards"

    def parse(self, text: str) -> str:
        return text

    def format(self, value: Any) -> str:
        return NO_CARDS if value == Hand() else written(value or "")


@dataclass(frozen=True)
class Number(Option):
    """A whole number."""

    least: int
    most: int

    @property
    def values(self) -> str:
        return f"{self.least:,} to {self.most:,}"

    def _parse(self, text: str) -> int:
        return parse_count(text, self.name, least=self.least, most=self.most)

    def _checked(self, value: object) -> int:
        return checked_count(value, self.name, least=self.least, most=self.most)


@dataclass(frozen=True)
class Choice(Option):
    """One of a few words."""

    meanings: Mapping[str, str]

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(self.meanings)

    def _parse(self, text: str) -> object:
        return self._checked(word if (word := _as_word(text)) in self.meanings else text)

    def _checked(self, value: object) -> object:
        if value not in self.choices:
            raise not_a_choice(self.name, value, self.choices)
        return value


class Flag(Option):
    """On or off."""

    @property
    def choices(self) -> tuple[str, ...]:
        return ("off", "on")

    def format(self, value: object) -> str:
        return "on" if value else "off"

    def _parse(self, text: str) -> bool:
        if _as_word(text) not in ("on", "yes", "true", "1", "off", "no", "false", "0"):
            raise not_a_choice(self.name, text, self.choices)
        return _as_word(text) in ("on", "yes", "true", "1")

    def _checked(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise not_a_choice(self.name, value, ("True", "False"))
        return value


def option_name(field: str) -> str:
    return field.replace("_", "-")


def not_a_choice(name: str, value: object, choices: Sequence[str]) -> InputError:
    listed = f"{', '.join(choices[:-1])} or {choices[-1]}"
    return InputError(f"{name} must be {listed}, not {quoted(str(value))}.")


def _as_word(text: str) -> str:
    return "-".join(option_name(text.lower()).split())
