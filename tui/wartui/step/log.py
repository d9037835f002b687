"""The log: a row for each round that the user has been through."""

from collections.abc import Iterator

from textual.content import Content

from wartui.step import card_art
from wartui.step.scene import PLAYER_STYLES, RoundChosen, Scene, SceneView
from wartui.text.layout import window
from wartui.widgets.lines import Row, spread
from wartui_engine.war.review import Player, Round
from wartui_engine.wording import percent

_SIGNS = {Player.A: ">", Player.B: "<", None: "="}
_WIDTHS_FOR_COLUMNS = (36, 45)
"""The widths from which the log has room for one column of figures, and for two."""
_SCORE, _CHANCE = "cards A–B", "B's chance"


class RoundLog(SceneView):
    """Scrolls only as far as it must to keep the current round in sight."""

    _shown = range(0)

    def show_scene(self, scene: Scene) -> None:
        self.set_title("Rounds", " · ".join(_columns(scene, self.size.width)))
        super().show_scene(scene)

    def on_resize(self) -> None:
        if self.scene:
            self.show_scene(self.scene)

    def draw_scene(self, scene: Scene, width: int, height: int) -> Iterator[Row]:
        current = scene.frame.round.number
        last = max(scene.horizon, current)
        self._shown = window(self._shown, current, height, last + 1, min(2, (height - 1) // 2))
        digits = max(len(f"{last:,}"), 2)
        names = max(len(card_art.label(card)) for card in scene.review.distinct_cards)
        for number in self._shown:
            start = Content.assemble(
                ("›" if number == current else " ", "bold $accent"),
                (f"{number:>{digits},}", "bold" if number == current else "$muted"),
                (_loop_bracket(scene, number), "$accent"),
            )
            if number > scene.horizon:
                row = spread(start + Content.styled("in play…", "$muted"), "", width)
            else:
                summary = _summary(scene, scene.review.round(number), names)
                row = spread(start + summary, _standing(scene, number, width), width)
            yield row.stylize_before("on $highlight") if number == current else row

    def clicked(self, column: int, row: int) -> None:
        if self.scene and self._shown.start + row <= self.scene.horizon:
            self.post_message(RoundChosen(self._shown.start + row))


def _loop_bracket(scene: Scene, number: int) -> str:
    start = scene.ending.loop_start if scene.ending else None
    if start is None or number < start:
        return "  "
    return "╭→" if number == start else "╰ " if number == scene.review.rounds else "│ "


def _summary(scene: Scene, played: Round, names: int) -> Content:
    """The cards that settled it, the gain, and what made it notable: "8♦ < Q♠  B +3 war A♣"."""
    if not played.number:
        return Content.styled("the deal", "$muted")
    a, b = (card_art.label(played.showing(player)) for player in Player)
    winner = played.winner
    gain = (f"{winner} +{len(played.forfeit)}", PLAYER_STYLES[winner]) if winner else "short"
    war = "" if not played.wars else " war" if played.wars == 1 else f" war×{played.wars}"
    captured = [move.cards[0] for move in played.captured(scene.review.top_rank.rank)]
    return Content.assemble(
        a.pad_left(names - len(a)),
        (f" {_SIGNS[winner]} ", "$muted"),
        b.pad_right(names - len(b) + 1),
        gain,
        (war, "$warning"),
        *(Content(" ") + card_art.label(card).stylize("bold reverse") for card in captured),
    )


def _columns(scene: Scene, width: int) -> list[str]:
    """The figures on the right of each row. The last is the one most worth its room."""
    wanted = [_SCORE, _CHANCE] if scene.review.setup.chance_in_play else [_SCORE]
    room = sum(width >= least for least in _WIDTHS_FOR_COLUMNS)
    return wanted[-room:] if room else []


def _standing(scene: Scene, number: int, width: int) -> Content:
    review = scene.review
    digits, in_b = len(str(review.cards)), review.b_cards[number]
    chance = scene.forecast.known_after(number) if scene.forecast else None
    figures = {
        _SCORE: f"{review.cards - in_b:>{digits}}–{in_b:<{digits}}",
        _CHANCE: percent(chance.b_wins.estimate, 0) if chance and chance.precise else "",
    }
    text = "".join(f"{figures[column]:>4} " for column in _columns(scene, width))
    return Content.styled(text, "$muted")
