"""The work that Step does in the background: reviewing a long game, and simulating chances."""

from collections.abc import Callable

from textual.widget import Widget

from wartui.step.scene import Scene
from wartui.widgets.background import Background
from wartui_engine.errors import InputError
from wartui_engine.war.review import Forecast, Frame, Review, Swing, review_game


class Analysis:
    """Keeps the chances that a scene shows coming, and calls `changed` as they arrive."""

    def __init__(self, owner: Widget, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._reviewing, self._swing = Background(owner), Background(owner)
        self._chance, self._curve = Background(owner), Background(owner)
        self._chance_for: Frame | None = None
        self._curve_for: tuple[Forecast, int] | None = None
        self._is_warm = False
        """Whether the simulator has loaded. Until then a job cannot be cancelled, so one will do."""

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
        """Start whatever the scene needs and nothing has been asked for yet."""
        forecast, frame, span = scene.forecast, scene.frame, scene.span
        if forecast is None or not scene.review.setup.chance_in_play:
            return
        if frame is not self._chance_for and (self._is_warm or not self._chance.running):
            self._chance_for, known = frame, forecast.known(frame)
            if known and known.precise:
                self._chance.cancel()
            else:
                self._chance.start(
                    lambda job: forecast.chance(frame, job),
                    self._arrived,
                    self._arriving,
                    every=0.1,
                )
        may_simulate = self._is_warm or not self._chance.running
        if may_simulate and not scene.charting_cards and self._curve_for != (forecast, span):
            self._curve_for = forecast, span
            self._curve.start(lambda job: forecast.curve(span, job), self._arrived, self._arriving)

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

    def _arriving(self, _job: object) -> None:
        self._changed()

    def _arrived(self, _result: object) -> None:
        self._is_warm = True
        self._changed()
