"""The words under the table: what just happened, and the chances from here."""

import re
from collections.abc import Iterator, Sequence
from itertools import product, zip_longest
from math import ceil

from textual.content import Content

from wartui.step.scene import Scene, SceneView
from wartui.step.timeline import style_of
from wartui.text.figures import game_time_text, percent_parts
from wartui.widgets.gauges import large
from wartui.widgets.lines import Row, centred, muted, spread, wrapped
from wartui_engine.intervals import Estimate
from wartui_engine.war import Chance, Outcome, Seat, dealing_of
from wartui_engine.wording import counted, percent

_CARDS = {re.compile(r"\w+[♥♦]"): "bold $suit-red", re.compile(r"\w+[♠♣]"): "bold $suit-black"}
_NO_WINNER = {
    Outcome.DRAW: "it is a draw",
    Outcome.CYCLE: "the game never ends",
    Outcome.UNFINISHED: "the game reaches the cap",
}
_ASSUMPTIONS = (
    "For these hands, in this order. Only later shuffles are luck.",
    "for these hands, in this order",
    "for these hands",
)
_FIRST_STEPS = "Press → for a card, ↓ for a round, or p to watch."
_WARMING_UP = "starting the simulator (slow only the first time)…"
_LARGE_WIDTH, _LARGE_HEIGHT = 16, 3


class Story(SceneView):
    """A sentence on the move just made, and under it the result or a remark."""

    def draw_scene(self, scene: Scene, width: int, height: int) -> Iterator[Row]:
        frame = scene.frame
        when = f"Round {frame.round.number:,}" if frame.move else "The deal"
        told = _coloured(scene, scene.review.narrator.tell(frame))
        lines = [Content.assemble((f"{when}  ", "$muted"), told)]
        if scene.review.result_at(frame):
            lines.append(_coloured(scene, scene.review.ending()).stylize("bold"))
        if scene.remark:
            lines.append(Content.styled(scene.remark, "$accent"))
        elif frame.move is None:
            lines.append(Content.styled(_FIRST_STEPS, "$muted"))
        yield from (centred(row, width) for line in lines for row in wrapped(line, width))


