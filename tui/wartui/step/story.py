"""The words under the table: what just happened, and B's chance from here."""

import re
from collections.abc import Iterator
from itertools import product, zip_longest

from textual.content import Content

from wartui.step.scene import PLAYER_STYLES, Scene, SceneView
from wartui.text.figures import percent_parts
from wartui.widgets.gauges import large
from wartui.widgets.lines import Row, centred, spread, wrapped
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.review import Chance, Player
from wartui_engine.war.review.narration import ending
from wartui_engine.wording import counted, percent

_HIGHLIGHTS = {
    re.compile(r"\w+[♥♦]"): "bold $suit-red",
    re.compile(r"\w+[♠♣]"): "bold $suit-black",
    re.compile(r"\bA\b(?![♠♥♦♣])"): f"bold {PLAYER_STYLES[Player.A]}",
    re.compile(r"\bB\b"): f"bold {PLAYER_STYLES[Player.B]}",
}
_CERTAINTIES = {
    Outcome.A: "A wins",
    Outcome.B: "B wins",
    Outcome.DRAW: "it is a draw",
    Outcome.CYCLE: "the game never ends",
    Outcome.UNFINISHED: "the game reaches the cap",
}
_ASSUMPTIONS = (
    "The order of both hands is known; only future shuffles are random.",
    "hands' order known, future shuffles random",
    "order known, future shuffles random",
    "order of the hands known",
)
_FIRST_STEPS = "Press → for a card, ↓ for a round, or p to watch."
_WARMING_UP = "starting the simulator (slow only the first time)…"
_FIGURE = f"bold {PLAYER_STYLES[Player.B]}"
_LARGE_WIDTH = 16


class Story(SceneView):
    """A sentence on the move just made, and under it the result or a remark."""

    def draw_scene(self, scene: Scene, width: int, height: int) -> Iterator[Row]:
        frame = scene.frame
        when = f"Round {frame.round.number:,}" if frame.move else "The deal"
        lines = [
            Content.assemble((f"{when}  ", "$muted"), _coloured(scene.review.narrator.tell(frame)))
        ]
        if result := scene.review.result_at(frame):
            lines.append(_coloured(ending(result)).stylize("bold"))
        if scene.remark:
            lines.append(Content.styled(scene.remark, "$accent"))
        elif frame.move is None:
            lines.append(Content.styled(_FIRST_STEPS, "$muted"))
        yield from (centred(row, width) for line in lines for row in wrapped(line, width))


class ChanceLine(SceneView):
    """One row, or three with the figure in large type."""

    def draw_scene(self, scene: Scene, width: int, height: int) -> Iterator[Row]:
        chance = scene.forecast.known(scene.frame) if scene.forecast else None
        figure = percent_parts(chance.b_wins)[0] if chance else ""
        if chance is None or chance.certain:
            words = [_status(scene, chance, width)]
        elif height < 3:
            words = [_one_row(chance, width)]
        else:
            words = [_estimate("B's chance from here", chance), *_small_print(chance)]
        if height < 3:
            yield words[0]
            return
        digits = large(figure, _FIGURE, self.marker)
        for row, text in zip_longest(digits, [""] * (len(words) == 1) + [*words], fillvalue=""):
            yield Content.assemble(" " * (_LARGE_WIDTH - len(row)), row, "   ", text)


def _status(scene: Scene, chance: Chance | None, width: int) -> Content:
    """What stands in for an estimate: a certainty, or the reason for having nothing yet."""
    if chance and chance.certain:
        is_over = scene.review.result_at(scene.frame) and chance.certain.ended
        lead = "The game is over" if is_over else "No chance remains"
        return _coloured(f"{lead}: {_CERTAINTIES[chance.certain]}.").stylize("bold")
    name = "B's chance from here: "
    if scene.refusal:
        reason = "not worked out for a game this long"
    elif scene.warming_up:
        fits = len(name + _WARMING_UP) <= width
        reason = _WARMING_UP if fits else "starting the simulator…"
    else:
        reason = "…"
    return Content.assemble((name, "bold"), (reason, "$muted"))


def _estimate(name: str, chance: Chance) -> Content:
    figure, margin = percent_parts(chance.b_wins)
    is_worth_a_mention = chance.undecided >= 0.005
    undecided = f" · no winner {percent(chance.undecided, 0)}" * is_worth_a_mention
    return Content.assemble(
        (f"{name}: ", "bold"), (figure, _FIGURE), f" {margin}".rstrip(), undecided
    )


def _one_row(chance: Chance, width: int) -> Content:
    """The estimate and what it assumes, in the fullest words that fit."""
    for name, assumption in product(("B's chance from here", "B's chance"), _ASSUMPTIONS):
        estimate = _estimate(name, chance)
        if len(estimate) + len(assumption) + 2 <= width:
            return spread(estimate, Content.styled(assumption, "$muted"), width)
    return estimate


def _small_print(chance: Chance) -> list[Content]:
    low, high = percent(chance.b_wins.low), percent(chance.b_wins.high)
    evidence = f"95% interval {low} to {high}, from {counted(chance.games, 'game')} played on."
    return [Content.styled(text, "$muted") for text in (_ASSUMPTIONS[0], evidence)]


def _coloured(sentence: str) -> Content:
    content = Content(sentence)
    for pattern, style in _HIGHLIGHTS.items():
        content = content.highlight_regex(pattern, style=style)
    return content
