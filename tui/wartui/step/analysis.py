"""The work that Step does in the background: reviewing a long game, and simulating chances."""

from collections.abc import Callable
from functools import partial

from textual.widget import Widget

from wartui.step.scene import Scene
from wartui.widgets.background import Background
from wartui_engine.errors import InputError
from wartui_engine.war import Forecast, Frame, Review, Swing, review_game


class Forecaster:
    """Keeps the chances that a scene shows coming, and calls `changed` as they arrive."""

    def __init__(self, owner: Widget, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._reviewing, self._swing = Background(owner), Background(owner)
        self._chance, self._curve = Background(owner), Background(owner)
        self._chance_for: Frame | None = None
        self._curve_for: tuple[Forecast, int] | None = None
        self.is_warm = False
        """Whether the simulator has loaded. Loading cannot be cancelled, so it gets one thread."""

    def complete(
        self,
        opening: Review,
        done: Callable[[Review], None],
        refused: Callable[[InputError], None],
    ) -> None:
        """Review the whole of a game that has only its opening reviewed."""
        self._reviewing.start(
            lambda job: review_game(opening.setup, opening.seed, opening.game, job),
            done,
            failed=refused,
        )

    def follow(self, scene: Scene) -> None:
        """Start whatever the scene needs that has not been asked for yet."""
        if scene.forecast is None or not scene.review.setup.chance_in_play:
            return
        if self.is_warm or not self._chance.running:
            self._follow_frame(scene.forecast, scene.frame)
        if self.is_warm or not self._chance.running:
            self._follow_chart(scene.forecast, scene.span)

    def _follow_frame(self, forecast: Forecast, frame: Frame) -> None:
        if frame is self._chance_for:
            return
        self._chance_for, known = frame, forecast.known(frame)
        self._chance.cancel()
        if not (known and known.precise):
            arrived = partial(self._arrived, forecast)
            self._chance.start(partial(forecast.chance, frame), arrived, arrived, every=0.1)

    def _follow_chart(self, forecast: Forecast, span: int) -> None:
        if (forecast, span) != self._curve_for:
            self._curve_for = forecast, span
            arrived = partial(self._arrived, forecast)
            self._curve.start(partial(forecast.curve, span), arrived, arrived)

    def find_swing(self, forecast: Forecast, found: Callable[[Swing | None], None]) -> None:
        self._swing.start(forecast.biggest_swing, found)

    def drop_swing(self) -> None:
        self._swing.cancel()

    def pause(self) -> None:
        """Stop simulating. What was worked out is kept, and `follow` carries on from it."""
        for background in (self._chance, self._curve, self._swing):
            background.cancel()
        self._chance_for = self._curve_for = None

    def stop(self) -> None:
        self.pause()
        self._reviewing.cancel()

    def _arrived(self, forecast: Forecast, _news: object) -> None:
        self.is_warm |= forecast.has_simulated
        self._changed()
