"""How large the cards on the table can be drawn, and how many go in a row.

Every card of the deal has a place of its own for the whole game, in the computer's *lane* or in
the user's below it. A deck that is too long for one row goes on in further *bands* of two lanes.
A deck too long for that has one lane for both hands, and the user's cards are the solid ones.
"""

from dataclasses import dataclass
from math import ceil

from wartui.solve.rank_line import BOX, Face
from wartui.text.peer_pressure import label_width
from wartui_engine.peer_pressure import Position


class _TallFace(Face):
    """A face with its number in two corners, like a playing card."""

    def drawn(self, text: str, heavy: bool = False) -> list[str]:
        number, room = text.strip(), len(text) + 2
        top, upper, *_, bottom = super().drawn(number.ljust(room), heavy)
        middle, lower = (Face.drawn(self, row.rjust(room), heavy)[1] for row in ("", number))
        return [top, upper, middle, lower, bottom]


_TALL = _TallFace(("╭{edge}╮", *["│{}│"] * 3, "╰{edge}╯"), 4)
_NARROW = Face(("╭{edge}╮", "│{}│", "╰{edge}╯"), 2)
TILE = Face(("{} ",), 1)
_FACES = ((_TALL, 3), (BOX, 1), (_NARROW, 1), (BOX, 2), (_NARROW, 3), (TILE, 10))
"""The ways to draw two lanes, best first: a face, and the most bands that it may take."""


@dataclass(frozen=True)
class TableLayout:
    """So many cards with one kind of face, in so much room."""

    face: Face
    lanes: int
    digits: int
    cards: int
    width: int
    height: int

    @classmethod
    def best(cls, deal: Position, width: int, height: int) -> "TableLayout":
        digits = max(label_width(deal.cards), 2)
        for face, most_bands in _FACES:
            layout = cls(face, 2, digits, deal.size, width, height)
            if layout.bands <= min(most_bands, layout.bands_that_fit):
                return layout
        return cls(TILE, 1, digits, deal.size, width, height)

    @property
    def pitch(self) -> int:
        return max(self.digits + self.face.extra, 4)

    @property
    def bands(self) -> int:
        return ceil(self.cards / max((self.width - self._margin) // self.pitch, 1))

    @property
    def across(self) -> int:
        return ceil(self.cards / self.bands)

    @property
    def lane(self) -> int:
        """The rows of a lane."""
        return len(self.face.rows)

    @property
    def band_height(self) -> int:
        """With a row after it, where there is room. Two lanes of tiles cannot do without."""
        rows = self.lanes * self.lane
        is_roomy = self.bands * (rows + 1) <= self.height - self.battle_height
        return rows + (is_roomy or (self.face is TILE and self.lanes == 2))

    @property
    def bands_that_fit(self) -> int:
        return (self.height - self.battle_height) // self.band_height

    @property
    def battle_face(self) -> Face:
        return _TALL if self.face is _TALL else BOX

    @property
    def battle_height(self) -> int:
        return len(self.battle_face.rows)

    @property
    def left(self) -> int:
        """The column of each band's first card."""
        return max((self.width - self.across * self.pitch) // 2, self._margin)

    @property
    def _margin(self) -> int:
        return len("Computer ") if self.lanes == 2 else 1
