"""Putting results in files: data as CSV or JSON, and charts as SVG or PNG."""

import csv
import io
import json
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib.util import find_spec
from itertools import islice
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from wartui_engine.errors import InputError
from wartui_engine.files import Contents, create, write_atomically
from wartui_engine.wording import any_of

if TYPE_CHECKING:
    from wartui.widgets.plot.chart import Chart
    from wartui_engine.intervals import Estimate

Columns = Mapping[str, Iterable[Any]]
"""A table by the names of its columns: lists or arrays of one length, with None for a blank."""
Formats = Mapping[str, Callable[[], Contents]]
"""What to write in a file, by the ending of its name."""

PICTURES = (".png", ".svg")
_ROWS_A_PIECE = 10_000
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True)
class Export:
    """What a view can put in a file.

    The functions are called later and on a thread, so they must read only frozen results.
    """

    name: str
    """The file name to suggest, without an ending."""
    about: str
    """The set-up and the seed, which a picture and a JSON file carry."""
    columns: Callable[[], Columns]
    charts: "Sequence[Chart]" = ()
    """They go in one picture, from the top down."""
    texts: Formats = field(default_factory=dict)
    """Formats of its own. They are offered first, or stand in for the usual ones."""

    @property
    def formats(self) -> Formats:
        data: Formats = {
            ".csv": lambda: as_csv(self.columns()),
            ".json": lambda: as_json(self.about, self.columns()),
        }
        endings = PICTURES if self.charts else ()
        pictures = {end: partial(as_picture, self.about, self.charts, end) for end in endings}
        usual: Formats = {**data, **pictures}
        own = sorted(self.texts.keys() - usual.keys())
        return {end: self.texts[end] for end in own} | {**usual, **self.texts}


def columns_of(rows: Iterable[Mapping[str, Any]], *names: str) -> Columns:
    """Rows as columns. `names` come first, and head the table even if it has no rows."""
    rows = list(rows)
    every_name = dict.fromkeys([*names, *(name for row in rows for name in row)])
    return {name: [row.get(name) for row in rows] for name in every_name}


def estimate_columns(name: str, estimates: "Iterable[Estimate | None]") -> Columns:
    """Estimates as three columns: `name`, and the ends of the interval."""
    estimates = list(estimates)
    parts = {name: "estimate", f"{name}_low": "low", f"{name}_high": "high"}
    return {
        column: [getattr(each, part, None) for each in estimates] for column, part in parts.items()
    }


def ending_of(path: Path, endings: Collection[str]) -> str:
    """The ending of a file's name, which must be one of `endings`."""
    if (ending := path.suffix.lower()) in endings:
        return ending
    cause = f"This cannot be saved as {path.suffix}" if ending else "The ending chooses the format"
    raise InputError(f"{cause}. End the name in {any_of(list(endings))}.")


def as_csv(columns: Columns) -> Iterator[str]:
    rows, batch = _rows(columns), [list(columns)]
    while batch:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(map(spreadsheet_cell, row) for row in batch)
        yield text.getvalue()
        batch = list(islice(rows, _ROWS_A_PIECE))


def spreadsheet_cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets the apostrophe that keeps it text."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"'{value}" if isinstance(value, str) and value.startswith(_STARTS_A_FORMULA) else value


def as_json(about: str, columns: Columns) -> Iterator[str]:
    """One object, with a line for each of its "rows"."""
    yield f'{{"about": {json.dumps(about)}, "rows": ['
    for place, row in enumerate(_rows(columns)):
        yield ("," if place else "") + "\n" + json.dumps(dict(zip(columns, row, strict=True)))
    yield "\n]}\n"


def _rows(columns: Columns) -> Iterator[list[Any]]:
    return (list(map(_plain, row)) for row in zip(*columns.values(), strict=True))


def _plain(value: Any) -> Any:
    """Python's own value for one of NumPy's, and a blank for what is no number."""
    value = value.item() if hasattr(value, "item") else value
    return None if isinstance(value, float) and not isfinite(value) else value


def as_picture(about: str, charts: "Sequence[Chart]", ending: str) -> bytes:
    _require_matplotlib()
    from wartui.widgets.plot.paper import picture

    return picture(about, charts, ending.removeprefix("."))


def _require_matplotlib() -> None:
    if find_spec("matplotlib") is None:
        raise InputError(
            "Pictures need matplotlib, which comes with the plot extra. In wartui's folder, run "
            'uv sync --extra plot, or pip install ".[plot]".'
        )


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class PlotOptions:
    """A command's `--plot`. A file that could not be written is refused before the work starts."""

    plot: Annotated[
        Path | None, Parameter(metavar="FILE", help="Also draw the result in a .png or .svg file.")
    ] = None
    replace: Annotated[
        bool, Parameter(show_default=False, help="Let --plot replace a file that exists.")
    ] = False

    def __post_init__(self) -> None:
        if self.plot is None:
            if self.replace:
                raise InputError(
                    "--replace is for the file of --plot: add --plot FILE, or drop it."
                )
            return
        ending_of(self.plot, PICTURES)
        if not self.plot.parent.is_dir():
            raise InputError(
                f"There is no folder {self.plot.parent}. Create it, or choose another."
            )
        if self.plot.exists() and not self.replace:
            raise InputError(f"{self.plot} already exists. Choose another name, or add --replace.")
        _require_matplotlib()

    def write(self, about: str, charts: "Callable[[], Sequence[Chart]]") -> None:
        """Draw `charts()`, if `--plot` was given."""
        if self.plot is not None:
            picture = as_picture(about, charts(), self.plot.suffix.lower())
            (write_atomically if self.replace else create)(self.plot, picture)
            print(f"Drew {self.plot}", file=sys.stderr)


NO_PLOT = PlotOptions()
