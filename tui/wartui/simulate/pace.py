"""How often work in progress is redrawn: briskly while it changes fast, then sparingly."""

from dataclasses import dataclass

from textual.widget import Widget

from wartui.widgets.lines import Lines
from wartui.widgets.plot.widget import Plot

TICK_SECONDS = 0.2
_BRISK_TICKS = 18
_TICKS_A_FIGURE = 2


@dataclass
class RedrawPace:
    """Counts the ticks since the work began."""

    ticks_a_plot: int = 6
    """A row of a plot costs a slow link five times what a row of figures does."""
    ticks: int = 0

    def tick(self) -> None:
        self.ticks += 1

    @property
    def figures_due(self) -> bool:
        return self.ticks <= _BRISK_TICKS or self.ticks % _TICKS_A_FIGURE == 0

    @property
    def plots_due(self) -> bool:
        return self.ticks <= _BRISK_TICKS or self.ticks % self.ticks_a_plot == 0


def redraw_parts(view: Widget, plots: bool) -> None:
    for part in view.query(Lines):
        if plots or not isinstance(part, Plot):
            part.redraw()
