"""The exact odds of a small deck, beside what the run has estimated."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid
from textual.content import Content

from wartui.export import Columns, Export, estimate_columns
from wartui.launch import WarRequest
from wartui.pane import WarPane
from wartui.simulate.charts import exact_charts, style_of
from wartui.simulate.driving import State
from wartui.simulate.headline import Notes
from wartui.simulate.notable import NotableList, WatchingView
from wartui.simulate.plots import Convergence, LengthPlot
from wartui.simulate.run_view import RunLines
from wartui.text.figures import duration
from wartui.text.war import (
    OUTCOME_NAMES,
    exact_answer,
    exact_lengths,
    exact_method,
    exact_notes,
    share_text,
)
from wartui.widgets.gauges import bar, large, progress_line
from wartui.widgets.lines import Row, aligned, as_many_as_fit, centred, muted, wrapped
from wartui_engine.errors import InputError
from wartui_engine.war import ExactOdds, Outcome, Setup, Tally, nth_deal
from wartui_engine.wording import percent

SMALL_DECK = Setup(deal="fair", ranks=3, face_down=0, pickup="last-pair-first")
"""Delahaye and Mathieu's twelve cards, which have draws and cycles to look at."""


class ExactView(WatchingView):
    """The answer when there is one; until then the progress, or why it is out of reach."""

    SHOWS_A_SENT_RUN = False
    _table_rows = 8
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("E", "find", "work it out", tooltip="Work out the exact odds"),
        Binding("E", "cancel", "cancel", tooltip="Stop working out the exact odds"),
        Binding("d", "small_deck", "small deck", tooltip="Try a deck of twelve cards"),
    ]
    HELP = (
        "Where no chance follows the deal, every distinct deal is played once, up to ten billion "
        "of them, and the notable ones can be watched in Step. Where cards are shuffled in play, "
        "the game is solved as a Markov chain, which takes a smaller deck still.\n\n"
        "When it takes about a second or less, this happens by itself, and the answer also "
        "appears as a line on the convergence plot."
    )

    def compose(self) -> ComposeResult:
        yield Waiting(self.runner)
        yield ExactHeadline(self.runner)
        yield Notes(self._notes, list)
        with Grid():
            yield ExactTable(self.runner, "panel")
            yield NotableList(self.choice, "deal")
            yield Convergence(self.runner)
            yield LengthPlot(lambda: State.DONE, self.tally, list)

    def run_changed(self, plots: bool) -> None:
        odds = self.runner.exact_job.odds
        self.update_classes({"-known": odds is not None, "-dealt": bool(odds and odds.tally)})
        rows = len(self.pane.setup.outcomes) + 3
        if self._table_rows != rows:
            self._table_rows = rows
            self.query_one(Grid).styles.grid_rows = f"{rows} 1fr"
        super().run_changed(plots)

    def _notes(self) -> list[str]:
        job = self.runner.exact_job
        return exact_notes(job.setup, job.odds, self.runner.wishes.pace) if job.odds else []

    def tally(self) -> Tally:
        odds = self.runner.exact_job.odds
        return odds.tally if odds and odds.tally else Tally()

    def request_for(self, game: int) -> WarRequest:
        return WarRequest(nth_deal(self.runner.exact_job.setup, game), self.runner.now.run.seed)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        exact_job = self.runner.exact_job
        applies = {
            "exact": False,
            "find": exact_job.untried,
            "cancel": exact_job.job is not None,
            "small_deck": exact_job.refusal is not None,
        }
        return applies.get(action, super().check_action(action, parameters))

    def export(self) -> Export:
        if (odds := self.runner.exact_job.odds) is None:
            raise InputError("The exact odds are not known yet.")

        def outcomes(tally: Tally) -> Columns:
            return {
                "outcome": list(odds.chances),
                "exact": list(odds.chances.values()),
                **estimate_columns("simulated", map(tally.share, odds.chances)),
            }

        return replace(self.run_export(outcomes), charts=exact_charts(odds))

    def action_find(self) -> None:
        self.runner.exact_job.find()

    def action_cancel(self) -> None:
        self.runner.exact_job.cancel()

    def action_small_deck(self) -> None:
        self.post_message(WarPane.Edited(WarRequest(SMALL_DECK, self.runner.now.run.seed)))


class Waiting(RunLines):
    """What stands in for the answer."""

    def draw(self, width: int, height: int) -> Iterator[Row]:
        exact_job, room = self.runner.exact_job, min(width - 4, 68)
        if exact_job.job is not None:
            heading, rows = (
                "Working out the exact odds",
                [progress_line(exact_job.job, room, self.marker)],
            )
        elif exact_job.refusal is not None:
            heading = "The exact odds are out of reach"
            rows = [
                *wrapped(exact_job.refusal, room),
                Content(),
                muted("d tries two players with twelve cards; e edits this set-up."),
            ]
        else:
            heading = "The exact odds are within reach"
            rows = wrapped(muted("E works them out. It keeps every core busy for a while."), room)
        yield from [""] * ((height - len(rows)) // 2 - 2)
        yield from (
            centred(row, width) for row in [Content.styled(heading, "bold"), Content(), *rows]
        )


class ExactHeadline(RunLines):
    """What is followed, in large type, and how it was found."""

    def draw(self, width: int, height: int) -> Iterator[Content]:
        if (odds := self.runner.exact_job.odds) is None:
            return
        figure, answer = exact_answer(odds, self.runner.follow)
        digits = large(figure, f"bold {style_of(self.runner.follow)}", self.marker)
        room = width - digits[0].cell_length - 2
        words = [
            Content.assemble((answer, "bold"), " (exact)"),
            as_many_as_fit([muted(exact_method(odds)), muted(duration(odds.seconds))], room),
            as_many_as_fit(exact_lengths(odds) or ["No game ends"], room),
        ]
        yield from (row + "  " + text for row, text in zip(digits, words, strict=True))


class ExactTable(RunLines):
    """Each outcome's exact chance, which the run's interval should hold 19 times in 20."""

    def on_mount(self) -> None:
        self.set_title("Outcomes")

    def draw(self, width: int, height: int) -> Iterator[Content]:
        if (odds := self.runner.exact_job.odds) is None:
            return
        header = [*map(muted, ("", "Exact", "Deals" if odds.tally else "", "Simulated"))]
        heading, *rows = aligned(
            [header, *(self._cells(odds, each) for each in odds.chances)], "lrrl"
        )
        yield " " + heading
        for outcome, row in zip(odds.chances, rows, strict=True):
            room = width - row.cell_length - 4
            gauge = bar(odds.chances[outcome], room, style_of(outcome), self.marker)
            yield " " + row + "  " + gauge

    def _cells(self, odds: ExactOdds, outcome: Outcome) -> list[Row]:
        now = self.runner.now
        simulated = share_text(now.run.tally.share(outcome)) if now.run.tally.games else ""
        return [
            Content.styled(OUTCOME_NAMES[outcome], style_of(outcome)),
            percent(odds.chances[outcome], 6),
            f"{odds.tally.outcomes[outcome]:,}" if odds.tally else "",
            muted(simulated.ljust(16)),
        ]
