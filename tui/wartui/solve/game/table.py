"""The card table of a game: both hands along the ranks, and below them the battle."""

import asyncio
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from textual.content import Content
from textual.geometry import Offset

from wartui.launch import Marker
from wartui.solve.game.layout import TILE, TableLayout
from wartui.solve.rank_line import Face
from wartui.text.layout import window
from wartui.text.peer_pressure import COLOURS, label
from wartui.widgets.lines import Lines, row_of_cells
from wartui_engine.peer_pressure import Battle, Player, Position

_LAID, _SHOWN, _COLLECTED = 3, 4, 9
"""The frames at which the user's card is down, both cards show, and the lower one is taken."""
_FRAME_SECONDS = 0.04
_PAUSE_SECONDS = {_LAID: 0.2, _SHOWN: 0.7}


@dataclass(frozen=True)
class TableState:
    """What lies on the table between battles."""

    deal: Position
    user: Player
    battles: Sequence[Battle] = ()
    chosen: int | None = None
    """The card that the user is about to play."""
    marked: Collection[int] = ()
    cut_under: int | None = None
    has_committed: bool = False
    """Whether the computer's next card lies face down."""

    @property
    def position(self) -> Position:
        return self.battles[-1].after if self.battles else self.deal


class _Cells:
    """Characters with their styles, on which cards can be drawn over one another."""

    def __init__(self, width: int, height: int, marker: Marker) -> None:
        self._cells = [[(" ", "")] * width for _ in range(height)]
        self._marker = marker

    def put(self, at: Offset, rows: Sequence[str], style: str) -> None:
        for y, text in enumerate(rows, at.y):
            for x, character in enumerate(text, at.x):
                if 0 <= y < len(self._cells) and 0 <= x < len(self._cells[y]):
                    self._cells[y][x] = character, style

    def rows(self) -> Iterator[Content]:
        for cells in self._cells:
            yield row_of_cells(cells, self._marker)


