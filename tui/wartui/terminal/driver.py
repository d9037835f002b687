"""Textual's driver for POSIX terminals, made to sleep when idle and to send fewer bytes."""

import os
import select
import time
from codecs import getincrementaldecoder
from contextlib import suppress
from typing import Any

from textual._xterm_parser import XTermParser
from textual.constants import ESCAPE_DELAY
from textual.drivers.linux_driver import LinuxDriver

from wartui.terminal.output import without_repeated_styles

_CHUNK = 4096
_LINGERING_SECONDS = 0.1
"""Mouse reports still on their way in this time are thrown away, and never reach the shell."""


class ThriftyDriver(LinuxDriver):
    """Textual's own wakes ten times a second to see whether it should stop. This one is told."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._stop_heard, self._stop_told = os.pipe()
        os.set_blocking(self._stop_heard, False)

    def write(self, data: str) -> None:
        super().write(without_repeated_styles(data))

    def start_application_mode(self) -> None:
        """This also follows each suspension, whose order to stop is still in the pipe."""
        with suppress(BlockingIOError):
            os.read(self._stop_heard, _CHUNK)
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def run_input_thread(self) -> None:
        parser, decoder = XTermParser(), getincrementaldecoder("utf-8")("replace")
        patience = None
        while True:
            ready, _, _ = select.select([self.fileno, self._stop_heard], [], [], patience)
            if self._stop_heard in ready:
                time.sleep(_LINGERING_SECONDS)
                return
            if not ready:
                messages, patience = parser.tick(), None
            elif typed := os.read(self.fileno, _CHUNK):
                # Only the silence after it tells the Escape key from the start of a sequence.
                text = decoder.decode(typed)
                messages, patience = parser.feed(text) if text else (), ESCAPE_DELAY
            else:
                return
            for message in messages:
                self.process_message(message)

    def disable_input(self) -> None:
        os.write(self._stop_told, b"!")
        super().disable_input()
