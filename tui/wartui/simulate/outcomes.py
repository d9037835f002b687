"""Every outcome's share, and the first hundred outcomes one by one."""

from collections.abc import Iterator
from itertools import islice

from textual.content import Content

from wartui.simulate.charts import style_of
from wartui.simulate.run_view import RunLines
from wartui.simulate.runner import SLOW_GAMES, Arrival
from wartui.text.war import OUTCOME_NAMES, result_text, share_text
from wartui.widgets.gauges import bar
from wartui.widgets.lines import Row, aligned, centred, in_rows, muted
from wartui_engine.war import Outcome

_LETTERS = dict(zip(Outcome, "ABCDEF=∞?", strict=True))
_GAMES_A_ROW = 10
_FIGURE_COLUMNS = 30
"""Kept for a name and its share, so that the bars hold still as the figures lengthen."""


class OutcomeTable(RunLines):
    """An outcome a row."""

    def on_mount(self) -> None:
        self.set_title("Outcomes")

    def draw(self, width: int, height: int) -> Iterator[Content]:
        tally = self.runner.now.run.tally
        # Six players leave no room for what has not happened.
        counts = {
            name: games for name, games in tally.outcomes.items() if games or name in tally.seats
        }
        counts = dict(tally.outcomes) if len(tally.outcomes) <= height else counts
        rows: list[list[Row]] = [
            [
                Content.styled(OUTCOME_NAMES[outcome], style_of(outcome) if games else "$muted"),
                share_text(tally.share(outcome)) if games else muted("none"),
            ]
            for outcome, games in counts.items()
        ]
        for (outcome, games), row in zip(counts.items(), aligned(rows, "ll"), strict=True):
            row = row.pad_right(max(_FIGURE_COLUMNS - row.cell_length, 1))
            room = width - row.cell_length - 2
            yield " " + row + bar(games / (tally.games or 1), room, style_of(outcome), self.marker)


class OutcomeLine(RunLines):
    """The outcomes other than the one followed, on as few rows as hold all those seen."""

    def draw(self, width: int, height: int) -> Iterator[Content]:
        tally = self.runner.now.run.tally
        others = {
            name: games for name, games in tally.outcomes.items() if name != self.runner.follow
        }
        seen = [
            Content.assemble(
                (OUTCOME_NAMES[name], style_of(name)), " ", share_text(tally.share(name))
            )
            for name, games in others.items()
            if games or name in tally.seats
        ]
        unseen = [
            muted(f"{OUTCOME_NAMES[name]} 0")
            for name, games in others.items()
            if not (games or name in tally.seats)
        ]
        if not tally.games:
            yield Content()
        else:
            yield from islice(in_rows(seen + unseen, width), len([*in_rows(seen, width)]))


class Arrivals(RunLines):
    """The first hundred games as a square of letters, which fills up at the slow pace."""

    def on_mount(self) -> None:
        self.set_title("Who won each game")

    def draw(self, width: int, height: int) -> Iterator[Row]:
        arrivals = self.runner.now.arrivals
        letters = [
            _letter(arrival, arrival is arrivals[-1], self.runner.follow) for arrival in arrivals
        ]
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
            yield centred(Content.styled(text, style_of(latest.outcome)), width)


def _letter(arrival: Arrival, latest: bool, follow: str) -> Content:
    emphasis = "bold reverse " if latest else "bold " if arrival.outcome == follow else ""
    return Content.styled(_LETTERS[arrival.outcome], emphasis + style_of(arrival.outcome))
