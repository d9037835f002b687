"""The log: a row for each round that the user has been through."""

from collections.abc import Iterator

from textual.content import Content

from wartui.step import card_art
from wartui.step.scene import RoundChosen, Scene, SceneView
from wartui.step.story import rounded
from wartui.step.timeline import style_of
from wartui.text.layout import window
from wartui.widgets.lines import Row, muted, spread
from wartui_engine.war import Round, Seat

_SIGNS = {Seat.A: ">", Seat.B: "<", None: "="}
_ROOM_FOR_ONE_CARD, _ROOM_FOR_TWO_CARDS = 22, 30
"""The columns that a round's own story needs before any figures are added."""


class RoundLog(SceneView):
    """Scrolls only as far as it must to keep the current round in sight."""

    _shown = range(0)

    def show_scene(self, scene: Scene) -> None:
        self.set_title("Rounds", " · ".join(_figures(scene, 0, self.size.width)))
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
                figures = "".join(f" {text} " for text in _figures(scene, number, width).values())
                row = spread(start + summary, muted(figures), width)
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
    winner, review = played.winner, scene.review
    if winner:
        upshot = Content.styled(f"{winner.name} +{len(played.gain)}", style_of(winner))
    else:
        upshot = Content("standoff" if played.standoff else "ran out")
    wars = played.wars - (winner is None)
    out = played.knocked_out if review.setup.players > 2 else []
    captured = (laid.card for laid in played.captured(review.top_rank.rank))
    return Content.assemble(
        _deciding_cards(played, names),
        upshot,
        (f" {''.join(seat.name for seat in out)} out" * bool(out), "bold"),
        ("" if not wars else " war" if wars == 1 else f" war×{wars}", "$warning"),
        *(Content(" ") + card_art.label(card).stylize("bold reverse") for card in captured),
    )


def _deciding_cards(played: Round, names: int) -> Content:
    """Both cards of two players. Of more, the best."""
    if len(played.held) > 2:
        best = card_art.label(played.showing(played.winner or played.fighters[0]))
        return best.pad_left(names - len(best)) + " "
    a, b = (card_art.label(played.showing(player)) for player in played.held)
    sign = muted(f" {_SIGNS[played.winner]} ")
    return Content.assemble(a.pad_left(names - len(a)), sign, b.pad_right(names - len(b) + 1))


def _figures(scene: Scene, number: int, width: int) -> dict[str, str]:
    """The figures on the right of a row, by their headings. The cards are the first to go."""
    figures = [_cards(scene, number), _chance(scene, number)]
    if not scene.review.setup.chance_in_play:
        figures.pop()
    room = width - (_ROOM_FOR_TWO_CARDS if scene.review.setup.players == 2 else _ROOM_FOR_ONE_CARD)
    while figures and sum(len(text) + 2 for _, text in figures) > room:
        figures.pop(0)
    return dict(figures)


def _cards(scene: Scene, number: int) -> tuple[str, str]:
    review, seats = scene.review, scene.review.setup.seats
    held, digits = [review.cards_held(seat)[number] for seat in seats], len(str(review.cards))
    if len(seats) == 2:
        return "cards A–B", f"{held[0]:>{digits}}–{held[1]:<{digits}}"
    return f"cards A to {seats[-1].name}", " ".join(f"{each or '·':>{digits}}" for each in held)


def _chance(scene: Scene, number: int) -> tuple[str, str]:
    """The chance of the player who is watched, or else of the one most likely to win."""
    chance = scene.forecast.known_after(number) if scene.forecast else None
    wins = chance.wins if chance and chance.precise and chance.undecided < 1 else {}
    if player := scene.watched:
        return f"{player.name}'s chance", (rounded(wins[player]) if wins else "").rjust(4)
    best = max(wins, key=lambda seat: wins[seat].estimate, default=None)
    return "best chance", f"{best.name} {rounded(wins[best]):>4}" if best else " " * 6
