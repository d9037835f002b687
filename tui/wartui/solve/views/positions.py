"""Every position of a size as a table, any of which opens in the Position view."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from wartui.browser import Browser, ReadyFilter
from wartui.solve.history import Study
from wartui.solve.pane import SolvePane
from wartui.text.peer_pressure import sizes_text
from wartui.views import BrowserOptions, SolveOptions
from wartui.widgets.dialogs import Prompt
from wartui_engine.peer_pressure import (
    POSITION_COLUMNS,
    TABLE_LIMIT,
    PositionTable,
    parse_owners,
    parse_sizes,
)

_FIRST_SIZES = "11"
_UNDECIDED = ("verdict=neither",)


class PositionsView(Browser[SolvePane]):
    """A place to try conjectures."""

    COLUMNS = POSITION_COLUMNS
    EXAMPLE = "more_cards=top_card and verdict!=top_card"
    QUESTIONS = (
        ReadyFilter(
            "Do more cards and the top card always win?",
            BrowserOptions(where=("more_cards=top_card", "verdict!=top_card")),
        ),
        ReadyFilter(
            "Can the lower total force a win?",
            BrowserOptions(where=("verdict=alice", "alice_total<bob_total")),
        ),
        ReadyFilter(
            "The narrowest forced wins",
            BrowserOptions(where=("verdict=alice",), bottom="10", by="alice_margin"),
        ),
        ReadyFilter(
            "The best chances short of a forced win",
            BrowserOptions(where=_UNDECIDED, top="10", by="value"),
        ),
        ReadyFilter("Fair games", BrowserOptions(where=("value>=49%", "value<=51%"))),
        ReadyFilter("How are values spread?", BrowserOptions(where=_UNDECIDED, column="value")),
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "choose_count", "cards", tooltip="Choose the number of cards"),
    ]
    HELP = (
        "Each row is a position, written as the owner of each card, lowest first. A filter keeps "
        "the positions that meet all of its conditions, so one that describes a counterexample "
        "tests a conjecture. The chart shows the marked column for all of those positions.\n\n"
        "The table lists up to 1,000 of them: the first, or when sorted the largest or smallest. "
        "An export of an unsorted table has every one. The command wartui positions does the same."
    )

    def __init__(self, pane: SolvePane) -> None:
        super().__init__(pane)
        pane.begin(partial(pane.launched_study, dealt=False))
        asked = pane.launch.options(SolveOptions).cards if pane.launch.view == "positions" else None
        self._sizes = parse_sizes(asked or _FIRST_SIZES)

    def source(self) -> PositionTable:
        return PositionTable(self._sizes)

    def context_title(self) -> str:
        return f"Every position of {sizes_text(self._sizes)}"

    def about(self) -> str:
        return f"Peer Pressure · {sizes_text(self._sizes)}"

    def open_row(self, name: str) -> None:
        self.pane.history.open(Study(parse_owners(name)))
        self.app.call_later(self.pane.show_view, "position")

    @property
    def _typed(self) -> str:
        return "-".join(map(str, sorted({self._sizes[0], self._sizes[-1]})))

    def launch_options(self) -> Sequence[str]:
        return ["--cards", self._typed, *super().launch_options()]

    def action_choose_count(self) -> None:
        def chosen(sizes: range | None) -> None:
            if sizes is not None:
                self._sizes = sizes
                self.rescan()

        hint = f"The cards in both hands, up to {TABLE_LIMIT}. Or a range, such as 1-12."
        self.app.push_screen(Prompt("Cards", parse_sizes, self._typed, hint), chosen)
