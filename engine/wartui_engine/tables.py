"""Tables too long to hold, such as the games of a seed: choosing rows, and writing them out.

A `Source` makes its rows a batch at a time. A `Query` says which rows and columns are wanted, and
a `Scan` is one pass of a query over a source. NumPy is imported only once rows are being read.
"""

import json
import operator
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import asdict, dataclass
from difflib import get_close_matches
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, TypeAlias

from wartui_engine.errors import InputError, LimitError, blaming, quoted
from wartui_engine.intervals import Estimate, wilson
from wartui_engine.jobs import CancelledError, Job
from wartui_engine.quantities import parse_count, parse_number
from wartui_engine.wording import counted

if TYPE_CHECKING:
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[Any]"
Stored: TypeAlias = dict[str, Array]
"""Some rows, by the names of their columns, with the values as their `Holds` describes."""
Fetch: TypeAlias = Callable[[str, Array], Array]
"""One column of a batch, at the given places in that batch. The places ascend."""

MOST_TOP_ROWS = 1_000_000
MOST_ROWS_IN_MEMORY = 100_000_000
_SAME_WITHIN = 1e-10
"""Real numbers this close, in proportion, are equal: a solver's ½ may be 0.49999999999999994."""
_ROWS_A_PIECE = 16_384
SPREAD_STEP = 0.001
"""Real numbers are counted in steps of this size."""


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


# Scans


@dataclass(frozen=True)
class Sifted:
    """What a scan keeps of one batch."""

    seen: int
    matched: int
    rows: Stored
    spread: dict[Any, int]


Sift: TypeAlias = Callable[[int, Fetch], Sifted]
"""Takes a batch, as its number of rows and the way to its columns. Any thread may call it."""


class Source(ABC):
    """A table that is made as it is read."""

    noun: str
    """What a row stands for: "game"."""
    columns: Sequence[Column]
    """The first one names the row."""
    size: int
    is_sample: bool = False
    """Whether the rows are random, so that a share of them is only an estimate."""

    @abstractmethod
    def batches(self, sift: Sift, job: Job) -> Generator[Sifted, None, None]:
        """What `sift` makes of each batch, in order."""


class Selection(dict[str, Array]):
    """Rows, as a NumPy array for each column. `matched` of the `seen` rows met the conditions."""

    seen: int
    matched: int
    share: Estimate

    def __repr__(self) -> str:
        rows = _length(self)
        places = range(rows) if rows <= 20 else [*range(5), None, *range(rows - 5, rows)]
        cells = [
            [name, *("…" if place is None else cell_text(values[place]) for place in places)]
            for name, values in self.items()
        ]
        padded = [[cell.rjust(max(map(len, column))) for cell in column] for column in cells]
        lines = ["  ".join(line) for line in zip(*padded, strict=True)]
        return "\n".join([*lines, f"[{counted(rows, 'row')}]"])


def cell_text(value: object) -> str:
    return f"{value:.4f}" if isinstance(value, float) else str(value)


