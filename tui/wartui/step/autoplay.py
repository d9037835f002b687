"""Playing on by itself, at a pace from a card a second to a thousand rounds."""

from collections.abc import Callable
from typing import NamedTuple

from textual.timer import Timer
from textual.widget import Widget

from wartui_engine.wording import counted


class Pace(NamedTuple):
    """So many ticks a second, each of one card or of some whole rounds."""

    ticks: int
    rounds: int = 0

    def __str__(self) -> str:
        step = (
            counted(self.ticks * self.rounds, "round")
            if self.rounds
            else counted(self.ticks, "card")
        )
        return f"{step} a second"


PACES = (
    Pace(1),
    Pace(2),
    Pace(4),
    Pace(8),
    Pace(5, 1),
    Pace(10, 1),
    Pace(10, 3),
    Pace(10, 10),
    Pace(10, 100),
)
_FIRST_PACE = Pace(4)


class Autoplay:
    """A timer that exists only while it plays, so that a paused game costs nothing."""

    def __init__(self, owner: Widget, tick: Callable[[Pace], None]) -> None:
        self.pace = _FIRST_PACE
        self._owner, self._tick = owner, tick
        self._timer: Timer | None = None

    @property
    def playing(self) -> bool:
        return self._timer is not None

    def play(self) -> None:
        self.pause()
        self._timer = self._owner.set_interval(1 / self.pace.ticks, self._on_tick)

    def pause(self) -> None:
        if self._timer is not None:
            self._timer.stop()
        self._timer = None

    def change_pace(self, notches: int) -> None:
        self.pace = PACES[min(max(PACES.index(self.pace) + notches, 0), len(PACES) - 1)]
        if self.playing:
            self.play()

    def _on_tick(self) -> None:
        if self.playing:
            self._tick(self.pace)
