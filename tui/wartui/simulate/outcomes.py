"""Every outcome's share, and the first hundred outcomes one by one."""

from collections.abc import Iterator

from textual.content import Content

from wartui.simulate.run_view import OUTCOME_STYLES, RunLines
from wartui.simulate.simulation import SLOW_GAMES, Arrival
from wartui.text.war import OUTCOME_NAMES, result_text, share_text
from wartui.widgets.gauges import bar
from wartui.widgets.lines import Row, aligned, as_many_as_fit, centred, muted
from wartui_engine.war.outcome import Outcome, outcomes_of

_LETTERS = dict(zip(outcomes_of(2), "AB=∞?", strict=True))
_GAMES_A_ROW = 10
_FIGURE_COLUMNS = 30
"""Kept for a name and its share, so that the bars hold still as the figures lengthen."""


class OutcomeTable(RunLines):
    """An outcome a row."""

    def on_mount(self) -> None:
        self.set_title("Outcomes")

    def draw(self, width: int, height: int) -> Iterator[Content]:
        now = self.runner.now
        counts = now.run.tally.outcomes
        rows: list[list[Row]] = [
            [
                Content.styled(name, OUTCOME_STYLES[outcome] if counts[outcome] else "$muted"),
                share_text(now.share(outcome)) if counts[outcome] else muted("none"),
            ]
            for outcome, name in OUTCOME_NAMES.items()
        ]
        for outcome, row in zip(outcomes_of(2), aligned(rows, "ll"), strict=True):
            row = row.pad_right(max(_FIGURE_COLUMNS - row.cell_length, 1))
            share = now.share(outcome).estimate if counts[outcome] else 0
            room = width - row.cell_length - 2
            yield " " + row + bar(share, room, OUTCOME_STYLES[outcome], self.marker)


class OutcomeLine(RunLines):
    """The outcomes other than B's win, on one row."""

    def draw(self, width: int, height: int) -> Iterator[Content]:
        now = self.runner.now
        counts = now.run.tally.outcomes
        others = [outcome for outcome in outcomes_of(2) if outcome is not Outcome.B]
        seen = [
            Content.assemble(
                (OUTCOME_NAMES[outcome], OUTCOME_STYLES[outcome]),
                " ",
                share_text(now.share(outcome)),
            )
            for outcome in others
            if counts[outcome]
        ]
        unseen = [muted(f"{OUTCOME_NAMES[each]} 0") for each in others if not counts[each]]
        if now.run.tally.games:
            yield as_many_as_fit(seen + unseen, width)


class Arrivals(RunLines):
    """The first hundred games as a square of letters, which fills up at the slow pace."""

    def on_mount(self) -> None:
        self.set_title("Who won each game")

    def draw(self, width: int, height: int) -> Iterator[Row]:
        arrivals = self.runner.now.arrivals
        letters = [_letter(arrival, arrival is arrivals[-1]) for arrival in arrivals]
        letters += [Content.styled("·", "$faint")] * (SLOW_GAMES - len(letters))
        across = _GAMES_A_ROW if height > SLOW_GAMES // _GAMES_A_ROW else 2 * _GAMES_A_ROW
        gap = Content(" " * min(max((width - 2) // across - 1, 0), 3))
        rows = [gap.join(letters[start : start + across]) for start in range(0, SLOW_GAMES, across)]
        spare = height - len(rows) - 1
        yield from [""] * (spare // 3)
        yield from (centred(row, width) for row in rows)
        yield from [""] * (spare > 0)
        if arrivals:
            latest = arrivals[-1]
            text = result_text(latest.outcome, latest.rounds)
            yield centred(Content.styled(text, OUTCOME_STYLES[latest.outcome]), width)


def _letter(arrival: Arrival, latest: bool) -> Content:
    emphasis = "bold reverse " if latest else "bold " if arrival.outcome is Outcome.B else ""
    return Content.styled(_LETTERS[arrival.outcome], emphasis + OUTCOME_STYLES[arrival.outcome])
