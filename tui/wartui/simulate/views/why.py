"""What decides a game, and how long it takes."""

from collections.abc import Iterator
from math import ceil
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content

from wartui.export import Columns, Export, estimate_columns
from wartui.simulate.charts import style_of
from wartui.simulate.headline import Headline, notes_on
from wartui.simulate.run_view import FittedPlot, RunLines, RunView
from wartui.simulate.runner import Runner
from wartui.text.figures import percent_tick, playing_time
from wartui.text.war import Breakdown, breakdowns, followed_text, share_text
from wartui.widgets.gauges import bar
from wartui.widgets.lines import Row, aligned, as_many_as_fit, muted
from wartui.widgets.plot.chart import Axis, Chart, Cursor, Line, Mark, snug_limits
from wartui.widgets.plot.widget import Plot
from wartui_engine.intervals import Estimate
from wartui_engine.war import LENGTH, Tally
from wartui_engine.wording import counted

_CURSOR_STEPS = 40
_SHARE_COLUMNS = 16


class WhyView(RunView):
    """The games in groups, above the share of games still going."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "next_chart", "next table", tooltip="Group the games in another way"),
        Binding(
            "right,l", "move(1)", "rounds", key_display="←→", tooltip="Ask about a later round"
        ),
        Binding("left,h", "move(-1)", "Ask about an earlier round", show=False),
    ]
    HELP = (
        "Each table sorts the games into groups, and says how each group turned out: by the "
        "top-rank cards dealt, by the most of them that B ever held, or by how long the game "
        "lasted. Only the tables that tell something about this set-up are offered. Top-rank "
        "cards are counted for A and B only.\n\n"
        'The curve answers "how long will this take?". Endless and unfinished games count as '
        "still going. Move along it with the arrows, or click it."
    )

    def compose(self) -> ComposeResult:
        yield Headline(self.runner)
        yield notes_on(self.runner)
        with Horizontal(id="groups"):
            yield GroupTable(self.runner, 0)
            yield GroupTable(self.runner, 1)
        yield StillGoing(self.runner)

    def run_changed(self, plots: bool) -> None:
        every = breakdowns(self.runner.now.run, self.runner.follow)
        self.set_class(len(every) > 1, "-several")
        for table in self.query(GroupTable):
            table.every = every
        super().run_changed(plots)

    def export(self) -> Export:
        run, follow = self.runner.now.run, self.runner.follow
        return self.run_export(
            lambda _: _columns(breakdowns(run, follow)), self.query_one(StillGoing)
        )

    def action_next_chart(self) -> None:
        for table in self.query(GroupTable):
            table.turns += 1
            table.redraw()

    def action_move(self, steps: int) -> None:
        self.query_one(StillGoing).move(steps)

    def on_plot_clicked(self, click: Plot.Clicked) -> None:
        self.query_one(StillGoing).point_at(round(click.x))


class GroupTable(RunLines):
    """For each group of games: how common it is, and how it turns out."""

    def __init__(self, runner: Runner, turns: int) -> None:
        super().__init__(runner, "panel second" if turns else "panel")
        self.turns, self.every = turns, breakdowns(runner.now.run, runner.follow)

    def redraw(self) -> None:
        every, place = self.every, self.turns % len(self.every)
        hidden = len(every[place].rows) - (self.size.height - 1) if self.size else 0
        notes = (
            f"no room for {counted(hidden, 'more row')}" * (hidden > 0),
            f"{place + 1} of {len(every)}" * (len(every) > 1),
        )
        self.set_title(every[place].title, " · ".join(filter(None, notes)))
        super().redraw()

    def on_resize(self) -> None:
        self.redraw()

    def draw(self, width: int, height: int) -> Iterator[Row]:
        shown = self.every[self.turns % len(self.every)]
        groups, follow = shown.at_most(height - 1), shown.follow
        texts = [(share_text(share), followed_text(follow, figure)) for _, share, figure in groups]
        lines = [shown.header, *((row[0], *text) for row, text in zip(groups, texts, strict=True))]
        names, *figures = (max(map(len, column)) for column in zip(*lines, strict=True))
        room = max(
            (width - names - sum(max(each, _SHARE_COLUMNS) for each in figures) - 10) // 2, 0
        )
        values = [figure.estimate if figure else 0 for _, _, figure in groups]
        full = (max(values, default=0) or 1) if follow == LENGTH else 1
        rows: list[list[Row]] = [
            [
                name,
                share_words.ljust(_SHARE_COLUMNS),
                bar(share.estimate, room, "$muted", self.marker),
                figure_words.ljust(_SHARE_COLUMNS),
                bar(value / full, room, style_of(follow), self.marker),
            ]
            for (name, share, _), (share_words, figure_words), value in zip(
                groups, texts, values, strict=True
            )
        ]
        first, second, third = shown.header
        for row in aligned([[*map(muted, (first, second, "", third, ""))], *rows], "lllll"):
            yield " " + row
            yield from [""] * (height > 2 * len(rows) + 1)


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
        return self._tally.still_going(rounds)

    def _reading(self) -> list[Row]:
        tally, rounds = self._tally, self._rounds
        if not tally.games:
            return []
        time = playing_time(rounds, self.runner.wishes.pace)
        share = share_text(self._share(rounds))
        over = {percent: tally.over_by(percent) for percent in (50, 90, 99)}
        return [
            Content.assemble(f"After {counted(rounds, 'round')} ({time}): ", (share, "bold")),
            *(muted(f"{percent}% over by {by:,}") for percent, by in over.items() if by),
        ]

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


def _columns(tables: list[Breakdown]) -> Columns:
    rows = [(table, *row) for table in tables for row in table.rows]
    return {
        "table": [row[0].header[0] for row in rows],
        "group": [row[1] for row in rows],
        **estimate_columns("share", (row[2] for row in rows)),
        "figure": [row[0].header[2] for row in rows],
        **estimate_columns("value", (row[3] for row in rows)),
    }
