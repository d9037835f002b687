"""What a comparison varies, as it is typed: `face-down=0..3 pickup`."""

import re
from dataclasses import dataclass

from wartui_engine.errors import InputError, LimitError, quoted
from wartui_engine.war.options import Cards, Number, Option
from wartui_engine.war.presets import PRESET, option_named
from wartui_engine.war.setup import OPTIONS

MAX_ROWS = 200
_RANGE = re.compile(r"([0-9]{1,10})\s*(?:\.\.|-)\s*([0-9]{1,10})")
_BARE_NAMES = "|".join(option.name for option in (PRESET, *OPTIONS.values()) if option.choices)
# Values have spaces too, as hands do, so only a space before an option's name starts another.
_BETWEEN_OPTIONS = re.compile(
    rf";|(?<![,=\s])\s+(?=[\w-]+\s*=|(?:{_BARE_NAMES})(?![\w-]))", re.IGNORECASE
)


@dataclass(frozen=True)
class Variation:
    """An option, and the values to try as text."""

    name: str
    values: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.name}={','.join(self.values)}"


def parse_variation(text: str) -> Variation:
    """`face-down=0,1,2,3`, `face-down=0..3`, or a bare `pickup` for all of its choices."""
    name, _, listed = text.partition("=")
    option = option_named(name)
    words = [word.strip() for word in listed.split(",") if word.strip()] or option.choices
    if not words:
        raise InputError(f"{option.name} needs values to try: write {option.name}=V1,V2,…")
    values = [value for word in words for value in _values_of(option, word)]
    if len(values) > MAX_ROWS:
        raise too_many_rows(len(values))
    if repeated := next((value for value in values if values.count(value) > 1), None):
        raise InputError(f"{option.name} lists {quoted(repeated)} twice: keep one.")
    return Variation(option.name, tuple(values))


def parse_variations(text: str) -> list[Variation]:
    """Several in one field, between spaces or semicolons: `face-down=1..3 pickup`."""
    return [parse_variation(part) for part in _BETWEEN_OPTIONS.split(text) if part.strip()]


def too_many_rows(rows: int) -> LimitError:
    return LimitError(
        f"a comparison has at most {MAX_ROWS} rows, and this one has {rows:,}: vary fewer values."
    )


def _values_of(option: Option, word: str) -> list[str]:
    span = _RANGE.fullmatch(word) if isinstance(option, Number) else None
    if span is None:
        return [word if isinstance(option, Cards) else option.format(option.parse(word))]
    low, high = sorted(map(int, span.groups()))
    if high - low >= MAX_ROWS:
        raise too_many_rows(high - low + 1)
    return [option.format(option.parse(str(number))) for number in range(low, high + 1)]
