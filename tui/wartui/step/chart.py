"""The game as a chart: B's chance or B's cards, over a lane of wars and captures."""

from collections.abc import Callable, Iterator

from textual.content import Content

from wartui.step.scene import PLAYER_STYLES, RoundChosen, Scene
from wartui.text.figures import percent_tick
from wartui.widgets.plot.canvas import as_drawn
from wartui.widgets.plot.chart import (
    Axis,
    Band,
    Chart,
    Cursor,
    Dots,
    Layer,
    Level,
    Line,
    Mark,
    Upright,
)
from wartui.widgets.plot.widget import Plot
from wartui_engine.war.review import Player

_WAR = "x"
_CAPTURES = {Player.B: "▲", Player.A: "▼"}
_MOST_POINTS = 600
_ROWS_FOR_TWO_LANES = 10


class GameChart(Plot):
    """Heights are shares, of certainty or of all the cards. The lanes of marks lie below 0."""

    scene: Scene | None = None

    def show_scene(self, scene: Scene) -> None:
        self.scene = scene
        top = scene.review.top_rank.singular
        legend = f"{_WAR} war  {_CAPTURES[Player.B]} {top} to B  {_CAPTURES[Player.A]} to A"
        title = "Cards held by B" if scene.charting_cards else "B's chance"
        other = "chance" if scene.charting_cards else "cards"
        reveal = "" if scene.revealed or scene.ending else ", i: reveal"
        self.set_title(f"{title} (c: {other}{reveal})", as_drawn(legend, self.marker))
        self.redraw()

    def draw(self, width: int, height: int) -> Iterator[Content]:
        self.chart = _chart(self.scene, width, max(height - 1, 2)) if self.scene else None
        return super().draw(width, height)

    def on_plot_clicked(self, event: Plot.Clicked) -> None:
        self.post_message(RoundChosen(round(event.x)))


def _chart(scene: Scene, columns: int, rows: int) -> Chart:
    lanes = 2 if rows >= _ROWS_FOR_TWO_LANES else 1
    row = 1 / (rows - lanes)
    ticks = [(share, _height_label(scene, share)) for share in _tick_shares(scene, rows)]
    layers = [
        *(_cards(scene) if scene.charting_cards else _chances(scene)),
        *_marks(scene, columns, wars_at=(0.5 - lanes) * row, captures_at=-0.5 * row),
        Cursor(scene.frame.rounds_done, "$accent"),
        *_loop(scene),
        Level(0.5, style="$faint"),
    ]
    return Chart(
        x=Axis(0, scene.span, whole=True),
        # A hair lower than the lanes reach, so that a height of 0 is in the row above them.
        y=Axis(-lanes * row * 1.0001, 1, ticks=ticks),
        layers=layers,
        note="" if scene.horizon else " Grows as you play. i reveals it all. ",
    )


def paper_chart(scene: Scene) -> Chart:
    """The same curve for a picture, with the wars and captures marked on it."""
    curve = list(_cards(scene) if scene.charting_cards else _chances(scene))
    ticks = [(share, _height_label(scene, share)) for share in _tick_shares(scene, rows=20)]
    what = "Cards held by B" if scene.charting_cards else "B's chance"
    marks = list(_marks(scene, _MOST_POINTS // 8, wars_at=-0.08, captures_at=-0.035))
    top = scene.review.top_rank.singular
    meanings = {_WAR: "war"} | {sign: f"{top} to {player}" for player, sign in _CAPTURES.items()}
    dots = [
        Dots([m.x for m in same], [m.y for m in same], symbol=sign, style=same[0].style, label=name)
        for sign, name in meanings.items()
        if (same := [mark for mark in marks if mark.text == sign])
    ]
    return Chart(
        Axis(0, scene.horizon, whole=True, name="Round"),
        Axis(-0.11, 1.01, ticks=ticks, name=what),
        [*curve, *dots, *_loop(scene), Level(0.5, style="$faint")],
        title=f"{what} through one game of War",
    )


def _tick_shares(scene: Scene, rows: int) -> list[float]:
    parts = 4 if rows > 12 else 2
    whole = scene.review.cards if scene.charting_cards else 100
    return [round(whole * part / parts) / whole for part in range(parts + 1)]


def _height_label(scene: Scene, share: float) -> str:
    label = f"{share * scene.review.cards:.0f}" if scene.charting_cards else percent_tick(share)
    return label.rjust(len("100%"))


def _cards(scene: Scene) -> Iterator[Layer]:
    review = scene.review
    numbers = [*range(0, scene.horizon, scene.span // _MOST_POINTS + 1), scene.horizon]
    shares = [review.b_cards[number] / review.cards for number in numbers]
    yield Line(numbers, shares, PLAYER_STYLES[Player.B])


def _chances(scene: Scene) -> Iterator[Layer]:
    curve = scene.forecast.known_curve(scene.horizon) if scene.forecast else {}
    numbers, shares = list(curve), [chance.b_wins for chance in curve.values()]
    if not all(chance.precise for chance in curve.values()):
        yield Band(numbers, [share.low for share in shares], [share.high for share in shares])
    yield Line(numbers, [share.estimate for share in shares], PLAYER_STYLES[Player.B])


def _marks(scene: Scene, columns: int, wars_at: float, captures_at: float) -> Iterator[Mark]:
    review = scene.review
    for number in _one_a_column(review.next_war, scene, columns):
        yield Mark(number, wars_at, _WAR, "$muted")
    for number in _one_a_column(review.next_capture, scene, columns):
        captor = Player.B if review.b_gain(number) > 0 else Player.A
        yield Mark(number, captures_at, _CAPTURES[captor], PLAYER_STYLES[captor])


def _one_a_column(find: Callable[[int], int | None], scene: Scene, columns: int) -> Iterator[int]:
    """The rounds that `find` leads to, passing over those that would be drawn in one place."""
    stride = scene.span // (2 * columns)
    number = find(0)
    while number is not None and number <= scene.horizon:
        yield number
        number = find(number + stride)


def _loop(scene: Scene) -> Iterator[Layer]:
    if scene.ending and scene.ending.loop_start is not None:
        start, period = scene.ending.loop_start, scene.ending.period
        yield Upright(scene.ending.rounds, style="$accent")
        yield Upright(start, f" loop of {period:,} from {start:,} ", "$accent")
