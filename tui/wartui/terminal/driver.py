"""Textual's driver for POSIX terminals, made to send fewer bytes and to share with the shell."""

import asyncio
import os
import signal
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from wartui.terminal.output import without_repeated_styles

_LOOK_AGAIN_SECONDS = 0.2


class TerminalDriver(LinuxDriver):
    """Holds the terminal only while the app is the shell's foreground job.

    In the background the app carries on unseen, so `bg` keeps a run going and `kill` ends it.
    """

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self.app, self.loop = app, asyncio.get_running_loop()
        self._holding = False
        self._next_look: asyncio.TimerHandle | None = None
        self._listen()

    def write(self, data: str) -> None:
        if self._holding:
            super().write(without_repeated_styles(data))

    def run_input_thread(self) -> None:
        """Bytes that are not UTF-8 are dropped. A lost terminal is for `signals` to deal with."""
        with suppress(OSError):
            while True:
                with suppress(UnicodeDecodeError):
                    return super().run_input_thread()

    def process_message(self, message: Message) -> None:
        if isinstance(message, events.Key) and message.key == "ctrl+z":
            self.loop.call_soon_threadsafe(self._return_to_shell)
        else:
            super().process_message(message)

    def start_application_mode(self) -> None:
        if self._in_foreground():
            self._holding = True
            super().start_application_mode()  # type: ignore[no-untyped-call]
        else:
            self._next_look = self.loop.call_later(_LOOK_AGAIN_SECONDS, self._resume)

    def stop_application_mode(self) -> None:
        if self._next_look:
            self._next_look.cancel()
        if self._holding:
            # After SIGSTOP and `bg`, touching the terminal would stop the process again.
            signal.signal(signal.SIGTTOU, signal.SIG_IGN)
            super().stop_application_mode()
            super().close()
            self._holding = False

    def close(self) -> None:
        """Nothing is left to do: `stop_application_mode` has sent everything."""

    def _listen(self) -> None:
        self.loop.add_signal_handler(signal.SIGTSTP, self._stop, os.getpid(), signal.SIGSTOP)
        self.loop.add_signal_handler(signal.SIGCONT, self._resume)

    def _return_to_shell(self) -> None:
        if os.getpgrp() == os.getsid(0):
            self.app.notify("There is no shell to go back to. Press q to quit.")
        else:
            # The shell waits for the whole job, which may include a launcher such as `uv run`.
            self._stop(-os.getpgrp(), signal.SIGTSTP)

    def _stop(self, processes: int, stop_signal: int) -> None:
        self.stop_application_mode()
        for number in (signal.SIGTSTP, signal.SIGCONT):
            self.loop.remove_signal_handler(number)
        os.kill(processes, stop_signal)  # This returns when the process is continued.
        self._listen()
        self._resume()

    def _resume(self) -> None:
        """Start afresh: SIGSTOP gives no warning, and the shell may have changed anything since."""
        self.stop_application_mode()
        if self.app.is_running:
            self.start_application_mode()
            if self._holding:
                self.app.refresh(layout=True)

    def _in_foreground(self) -> bool:
        try:
            return os.tcgetpgrp(self.fileno) == os.getpgrp()
        except OSError:  # It is not the controlling terminal, so there is nobody to share it with.
            return True
