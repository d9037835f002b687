"""The command line. Only the command that was asked for is imported."""

import errno
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from wartui.terminal.streams import prepare_streams
from wartui_engine.errors import InputError
from wartui_engine.jobs import CancelledError
from wartui_engine.platforms import available_cores

SYSTEM_FAILURE = 1
BAD_INPUT = 2
INTERRUPTED = 130
CLOSED_PIPE = 141
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def run(arguments: Sequence[str]) -> int:
    """Carry out a command line, and return its exit code."""
    try:
        from wartui.cli.commands import carry_out

        code = carry_out(arguments)
        sys.stdout.flush()
    except InputError as error:
        return _fail(BAD_INPUT, str(error))
    except (KeyboardInterrupt, CancelledError):
        return INTERRUPTED
    except MemoryError:
        return _fail(SYSTEM_FAILURE, "Out of memory. Try a smaller problem, or fewer --threads.")
    except OSError as error:
        if _is_closed_pipe(error):
            return CLOSED_PIPE
        # Only a stream that was open already fails without a name.
        place = error.filename or "Cannot write the output"
        return _fail(SYSTEM_FAILURE, f"{place}: {(error.strerror or str(error)).lower()}.")
    return code


def main() -> NoReturn:
    """The `wartui` program."""
    # Importing and compiling make objects that all stay, so frequent collections only cost time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    prepare_streams()
    # NumPy and SciPy would start a thread for each core of the machine, whatever our share of it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", str(available_cores()))
    code = run(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    # An orderly exit would wait for a compilation that cannot be interrupted, or crash under it.
    os._exit(code)


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _fail(code: int, message: str) -> int:
    with suppress(OSError):
        print("wartui:", *message.splitlines(), file=sys.stderr)
    return code
