"""What Step has on show, and the base of the widgets that each draw a part of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from textual.content import Content
from textual.message import Message

from wartui.step.timeline import Timeline, style_of, usually_watched
from wartui.views import PANES, StepOptions
from wartui.widgets.lines import Lines, Row
from wartui_engine.errors import InputError, quoted
from wartui_engine.quantities import ROUND_SECONDS, parse_count
from wartui_engine.war import Forecast, Frame, Result, Review, Seat, Setup, arguments


@dataclass(frozen=True)
class Scene:
    """One frame of a game, and how much of the rest the user is to see."""

    review: Review
    frame: Frame
    forecast: Forecast | None = None
    """None until the whole game has been reviewed."""
    furthest: int = 0
    """The most rounds that the user has been through."""
    revealed: bool = False
    hands_hidden: bool = False
    charting_cards: bool = False
    watched: Seat | None = None
    """The one player whose chance and cards are charted, if not everyone's."""
    round_seconds: float = ROUND_SECONDS
    warming_up: bool = True
    """Whether the simulator has yet to load."""
    refusal: str = ""
    """Why the game is not reviewed beyond its opening, if it is too long."""
    remark: str = ""
    """A word on how the user came to this frame."""

    @classmethod
    def of_deal(cls, review: Review, hands_hidden: bool = False) -> "Scene":
        """A game not yet begun. Without chance in play, the chances would be a dull chart."""
        return cls(
            review,
            review.deal,
            forecast=Forecast(review) if review.result else None,
            hands_hidden=hands_hidden,
            charting_cards=not review.setup.chance_in_play,
            watched=usually_watched(review.setup),
        )

    @property
    def horizon(self) -> int:
        """The last round that may be shown. Nothing on screen depends on the rounds after it."""
        return self.review.rounds if self.revealed else min(self.furthest, self.review.rounds)

    @property
    def ending(self) -> Result | None:
        """The result, once the user has reached or revealed it."""
        return self.review.result if self.horizon == self.review.rounds else None

    @property
    def span(self) -> int:
        """The rounds that the chart has room for. Until the ending, it grows in round jumps."""
        if self.ending:
            return self.ending.rounds
        spans = (step * 10**power for power in count(1) for step in (2, 3, 5, 7, 10, 15))
        return int(next(span for span in spans if span > self.horizon))

    @cached_property
    def timeline(self) -> Timeline:
        """The rounds on show. Each chance that arrives makes a new scene."""
        chances = self.forecast.known_curve(self.horizon) if self.forecast else {}
        return Timeline(
            self.review, chances, self.horizon, self.span, self.charting_cards, self.watched
        )

    def out_since(self, player: Seat) -> int | None:
        """The round after which a player had no cards, if the game has come that far."""
        return None if self.frame.owned(player) else self.review.round_lost(player)


def badge(player: Seat, is_out: bool = False) -> Content:
    """A player's letter, on their colour while they are in the game."""
    return Content.styled(
        f" {player.name} ", "$muted" if is_out else f"bold reverse {style_of(player)}"
    )


@dataclass
class RoundChosen(Message):
    """The user pointed at a round."""

    number: int


class SceneView(Lines):
    """Draws its part of the scene, and nothing until there is one."""

    scene: Scene | None = None

    def show_scene(self, scene: Scene) -> None:
        self.scene = scene
        self.redraw()

    def draw(self, width: int, height: int) -> Iterable[Row]:
        return self.draw_scene(self.scene, width, height) if self.scene else ()

    def draw_scene(self, scene: Scene, width: int, height: int) -> Iterable[Row]:
        raise NotImplementedError


_WHOLE_GAME = _EVERYONE = "all"


def options_of(scene: Scene) -> list[str]:
    """The launch options that open this scene, less those that go without saying."""
    frame, review = scene.frame, scene.review
    horizon = _WHOLE_GAME if scene.revealed or scene.ending else scene.horizon
    is_usual_chart = scene.charting_cards == Scene.of_deal(review).charting_cards
    values = {
        "--game": review.game,
        "--round": frame.rounds_done,
        "--move": 0 if frame.between_rounds else frame.moves_made,
        "--reveal": scene.horizon > frame.rounds_done and horizon,
        "--chart": not is_usual_chart and PANES["step"].charts[scene.charting_cards],
        "--round-seconds": scene.round_seconds != ROUND_SECONDS and f"{scene.round_seconds:g}",
        "--watch": scene.watched != usually_watched(review.setup) and (scene.watched or _EVERYONE),
    }
    words = [word for name, value in values.items() if value for word in (name, str(value))]
    return [*arguments(review.setup, review.seed), *words, *["--hide-hands"] * scene.hands_hidden]


def as_launched(scene: Scene, options: StepOptions, chart: str | None) -> Scene:
    """The scene with as much on show as the options ask for."""
    furthest = revealed_round(options)
    return replace(
        scene,
        furthest=furthest or 0,
        revealed=furthest is None,
        hands_hidden=options.hide_hands,
        charting_cards=chart == "held" if chart else scene.charting_cards,
        watched=watched_player(options, scene.review.setup),
    )


def watched_player(options: StepOptions, setup: Setup) -> Seat | None:
    if options.watch is None:
        return usually_watched(setup)
    if options.watch not in (_EVERYONE, *setup.seats):
        raise InputError(
            f"There is no player {options.watch.upper()} among {setup.players}: "
            "change --watch, or add players."
        )
    return None if options.watch == _EVERYONE else Seat(options.watch)


def revealed_round(options: StepOptions) -> int | None:
    """The last round that `--reveal` shows; None for the whole game."""
    if options.reveal is None:
        return 0
    if options.reveal.strip().lower() == _WHOLE_GAME:
        return None
    try:
        return parse_count(options.reveal, least=options.round)
    except InputError:
        raise InputError(
            f"--reveal takes {_WHOLE_GAME}, or a round from {options.round:,} on, "
            f"not {quoted(options.reveal)}."
        ) from None
