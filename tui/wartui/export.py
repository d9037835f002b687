"""What a view or a command can put in a file."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from wartui.widgets.plot.chart import Chart
from wartui_engine.files import Text

Columns = Mapping[str, Iterable[Any]]
"""A table by the names of its columns: lists or arrays of one length, with None for a blank."""


@dataclass(frozen=True)
class Export:
    """The functions are called later and on a thread, so they must read only frozen results."""

    name: str
    """The file name to suggest, without an ending."""
    about: str
    """The set-up and the seed, which a picture and a JSON file carry."""
    columns: Callable[[], Columns]
    charts: Sequence[Chart] = ()
    texts: Mapping[str, Callable[[], Text]] = field(default_factory=dict)
    """Formats of its own, by ending. They come first, and may stand in for .csv or .json."""