class MatchTable(Lines):
    """Shows a `TableState`, and plays a battle out on it."""

    def __init__(self, pick: Callable[[int], None] | None = None) -> None:
        """`pick` hears of a click on a card's place. Without it, no next battle is laid out."""
        super().__init__()
        self._pick = pick
        self._state: TableState | None = None
        self._bands = range(0)
        self._followed = 0
        """The rank to keep in sight."""
        self._battle: Battle | None = None
        self._frame = 0

    def show(self, state: TableState | None) -> None:
        self._state = state
        if state:
            last = state.battles[-1].captured if state.battles else None
            for card in (last, state.cut_under, min(state.marked, default=None), state.chosen):
                self._followed = self._followed if card is None else self._rank(card)
        self.redraw()

    @property
    def is_animating(self) -> bool:
        return self._battle is not None

    @property
    def cards_across(self) -> int:
        return self._layout.across

    def play_out(self, battle: Battle, shown: Callable[[], None], done: Callable[[], None]) -> None:
        """`shown` is called as the computer's card turns over."""

        async def frames() -> None:
            for frame in range(1, _COLLECTED + 1):
                await asyncio.sleep(_PAUSE_SECONDS.get(self._frame, _FRAME_SECONDS))
                if self._battle is not battle:
                    return
                self._frame = frame
                if frame == _SHOWN:
                    shown()
                self.redraw()
            done()

        self._battle, self._frame = battle, 0
        self.run_worker(frames(), exclusive=True)
        self.redraw()

    def stop(self) -> None:
        self._battle = None

    # Where things are

    @property
    def _shown(self) -> TableState:
        assert self._state, "Only a table with cards on it is laid out"
        return self._state

    @property
    def _layout(self) -> TableLayout:
        return TableLayout.best(self._shown.deal, *self.size)

    def _rank(self, card: int) -> int:
        return bisect_left(self._shown.deal.cards, card)

    def _spare_rows(self, layout: TableLayout) -> int:
        return max(layout.height - len(self._bands) * layout.band_height - layout.battle_height, 0)

    def _place(self, layout: TableLayout, rank: int, owner: Player) -> Offset:
        band, column = divmod(rank, layout.across)
        top = (self._spare_rows(layout) + 1) // 3 + (band - self._bands.start) * layout.band_height
        lane = layout.lane * (layout.lanes - 1) if owner is self._shown.user else 0
        return Offset(layout.left + column * layout.pitch, top + lane)

    def _battle_place(self, layout: TableLayout, owner: Player) -> Offset:
        top = layout.height - layout.battle_height - self._spare_rows(layout) // 3
        card_width = layout.digits + layout.battle_face.extra
        return Offset(
            layout.width // 2 + (-card_width - 2 if owner is self._shown.user else 1), top
        )

    def clicked(self, column: int, row: int) -> None:
        if self._state and self._pick:
            layout = self._layout
            first = self._place(layout, self._bands.start * layout.across, self._state.user.other)
            band, along = (row - first.y) // layout.band_height, (column - first.x) // layout.pitch
            rank = (self._bands.start + band) * layout.across + along
            if 0 <= band < len(self._bands) and 0 <= along < layout.across and rank < layout.cards:
                self._pick(self._state.deal.cards[rank])

    def wheeled(self, across: int, down: int) -> None:
        if self._state and self._bands:
            edge = self._bands.stop if down > 0 else self._bands.start - 1
            self._followed = max(min(edge * self.cards_across, self._state.deal.size - 1), 0)
            self.redraw()

    # Drawing

    def draw(self, width: int, height: int) -> Iterator[Content]:
        if self._state is None:
            return
        layout, sheet = (
            TableLayout.best(self._state.deal, width, height),
            _Cells(width, height, self.marker),
        )
        band = min(self._followed // layout.across, layout.bands - 1)
        room = layout.bands_that_fit
        self._bands = window(self._bands, band, room, layout.bands, margin=max(room, 0) // 4)
        self._draw_hands(layout, sheet)
        self._draw_names(layout, sheet)
        self._draw_margins(layout, sheet)
        if self._battle:
            self._draw_battle(layout, sheet, self._battle)
        else:
            self._draw_next_battle(layout, sheet)
        yield from sheet.rows()

    def _draw_hands(self, layout: TableLayout, sheet: _Cells) -> None:
        state, position = self._shown, self._shown.position
        owners = {card: player for player in Player for card in position.hand(player)}
        marked = {*state.marked, state.chosen}
        if battle := self._battle:
            marked = set()
            del owners[battle.card(state.user)]
            if self._frame >= _SHOWN:
                del owners[battle.card(state.user.other)]
        ranks = range(layout.cards)[
            self._bands.start * layout.across : self._bands.stop * layout.across
        ]
        for rank in ranks:
            card = state.deal.cards[rank]
            if owner := owners.get(card):
                at = self._place(layout, rank, owner)
                self._put_card(sheet, at, layout, layout.face, card, owner, card in marked)
            else:
                middle = self._place(layout, rank, state.user) + Offset(
                    (layout.pitch - 1) // 2, layout.lane // 2
                )
                sheet.put(middle, ["·"], "$faint")
            if card == state.cut_under:
                at = self._place(layout, rank, state.user.other) - Offset(layout.face is TILE, 0)
                sheet.put(at, ["┃"] * layout.lane, "bold $accent")
                sheet.put(
                    at + Offset(1, layout.lane // 2), ["cut" * (layout.lanes - 1)], "bold $accent"
                )

    def _draw_names(self, layout: TableLayout, sheet: _Cells) -> None:
        user = self._shown.user
        for band in self._bands if layout.lanes == 2 else ():
            for player, name in ((user.other, "Computer"), (user, "You")):
                first = self._place(layout, band * layout.across, player)
                sheet.put(first + Offset(-len(name) - 1, layout.lane // 2), [name], COLOURS[player])

    def _put_card(
        self,
        sheet: _Cells,
        at: Offset,
        layout: TableLayout,
        face: Face,
        card: int,
        owner: Player,
        is_marked: bool = False,
    ) -> None:
        if face is not TILE:
            rows = face.drawn(label(card).rjust(layout.digits), is_marked)
            sheet.put(at, rows, COLOURS[owner] + " bold" * is_marked)
        elif is_marked:
            sheet.put(at + Offset(-1, 0), [">"], "bold $accent")
            sheet.put(at, [label(card).rjust(layout.pitch - 1)], "bold reverse $accent")
        else:
            is_solid = layout.lanes == 2 or owner is self._shown.user
            sheet.put(
                at, [label(card).rjust(layout.pitch - 1)], COLOURS[owner] + " reverse" * is_solid
            )

    def _draw_margins(self, layout: TableLayout, sheet: _Cells) -> None:
        """Beside the battle: the latest battles, and notes on a large deck."""
        state, top = self._shown, self._battle_place(layout, self._shown.user).y
        numbered = list(enumerate(state.battles, 1))[-layout.battle_height :]
        for row, (number, battle) in enumerate(numbered if self._pick else (), top):
            ours, theirs = (label(battle.card(player)) for player in (state.user, state.user.other))
            result = "beat" if battle.winner is state.user else "lost to"
            sheet.put(Offset(0, row), [f"{number:>3}. {ours} {result} {theirs}"], "$muted")
        notes = ["Yours are solid"] if layout.lanes == 1 else []
        if len(self._bands) < layout.bands:
            cards = state.deal.cards[self._bands.start * layout.across :]
            last = cards[: len(self._bands) * layout.across][-1]
            notes += [f"Showing {label(cards[0])} to {label(last)}", "↑↓ for the rest"]
        sheet.put(Offset(layout.width - max(map(len, notes), default=0), top), notes, "$muted")

    def _draw_next_battle(self, layout: TableLayout, sheet: _Cells) -> None:
        state, face = self._shown, layout.battle_face
        if self._pick is None or state.position.winner:
            if state.battles:
                self._draw_both(layout, sheet, state.battles[-1])
            return
        for player in Player:
            sheet.put(self._battle_place(layout, player), face.drawn(" " * layout.digits), "$faint")
        if state.chosen is not None:
            at = self._battle_place(layout, state.user)
            self._put_card(sheet, at, layout, face, state.chosen, state.user)
        self._draw_face_down(layout, sheet)

    def _draw_face_down(self, layout: TableLayout, sheet: _Cells) -> None:
        if self._shown.has_committed:
            rows = layout.battle_face.drawn(" " * layout.digits)
            back = [row.replace(" ", "#" if self.marker == "ascii" else "░") for row in rows]
            sheet.put(self._battle_place(layout, self._shown.user.other), back, "$card-back")

    def _draw_both(self, layout: TableLayout, sheet: _Cells, battle: Battle) -> None:
        for player in Player:
            at, has_won = self._battle_place(layout, player), player is battle.winner
            self._put_card(
                sheet, at, layout, layout.battle_face, battle.card(player), player, has_won
            )
        between = self._battle_place(layout, self._shown.user.other) + Offset(
            -2, layout.battle_height // 2
        )
        sheet.put(between, [">" if battle.winner is self._shown.user else "<"], "bold")

    def _draw_battle(self, layout: TableLayout, sheet: _Cells, battle: Battle) -> None:
        user, frame, face = self._shown.user, self._frame, layout.battle_face
        if frame < _SHOWN:
            self._draw_face_down(layout, sheet)
            card = battle.card(user)
            start, end = (
                self._place(layout, self._rank(card), user),
                self._battle_place(layout, user),
            )
            at = start.blend(end, (frame + 1) / _SHOWN)
            self._put_card(sheet, at, layout, face, card, user)
        elif frame == _SHOWN:
            self._draw_both(layout, sheet, battle)
        else:
            gone = face.drawn(label(battle.discarded).rjust(layout.digits))
            sheet.put(self._battle_place(layout, battle.winner), gone, "$faint")
            start = self._battle_place(layout, battle.winner.other)
            end = self._place(layout, self._rank(battle.captured), battle.winner)
            at = start.blend(end, (frame - _SHOWN) / (_COLLECTED - _SHOWN))
            self._put_card(sheet, at, layout, layout.face, battle.captured, battle.winner)
