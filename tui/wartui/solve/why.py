"""The reason for a verdict: the best cuts, the paper's argument, and the cards to play."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest

from textual.content import Content

from wartui.launch import Marker
from wartui.solve.analysis import Findings
from wartui.solve.proofs import Piece, scales, staircase
from wartui.text.layout import clamped
from wartui.text.lookalikes import as_drawn
from wartui.text.peer_pressure import COLOURS, hand_in_brief, label, label_width
from wartui.widgets.gauges import bar
from wartui.widgets.lines import Lines, wrapped
from wartui_engine.peer_pressure import PHI, Ground, Player, Ruling

_LONGEST_LINE = 116
_SIDE_BY_SIDE = 112
_GAP = 4
_MOST_CARDS_LISTED = 60
_MOST_INTERVALS = 24
_TITLES = {
    Ground.GAME_OVER: "Why",
    Ground.CUT: "Why: the cut theorem",
    Ground.INTERVALS: "Why: cuts, and intervals",
}
_LEMMA_FACTORS = {Ground.MANY_CARDS: ("×", PHI), Ground.HIGH_CARDS: ("÷", 1 / PHI)}


class Why(Lines):
    """A page that scrolls, and says so when there is more of it."""

    def __init__(self, findings: Findings) -> None:
        super().__init__(classes="panel")
        self._findings, self._lesson = findings, ""
        self._top = 0
        self._pages: dict[int, list[Content]] = {}
        self._pages_for: tuple[object, ...] = ()

    def show(self, findings: Findings, lesson: str) -> None:
        if findings.position != self._findings.position:
            self._top = 0
        self._findings, self._lesson = findings, lesson
        self._label()
        self.redraw()

    def on_resize(self) -> None:
        self._label()

    def _label(self) -> None:
        is_cut = bool(self.size) and len(self._written(self.size.width)) > self.size.height
        title = _TITLES.get(self._findings.ruling.ground, "Why: a cut, and the Main Lemma")
        self.set_title(title, "more: z or pgdn" if is_cut else "")

    def rows_needed(self, outer_width: int) -> int:
        return len(self._written(max(outer_width - self.styles.gutter.width, 1)))

    def turn(self, rows: int) -> None:
        self._top += rows
        self.redraw()

    def wheeled(self, across: int, down: int) -> None:
        self.turn(down)

    def draw(self, width: int, height: int) -> list[Content]:
        page = self._written(width)
        self._top = clamped(self._top, len(page) - height + 1)
        return page[self._top :]

    def _written(self, width: int) -> list[Content]:
        """The page is kept at each width, since sharing out the room tries several."""
        wanted = (self._findings.ruling, self._findings.refusal, self._lesson, self.marker)
        if wanted != self._pages_for:
            self._pages, self._pages_for = {}, wanted
        if width not in self._pages:
            parts = [part for part in self._parts(width) if part]
            self._pages[width] = [row for part in parts for row in (*part, Content())][:-1]
        return self._pages[width]

    def _parts(self, width: int) -> Iterator[list[Content]]:
        ruling, line = self._findings.ruling, min(width, _LONGEST_LINE)
        if self._findings.refusal:
            yield wrapped(self._findings.refusal, line)
        if ruling.ground is Ground.GAME_OVER:
            yield wrapped(ruling.reason, line)
            return
        weighings = _beside([_styled(rows, self.marker) for rows in scales(ruling)], width)
        lesson = (self._lesson and f"{self._lesson} ", "italic")
        yield wrapped(Content.assemble(lesson, ruling.by_cuts), line) + weighings[0]
        yield from weighings[1:]
        if ruling.ground is not Ground.CUT:
            yield wrapped(ruling.reason, line)
        yield _lemma_bars(ruling, line, self.marker)
        yield _winning_cards(ruling, width)
        pictures = _beside(self._pictures(ruling, width), width)
        spoilers = ruling.spoilers if ruling.position.size <= _MOST_CARDS_LISTED else {}
        tables = _beside([_spoilers(*replies, width) for replies in spoilers.items()], width)
        yield from pictures + tables if ruling.ground is Ground.INTERVALS else tables + pictures

    def _pictures(self, ruling: Ruling, width: int) -> list[list[Content]]:
        if len(ruling.certificates) > 1 and width >= _SIDE_BY_SIDE:
            width = (width - _GAP) // 2
        return [
            _styled(staircase(ruling.position, proof, width, _MOST_INTERVALS), self.marker)
            for proof in ruling.certificates
        ]


def _styled(rows: list[list[Piece]], marker: Marker) -> list[Content]:
    return [
        Content.assemble(*((as_drawn(text, marker), style) for text, style in row)) for row in rows
    ]


def _beside(parts: list[list[Content]], width: int) -> list[list[Content]]:
    """Two parts as one, side by side, if there is room."""
    widths = [max(row.cell_length for row in part) for part in parts]
    if len(parts) != 2 or sum(widths) + _GAP > width:
        return parts
    pairs = zip_longest(*parts, fillvalue=Content())
    return [[left.truncate(widths[0] + _GAP, pad=True) + right for left, right in pairs]]


def _lemma_bars(ruling: Ruling, width: int, marker: Marker) -> list[Content]:
    """The winner's hand beside the size that the Main Lemma asks it to exceed."""
    winner = ruling.verdict.winner
    if winner is None or ruling.ground not in _LEMMA_FACTORS:
        return []
    sign, factor = _LEMMA_FACTORS[ruling.ground]
    mine, theirs = (len(ruling.position.hand(player)) for player in (winner, winner.other))
    rows = [
        (winner.label, mine, f"{mine:,}", COLOURS[winner]),
        (f"{winner.other.label} {sign} φ", theirs * factor, f"{theirs * factor:,.2f}", "$faint"),
        (winner.other.label, theirs, f"{theirs:,}", COLOURS[winner.other]),
    ]
    return [
        Content.assemble(
            (f"{name:10}", "$muted"),
            bar(size / max(mine, theirs), width - 20, style, marker, track=False).rstrip(),
            f" {figure}",
        )
        for name, size, figure, style in rows
    ]


def _winning_cards(ruling: Ruling, width: int) -> list[Content]:
    winner = ruling.verdict.winner
    if winner is None or not ruling.winning_cards:
        return []
    heading = f"Cards that keep {winner.label}'s forced win: "
    is_every = ruling.winning_cards == ruling.position.hand(winner)
    cards = "all of them" if is_every else hand_in_brief(ruling.winning_cards, 3 * width)
    return wrapped(Content.assemble((heading, "$muted"), (cards, f"bold {COLOURS[winner]}")), width)


def _spoilers(announcer: Player, replies: Mapping[int, int], width: int) -> list[Content]:
    """Each announced card above the reply that spoils it, on as many pairs of rows as it takes."""
    pitch = label_width(sorted([*replies, *replies.values()])) + 1
    headings = {announcer: "announces", announcer.other: "spoils with"}
    margin = len("Alice spoils with ")
    at_once = max((width - margin) // pitch, 1)
    return [
        Content.assemble(
            (f"{player.label} {headings[player]}".ljust(margin), "$muted"),
            (
                "".join(label(card).rjust(pitch) for card in cards[first:][:at_once]),
                COLOURS[player],
            ),
        )
        for first in range(0, len(replies), at_once)
        for player, cards in zip(headings, (list(replies), list(replies.values())), strict=True)
    ]
