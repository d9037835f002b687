"""The command line. Only the command that was asked for is imported."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from wartui_engine.errors import InputError
from wartui_engine.jobs import CancelledError

BAD_INPUT = 2
INTERRUPTED = 130
CLOSED_PIPE = 141


def run(arguments: Sequence[str]) -> int:
    """Carry out a command line, and return its exit code."""
    try:
        from wartui.cli.commands import carry_out

        code = carry_out(arguments)
        sys.stdout.flush()
    except InputError as error:
        print("wartui:", *str(error).splitlines(), file=sys.stderr)
        return BAD_INPUT
    except (KeyboardInterrupt, CancelledError):
        return INTERRUPTED
    except BrokenPipeError:
        return CLOSED_PIPE
    return code


def main() -> NoReturn:
    """The `wartui` program."""
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    code = run(sys.argv[1:])
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    # An orderly exit would wait for a compilation that cannot be interrupted, or crash under it.
    os._exit(code)
