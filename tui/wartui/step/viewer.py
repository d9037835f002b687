"""The user's place in a game, and every way of changing it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from textual.timer import Timer
from textual.widget import Widget

from wartui.step.analysis import Forecaster
from wartui.step.scene import Scene
from wartui.text.figures import percent_with_margin
from wartui_engine.errors import InputError
from wartui_engine.war import Forecast, Frame, Review, Swing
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


class Viewer:
    """Holds the scene, and calls `changed` whenever it is another.

    A long game opens on its first rounds while the rest is reviewed in the background. A wish
    that needs the rest waits for it, unless the user wishes for something else first.
    """

    def __init__(self, owner: Widget, scene: Scene, changed: Callable[[], None]) -> None:
        self.scene = scene
        self.autoplay = Autoplay(owner, self._play_on)
        self.analysis = Forecaster(owner, self.change)
        self._changed = changed
        self._wish: Callable[[], object] | None = None

    def open(self, scene: Scene, number: int, moves: int) -> None:
        """Turn to another game, so many moves after a round."""
        self.analysis.stop()
        self.scene = scene
        if scene.review.result is None:
            self.analysis.complete(scene.review, self._completed, self._refused)
        self.jump(number, moves=moves)

    def change(self, **changes: Any) -> None:
        self.scene = replace(self.scene, warming_up=not self.analysis.is_warm, **changes)
        self._changed()

    def must_wait(self, wish: Callable[[], object]) -> bool:
        """Whether only the opening is reviewed, in which case `wish` is called once all is."""
        if self.scene.review.result:
            return False
        if self.scene.refusal:
            self.autoplay.pause()
        self._wish = wish
        self.change(remark=self.scene.refusal or "Playing the game through…")
        return True

    def _completed(self, review: Review) -> None:
        wish, self._wish = self._wish, None
        self.change(review=review, forecast=Forecast(review))
        if wish:
            wish()

    def _refused(self, error: InputError) -> None:
        self.change(refusal=str(error), remark=str(error))

    # Moving by hand, which stops autoplay

    def step(self, direction: int) -> None:
        self.autoplay.pause()
        if direction > 0:
            self._next_card()
        else:
            self._go_to(self.scene.review.previous(self.scene.frame))

    def jump(self, number: int, remark: str = "", moves: int = 0) -> None:
        """To the end of a round, or of the game if that comes first, and then some moves on."""
        self.autoplay.pause()
        self._go_to_round(number, remark, moves)

    def find_war(self, direction: int) -> None:
        review, frame = self.scene.review, self.scene.frame
        found = review.next_tie(frame) if direction > 0 else review.previous_tie(frame)
        lack = f"There is no {'later' if direction > 0 else 'earlier'} war."
        self._go_to_found(found, lack, self.find_war, direction)

    def find_capture(self, direction: int) -> None:
        review, frame = self.scene.review, self.scene.frame
        if direction > 0:
            number = review.next_capture(frame.rounds_done)
        else:
            number = review.previous_capture(frame.round.number)
        found = None if number is None else review.after(number)
        when = "later" if direction > 0 else "earlier"
        lack = f"No {review.top_rank.singular} changes hands {when} in the game."
        self._go_to_found(found, lack, self.find_capture, direction)

    def find_swing(self) -> None:
        self.autoplay.pause()
        if not self.must_wait(self.find_swing) and (forecast := self.scene.forecast):
            self.change(remark="Looking for the biggest swing…")
            self.analysis.find_swing(forecast, self._swing_found)

    def _swing_found(self, swing: Swing | None) -> None:
        if swing is None:
            remark = "No round clearly changes the chances. In this one the most cards are won."
            self.jump(self.scene.review.biggest_pot(), remark)
            return
        is_duel = self.scene.review.setup.players == 2
        player = self.scene.watched if is_duel and self.scene.watched else swing.player
        ends = swing.before, swing.after
        before, after = (percent_with_margin(end.wins[player]) for end in ends)
        change = f"{player.name}'s chance went from {before} to {after}"
        self.jump(swing.round, f"Biggest swing: in this round {change}.")

    def _go_to_found(
        self, found: Frame | None, lack: str, search: Callable[[int], None], direction: int
    ) -> None:
        self.autoplay.pause()
        if found:
            self._go_to(found)
        elif direction < 0 or not self.must_wait(partial(search, direction)):
            self._go_to(self.scene.frame, lack)

    # Autoplay

    def play(self) -> None:
        self.autoplay.play()
        self._play_on(self.autoplay.pace)

    def pause(self) -> None:
        """Also drops any search that is under way, which always shows a remark."""
        if self.autoplay.playing or self.scene.remark:
            self.autoplay.pause()
            self._go_to(self.scene.frame)

    def change_pace(self, notches: int) -> None:
        self.autoplay.change_pace(notches)
        self._go_to(self.scene.frame, f"p plays {self.autoplay.pace}.")

    def _play_on(self, pace: Pace) -> None:
        if pace.rounds:
            self._go_to_round(self.scene.frame.rounds_done + pace.rounds)
        else:
            self._next_card()

    # Every move ends here

    def _next_card(self) -> None:
        frame, review = self.scene.frame, self.scene.review
        if frame.rounds_done < review.rounds or not self.must_wait(self._next_card):
            self._go_to(review.next(frame))

    def _go_to_round(self, number: int, remark: str = "", moves: int = 0) -> None:
        review = self.scene.review
        if number + bool(moves) <= review.rounds:
            frames = review.frames(number + 1)[:moves] if moves else review.frames(max(number, 0))
            self._go_to(frames[-1], remark)
        elif not self.must_wait(partial(self._go_to_round, number, remark, moves)):
            self._go_to(review.after(review.rounds))

    def _go_to(self, frame: Frame, remark: str = "") -> None:
        self._wish = None
        self.analysis.drop_swing()
        if self.scene.review.result_at(frame):
            self.autoplay.pause()
        if self.autoplay.playing:
            remark = f"Playing {self.autoplay.pace}. + and - change the pace."
        furthest = max(self.scene.furthest, frame.rounds_done)
        self.change(frame=frame, furthest=furthest, remark=remark)
