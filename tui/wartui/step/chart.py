"""The game as a chart: the players' chances or cards, over a lane of wars and captures."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from textual.content import Content

from wartui.step.scene import RoundChosen, Scene
from wartui.step.timeline import Timeline, style_of
from wartui.text.lookalikes import as_drawn
from wartui.widgets.plot.widget import Plot

_NOT_BEGUN = " Grows as you play. i reveals it all. "


class GameChart(Plot):
    """Lines for one or two players. More would tangle, so they get a strip each."""

    scene: Scene | None = None

    def show_scene(self, scene: Scene) -> None:
        self.scene, timeline = scene, scene.timeline
        other = "chance" if scene.charting_cards else "cards"
        reveal = "" if scene.revealed or scene.ending else ", i: reveal"
        notes = [timeline.legend]
        if _has_strips(timeline, self.size.height - 1):
            notes = [_scale(timeline), *notes * (self.size.height - 1 > len(timeline.players))]
        legend = as_drawn("  ".join(notes), self.marker)
        self.set_title(f"{timeline.name} (c: {other}{reveal})", legend)
        self.redraw()

    def on_resize(self) -> None:
        if self.scene:
            self.show_scene(self.scene)

    def draw(self, width: int, height: int) -> Iterator[Content]:
        if self.scene is None:
            return
        timeline, cursor = self.scene.timeline, self.scene.frame.rounds_done
        if _has_strips(timeline, height - 1):
            yield from self._strips(timeline, cursor, width, height - 1)
            return
        note = "" if timeline.last else _NOT_BEGUN
        self.chart = replace(timeline.in_lines(cursor, width, max(height - 1, 2)), note=note)
        yield from super().draw(width, height)

    def _strips(self, timeline: Timeline, cursor: int, width: int, rows: int) -> Iterator[Content]:
        """Charts one under another, which share the last one's axis."""
        styles = [f"bold {style_of(seat)}" for seat in timeline.players] + [""]
        strips = timeline.in_strips(cursor, width, rows)
        drawn: Iterator[Content] = iter(())
        for place, (chart, height) in enumerate(strips):
            has_note = not timeline.last and place == (len(strips) - 1) // 2
            self.chart = replace(chart, note=_NOT_BEGUN * has_note)
            drawn = super().draw(width, height + 1)
            yield from (row.stylize(styles[place], 0, 1) for row in islice(drawn, height))
        yield from drawn

    def on_plot_clicked(self, event: Plot.Clicked) -> None:
        self.post_message(RoundChosen(round(event.x)))


def _has_strips(timeline: Timeline, rows: int) -> bool:
    return 2 < len(timeline.players) <= rows


def _scale(timeline: Timeline) -> str:
    """What a full strip stands for and, as strips have no room for a band, any wide interval."""
    scale = f"bars 0–{timeline.height_label(timeline.strip_top)}"
    return scale if timeline.of_cards or timeline.margin <= 1 else f"{scale} ± {timeline.margin}"
