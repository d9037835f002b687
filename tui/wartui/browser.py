"""A view that browses a long table: a filter, a top list, and a chart of any column."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from wartui.export import Export
from wartui.pane import ItsPane, View
from wartui.text.layout import clamped, window
from wartui.text.lookalikes import as_drawn
from wartui.text.tables import matches_text, query_text, spread_chart
from wartui.views import BrowserOptions
from wartui.widgets.background import Background
from wartui.widgets.dialogs import Choose, MenuItem, Prompt
from wartui.widgets.gauges import progress_line
from wartui.widgets.lines import Lines, Row, centred, muted, picked, spread, wrapped
from wartui.widgets.plot.widget import Plot
from wartui_engine.errors import InputError, LimitError
from wartui_engine.jobs import Job
from wartui_engine.tables import Column, Query, Scan, Source, Top, cell_text

LISTED = 1000
MOST_LISTED = 10_000
_GAP = 2


@dataclass(frozen=True)
class ReadyFilter:
    """A ready-made question, as the launch options that ask it."""

    question: str
    options: BrowserOptions


class Browser(View[ItsPane]):
    """Give it `COLUMNS`, `source`, `about` and `open_row`, and call `rescan` on a new source.

    Every column is listed, since the costly ones are made only for the rows that are kept.
    """

    DEFAULT_CSS = """
    Browser > BrowserStatus { height: 2; padding: 0 1; }
    Browser > BrowserRows { height: 3fr; }
    Browser > Plot { height: 2fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "filter", "filter", tooltip="Keep the rows that meet conditions"),
        Binding("right,l", "across(1)", "column", key_display="←→", tooltip="Draw the next column"),
        Binding("left,h", "across(-1)", "Draw the column before", show=False),
        Binding("O", "sort", "sort", tooltip="Sort by that column: largest, smallest, unsorted"),
        Binding("enter", "open", "open", tooltip="Open the chosen row"),
        Binding("Q", "questions", "questions", tooltip="Choose a ready-made question"),
        Binding("space", "stop", "stop", tooltip="Stop, and keep what has been found"),
        Binding("space", "again", "again", tooltip="Search again, from the start"),
        Binding("down,j", "down(1)", "Choose the next row", show=False),
        Binding("up,k", "down(-1)", "Choose the previous row", show=False),
        Binding("pagedown", "down(10)", "Go ten rows down", show=False),
        Binding("pageup", "down(-10)", "Go ten rows up", show=False),
        Binding("home,g", f"down(-{MOST_LISTED})", "Go to the first row", show=False),
        Binding("end,G", f"down({MOST_LISTED})", "Go to the last row", show=False),
    ]

    COLUMNS: ClassVar[Sequence[Column]]
    EXAMPLE: ClassVar[str]
    """A filter, for the hint."""
    QUESTIONS: ClassVar[Sequence[ReadyFilter]] = ()

    def source(self) -> Source:
        raise NotImplementedError

    def about(self) -> str:
        """What the table is of, for an export."""
        raise NotImplementedError

    def open_row(self, name: Any) -> None:
        """Open the row that has this value in the first column."""
        raise NotImplementedError

    def __init__(self, pane: ItsPane) -> None:
        super().__init__(pane)
        is_launched = pane.launch.view == type(self).__name__.removesuffix("View").lower()
        options = pane.launch.options(BrowserOptions) if is_launched else BrowserOptions()
        self.asked = self._query_of(options)
        self.listing: Scan | None = None
        self.cells: dict[str, list[Any]] = {}
        self.cursor = 0
        self.job: Job | None = None
        self.trouble = ""
        self._drawing: Scan | None = None
        self._scanner = Background(self)
        self._is_watched = False
        self._parts = BrowserStatus(self), BrowserRows(self), Plot(classes="panel")

    def _query_of(self, options: BrowserOptions) -> Query:
        names = [options.column or "", "all"]
        query = Query.parse(
            self.COLUMNS, names, options.where, options.top, options.by, options.bottom
        )
        if query.top and query.top.rows > MOST_LISTED:
            raise LimitError(f"The app lists up to {MOST_LISTED:,} rows. For more, use a command.")
        return replace(query, columns=tuple(self.COLUMNS))

    def compose(self) -> ComposeResult:
        yield from self._parts

    # Scanning

    def entered(self) -> None:
        self._is_watched = True
        if self._drawing is None:
            self._start()

    def left(self) -> None:
        """A scan that is under way starts again on the user's return."""
        self._is_watched = False
        if self._scanner.running:
            self._scanner.cancel()
            self._drawing = None

    def rescan(self) -> None:
        self._scanner.cancel()
        self.listing, self._drawing, self.cursor = None, None, 0
        if self._is_watched:
            self._start()

    def _start(self) -> None:
        """The rows that are listed stay, if only the chart is wanted afresh."""
        if self.listing and self.listing.is_complete:
            scan = Scan(self.listing.source, replace(self.asked, top=None), 0, charting=True)
        else:
            self.listing = scan = Scan(self.source(), self.asked, LISTED, charting=True)
        self._drawing, self.trouble = scan, ""
        self._scanner.start(scan.run, self._ended, self._show, self._failed)
        self._show(Job())
        self.state_changed()

    def _ended(self, _rows: object = None) -> None:
        self._show(None)
        self.state_changed()

    def _failed(self, error: InputError) -> None:
        self.trouble = str(error)
        self._ended()

    def _show(self, job: Job | None) -> None:
        self.job = job
        status, rows, plot = self._parts
        if self.listing and self._drawing:
            self.cells = {name: values.tolist() for name, values in self.listing.kept().items()}
            column, bars = self.asked.charted, max(plot.size.width - 8, 20)
            every = "every match" if self.asked.conditions else f"every {self.listing.source.noun}"
            plot.set_title(f"{column.name}, for {every}", column.meaning.removesuffix("."))
            plot.show(spread_chart(self._drawing, bars) if self._drawing.seen else None)
        status.redraw()
        rows.refill()

    @property
    def listed(self) -> int:
        return len(self.cells.get(self.COLUMNS[0].name, ()))

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_cut_short = self._drawing is not None and not self._drawing.is_complete
        applies = {
            "stop": self._scanner.running,
            "again": is_cut_short and not self._scanner.running,
            "open": self.listed > 0 or self._scanner.running,
            "sort": self.asked.charted.is_number,
            "questions": bool(self.QUESTIONS),
        }
        return applies.get(action, True)

    def ask(self, query: Query | None) -> None:
        if query is not None:
            self.asked = query
            self.rescan()

    def action_filter(self) -> None:
        def parse(text: str) -> Query:
            return replace(self.asked, conditions=Query.parse(self.COLUMNS, where=text).conditions)

        names = ", ".join(column.name for column in self.COLUMNS)
        hint = (
            f"Compare columns with = != < <= > >=, as in: {self.EXAMPLE}\n"
            f"An empty filter keeps every row.\n\nThe columns are {names}."
        )
        self.app.push_screen(Prompt("Filter", parse, self.asked.where, hint), self.ask)

    def action_questions(self) -> None:
        queries = [(each.question, self._query_of(each.options)) for each in self.QUESTIONS]
        items = [
            MenuItem(query, question, query_text(query) or f"a chart of {query.charted.name}")
            for question, query in queries
        ]
        self.app.push_screen(Choose("Questions", items), self.ask)

    def action_across(self, step: int) -> None:
        choices = self.COLUMNS[1:]
        self.draw_column(choices[clamped(choices.index(self.asked.charted) + step, len(choices))])

    def draw_column(self, column: Column) -> None:
        if column != self.asked.charted:
            self.asked = replace(self.asked, charted=column)
            self._start()

    def action_sort(self) -> None:
        column, top = self.asked.charted, self.asked.top
        if top is None or top.by != column:
            top = Top(top.rows if top else LISTED, column)
        else:
            top = None if top.smallest else replace(top, smallest=True)
        self.ask(replace(self.asked, top=top))

    def action_down(self, step: int) -> None:
        self.cursor = clamped(self.cursor + step, self.listed)
        self._parts[1].redraw()

    def action_open(self) -> None:
        if self.listed:
            self.open_row(self.cells[self.COLUMNS[0].name][clamped(self.cursor, self.listed)])

    def action_stop(self) -> None:
        self._scanner.cancel()
        self._ended()

    def action_again(self) -> None:
        self._start()

    # What the app asks of a view

    def launch_options(self) -> Sequence[str]:
        query = self.asked
        options = [word for condition in query.conditions for word in ("--where", str(condition))]
        if top := query.top:
            options += ["--bottom" if top.smallest else "--top", str(top.rows), "--by", top.by.name]
        usual = top.by if top else self._query_of(BrowserOptions()).charted
        return options + ["--column", query.charted.name] * (query.charted != usual)

    def export(self) -> Export:
        """A file has every matching row, and not only those that are listed."""
        listing, drawing, about, cells = self.listing, self._drawing, self.about(), self.cells
        if not (listing and drawing and drawing.seen) or self._scanner.running:
            raise InputError("The search is not finished. Wait, or stop it with space.")
        source, query = listing.source, listing.query

        def scan() -> Scan:
            return listing if query.top or listing.matched <= LISTED else Scan(source, query)

        texts = {".csv": lambda: scan().csv(), ".json": lambda: scan().json({"about": about})}
        return Export(f"{source.noun}s", about, lambda: cells, [spread_chart(drawing)], texts)


