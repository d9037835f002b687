"""What `games` and `positions` share: the options that choose rows, and the ways to print them."""

import json
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Annotated

from cyclopts import Group, Parameter

from wartui.cli import INTERRUPTED
from wartui.cli.output import print_table, run_job
from wartui.export import NO_PLOT, PlotOptions
from wartui_engine.errors import InputError
from wartui_engine.jobs import CancelledError, Job
from wartui_engine.quantities import parse_count
from wartui_engine.tables import (
    MOST_TOP_ROWS,
    Column,
    Query,
    Scan,
    Source,
    Stored,
    cell_text,
    csv_heading,
    csv_lines,
    json_lines,
)

SCREENFUL = 15

_ROWS = Group("Choosing rows and columns", sort_key=0)
_Texts = Annotated[tuple[str, ...], Parameter(group=_ROWS, json_list=False, show_default=False)]
_Count = Annotated[str | None, Parameter(group=_ROWS, metavar="K")]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class RowOptions:
    """Each option as it was typed."""

    where: Annotated[_Texts, Parameter(metavar="CONDITION")] = ()
    """A column, one of = != < <= > >=, and a value or another column, in quotes. Repeatable."""
    top: _Count = None
    """Keep the K rows that are largest in the column of --by."""
    bottom: _Count = None
    """Keep the K that are smallest."""
    by: Annotated[str | None, Parameter(group=_ROWS, metavar="COLUMN")] = None
    """The column that ranks the rows."""
    columns: Annotated[_Texts, Parameter(metavar="X,Y")] = ()
    """More columns to give, or all. --plot draws the first one named."""
    csv: Annotated[bool, Parameter(show_default=False)] = False
    """Print every row as CSV, instead of a screenful."""
    json: Annotated[bool, Parameter(show_default=False)] = False
    """Print one JSON object, with every row and the share that matched."""

    def query(self, known: Sequence[Column]) -> Query:
        if self.csv and self.json:
            raise InputError("Choose --csv or --json, but not both.")
        top, bottom = (
            None if text is None else parse_count(text, name, most=MOST_TOP_ROWS)
            for name, text in (("top", self.top), ("bottom", self.bottom))
        )
        return Query.parse(known, self.columns, self.where, top, self.by, bottom)


ALL_ROWS = RowOptions()


def columns_help(columns: Sequence[Column]) -> str:
    """The columns and their meanings, for the end of a help page."""
    import textwrap

    width = max(len(column.name) for column in columns) + 4
    lines = [
        textwrap.fill(
            column.meaning,
            79,
            initial_indent=f"  {column.name}{'*' * column.extra}".ljust(width + 1),
            subsequent_indent=" " * (width + 1),
        )
        for column in columns
    ]
    return "\n".join(["Columns (* only when named):", *lines, "\n"])


def print_rows(
    source: Source,
    options: RowOptions,
    about: str,
    facts: Mapping[str, object],
    plot: PlotOptions = NO_PLOT,
    hint: str = "",
) -> int:
    """Carry out the options, and return the exit code. Ctrl+C gives what has been found so far.

    `about` heads the text, `facts` head the JSON, and `hint` follows a screenful of rows.
    """
    from wartui.text.tables import matches_text, spread_chart

    query = options.query(source.columns)
    first = None if options.csv or options.json else SCREENFUL
    scan = Scan(source, query, first, charting=plot.plot is not None)
    if options.json:
        finished = _print_json(scan, facts)
    elif options.csv:
        _remark(about)
        print(csv_heading(scan.columns), end="")
        finished = _stream(scan, lambda rows: csv_lines(scan.columns, rows))
        if query.conditions or not finished:
            _remark(matches_text(scan) + " (interrupted)" * (not finished))
    else:
        finished = _finishes(scan, scan.run)
        _print_screenful(scan, about, hint, finished)
    plot.write(about, lambda: [spread_chart(scan)])
    return 0 if finished else INTERRUPTED


def _print_screenful(scan: Scan, about: str, hint: str, finished: bool) -> None:
    from wartui.text.tables import matches_text, query_text

    kept = scan.kept()
    rows = list(zip(*(map(cell_text, values.tolist()) for values in kept.values()), strict=True))
    print(*filter(None, (about, query_text(scan.query))), "", sep="\n")
    if rows:
        print_table(rows, list(kept), "".join("lr"[each.is_number] for each in scan.columns))
        print()
    print(matches_text(scan) + " (interrupted)" * (not finished))
    if len(rows) < scan.matched and not scan.query.top:
        print(f"These are the first {len(rows)}. Add --csv or --json for all of them.")
    if rows and hint:
        print(hint.replace("{}", rows[0][0]))


def _print_json(scan: Scan, facts: Mapping[str, object]) -> bool:
    """The rows come before the counts, so that none of them has to be held."""
    is_first = True

    def lines(rows: Stored) -> str:
        nonlocal is_first
        text, is_first = json_lines(scan.columns, rows)[is_first:], False
        return text

    heading = {**facts, "where": list(map(str, scan.query.conditions)), "rows": []}
    print(json.dumps(heading, indent=2).removesuffix("]\n}"), end="")
    finished = _stream(scan, lines)
    counts = {f"{scan.source.noun}s": scan.seen, "matched": scan.matched}
    ending = counts | {"share": asdict(scan.share), "interrupted": not finished}
    print("\n  ]," + json.dumps(ending, indent=2).removeprefix("{"))
    return finished


def _stream(scan: Scan, as_text: Callable[[Stored], str]) -> bool:
    def write(job: Job) -> None:
        for rows in scan.stream(job):
            print(as_text(rows), end="", flush=True)

    finished = _finishes(scan, write, quietly=sys.stdout.isatty() and not scan.query.top)
    for rows in scan.rest():
        print(as_text(rows), end="")
    return finished


def _finishes(scan: Scan, work: Callable[[Job], object], quietly: bool = False) -> bool:
    """Do the work under a progress line, and say whether it ran to its end."""
    from wartui.text.tables import matches_text

    def progress(job: Job) -> str:
        if not scan.seen:
            return f"{job.stage or 'starting'}…"
        return "" if quietly else f"{scan.seen / scan.source.size:.0%} · {matches_text(scan)}"

    try:
        run_job(work, progress)
    except CancelledError:
        return False
    return True


def _remark(text: str) -> None:
    """What a CSV file has no place for, such as the seed."""
    with suppress(OSError):
        print(text, file=sys.stderr)
