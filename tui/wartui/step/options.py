"""A scene as launch options, and back."""

from dataclasses import replace

from wartui.launch import STEP_CHARTS, StepOptions
from wartui.step.scene import Scene
from wartui_engine.errors import InputError, quoted
from wartui_engine.quantities import parse_count
from wartui_engine.war.reproducing import arguments

_WHOLE_GAME = "all"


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
        "--chart": not is_usual_chart and STEP_CHARTS[scene.charting_cards],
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
    )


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
