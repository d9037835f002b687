"""Ending cleanly when the terminal goes away or the system asks."""

import os
import select
import signal
import sys
import threading
from collections.abc import Callable
from types import FrameType

_PATIENCE_SECONDS = 1.0


def end_on_hangup(ask_to_quit: Callable[[int], None], save: Callable[[], None]) -> None:
    """On SIGHUP, SIGTERM, SIGINT or a lost terminal, call `ask_to_quit` with an exit code.

    A stalled or dead link blocks the UI in a write, so it may never answer. Then `save` is called
    from another thread, and the process ends without it.
    """

    def end(number: int, _frame: FrameType | None = None) -> None:
        code = 128 + number
        watchdog = threading.Timer(_PATIENCE_SECONDS, end_regardless, [code])
        watchdog.daemon = True
        watchdog.start()
        ask_to_quit(code)

    def end_regardless(code: int) -> None:
        try:
            save()
        finally:
            os._exit(code)

    def watch_terminal() -> None:
        # Only the foreground of a session is sent SIGHUP. Any other reader would spin on EOF.
        terminal = select.poll()
        terminal.register(sys.stdin, 0)
        if any(event & select.POLLHUP for _, event in terminal.poll()):
            end(signal.SIGHUP)

    signal.signal(signal.SIGINT, end)
    signal.signal(signal.SIGTERM, end)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, end)
        threading.Thread(target=watch_terminal, name="terminal-watch", daemon=True).start()
