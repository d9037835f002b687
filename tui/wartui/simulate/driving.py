"""Driving a session from the screen: its thread, its state, and how often it is read."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import Generic

from textual.widget import Widget

from wartui.text.stops import usual_stop
from wartui.widgets.background import Background
from wartui_engine.jobs import COMPILING, Job
from wartui_engine.war import LENGTH, PLAYING, Session, Setup, Stop, Work, slowdown, worth_following

_TICK_SECONDS = 0.2
_BRISK_TICKS = 18
"""Work is redrawn at every tick while it changes fast, and then sparingly."""
_TICKS_A_FIGURE = 2
_TICKS_A_PLOT = 6
"""A row of a plot costs a slow link five times what a row of figures does."""


class State(Enum):
    """What a run, or a comparison, is doing."""

    COMPILING = auto()
    RUNNING = auto()
    PAUSED = auto()
    DONE = auto()

    @property
    def space_actions(self) -> dict[str, bool]:
        """Which of the space bar's three actions applies."""
        return {
            "pause": self in (State.COMPILING, State.RUNNING),
            "resume": self is State.PAUSED,
            "go_on": self is State.DONE,
        }


@dataclass
class Wishes:
    """The user's own choices, which outlast a restart or an edit."""

    limits: Stop | None
    follow: str | None
    pace: float
    """Seconds a round, for lengths in minutes."""
    threads: int | None

    def stop_for(self, default: Stop, *setups: Setup, follow: str | None = None) -> Stop:
        follow = follow or self.follow
        if follow is None or any(follow not in (LENGTH, *setup.seats) for setup in setups):
            follow = worth_following(*setups)
        return replace(self.limits, follow=follow) if self.limits else usual_stop(default, follow)


class SessionDriver(Generic[Work]):
    """Plays a session on a thread, so that a stalled screen holds up neither games nor saves.

    It calls `changed` when there is more to show, saying whether plots are due as well.
    """

    DEFAULT: Stop
    ticks_a_plot = _TICKS_A_PLOT

    def __init__(
        self, owner: Widget, session: Session[Work], wishes: Wishes, changed: Callable[[bool], None]
    ) -> None:
        self.session: Session[Work] = session
        self.wishes, self.state = wishes, State.PAUSED
        self.slowdown: str | None = None
        """Why the games come more slowly than they should, if they do."""
        self._owner, self._changed = owner, changed
        self._player = Background(owner)
        self._awake = self._paused = self._compiled = False
        self._ticks = 0

    @property
    def follow(self) -> str:
        return self.session.stop.follow

    @property
    def trouble(self) -> str | None:
        return self.session.trouble

    @property
    def next_stop(self) -> Stop:
        """Where `carry_on` goes after the stop: the saved goal, or the default, or further."""
        session = self.session
        ahead = session.stop, session.saved.stop, usual_stop(self.DEFAULT, self.follow)
        unmet = (stop for stop in ahead if not session.latest.has_reached(stop))
        return next(unmet, None) or replace(self._further(), follow=self.follow)

    def set_awake(self, awake: bool) -> None:
        """Nothing is played until somebody looks."""
        if awake != self._awake:
            self._awake = awake
            self._steer()

    def pause(self) -> None:
        self._paused = True
        self._steer()

    def carry_on(self) -> None:
        """Resume after a pause, or go further after a stop."""
        if self.state is State.DONE:
            self._aim_at(self.next_stop)
        else:
            self._paused = False
            self._steer()

    def choose_stop(self, limits: Stop) -> None:
        self.wishes.limits = limits
        self._aim_at(replace(limits, follow=self.follow))

    def choose_follow(self, follow: str) -> None:
        """The limits stay, unless they are the default ones. So do a pause and a further goal."""

        def following(stop: Stop) -> Stop:
            is_usual = stop == usual_stop(self.DEFAULT, stop.follow)
            return usual_stop(self.DEFAULT, follow) if is_usual else replace(stop, follow=follow)

        session, self.wishes.follow = self.session, follow
        session.aim_at(following(session.stop), following(session.saved.stop))
        self._steer()

    def choose_pace(self, pace: float) -> None:
        self.wishes.pace = pace
        self._read()

    def save(self) -> str | None:
        """Save for the last time, from any thread. Returns what went wrong, if anything did."""
        return self.session.close()

    def _take_up(self, session: Session[Work]) -> None:
        """Put the last session away safely, and go on with this one."""
        self._player.cancel()
        if trouble := self.save():
            self._owner.notify(trouble, title="The last run", severity="warning", timeout=15)
        self.session, self._paused = session, False
        self._steer()

    def _aim_at(self, stop: Stop) -> None:
        self.session.aim_at(stop)
        self._paused = False
        self._steer()

    def _steer(self) -> None:
        self._player.cancel()
        if self._awake and not self._paused and not self._is_done():
            self._ticks = 0
            self._player.start(
                self._work(), lambda _: self._read(), self._tick, every=_TICK_SECONDS
            )
        self._read()

    def _tick(self, job: Job) -> None:
        self._compiled |= job.stage == PLAYING or self.session.latest.runs[0].tally.games > 0
        self._ticks += self._compiled
        is_brisk = self._ticks <= _BRISK_TICKS
        if is_brisk or self._ticks % _TICKS_A_FIGURE == 0:
            self._read(plots=is_brisk or self._ticks % self.ticks_a_plot == 0)

    def _read(self, plots: bool = True) -> None:
        if self._player.running:
            self.state = State.RUNNING if self._compiled else State.COMPILING
        else:
            self.state = State.DONE if self._is_done() else State.PAUSED
            self._compiled |= self.state is State.DONE
        self._take_snapshot()
        self._changed(plots)

    # What a run and a comparison each do in their own way

    def _work(self) -> Callable[[Job], None]:
        return partial(self._play, self.session)

    def _play(self, session: Session[Work], job: Job) -> None:
        """Asking after a slowdown may wait for the compiler, so that is done here."""
        job.report(None, COMPILING)
        self.slowdown = slowdown(session.latest.setup)
        session.play(job, self.wishes.threads)

    def _is_done(self) -> bool:
        return self.session.done

    def _further(self) -> Stop:
        raise NotImplementedError

    def _take_snapshot(self) -> None:
        """Every widget draws from the same one, so that they all agree."""
        raise NotImplementedError
