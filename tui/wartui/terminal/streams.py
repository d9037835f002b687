"""The standard streams, which may be closed, or lead to a terminal that lacks our characters."""

import codecs
import io
import os
import sys

from wartui.text.lookalikes import lookalike


def prepare_streams() -> None:
    """Files and pipes get UTF-8 on every system. A terminal gets what it is able to show."""
    codecs.register_error("lookalike", _with_lookalikes)
    # An unused descriptor would be handed to the next file opened. Opening the null device for
    # reading keeps writes failing, so that results are never thrown away in silence.
    for name, flags, mode in (
        ("stdin", os.O_RDONLY, "r"),
        ("stdout", os.O_RDONLY, "w"),
        ("stderr", os.O_WRONLY, "w"),
    ):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, flags), mode))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            if not stream.isatty():
                stream.reconfigure(encoding="utf-8", newline="\n")
            stream.reconfigure(errors="lookalike")


def can_show(text: str) -> bool:
    return text.encode(sys.stderr.encoding, "ignore").decode(sys.stderr.encoding) == text


def _with_lookalikes(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(lookalike, error.object[error.start : error.end])), error.end
