"""The log: a row for each round that the user has been through."""

from collections.abc import Iterator

from textual.content import Content

from wartui.formatting import percent
from wartui.step import card_art
from wartui.step.scene import PLAYER_STYLES, RoundChosen, Scene, SceneView
from wartui.widgets.lines import Row, spread
from wartui_engine.war.review import Player, Round

_ROOM_FOR_CHANCES = 40


class RoundLog(SceneView):
    """Scrolls only as far as it must to keep the current round in sight."""

    _first = 0

    def on_mount(self) -> None:
        self.set_title("Rounds")

    def draw_scene(self, scene: Scene, width: int, height: int) -> Iterator[Row]:
        current = scene.frame.round.number
        last = max(scene.horizon, current)
        margin = min(2, (height - 1) // 2)
        first = min(max(self._first, current + margin + 1 - height), current - margin)
        self._first = first = max(min(first, last + 1 - height), 0)
        numbers = range(first, min(first + height, last + 1))
        rounds = [
            scene.review.round(number) if number <= scene.horizon else scene.frame.so_far
            for number in numbers
        ]
        digits = max(len(f"{last:,}"), 2)
        names = max(
            3,
            *(len(str(card)) for player in Player for card in set(scene.review.deal.owned(player))),
        )
        for played in rounds:
            is_current = played.number == current
            row = Content.assemble(
                ("›" if is_current else " ", "bold $accent"),
                (f"{played.number:>{digits},}", "bold" if is_current else "$muted"),
                (_loop_bracket(scene, played.number), "$accent"),
                _summary(scene, played, names),
            )
            row = spread(row, _chance(scene, played) if width >= _ROOM_FOR_CHANCES else "", width)
            yield row.stylize_before("on $highlight") if is_current else row

    def clicked(self, column: int, row: int) -> None:
        if self.scene and self._first + row <= self.scene.horizon:
            self.post_message(RoundChosen(self._first + row))


def _loop_bracket(scene: Scene, number: int) -> str:
    start = scene.ending and scene.ending.loop_start
    if start is None or number < start:
        return "  "
    return "╭→" if number == start else "╰ " if number == scene.review.rounds else "│ "


def _summary(scene: Scene, played: Round, names: int) -> Content:
    """The cards that settled it, the gain, and what made it notable: "8♦ < Q♠  B +3 war A♣"."""
    if not played.number:
        return Content.styled("the deal", "$muted")
    if played.number > scene.horizon:
        return Content.styled("in play…", "$muted")
    a, b = (card_art.label(played.showing(player)) for player in Player)
    winner = played.winner
    sign = {Player.A: ">", Player.B: "<", None: "="}[winner]
    gain = (f"{winner} +{len(played.forfeit)}", PLAYER_STYLES[winner]) if winner else "short"
    war = f" war{f'×{played.wars}' * (played.wars > 1)}" * bool(played.wars)
    captured = [move.cards[0] for move in played.captured(scene.review.top_rank.rank)]
    return Content.assemble(
        a.pad_left(names - len(a)),
        (f" {sign} ", "$muted"),
        b.pad_right(names - len(b) + 1),
        gain,
        (war, "$warning"),
        *(Content(" ") + card_art.label(card).stylize("bold reverse") for card in captured),
    )


def _chance(scene: Scene, played: Round) -> Content:
    is_shown = (
        scene.forecast and played.number <= scene.horizon and scene.review.setup.chance_in_play
    )
    chance = scene.forecast.known_after(played.number) if scene.forecast and is_shown else None
    precise = chance is not None and chance.precise
    return Content.styled(
        f"{percent(chance.b_wins.estimate, 0)} " if chance and precise else "", "$muted"
    )
