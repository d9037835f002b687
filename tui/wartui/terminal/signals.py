"""Running the app on a real terminal, which may stall or vanish at any moment."""

import asyncio
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from types import FrameType

from wartui.app import WarApp
from wartui.launch import Launch
from wartui.terminal.streams import can_show

_PATIENCE_SECONDS = 1.0
_LOOK_EVERY_SECONDS = 0.25


def run_on_terminal(launch: Launch) -> int:
    """Run the app to its end, and return the exit code."""
    # Some shells export these, and Textual would believe them over a resized window.
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)
    # By convention an empty one counts for nothing, but Textual would obey it.
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)
    if not can_show("⣿"):
        launch = replace(launch, marker="ascii")
    # The UI waits this long for the GIL after each system call while numba compiles on a thread.
    sys.setswitchinterval(0.001)
    # With numba loaded a full collection pauses the UI for tens of milliseconds: make them rare.
    gc.set_threshold(20_000)

    app, loop = WarApp(launch), asyncio.new_event_loop()
    if sys.platform != "win32":
        from wartui.terminal.driver import TerminalDriver

        app.driver_class = TerminalDriver
    _end_on_signals(app, loop)
    app.run(loop=loop)
    with suppress(OSError):
        for error in app.save_errors:
            print(f"wartui: {error}", file=sys.stderr)
    return app.return_code or 0


def _end_on_signals(app: WarApp, loop: asyncio.AbstractEventLoop) -> None:
    """Ask the app to end on SIGHUP, SIGTERM, SIGINT or a lost terminal.

    A stalled or dead link blocks the UI in a write, so it may never answer. Then another thread
    saves, and ends the process without it.
    """
    restore_modes = _keep_modes()

    def end(number: int, _frame: FrameType | None = None) -> None:
        code = 128 + number
        watchdog = threading.Timer(_PATIENCE_SECONDS, end_regardless, [code])
        watchdog.daemon = True
        watchdog.start()
        loop.call_soon_threadsafe(app.end, code)

    def end_regardless(code: int) -> None:
        try:
            app.save()
            restore_modes()
        finally:
            os._exit(code)

    def watch_terminal() -> None:
        # SIGHUP may stop at the shell, and then nothing else would end the app.
        # Waiting with `poll` would be neater, but on macOS it does not work for terminals.
        while os.isatty(0):
            time.sleep(_LOOK_EVERY_SECONDS)
        end(signal.SIGHUP)

    signal.signal(signal.SIGINT, end)
    signal.signal(signal.SIGTERM, end)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, end)
        threading.Thread(target=watch_terminal, name="terminal-watch", daemon=True).start()


def _keep_modes() -> Callable[[], None]:
    """A way to bring back echo and line editing that works even when nothing can be written."""
    if sys.platform == "win32":
        return lambda: None
    import termios

    modes = termios.tcgetattr(sys.stdin)
    return lambda: termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)
