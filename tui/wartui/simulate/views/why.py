"""Why B wins, and how long it takes."""

from collections.abc import Iterator
from math import ceil
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from wartui.export import Columns, Export, estimate_columns
from wartui.simulate.headline import Headline, Trouble
from wartui.simulate.run_view import FittedPlot, RunLines, RunView
from wartui.simulate.runner import Runner
from wartui.text.figures import percent_tick
from wartui.text.war import share_text, stage_names
from wartui.widgets.gauges import bar
from wartui.widgets.lines import Row, aligned, as_many_as_fit, muted
from wartui.widgets.plot.chart import Axis, Chart, Cursor, Line, Mark, snug_limits
from wartui.widgets.plot.widget import Plot
from wartui_engine.intervals import Estimate
from wartui_engine.war.runs.stages import stages_of, thinned
from wartui_engine.war.runs.tally import Tally
from wartui_engine.wording import counted

_CURSOR_STEPS = 40
_SHARE_COLUMNS = 16


class WhyView(RunView):
    """B's chance by the top-rank cards captured, above the share of games still going."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "right,l", "move(1)", "rounds", key_display="←→", tooltip="Ask about a later round"
        ),
        Binding("left,h", "move(-1)", "Ask about an earlier round", show=False),
    ]
    HELP = (
        "Unless low beats high, a top-rank card changes hands only in a war. Each row takes the "
        "games in which B held at least that many of them after some round, and says how many of "
        "those B went on to win.\n\n"
        'The curve answers "how long will this take?". Endless and unfinished games count as '
        "still going. Move along it with the arrows, or click it."
    )

    def compose(self) -> ComposeResult:
        yield Headline(self.runner)
        yield Stages(self.runner, "panel")
        yield StillGoing(self.runner)
        yield Trouble(lambda: self.runner.now.trouble)

    def export(self) -> Export:
        return self.run_export(_stages, self.query_one(StillGoing))

    def action_move(self, steps: int) -> None:
        self.query_one(StillGoing).move(steps)

    def on_plot_clicked(self, click: Plot.Clicked) -> None:
        self.query_one(StillGoing).point_at(round(click.x))


class Stages(RunLines):
    """For each number of top-rank cards: how often B gets that far, and how often B then wins."""

    def on_mount(self) -> None:
        self.set_title("How far B gets, and what it is worth")

    def draw(self, width: int, height: int) -> Iterator[Row]:
        now = self.runner.now
        stages = thinned(stages_of(now.run.tally), height - 1)
        names = stage_names(stages, now.run.setup)
        room = (width - max(map(len, [*names, "B has held"])) - 2 * _SHARE_COLUMNS - 10) // 2

        def cells(share: Estimate, style: str, certain: bool = False) -> list[Row]:
            share = Estimate.exactly(share.estimate) if certain or now.one_game else share
            text = share_text(share).ljust(_SHARE_COLUMNS)
            return [text, bar(share.estimate, room, style, self.marker)]

        header = ["B has held", "Share of games", "", "B goes on to win", ""]
        rows = [
            [
                name,
                *cells(each.reached, "$accent", not each.top_cards),
                *cells(each.won, "$player-b"),
            ]
            for name, each in zip(names, stages, strict=True)
        ]
        for row in aligned([[*map(muted, header)], *rows], "lllll"):
            yield " " + row
            yield from [""] * (height > 2 * len(rows))


class StillGoing(FittedPlot):
    """The share of games that outlast each number of rounds, with a cursor that reads it off."""

    def __init__(self, runner: Runner) -> None:
        super().__init__(lambda: runner.now.state)
        self.runner = runner
        self._asked: int | None = None

    def on_mount(self) -> None:
        self.set_title("Games still going", "rounds")

    @property
    def _tally(self) -> Tally:
        return self.runner.now.run.tally

    @property
    def _reach(self) -> int:
        """Nothing is known of a game beyond the cap."""
        return min(int(self.limits[1]) if self.limits else 1, self.runner.now.run.setup.max_rounds)

    @property
    def _step(self) -> int:
        return ceil(self._reach / _CURSOR_STEPS)

    @property
    def _rounds(self) -> int:
        """Where the cursor is: until it is moved, an eighth of the way along."""
        return min(5 * self._step if self._asked is None else self._asked, self._reach)

    def move(self, steps: int) -> None:
        self.point_at((round(self._rounds / self._step) + steps) * self._step)

    def point_at(self, rounds: int) -> None:
        self._asked = min(max(rounds, 0), self._reach)
        self.redraw()

    def draw(self, width: int, height: int) -> Iterator[Content]:
        plot = list(super().draw(width, height - 1))
        yield " " + as_many_as_fit(self._reading(), width - 2)
        yield from plot

    def _share(self, rounds: int) -> Estimate:
        share = self._tally.still_going(rounds)
        return Estimate.exactly(share.estimate) if self.runner.now.one_game else share

    def _reading(self) -> list[Row]:
        tally = self._tally
        if not tally.games:
            return []
        share = share_text(self._share(self._rounds))
        reading: list[Row] = [
            Content.assemble(f"After {counted(self._rounds, 'round')}: ", (share, "bold"))
        ]
        for percent in (50, 90, 99):
            if (among_ended := percent * tally.games) <= 100 * tally.lengths.games:
                rounds = tally.lengths.percentile(among_ended / tally.lengths.games)
                reading.append(muted(f"{percent}% over by {rounds:,}"))
        return reading

    def chart_for(self, width: int, height: int) -> Chart:
        tally = self._tally
        self.limits = snug_limits(self.limits, 0, max(tally.lengths.percentile(98) or 0, 5))
        axes = (
            Axis(*self.limits, whole=True, name="Rounds"),
            Axis(0, 1, percent_tick, name="Share of games"),
        )
        if not tally.games:
            return Chart(*axes)
        points = min(max(width, 1), self._reach)
        rounds = [place * self._reach // points for place in range(points + 1)]
        shares = [self._share(each).estimate for each in rounds]
        reading = Mark(
            self._rounds, self._share(self._rounds).estimate, "●", "bold $foreground", True
        )
        return Chart(
            *axes,
            [Line(rounds, shares), Cursor(self._rounds, "$muted"), reading],
            title="Games still going",
        )


def _stages(tally: Tally) -> Columns:
    stages = stages_of(tally)
    return {
        "top_cards": [stage.top_cards for stage in stages],
        **estimate_columns("reached", (stage.reached for stage in stages)),
        **estimate_columns("b_wins", (stage.won for stage in stages)),
    }