class BrowserStatus(Lines):
    """The filter, and how many rows meet it."""

    def __init__(self, browser: Browser[Any]) -> None:
        super().__init__()
        self._browser = browser

    def draw(self, width: int, height: int) -> Iterator[Row]:
        browser, scan = self._browser, self._browser.listing
        where = browser.asked.where
        invitation = muted(f"No filter. Press / and try {browser.EXAMPLE}")
        asked = muted("Filter: ") + Content.styled(where, "bold $accent") if where else invitation
        state = muted("stopped" if scan and not scan.is_complete else "")
        if browser.job:
            state = progress_line(browser.job, min(width // 3, 40), self.marker)
        yield spread(asked, state, width)
        if browser.trouble:
            yield Content.styled(f"✗ {browser.trouble}", "$error")
        elif scan and scan.seen:
            yield Content.styled(matches_text(scan), "bold")


class BrowserRows(Lines):
    """The first column stays put, and the others slide to keep the drawn one in sight."""

    def __init__(self, browser: Browser[Any]) -> None:
        super().__init__(classes="panel")
        self._browser = browser
        self._shown, self._first_column = range(0), 1
        self._widths: dict[str, int] = {}
        self._headings: list[tuple[range, Column]] = []

    def refill(self) -> None:
        browser, scan = self._browser, self._browser.listing
        self._widths = {
            column.name: max(len(column.name) + 1, _widest(browser.cells.get(column.name) or [""]))
            for column in browser.COLUMNS
        }
        if top := browser.asked.top:
            self.set_title(f"{'Smallest' if top.smallest else 'Largest'} {top.by.name} first")
        elif scan and scan.matched > LISTED:
            self.set_title(f"The first {LISTED:,}")
        elif scan:
            self.set_title(f"{scan.source.noun.capitalize()}s")
        self.redraw()

    def draw(self, width: int, height: int) -> Iterator[Row]:
        browser = self._browser
        if not self._widths:
            return
        columns = self._in_sight(width - 4)
        more = "‹" * (self._first_column > 1) + "›" * (columns[-1] != browser.COLUMNS[-1])
        heading = " " + Content(" " * _GAP).join(map(self._heading, columns))
        yield spread(heading, Content.styled(as_drawn(more, self.marker), "bold $accent"), width)
        if not browser.listed and not browser.job and browser.listing:
            words = f"No {browser.listing.source.noun} meets the filter. Press / to change it."
            yield ""
            yield from (centred(row, width) for row in wrapped(muted(words), width))
        cursor = clamped(browser.cursor, browser.listed)
        self._shown = window(self._shown, cursor, height - 1, browser.listed, by_page=True)
        for place in self._shown:
            row = Content(" " * _GAP).join(self._cell(column, place) for column in columns)
            yield picked(row, place == cursor)

    def _in_sight(self, room: int) -> list[Column]:
        every, drawn = self._browser.COLUMNS, self._browser.asked.charted

        def fitting(first: int) -> list[Column]:
            self._headings, start = [], 1
            for column in (every[0], *every[first:]):
                end = start + self._widths[column.name]
                if end > room + 1 and len(self._headings) > 1:
                    break
                self._headings.append((range(start, end), column))
                start = end + _GAP
            return [column for _, column in self._headings]

        self._first_column = min(self._first_column, every.index(drawn))
        while self._first_column > 1 and fitting(self._first_column - 1)[-1] == every[-1]:
            self._first_column -= 1
        while drawn not in (columns := fitting(self._first_column)):
            self._first_column += 1
        return columns

    def _heading(self, column: Column) -> Content:
        query, arrow = self._browser.asked, ""
        if query.top and query.top.by == column:
            arrow = as_drawn("▲" if query.top.smallest else "▼", self.marker)
        style = "bold reverse $accent" if column == query.charted else "$muted"
        return self._padded(column, Content.styled(arrow + column.name, style))

    def _cell(self, column: Column, place: int) -> Content:
        text = cell_text(self._browser.cells[column.name][place])
        is_drawn = column == self._browser.asked.charted
        return self._padded(column, Content.styled(text, "bold") if is_drawn else Content(text))

    def _padded(self, column: Column, cell: Content) -> Content:
        room = self._widths[column.name] - len(cell)
        return cell.pad_left(room) if column.is_number else cell.pad_right(room)

    def clicked(self, column: int, row: int) -> None:
        """A first click chooses a row or a heading, and a second opens it or sorts by it."""
        browser = self._browser
        heading = next((each for span, each in self._headings[1:] if column in span), None)
        if row == 0 and heading == browser.asked.charted and browser.asked.charted.is_number:
            browser.action_sort()
        elif row == 0 and heading:
            browser.draw_column(heading)
        elif row and (place := self._shown.start + row - 1) in self._shown:
            if place == browser.cursor:
                browser.action_open()
            else:
                browser.action_down(place - browser.cursor)

    def wheeled(self, across: int, down: int) -> None:
        self._browser.action_across(across)
        self._browser.action_down(3 * down)


def _widest(values: list[Any]) -> int:
    ends = values if isinstance(values[0], str) else (min(values), max(values))
    return max(len(cell_text(value)) for value in ends)