class Scan:
    """One pass over a source. Another thread may watch `seen`, `matched`, `spread` and `kept`.

    With `first`, only that many rows are kept, unless the query has a top list. With `charting`,
    `spread` counts the values of the query's charted column, over all the matching rows.
    """

    def __init__(
        self, source: Source, query: Query, first: int | None = None, charting: bool = False
    ) -> None:
        self.source, self.query, self.charting = source, query, charting
        self.seen = self.matched = 0
        self.spread: Counter[Any] = Counter()
        self._first = source.size if first is None else first
        self._held: list[Stored] = []
        self._key_to_beat: float | None = None

    @property
    def share(self) -> Estimate:
        """The share of the rows seen that met the conditions."""
        if self.seen and not (self.source.is_sample and self.query.conditions):
            return Estimate.exactly(self.matched / self.seen)
        return wilson(self.matched, self.seen)

    def run(self, job: Job | None = None) -> Selection:
        """Read the whole source, and give the rows that are kept."""
        query = self.query
        if not (query.conditions or query.top):
            _check_room(min(self.source.size, self._first))
        for rows in self._read(job or Job()):
            if rows:
                _check_room(min(self.matched, self._first))
                self._held.append(rows)
        return self.kept()

    def kept(self) -> Selection:
        """The rows that `run` has kept so far."""
        rows = self._joined(self._held)
        selection = Selection({each.name: each.plain(rows.pop(each.name)) for each in self.columns})
        selection.seen, selection.matched, selection.share = self.seen, self.matched, self.share
        return selection

    def csv(self, job: Job | None = None) -> Iterator[str]:
        """The rows as CSV, in pieces, none of which is held on to. After `run`, the rows kept.

        If the job is cancelled, the text still comes to a proper end, with the rows seen.
        """
        yield ",".join(column.name for column in self.columns) + "\n"
        yield from self._lines(",".join("%s" for _ in self.columns) + "\n", job)

    def json(self, facts: Mapping[str, object], job: Job | None = None) -> Iterator[str]:
        """The same as one object. The counts come last, so that no row has to wait for them."""
        heading = {**facts, "where": list(map(str, self.query.conditions)), "rows": []}
        yield json.dumps(heading, indent=2).removesuffix("]\n}")
        fields = (f'"{c.name}": %s' if c.is_number else f'"{c.name}": "%s"' for c in self.columns)
        is_first = True
        for lines in self._lines(",\n    {" + ", ".join(fields) + "}", job):
            yield lines.removeprefix(",") if is_first else lines
            is_first = is_first and not lines
        counts = {f"{self.source.noun}s": self.seen, "matched": self.matched}
        ending = counts | {"share": asdict(self.share), "interrupted": not self.is_complete}
        yield "\n  ]," + json.dumps(ending, indent=2).removeprefix("{") + "\n"

    def _lines(self, template: str, job: Job | None) -> Iterator[str]:
        """Each batch gives a piece, if only an empty one, so a reader can give up at any time."""
        with suppress(CancelledError):
            for rows in () if self.seen else self._read(job or Job()):
                yield from _in_pieces(template, self.columns, rows)
        yield from _in_pieces(template, self.columns, self._joined(self._held))

    @property
    def is_complete(self) -> bool:
        return self.seen == self.source.size

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.query.columns

    def _read(self, job: Job) -> Iterator[Stored]:
        """The matching rows of each batch, unless they are held back for a top list."""
        query, size = self.query, self.source.size
        needs_every_row = query.conditions or query.top or self.charting
        with closing(self.source.batches(self._sift, job)) as batches:
            for batch in batches:
                room = self._first - self.matched
                self.seen, self.matched = self.seen + batch.seen, self.matched + batch.matched
                self.spread.update(batch.spread)
                if query.top and batch.rows:
                    self._rank(batch.rows, query.top)
                wanted = {} if query.top or room <= 0 else batch.rows
                yield {name: values[:room] for name, values in wanted.items()}
                if self.matched >= self._first and not needs_every_row:
                    self.seen = self.matched = size
                    return
                job.report(self.seen / size, f"{self.source.noun}s")

    def _sift(self, size: int, fetch: Fetch) -> Sifted:
        """What it reads of the scan may be behind the times, which only makes it keep more."""
        import numpy as np

        rows, top = np.arange(size), self.query.top
        for condition in sorted(self.query.conditions, key=_is_costly):
            rows = rows[condition.met(fetch, rows)] if len(rows) else rows
        matched, spread = len(rows), {}
        if matched and self.charting:
            spread = _spread(self.query.charted, fetch(self.query.charted.name, rows))
        if matched and top:
            keys = top.keys(fetch(top.by.name, rows))
            if (key_to_beat := self._key_to_beat) is not None:
                rows, keys = rows[keys < key_to_beat], keys[keys < key_to_beat]
            rows = np.sort(rows[top.best(keys)])
        else:
            rows = rows[: max(self._first - self.matched, 0)]
        kept = {each.name: fetch(each.name, rows) for each in self.columns} if len(rows) else {}
        return Sifted(size, matched, kept, spread)

    def _rank(self, rows: Stored, top: Top) -> None:
        """Sorting waits for as many new rows as there are old, so a long list costs little."""
        self._held.append(rows)
        if sum(map(_length, self._held)) >= 2 * top.rows:
            best = self._joined(self._held)
            self._held, self._key_to_beat = [best], top.keys(best[top.by.name])[-1]

    def _joined(self, held: list[Stored]) -> Stored:
        import numpy as np

        held, top = list(held), self.query.top
        rows = {
            each.name: np.concatenate([part[each.name] for part in held] or [np.empty(0, int)])
            for each in self.columns
        }
        if top is None:
            return rows
        best = top.best(top.keys(rows[top.by.name]))
        return {name: values[best] for name, values in rows.items()}


def _is_costly(condition: Condition) -> bool:
    return any(column.costly for column in condition.columns)


def _spread(column: Column, values: Array) -> dict[Any, int]:
    import numpy as np

    if column.holds is Holds.REAL:
        values = np.floor(values / SPREAD_STEP + 1e-6) * SPREAD_STEP
    distinct, counts = np.unique(values, return_counts=True)
    return dict(zip(column.plain(distinct).tolist(), counts.tolist(), strict=True))


def _check_room(rows: int) -> None:
    if rows > MOST_ROWS_IN_MEMORY:
        raise LimitError(
            f"A table in memory holds up to {MOST_ROWS_IN_MEMORY:,} rows. "
            "Keep fewer with where or top, or stream them with the command's --csv."
        )


def _length(rows: Stored) -> int:
    return len(next(iter(rows.values()), ()))


# Rows as text. No value needs quoting or escaping, since none of them comes from a user.


def _in_pieces(template: str, columns: Sequence[Column], rows: Stored) -> Iterator[str]:
    yield ""
    for start in range(0, _length(rows), _ROWS_A_PIECE):
        piece = {name: values[start : start + _ROWS_A_PIECE] for name, values in rows.items()}
        yield _filled_in(template, columns, piece)


def _filled_in(template: str, columns: Sequence[Column], rows: Stored) -> str:
    """The template once for each row, with each %s replaced by the next column's value.

    All the rows are laid out at once, in a grid of bytes whose unused cells are zeros.
    """
    import numpy as np

    fixed = [np.frombuffer(text.encode(), np.uint8) for text in template.split("%s")]
    blocks = [np.broadcast_to(text, (_length(rows), len(text))) for text in fixed]
    for place, column in enumerate(columns):
        blocks.insert(2 * place + 1, _characters(column, rows[column.name]))
    return np.hstack(blocks).tobytes().translate(None, b"\0").decode()


def _characters(column: Column, values: Array) -> Array:
    """A row of bytes for each value."""
    import numpy as np

    if column.holds is Holds.WHOLE and values.min() >= 0:
        digits = np.empty((len(str(values.max())), len(values)), np.uint8)
        for place, row in enumerate(digits[::-1]):
            tens = values // 10
            row[:] = values - 10 * tens + ord("0")
            row *= (values > 0) | (place == 0)
            values = tens
        return digits.T
    if column.is_number:
        distinct, places = np.unique(values, return_inverse=True)
        values = np.array([repr(number) for number in distinct.tolist()], np.bytes_)[places]
    elif column.words:
        values = np.array(column.words, np.bytes_)[values.astype(np.intp)]
    return np.ascontiguousarray(values).view(np.uint8).reshape(len(values), -1)
