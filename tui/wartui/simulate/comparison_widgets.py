"""A comparison on screen: its progress, its table, and its dots and intervals."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import Literal

from textual.content import Content
from textual.message import Message

from wartui.simulate.comparison_run import ComparisonRun
from wartui.simulate.headline import progress_row, time_left
from wartui.simulate.run_view import FittedPlot
from wartui.simulate.runner import State
from wartui.text.figures import count, duration, percent_tick
from wartui.text.layout import window
from wartui.text.stops import stop_text
from wartui.text.war import (
    OUTCOME_NAMES,
    games_text,
    mean_text,
    other_outcomes,
    share_text,
    varied_names,
)
from wartui.widgets.lines import Lines, Row, aligned, as_many_as_fit, muted, picked, spread
from wartui.widgets.plot.chart import Axis, Chart, Dots, Layer, Level, Mark, snug_limits
from wartui_engine.intervals import Estimate
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.runs.comparing import Variant
from wartui_engine.war.runs.tally import Tally
from wartui_engine.wording import counted, percent

_LONGEST_VALUE = 20


class _ComparisonLines(Lines):
    def __init__(self, comparing: ComparisonRun, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.comparing = comparing


class ComparisonStatus(_ComparisonLines):
    """What is varied, and how the playing is getting on."""

    def draw(self, width: int, height: int) -> Iterator[Row]:
        comparing, room = self.comparing, min(width // 2 - 4, 48)
        now, state = comparing.now, comparing.state
        fraction = now.fraction(comparing.stop)
        played = f"{games_text(now.games)} in {duration(now.seconds)}"
        if state is State.DONE:
            notes = [f"space: to {stop_text(comparing.next_stop)}"]
        else:
            left = now.seconds * (1 - fraction) / fraction if fraction else None
            notes = [*time_left(left), f"stop: {stop_text(comparing.stop)}"]
        rows = [
            (
                Content.assemble("Varying ", (varied_names(now), "bold")),
                progress_row(state, fraction, room, self.marker),
            ),
            (
                muted(f"{counted(len(now.rows), 'set-up')} · {played}"),
                as_many_as_fit([*map(muted, notes)], room),
            ),
        ]
        for about, status in rows:
            yield spread(about, status.truncate(room, ellipsis=True, pad=True), width)


class ComparisonTable(_ComparisonLines):
    """A set-up a row. Columns that do not fit are left out, the least telling first."""

    class Activated(Message):
        """The chosen row was clicked."""

    _shown = range(0)

    def on_resize(self) -> None:
        self.redraw()

    def get_content_height(self, *_sizes: object) -> int:
        return len(self.comparing.now.rows) + 1

    def _turn_page(self) -> range:
        comparing, room = self.comparing, self.size.height - 1
        self._shown = window(
            self._shown, comparing.chosen, room, len(comparing.now.rows), by_page=True
        )
        return self._shown

    def draw(self, width: int, height: int) -> Iterator[Content]:
        now, shown = self.comparing.now, self._turn_page()
        rows = [now.rows[place] for place in shown]
        tallies = [row.run.tally for row in rows]
        columns = [
            [each.name, *(_clipped(row.values[each.name]) for row in rows)]
            for each in now.variations
        ]
        others = other_outcomes(row.run.tally for row in now.rows)
        figures = [
            _shares(Outcome.B, tallies),
            # A share of endless games says more than a mean that leaves them out.
            *(_shares(outcome, tallies) for outcome in others),
            ["Mean rounds".ljust(13), *(mean_text(tally.lengths.mean) for tally in tallies)],
            ["Games", *(count(tally.games) for tally in tallies)],
            _shares(Outcome.A, tallies),
            ["Median", *(_median_text(tally.lengths.median) for tally in tallies)],
            ["Wars a game", *(mean_text(tally.wars_per_game) for tally in tallies)],
        ]
        for column in figures:
            needed = sum(max(map(len, each)) + 2 for each in [*columns, column])
            if needed <= width + 1 or len(columns) == len(now.variations):
                columns.append(column)
        header, *lines = aligned(list(zip(*columns, strict=True)), "l" * len(columns))
        yield " " + header.stylize("$muted")
        for place, line in zip(shown, lines, strict=True):
            yield picked(
                line.pad_right(width - line.cell_length - 1), place == self.comparing.chosen
            )

    def redraw(self) -> None:
        rows, shown = len(self.comparing.now.rows), self._turn_page()
        paged = f"rows {shown.start + 1} to {shown.stop} of {rows}" if len(shown) < rows else ""
        self.set_title("Set-ups", paged)
        super().redraw()

    def clicked(self, column: int, row: int) -> None:
        for place in self._shown[row - 1 : row] if row else ():
            if place == self.comparing.chosen:
                self.post_message(self.Activated())
            self.comparing.choose(place)

    def wheeled(self, across: int, down: int) -> None:
        self.comparing.choose(self.comparing.chosen + down)


class IntervalPlot(FittedPlot):
    """A dot and its 95% interval for each row, on one scale for all the rows, shown or not."""

    def __init__(self, comparing: ComparisonRun, measure: Literal["chance", "rounds"]) -> None:
        super().__init__(lambda: comparing.state, id=measure)
        self.comparing = comparing
        self._of_chance = measure == "chance"
        self._shown = range(0)

    def on_mount(self) -> None:
        self.set_title("B's chance" if self._of_chance else "Mean rounds of the games that ended")

    def _figure(self, row: Variant) -> Estimate | None:
        tally = row.run.tally
        return (tally.b_wins if tally.games else None) if self._of_chance else tally.lengths.mean

    def chart_for(self, width: int, height: int) -> Chart:
        rows, chosen, lines = (
            self.comparing.now.rows,
            self.comparing.chosen,
            max(height - 1, 1),
        )
        self._shown = shown = window(self._shown, chosen, lines, len(rows), by_page=True)
        spacing = lines // len(shown)
        top = lines - (lines - spacing * (len(shown) - 1) - 1) // 2 - 0.5
        levels = {place: top - spacing * (place - shown.start) for place in shown}
        across = self._axis([figure for figure in map(self._figure, rows) if figure])
        layers: list[Layer] = []
        for place, level in levels.items():
            if figure := self._figure(rows[place]):
                layers += self._dot(figure, level, place == chosen, across, width)
        ticks = [(level, _label(rows[place])) for place, level in levels.items()]
        note = "No game has ended" if self.comparing.now.games and not layers else ""
        return Chart(across, Axis(0, lines, ticks=ticks), layers, note=note)

    def for_paper(self) -> Chart:
        rows = self.comparing.now.rows
        known = {-place: figure for place, row in enumerate(rows) if (figure := self._figure(row))}
        figures, what = list(known.values()), "B's chance" if self._of_chance else "Mean rounds"
        dots = Dots(
            [figure.estimate for figure in figures],
            list(known),
            [figure.low for figure in figures],
            [figure.high for figure in figures],
            horizontal=True,
            style="$player-b" if self._of_chance else "$accent",
        )
        ticks = [(-place, _label(row)) for place, row in enumerate(rows)]
        return Chart(
            replace(self._axis(figures), name=f"{what}, with its 95% interval"),
            Axis(0.5 - len(rows), 0.5, ticks=ticks),
            [dots],
            title=f"{what} by {varied_names(self.comparing.now)}",
        )

    def _axis(self, figures: list[Estimate]) -> Axis:
        low = min((figure.low for figure in figures), default=0)
        high = max((figure.high for figure in figures), default=1)
        self.limits = snug_limits(self.limits, low, high, 1 if self._of_chance else inf)
        return Axis(*self.limits, percent_tick if self._of_chance else _number_tick)

    def _dot(
        self, figure: Estimate, level: float, chosen: bool, across: Axis, width: int
    ) -> list[Layer]:
        """With a track to lead the eye to it, and its value beside it."""
        colour = "$player-b" if self._of_chance else "$accent"
        style, symbol = (f"bold {colour}", "◆") if chosen else (colour, "●")
        label = percent(figure.estimate) if self._of_chance else f"{figure.estimate:,.1f}"
        clearance = (len(label) / 2 + 2.5) / max(width - _LONGEST_VALUE, 10)
        beside = across.place(figure.high) + clearance
        if beside + clearance > 1:
            beside = across.place(figure.low) - clearance
        return [
            Level(level, style="$faint"),
            Mark(across.value_at(beside), level, f" {label} ", "bold" if chosen else "$foreground"),
            Dots([figure.estimate], [level], [figure.low], [figure.high], True, symbol, style),
        ]


def _shares(outcome: Outcome, tallies: list[Tally]) -> list[str]:
    texts = (share_text(tally.share(outcome)) if tally.games else "–" for tally in tallies)
    return [OUTCOME_NAMES[outcome].ljust(15), *texts]


def _median_text(median: int | None) -> str:
    return "–" if median is None else f"{median:,}"


def _label(row: Variant) -> str:
    """A number, or on and off, says nothing without the name of its option."""
    (name, first), *others = row.values.items()
    named = [name] if len(first) <= 3 and not others else []
    return _clipped(" ".join([*named, *row.values.values()]))


def _clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_VALUE else text[: _LONGEST_VALUE - 1] + "…"


def _number_tick(number: float) -> str:
    return f"{number:,.6g}" if number < 10**5 else count(number)
