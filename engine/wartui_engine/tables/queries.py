"""The columns of a table, and what may be asked of them. Conditions are parsed, never run."""

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, TypeAlias

from wartui_engine.errors import InputError, blaming, quoted
from wartui_engine.quantities import parse_count, parse_number

if TYPE_CHECKING:
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[Any]"
Stored: TypeAlias = dict[str, Array]
"""Some rows, by the names of their columns, with the values as their `Holds` describes."""
Fetch: TypeAlias = Callable[[str, Array], Array]
"""One column of a batch, at the given places in that batch. The places ascend."""

MOST_TOP_ROWS = 1_000_000
_SAME_WITHIN = 1e-10
"""Real numbers this close, in proportion, are equal: a solver's ½ may be 0.49999999999999994."""


class Holds(Enum):
    """What is in a column, and so in the arrays that a source gives for it."""

    WHOLE = auto()
    REAL = auto()
    """Finite floats."""
    WORD = auto()
    """Places in the column's `words`."""
    TEXT = auto()
    """Capital letters, as bytes: NumPy's type "S"."""


@dataclass(frozen=True)
class Column:
    """One column that a table can have."""

    name: str
    meaning: str
    holds: Holds = Holds.WHOLE
    words: tuple[str, ...] = ()
    extra: bool = False
    """Whether it is left out unless it is named."""
    costly: bool = False
    """Whether to put off fetching it until the other conditions have thinned the rows."""

    @property
    def is_number(self) -> bool:
        return self.holds in (Holds.WHOLE, Holds.REAL)

    def plain(self, stored: Array) -> Array:
        """Its values as a user expects them: words as text, and numbers that do not overflow."""
        import numpy as np

        if self.holds is Holds.WORD:
            return np.array([str(word) for word in self.words], object)[stored.astype(np.intp)]
        kinds = {Holds.WHOLE: np.int64, Holds.REAL: np.float64, Holds.TEXT: np.str_}
        return stored.astype(kinds[self.holds], copy=False)


def column_named(name: object, columns: Sequence[Column]) -> Column:
    known = {column.name: column for column in columns}
    if (tidied := str(name).strip().lower().replace("-", "_")) in known:
        return known[tidied]
    guesses = get_close_matches(tidied, known, n=1)
    fix = f"Did you mean {guesses[0]}?" if guesses else f"Choose from {', '.join(known)}."
    raise InputError(f"There is no column {quoted(str(name).strip())}. {fix}")


# Conditions

_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_OTHER_SPELLINGS = {"==": "=", "≠": "!=", "<>": "!=", "≤": "<=", "≥": ">="}
_SIGNS = "=!<>≠≤≥"
_CONDITION = re.compile(rf"([^{_SIGNS}]+)([{_SIGNS}]+)([^{_SIGNS}]+)")
_BETWEEN_CONDITIONS = re.compile(rf"\band\b|[;&]|[,\s](?=[a-z][\w-]*\s*[{_SIGNS}])", re.IGNORECASE)


@dataclass(frozen=True)
class Condition:
    """A column compared with a value or with another column, as in rounds>=1000."""

    column: Column
    sign: str
    other: Column | int | float | str

    @classmethod
    def parse(cls, text: str, columns: Sequence[Column]) -> "Condition":
        if re.search(r"\bor\b|\|", text, re.IGNORECASE):
            raise InputError('There is no "or": a row must meet every condition.')
        if not (parts := _CONDITION.fullmatch(text)):
            raise InputError(_not_a_condition(text, columns))
        name, sign, other = (part.strip() for part in parts.groups())
        with blaming(quoted(text)):
            column, sign = column_named(name, columns), _OTHER_SPELLINGS.get(sign, sign)
            signs = list(_COMPARISONS) if column.is_number else ["=", "!="]
            if sign not in signs:
                raise InputError(f"Compare {column.name} with one of {' '.join(signs)}.")
            return cls(column, sign, _compared_with(column, other.strip("'\""), columns))

    @property
    def columns(self) -> tuple[Column, ...]:
        return (self.column, self.other) if isinstance(self.other, Column) else (self.column,)

    def met(self, fetch: Fetch, rows: Array) -> Array:
        """True or false for each of these rows."""
        import numpy as np

        column, ours = self.column, fetch(self.column.name, rows)
        theirs: Any = self.other
        if isinstance(theirs, Column):
            ours, theirs = column.plain(ours), theirs.plain(fetch(theirs.name, rows))
        elif isinstance(theirs, str):
            theirs = column.words.index(theirs) if column.words else theirs.encode()
        if column.holds is Holds.REAL:
            ours = np.where(abs(ours - theirs) <= _SAME_WITHIN * abs(theirs), theirs, ours)
        return np.asarray(_COMPARISONS[self.sign](ours, theirs), bool)

    def __str__(self) -> str:
        other = self.other.name if isinstance(self.other, Column) else self.other
        return f"{self.column.name}{self.sign}{other}"