class ChanceLine(SceneView):
    """One row, or several with the figures in large type."""

    def draw_scene(self, scene: Scene, width: int, height: int) -> Iterator[Row]:
        chance = scene.forecast.known(scene.frame) if scene.forecast else None
        note = [muted(text) for text in [deal_note(scene)] if text]
        estimate = chance if chance and not chance.certain else None
        summary = _one_row(scene, estimate, width) if estimate else _status(scene, chance, width)
        if height < _LARGE_HEIGHT:
            yield from (summary, *(row.truncate(width, ellipsis=True) for row in note))
        elif scene.review.setup.players > 2:
            yield from self._under_each_seat(scene, chance, width)
            yield summary
        else:
            room = width - _LARGE_WIDTH - 3 if scene.watched else width - 2 * _LARGE_WIDTH
            if estimate:
                figures = _estimate(scene, estimate, "from here")
                words = [figures, muted(_ASSUMPTIONS[0]), *(note or [_evidence(scene, estimate)])]
            else:
                words = [Content(), _status(scene, chance, room), *note]
            yield from self._beside_words(scene, chance, words, room)

    def _beside_words(
        self, scene: Scene, chance: Chance | None, words: Sequence[Content], room: int
    ) -> Iterator[Row]:
        if scene.watched:
            figure = percent_parts(chance.wins[scene.watched])[0] if chance else ""
            digits = self._large(figure, scene.watched)
            for row, text in zip_longest(digits, words, fillvalue=Content()):
                yield Content.assemble(" " * (_LARGE_WIDTH - len(row)), row, "   ", text)
            return
        a, b = (
            self._large(rounded(chance.wins[seat]) if chance else "", seat)
            for seat in scene.review.setup.seats
        )
        for left, text, right in zip_longest(a, words, b, fillvalue=Content()):
            yield Content.assemble(
                left.truncate(_LARGE_WIDTH, pad=True),
                centred(text, room).truncate(max(room, 1), ellipsis=True, pad=True),
                right.pad_left(_LARGE_WIDTH - len(right)),
            )

    def _under_each_seat(self, scene: Scene, chance: Chance | None, width: int) -> Iterator[Row]:
        seats = scene.review.setup.seats
        shown = _contenders(scene, chance) if chance else {}
        room = max(width // len(seats), 1)
        figures = (self._large(rounded(shown[at]) if at in shown else "", at) for at in seats)
        for rows in zip(*figures, strict=True):
            yield Content().join(centred(row, room).truncate(room, pad=True) for row in rows)

    def _large(self, figure: str, player: Seat) -> list[Content]:
        return large(figure, f"bold {style_of(player)}", self.marker)


def deal_note(scene: Scene) -> str:
    """Why the first chance that the user sees is not the set-up's."""
    setup = scene.review.setup
    if scene.frame.move or setup.players > 2 or not dealing_of(setup).shuffled:
        return ""
    if not setup.choices() and scene.watched is not Seat.A:
        return "Each deal has its own chance. Over all deals it is the puzzle's 19.1%."
    return "Each deal has its own chance. Simulate finds the average."


def rounded(share: Estimate) -> str:
    """To a whole point. Only a certainty reads 0% or 100%."""
    return percent(share.estimate if 0 < share.estimate < 1 else (share.low + share.high) / 2, 0)


def _name(scene: Scene, when: str) -> str:
    name = f"{scene.watched.name}'s chance" if scene.watched else "Chances"
    return f"{name} {when}".rstrip() + ": "


def _status(scene: Scene, chance: Chance | None, width: int) -> Content:
    """What stands in for an estimate: a certainty, or the reason for having nothing yet."""
    if chance and chance.certain:
        if (result := scene.review.result_at(scene.frame)) and result.outcome.ended:
            return muted(game_time_text(result.rounds, scene.round_seconds))
        outcome = _NO_WINNER.get(chance.certain, f"{chance.certain.name} wins")
        return _coloured(scene, f"No luck is left in this game: {outcome}.").stylize("bold")
    name = _name(scene, "from here")
    if scene.refusal:
        reason = "not worked out for a game this long"
    elif scene.warming_up:
        fits = len(name + _WARMING_UP) <= width
        reason = _WARMING_UP if fits else "starting the simulator…"
    else:
        reason = "…"
    return Content.assemble((name, "bold"), muted(reason))


def _contenders(scene: Scene, chance: Chance) -> dict[Seat, Estimate]:
    return {seat: share for seat, share in chance.wins.items() if scene.frame.owned(seat)}


def _estimate(scene: Scene, chance: Chance, when: str) -> Content:
    if scene.watched:
        figure, margin = percent_parts(chance.wins[scene.watched])
        figures = Content.styled(figure, f"bold {style_of(scene.watched)}")
    else:
        margin = f" each ± {ceil(chance.margin * 100)}"
        figures = Content("  ").join(
            Content.styled(f"{seat.name} {rounded(share)}", f"bold {style_of(seat)}")
            for seat, share in _contenders(scene, chance).items()
        )
    is_worth_a_mention = chance.undecided >= 0.005
    undecided = f" · no winner {percent(chance.undecided, 0)}" * is_worth_a_mention
    return Content.assemble((_name(scene, when), "bold"), figures, f" {margin}".rstrip(), undecided)


def _one_row(scene: Scene, chance: Chance, width: int) -> Content:
    """The estimate and what it assumes, in the fullest words that fit."""
    for when, assumption in product(("from here", ""), _ASSUMPTIONS):
        estimate = _estimate(scene, chance, when)
        if len(estimate) + len(assumption) + 2 <= width:
            return spread(estimate, muted(assumption), width)
    return estimate.truncate(width, ellipsis=True)


def _evidence(scene: Scene, chance: Chance) -> Content:
    games = f"{counted(chance.games, 'game')} played on from here."
    if scene.watched is None:
        return muted(f"From {games}")
    share = chance.wins[scene.watched]
    return muted(f"95% interval {percent(share.low)} to {percent(share.high)}, from {games}")


def _coloured(scene: Scene, sentence: str) -> Content:
    content = Content(sentence)
    for pattern, style in _CARDS.items():
        content = content.highlight_regex(pattern, style=style)
    for seat in scene.review.setup.seats:
        letter = rf"\b{seat.name}\b(?![♠♥♦♣])"
        content = content.highlight_regex(letter, style=f"bold {style_of(seat)}")
    return content
