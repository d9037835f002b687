"""The games of the run as a table, any of which opens in Step."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType

from wartui.browser import Browser, ReadyFilter
from wartui.launch import WarRequest
from wartui.pane import SELDOM
from wartui.simulate.pane import SimulatePane, SimulateView
from wartui.views import BrowserOptions, SimulateOptions
from wartui.widgets.dialogs import Prompt
from wartui_engine.quantities import parse_count
from wartui_engine.war import GAME_COLUMNS, GameTable, Setup, arguments, title

GAMES = 100_000


class GamesView(Browser[SimulatePane], SimulateView):
    """It plays the first games of the seed for itself, since a run keeps only their totals."""

    COLUMNS = GAME_COLUMNS
    EXAMPLE = "outcome=b and wars<9"
    QUESTIONS = (
        ReadyFilter("The longest games", BrowserOptions(top="10", by="rounds")),
        ReadyFilter(
            "B's quickest wins", BrowserOptions(where=("outcome=b",), bottom="10", by="rounds")
        ),
        ReadyFilter("Comebacks from one card", BrowserOptions(where=("winner_fewest=1",))),
        ReadyFilter(
            "Do games swing late?", BrowserOptions(where=("lead_changes>0",), column="settled")
        ),
        ReadyFilter("When is it as good as over?", BrowserOptions(column="winner_fewest")),
        ReadyFilter("The longest wars", BrowserOptions(top="10", by="longest_war")),
        ReadyFilter("Games with no war", BrowserOptions(where=("wars=0",))),
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "watch", tooltip="Watch the chosen game in Step"),
        Binding(
            "s", "choose_count", "how many", tooltip="Choose how many games to search", group=SELDOM
        ),
    ]
    HELP = (
        "Each row is one of the games that Odds counts. A filter keeps the games that meet all of "
        "its conditions, and the line above the table says how common they are. The chart shows "
        "the marked column for all of those games.\n\n"
        "The table lists up to 1,000 of them: the first, or when sorted the largest or smallest. "
        "An export of an unsorted table has every one. The command wartui games does the same."
    )

    def __init__(self, pane: SimulatePane) -> None:
        super().__init__(pane)
        options = pane.launch.options(SimulateOptions)
        is_launched = pane.launch.view == "games"
        self._count = parse_count(options.games) if is_launched and options.games else GAMES

    def source(self) -> GameTable:
        return GameTable(self.pane.setup, self.pane.seed, self._count, self.pane.wishes.threads)

    def about(self) -> str:
        return f"{title(self.pane.setup)} · seed {self.pane.seed}"

    def open_row(self, name: int) -> None:
        self.pane.send_to("step", WarRequest(self.pane.setup, self.pane.seed, name))

    def turn_to(self, setup: Setup, seed: int) -> None:
        self.rescan()

    def entered(self) -> None:
        """Another view may have moved the pane to another seed or set-up."""
        table = self.listing.source if self.listing else None
        if isinstance(table, GameTable) and (table.setup, table.seed) != (
            self.pane.setup,
            self.pane.seed,
        ):
            self.rescan()
        super().entered()

    def launch_options(self) -> Sequence[str]:
        count = ["--games", str(self._count)] * (self._count != GAMES)
        return [*arguments(self.pane.setup, self.pane.seed), *count, *super().launch_options()]

    def action_choose_count(self) -> None:
        def chosen(count: int | None) -> None:
            if count is not None:
                self._count = count
                self.rescan()

        hint = "Such as 500, 100k or 10M. The rarer a game is, the more it takes to find one."
        self.app.push_screen(
            Prompt("Games to look through", parse_count, f"{self._count:,}", hint), chosen
        )
