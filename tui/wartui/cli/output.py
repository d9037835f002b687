"""What the commands share: JSON, CSV, tables, and a progress line."""

import json
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import Annotated, TypeVar

from cyclopts import Parameter

from wartui.export import Columns, as_csv
from wartui.text.layout import in_columns
from wartui_engine.errors import InputError
from wartui_engine.jobs import CancelledError, Job

Result = TypeVar("Result")

JsonFlag = Annotated[bool, Parameter(help="Print one JSON object instead.", negative=())]
Switch = Annotated[bool, Parameter(negative=(), show_default=False)]

_REDRAW_SECONDS = 0.2
_GRACE_SECONDS = 0.25
_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]


def check_one_format(json: bool, csv: bool) -> None:
    if json and csv:
        raise InputError("--json and --csv are two formats. Choose one.")


def print_csv(columns: Columns) -> None:
    sys.stdout.writelines(as_csv(columns))


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def print_table(
    rows: Iterable[Sequence[object]], header: Sequence[str] | None = None, align: str = ""
) -> None:
    """Plain columns. `align` has an "l" or "r" a column; by default all but the first are "r"."""
    table = [[str(cell) for cell in row] for row in ([header] if header else []) + list(rows)]
    for line in in_columns(table, align or "l"):
        print(line.rstrip())


def remark(text: str) -> None:
    """A line on standard error, over any progress line. Failing to write it stops nothing."""
    _show_progress("")
    with suppress(OSError):
        print(f"wartui: {text}", file=sys.stderr)


def run_job(
    work: Callable[[Job], Result],
    describe: Callable[[Job], str] | None = None,
    signals: Sequence[int] = (),
) -> Result:
    """Do `work` under a progress line. Ctrl+C cancels it, and it may then return what it has.

    Work that does not answer promptly is inside the compiler, with nothing to show yet.
    `signals` is the list that `catching_signals` fills.
    """
    job = Job()
    outcome: Future[Result] = Future()
    # Ctrl+C may break in anywhere. Inside `futures.wait` it could leave a lock held for ever.
    endings: list[None] = []
    bell: SimpleQueue[None] = SimpleQueue()

    def run() -> None:
        try:
            outcome.set_result(work(job))
        except BaseException as error:
            outcome.set_exception(error)
        endings.append(None)
        bell.put(None)

    def ends_within(seconds: float | None) -> bool:
        if not endings:
            with suppress(Empty):
                bell.get(timeout=seconds)
        return bool(endings)

    try:
        threading.Thread(target=run, name="job", daemon=True).start()
        while not ends_within(_REDRAW_SECONDS):
            if signals:  # Python drops an exception that lands in a finalizer.
                job.cancel()
            _show_progress((describe or _stage_and_percent)(job))
    except KeyboardInterrupt:
        job.cancel()
        has_begun = job.fraction is not None
        if not ends_within(None if has_begun else _GRACE_SECONDS):
            raise CancelledError from None
    finally:
        _show_progress("")
    return outcome.result()


@contextmanager
def catching_signals(signals: list[int]) -> Iterator[None]:
    """SIGHUP and SIGTERM act as Ctrl+C, but only once: a second must not cut a save short."""

    def interrupt(number: int, _frame: object) -> None:
        if not signals:
            signals.append(number)
            raise KeyboardInterrupt

    on_main_thread = threading.current_thread() is threading.main_thread()
    # A signal that is ignored, as under nohup, stays ignored.
    before = {
        number: signal.signal(number, interrupt)
        for number in (signal.SIGINT, *_ENDING_SIGNALS)
        if on_main_thread and signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _stage_and_percent(job: Job) -> str:
    stage = job.stage or "working"
    return f"{stage}…" if job.fraction is None else f"{stage} {int(job.fraction * 100)}%"


def _show_progress(text: str) -> None:
    """Spaces wipe the line, since the older Windows console would print an escape code as text."""
    with suppress(OSError):
        if sys.stderr.isatty():
            room = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1
            print(f"\r{text[:room]:{room}}\r", end="", file=sys.stderr, flush=True)
