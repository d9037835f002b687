"""What `games` and `positions` share: the options that choose rows, and the ways to print them."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from cyclopts import Group, Parameter

from wartui.cli import INTERRUPTED
from wartui.cli.output import (
    Switch,
    catching_signals,
    check_one_format,
    print_table,
    remark,
    run_job,
)
from wartui.export import NO_PLOT, PlotOptions
from wartui_engine.jobs import CancelledError, Job
from wartui_engine.tables import (
    Column,
    Query,
    Scan,
    Source,
    cell_text,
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
    csv: Switch = False
    """Print every row as CSV, instead of a screenful."""
    json: Switch = False
    """Print one JSON object, with every row and the share that matched."""

    def query(self, known: Sequence[Column]) -> Query:
        check_one_format(self.json, self.csv)
        return Query.parse(known, self.columns, self.where, self.top, self.by, self.bottom)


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
    """Carry out the options, and return the exit code. A signal gives what has been found so far.

    `about` heads the text, `facts` head the JSON, and `hint` follows a screenful of rows, with
    the first row's name in place of {}.
    """
    from wartui.text.tables import matches_text, spread_chart

    query = options.query(source.columns)
    streams = options.csv or options.json
    scan = Scan(source, query, None if streams else SCREENFUL, charting=plot.plot is not None)

    def work(job: Job) -> None:
        if not streams:
            scan.run(job)
            return
        for text in scan.csv(job) if options.csv else scan.json(facts, job):
            print(text, end="", flush=True)

    def progress(job: Job) -> str:
        if streams and sys.stdout.isatty():
            return ""
        if not scan.seen:
            return f"{job.stage or 'starting'}…"
        return f"{scan.seen / source.size:.0%} · {matches_text(scan)}"

    signals: list[int] = []
    with catching_signals(signals), suppress(CancelledError):
        run_job(work, progress, signals)
    summary = matches_text(scan) + " (interrupted)" * (not scan.is_complete)
    if not streams:
        _print_screenful(scan, about, summary, hint)
    elif options.csv and (query.conditions or not scan.is_complete):
        remark(summary)
    plot.write(about, lambda: [spread_chart(scan)])
    return 0 if scan.is_complete else 128 + signals[0] if signals else INTERRUPTED


def _print_screenful(scan: Scan, about: str, summary: str, hint: str) -> None:
    from wartui.text.tables import query_text

    kept = scan.kept()
    rows = list(zip(*(map(cell_text, values.tolist()) for values in kept.values()), strict=True))
    print(*filter(None, (about, query_text(scan.query))), "", sep="\n")
    if rows:
        print_table(rows, list(kept), "".join("lr"[each.is_number] for each in scan.columns))
        print()
    print(summary)
    if len(rows) < scan.matched and not scan.query.top:
        print(f"These are the first {len(rows)}. Add --csv or --json for all of them.")
    if rows and hint:
        print(hint.replace("{}", rows[0][0]))
