"""The figures behind a chart of the theorem, as a table that follows the cursor."""

from collections.abc import Callable, Iterator, Sequence

from textual.content import Content

from wartui.text.figures import percent_with_margin
from wartui.text.layout import window
from wartui.widgets.lines import Lines, aligned
from wartui_engine.peer_pressure import DEFAULT_SAMPLES, Census, EvenDeals
from wartui_engine.wording import percent

CENSUS_HEADER = ("proven win", "Alice", "Bob", "neither", "unknown")
BATTLES_HEADER = ("cards", "even deals", "battles", "√n", "battles / √n")
SAMPLE_NOTE = f"counts are out of {DEFAULT_SAMPLES:,} deals"
_WIDEST_GAP = 14


def census_row(census: Census | None) -> tuple[str, ...]:
    if census is None:
        return ("…", "", "", "", "")
    counts = (census.alice, census.bob, census.neither, census.unknown)
    return (percent_with_margin(census.decided), *(_part(census, part) for part in counts))


def _part(census: Census, deals: int) -> str:
    """A share if it is exact. A sample is given as a count, which needs no margin beside it."""
    if not deals:
        return "-"
    return percent(census.share(deals).estimate) if census.exact else f"{deals:,}"


def battles_row(even: EvenDeals) -> tuple[str, ...]:
    figures = (even.mean, even.root, even.mean / even.root)
    return (str(even.cards), f"{even.deals:,}", *(f"{figure:.3f}" for figure in figures))


class Figures(Lines):
    """A click or the wheel moves the cursor by so many rows."""

    def __init__(self, move: Callable[[int], None]) -> None:
        super().__init__(classes="panel")
        self._move = move
        self._header: Sequence[str] = ()
        self._table: Sequence[Sequence[str]] = ()
        self._cursor = 0
        self._shown = range(0)

    def show(
        self, header: Sequence[str], rows: Sequence[Sequence[str]], cursor: int, note: str = ""
    ) -> None:
        self._header, self._table, self._cursor = header, rows, cursor
        self.set_title("Figures", note)
        self.redraw()

    def draw(self, width: int, height: int) -> Iterator[Content]:
        if not self._header:
            return
        widths = [max(map(len, column)) for column in zip(self._header, *self._table, strict=True)]
        gap = max(min((width - sum(widths)) // max(len(widths) - 1, 1), _WIDEST_GAP), 1)
        header, *lines = aligned([self._header, *self._table], "r", gap)
        yield header.stylize("$muted")
        self._shown = window(self._shown, self._cursor, height - 1, len(lines))
        for row in self._shown:
            yield lines[row].stylize("reverse" if row == self._cursor else "")

    def clicked(self, column: int, row: int) -> None:
        if 1 <= row <= len(self._shown):
            self._move(self._shown[row - 1] - self._cursor)

    def wheeled(self, across: int, down: int) -> None:
        self._move(across + down)
