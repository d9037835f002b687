"""Tables too long to hold, such as the games of a seed: choosing rows, and writing them out.

A `Source` makes its rows a batch at a time. A `Query` says which rows and columns are wanted, and
a `Scan` is one pass of a query over a source. NumPy is imported only once rows are being read.
"""

from wartui_engine.tables.queries import Array, Column, Fetch, Holds, Query, Top, column_named
from wartui_engine.tables.scans import SPREAD_STEP, Scan, Selection, Sift, Sifted, Source, cell_text

__all__ = [
    "SPREAD_STEP",
    "Array",
    "Column",
    "Fetch",
    "Holds",
    "Query",
    "Scan",
    "Selection",
    "Sift",
    "Sifted",
    "Source",
    "Top",
    "cell_text",
    "column_named",
]
