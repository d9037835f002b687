"""The words under the table: what just happened, and B's chance from here."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from textual.content import Content

from wartui.formatting import percent, percent_parts, plural
from wartui.step.scene import PLAYER_STYLES, Scene, SceneView
from wartui.widgets.digits import large
from wartui.widgets.lines import Row, centred, spread, wrapped
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.review import Chance, Player
from wartui_engine.war.review.narration import ending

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
_ASSUMPTION = "The order of both hands is known; only future shuffles are random."
_ASSUMPTION_IN_BRIEF = "hands known, only future shuffles random"
_WORTH_A_MENTION = 0.005


class Story(SceneView):
    """A sentence on the move just made, and under it the result or a remark."""

    def draw_scene(self, scene: Scene, width: int, height: int) -> Iterator[Row]:
        frame = scene.frame
        when = f"Round {frame.round.number:,}" if frame.move else "The deal"
        lines = [Content.assemble((f"{when}  ", "$muted"), _coloured(scene.narrator.tell(frame)))]
        if result := scene.review.result_at(frame):
            lines.append(_coloured(ending(result)).stylize("bold"))
        if scene.remark:
            lines.append(Content.styled(scene.remark, "$accent"))
        elif frame.move is None:
            lines.append(Content.styled("Press → to turn up a card, or p to watch.", "$muted"))
        yield from (centred(row, width) for line in lines for row in wrapped(line, width))


class ChanceLine(SceneView):
    """One row, or three with the figure in large type."""

    def draw_scene(self, scene: Scene, width: int, height: int) -> Iterator[Row]:
        chance = scene.forecast and scene.forecast.known(scene.frame)
        figure, margin = percent_parts(chance.b_wins) if chance else ("", "")
        style = f"bold {PLAYER_STYLES[Player.B]}"
        headline = Content.assemble(
            ("B's chance from here: ", "bold"), (figure, style), margin and f" {margin}"
        )
        aside = _aside(scene, chance)
        if height < 3:
            stated = headline + (f" · {aside}" if chance and aside else aside)
            simulated = chance is not None and chance.certain is None
            brief = Content.styled(_ASSUMPTION_IN_BRIEF, "$muted")
            if simulated and len(stated) + len(brief) >= width:
                stated = stated[len("B's chance from here: ") :]
                stated = Content.assemble(("B wins ", "bold"), stated)
            yield (
                spread(stated, brief, width)
                if simulated and len(stated) + len(brief) < width
                else stated
            )
            return
        words = [
            headline + (f" · {aside}" if chance and aside else aside),
            Content.styled(_ASSUMPTION, "$muted"),
            Content.styled(_evidence(chance), "$muted"),
        ]
        digits = large(figure, style, self.marker)
        for row, text in zip_longest(digits, words, fillvalue=Content()):
            yield row.pad_left(max(18 - len(row), 0)) + "   " + text


def _aside(scene: Scene, chance: Chance | None) -> str:
    """What the figure alone does not say."""
    if chance is None:
        return "not worked out for a game this long" if scene.refused else "working it out…"
    if scene.review.result_at(scene.frame):
        return "the game is over" if chance.certain and chance.certain.ended else "nobody wins"
    if chance.certain:
        return f"no chance remains: {_CERTAINTIES[chance.certain]}"
    if chance.undecided >= _WORTH_A_MENTION:
        return f"no winner {percent(chance.undecided, 0)}"
    return ""


def _evidence(chance: Chance | None) -> str:
    if chance is None or chance.certain:
        return ""
    low, high = percent(chance.b_wins.low), percent(chance.b_wins.high)
    return f"95% interval {low} to {high}, from {plural(chance.games, 'game')} played on from here."


def _coloured(sentence: str) -> Content:
    content = Content(sentence)
    for pattern, style in _HIGHLIGHTS.items():
        content = content.highlight_regex(pattern, style=style)
    return content
