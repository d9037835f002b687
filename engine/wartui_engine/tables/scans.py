"""Passing a query over a table, a batch at a time, into arrays or into text."""

import json
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import asdict, dataclass
from typing import Any, TypeAlias

from wartui_engine.errors import LimitError
from wartui_engine.intervals import Estimate, wilson
from wartui_engine.jobs import CancelledError, Job
from wartui_engine.tables.queries import Array, Column, Condition, Fetch, Holds, Query, Stored, Top
from wartui_engine.wording import counted

MOST_ROWS_IN_MEMORY = 100_000_000
_ROWS_A_PIECE = 16_384
SPREAD_STEP = 0.001
"""Real numbers are counted in steps of this size."""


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
