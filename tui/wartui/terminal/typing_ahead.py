"""Keys that arrive together act as if they had been typed one by one."""

import asyncio
from collections import deque

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

_PATIENCE_SECONDS = 2.0
_PASSES = ("the key", "the messages that it caused", "the dialog that those opened or closed")
_KEYPAD = {
    "add": ("plus", "+"),
    "subtract": ("minus", "-"),
    "multiply": ("asterisk", "*"),
    "divide": ("slash", "/"),
    "decimal": ("full_stop", "."),
    "separator": ("comma", ","),
    "equal": ("equals_sign", "="),
}
"""The kitty keyboard protocol has its own names for these. They act as the ordinary keys."""


class TypeaheadApp(App[None]):
    """Holds each key back until the one before it has taken effect.

    A slow link delivers keys in bursts. Textual would hand a whole burst to the widget that has
    the focus at its start, so text typed after the key that opens a prompt would miss the prompt,
    and Backspace would act after the letters typed behind it.
    """

    def __init__(self, ansi_color: bool | None) -> None:
        super().__init__(ansi_color=ansi_color)
        self._typed: deque[events.Event] = deque()
        self._typist: asyncio.Task[None] | None = None

    @property
    def catching_up(self) -> bool:
        return self._typist is None or not self._typist.done()

    def take_keys(self) -> None:
        """Keys wait for this call, so that none typed during the launch is lost."""
        self._typist = asyncio.create_task(self._catch_up())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and event.key in _KEYPAD:
            event.key, event.character = _KEYPAD[event.key]
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif self.catching_up:
            self._typed.append(event)
        else:
            await super().on_event(event)
            self.take_keys()

    async def _catch_up(self) -> None:
        await self._take_effect()
        while self._typed and self.call_later(super().on_event, self._typed.popleft()):
            await _drained(self)
            await self._take_effect()

    async def _take_effect(self) -> None:
        for _ in _PASSES:
            if self.screen_stack:
                for node in (self.focused or self.screen).ancestors_with_self:
                    await _drained(node)


async def _drained(node: MessagePump) -> None:
    """Wait until `node` has handled what is now in its queue, unless it closes first."""
    reached = asyncio.get_running_loop().create_future()
    if node.call_later(reached.set_result, None):
        await asyncio.wait([reached], timeout=_PATIENCE_SECONDS)