def _not_a_condition(text: str, columns: Sequence[Column]) -> str:
    example = next(column.name for column in columns[1:] if column.is_number)
    return (
        f"{quoted(text)} is not a condition. Give a column, one of {' '.join(_COMPARISONS)} and a "
        f'value, as in "{example}>=10".'
    ) + " A shell needs the quotes." * set(_SIGNS).isdisjoint(text)


def _compared_with(column: Column, text: str, columns: Sequence[Column]) -> Column | float | str:
    if (word := text.lower()) in column.words:
        return word
    for other in columns:
        alike = column.is_number == other.is_number and bool(column.words) == bool(other.words)
        if alike and other.name == word.replace("-", "_"):
            return other
    if column.is_number:
        return parse_number(text, whole=column.holds is Holds.WHOLE)
    if column.words:
        raise InputError(f"{column.name} is one of {', '.join(column.words)}, not {quoted(text)}.")
    if not (text.isascii() and text.isalpha()):
        raise InputError(f"{column.name} is a row of letters, not {quoted(text)}.")
    return text.upper()


# Queries


@dataclass(frozen=True)
class Top:
    """The rows with the largest values in a column, or the smallest. Earlier rows win ties."""

    rows: int
    by: Column
    smallest: bool = False

    def keys(self, values: Array) -> Array:
        """What to sort by, so that the best rows come first."""
        plain = self.by.plain(values)
        return plain if self.smallest else -plain

    def best(self, keys: Array) -> Array:
        """The places of the best rows, in order of merit."""
        import numpy as np

        places = np.arange(len(keys))
        if len(keys) > self.rows:
            places = places[keys <= np.partition(keys, self.rows - 1)[self.rows - 1]]
        return places[np.argsort(keys[places], kind="stable")[: self.rows]]

    def __str__(self) -> str:
        return f"the {self.rows:,} {'smallest' if self.smallest else 'largest'} by {self.by.name}"


@dataclass(frozen=True)
class Query:
    """Which columns to give, of the rows that meet every condition."""

    columns: tuple[Column, ...]
    conditions: tuple[Condition, ...]
    top: Top | None
    charted: Column
    """The column to draw: the first one asked for, or the one that ranks, or the first number."""

    @classmethod
    def parse(
        cls,
        known: Sequence[Column],
        columns: str | Iterable[str] = (),
        where: str | Iterable[str] = (),
        top: int | str | None = None,
        by: str | None = None,
        bottom: int | str | None = None,
    ) -> "Query":
        """A query as it is typed. It gives the usual columns, and then all those that it names."""
        names = [name for text in _texts(columns) for name in text.replace(",", " ").split()]
        named = [column_named(name, known) for name in names if name.lower() != "all"]
        ranking = _top_of(known, top, bottom, by)
        ranked = [ranking.by] if ranking else []
        numbers = [column for column in known if column.is_number]
        charted = next(column for column in named + ranked + numbers if column != known[0])
        named += known if len(named) < len(names) else ()
        pieces = [piece for text in _texts(where) for piece in _BETWEEN_CONDITIONS.split(text)]
        texts = filter(None, (piece.strip().rstrip(",") for piece in pieces))
        conditions = tuple(Condition.parse(text, known) for text in texts)
        named += [column for condition in conditions for column in condition.columns]
        usual = [column for column in known if not column.extra]
        return cls(tuple(dict.fromkeys(usual + named + ranked)), conditions, ranking, charted)

    @property
    def where(self) -> str:
        return " and ".join(map(str, self.conditions))


def _texts(given: str | Iterable[str] | None) -> list[str]:
    many = isinstance(given, Iterable) and not isinstance(given, str)
    return [str(each) for each in given or ()] if many else [] if given is None else [str(given)]


def _top_of(
    known: Sequence[Column], top: int | str | None, bottom: int | str | None, by: str | None
) -> Top | None:
    if top is not None and bottom is not None:
        raise InputError("Give top for the largest or bottom for the smallest, but not both.")
    name, rows = ("top", top) if bottom is None else ("bottom", bottom)
    if rows is None and by is None:
        return None
    numbers = ", ".join(column.name for column in known if column.is_number)
    if rows is None:
        raise InputError("by ranks the rows: add top or bottom, to say how many to keep.")
    if by is None:
        raise InputError(f"{name} needs by, to name the column that ranks the rows: {numbers}.")
    if not (column := column_named(by, known)).is_number:
        raise InputError(f"Only a number can rank the rows, not {column.name}: {numbers}.")
    return Top(parse_count(str(rows), name, most=MOST_TOP_ROWS), column, bottom is not None)
