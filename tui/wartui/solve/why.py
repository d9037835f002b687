"""The reason for a verdict: in words, reply by reply, and as a picture of the intervals."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest

from textual.content import Content

from wartui.solve.analysis import Findings
from wartui.solve.scrolling import Wheeled, clamped
from wartui.solve.staircase import staircase
from wartui.solve.wording import COLOURS, hand_in_brief, label, label_width
from wartui.widgets.lines import wrapped
from wartui_engine.peer_pressure import SEARCH_LIMIT, Player, Ruling

_LONGEST_LINE = 116
_SIDE_BY_SIDE = 112
_GAP = 4


class Why(Wheeled):
    """A page that scrolls, and says so when there is more of it."""

    DEFAULT_CSS = "Why { padding: 0 1; }"

    def __init__(self, findings: Findings) -> None:
        super().__init__(classes="panel")
        self._findings, self._lesson = findings, ""
        self._top = 0
        self._page: list[Content] = []
        self._page_for: tuple[object, ...] = ()

    def show(self, findings: Findings, lesson: str) -> None:
        if findings.position != self._findings.position:
            self._top = 0
        self._findings, self._lesson = findings, lesson
        self._label()
        self.redraw()

    def on_resize(self) -> None:
        self._label()

    def _label(self) -> None:
        hidden = len(self._written(self.size.width)) > self.size.height > 0
        self.set_title("Why", "w or pgdn for more" if hidden else "")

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
        findings = self._findings
        wanted = (findings.ruling, findings.refusal, self._lesson, width, self.marker)
        if wanted != self._page_for:
            parts = [part for part in self._parts(width) if part]
            self._page = [row for part in parts for row in (*part, Content())][:-1]
            self._page_for = wanted
        return self._page

    def _parts(self, width: int) -> Iterator[list[Content]]:
        ruling, line = self._findings.ruling, min(width, _LONGEST_LINE)
        if self._findings.refusal:
            yield wrapped(self._findings.refusal, line)
        if ruling is None:
            return
        yield wrapped(
            Content.assemble((self._lesson and f"{self._lesson} ", "italic"), ruling.reason), line
        )
        yield from _beside(self._pictures(ruling, _share(width, len(ruling.certificates))), width)
        if ruling.position.size <= SEARCH_LIMIT:
            yield _winning_cards(ruling, width)
            room = _share(width, len(ruling.spoilers))
            tables = [_spoilers(*replies, room) for replies in ruling.spoilers.items()]
            yield from _beside(tables, width)

    def _pictures(self, ruling: Ruling, width: int) -> list[list[Content]]:
        ascii_only = self.marker == "ascii"
        return [
            [Content.assemble(*row) for row in staircase(ruling.position, proof, width, ascii_only)]
            for proof in ruling.certificates
        ]


def _share(width: int, parts: int) -> int:
    """The width for each of so many parts."""
    return (width - _GAP) // 2 if parts == 2 and width >= _SIDE_BY_SIDE else width


def _beside(parts: list[list[Content]], width: int) -> list[list[Content]]:
    """Two parts as one, side by side, if there is room."""
    if (each := _share(width, len(parts))) == width:
        return parts
    pairs = zip_longest(*parts, fillvalue=Content())
    return [[left.truncate(each + _GAP, pad=True) + right for left, right in pairs]]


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
    headings = {announcer: "announces", announcer.other: "spoils it by"}
    margin = len("Alice spoils it by ")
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
