"""The table. Two players face each other across it, and more sit in a row."""

from collections.abc import Iterator, Sequence

from textual.content import Content
from textual.message import Message

from wartui.step import card_art
from wartui.step.card_art import CardSize, Edge, Outline, Picture
from wartui.step.scene import Scene, SceneView, badge
from wartui.step.timeline import style_of
from wartui.widgets.lines import Row, centred, muted
from wartui_engine.war import Act, Laid, Outcome, Seat

_NO_WINNER = {
    Outcome.DRAW: ("DRAW", "$foreground"),
    Outcome.CYCLE: ("LOOP", "$accent"),
    Outcome.UNFINISHED: ("CAP", "$foreground"),
}
_COVERED_CARD = 4
"""The columns that a seat has beyond one whole card."""


def seated_size(players: int, width: int, height: int) -> CardSize:
    """The largest cards for a row of seats, each under its heading."""
    fitting = [
        size
        for size in card_art.SIZES
        if size.height < height and size.width + _COVERED_CARD <= width // players
    ]
    return max(fitting, default=card_art.TINY)


class CardTable(SceneView):
    """Uses the largest cards that fit. A click plays the next one."""

    class CardWanted(Message):
        """The user wants the next card."""

    def draw_scene(self, scene: Scene, width: int, height: int) -> Iterator[Row]:
        draw = self._face_to_face if scene.review.setup.players == 2 else self._in_a_row
        return draw(scene, width, height)

    def clicked(self, column: int, row: int) -> None:
        self.post_message(self.CardWanted())

    # Three or more players

    def _in_a_row(self, scene: Scene, width: int, height: int) -> Iterator[Row]:
        seats = scene.review.setup.seats
        size, room = seated_size(len(seats), width, height), width // len(seats)
        columns = (
            [_heading(scene, seat, room), *card_art.beside(self._seat(scene, seat, size, room - 1))]
            for seat in seats
        )
        yield from card_art.beside(_centred_block(rows, room, size.height + 1) for rows in columns)

    def _seat(self, scene: Scene, player: Seat, size: CardSize, room: int) -> list[Picture]:
        """The cards that a player has laid or, until they turn one up, the back of their hand."""
        so_far = scene.frame.so_far
        if not so_far.stacks[player]:
            return [self._stack(len(scene.frame.owned(player)), player, size, Edge.PLAIN)]
        cards = self._laid(scene, player, size, room, mirrored=False)
        if player in so_far.fighters:
            return cards
        return [tuple(Content.styled(row.plain, "$faint") for row in card) for card in cards]

    # Two players

    def _face_to_face(self, scene: Scene, width: int, height: int) -> Iterator[Row]:
        """Each player's stacks at their end, and this round's cards towards the middle."""
        stacks = 2 if scene.review.setup.won_cards == "reshuffle" else 1
        fitting = [
            size
            for size in card_art.SIZES
            if size.height <= height and 2 * (stacks + 2) * size.width + 12 <= width
        ]
        size = max(fitting, default=card_art.TINY)
        middle = 15 if size >= card_art.LARGE else 10
        room = (width - middle) // 2
        left, right = (self._side(scene, player, size, room) for player in scene.review.setup.seats)
        yield from [""] * ((height - size.height) // 2)
        yield from card_art.beside([left, self._verdict(scene, size, width - 2 * room), right])

    def _side(self, scene: Scene, player: Seat, size: CardSize, room: int) -> Picture:
        """Built for A, from the edge inwards. B's has the same pieces in the opposite order."""
        stacks = self._stacks(scene, player, size)
        laid = self._laid(scene, player, size, room - _width(stacks) - 1, player is Seat.B)
        gap = [Content.blank(max(room - _width(stacks) - _width(laid), 0))] * size.height
        pieces = [*stacks, gap, *laid]
        return card_art.beside(pieces if player is Seat.A else reversed(pieces))

    def _stacks(self, scene: Scene, player: Seat, size: CardSize) -> list[Picture]:
        """The hand, or both hand and pile in a smaller size, which leaves a war its room."""
        holding = scene.frame.position[player]
        if scene.review.setup.won_cards == "under":
            return [self._stack(len(holding.hand), player, size, Edge.PLAIN)]
        smaller = max((each for each in card_art.SIZES[1:] if each < size), default=size)
        hand = self._stack(len(holding.hand), player, smaller, Edge.PLAIN)
        pile = self._stack(len(holding.pile), player, smaller, Edge.DASHED)
        stacks = card_art.captioned(hand, "hand"), card_art.captioned(pile, "pile")
        return [_centred_block(stack, smaller.width, size.height) for stack in stacks]

    def _stack(self, cards: int, player: Seat, size: CardSize, edge: Edge) -> Picture:
        if not cards:
            return card_art.empty_place(size)
        count = Content.styled(str(cards), f"bold {style_of(player)}")
        return card_art.back(size, self.marker, count, Outline(edge, style_of(player)))

    def _laid(
        self, scene: Scene, player: Seat, size: CardSize, room: int, mirrored: bool
    ) -> list[Picture]:
        """The newest cards whole, older ones overlapped, and a count of any with no room."""
        stack = scene.frame.so_far.stacks[player]
        if not stack:
            is_first_card = scene.frame.move is None and player is Seat.A
            return [card_art.empty_place(size, ("press", "→") if is_first_card else ())]
        pitch = min(card_art.pitch_for(laid.card for laid in stack), size.width - 2)
        whole, covered = _sharing(room, len(stack), size.width, pitch)
        left_out = len(stack) - whole - covered
        narrow = CardSize(pitch + 1, size.height)
        return [
            *([_note(f"+{left_out}", mirrored, size)] if left_out else []),
            *(self._covered(scene, laid, narrow, mirrored) for laid in stack[left_out:-whole]),
            *(self._whole(scene, laid, size, card_art.PLAIN) for laid in stack[-whole:-1]),
            self._whole(scene, stack[-1], size, _outline_of_newest(scene, player)),
        ]

    def _whole(self, scene: Scene, laid: Laid, size: CardSize, outline: Outline) -> Picture:
        if laid.face_up:
            return card_art.face(laid.card, size, outline, self.marker)
        legend = card_art.label(laid.card) if _may_peek(scene) else None
        return card_art.back(size, self.marker, legend, _face_down(size))

    def _covered(self, scene: Scene, laid: Laid, size: CardSize, mirrored: bool) -> Picture:
        card = laid.card if laid.face_up or _may_peek(scene) else None
        outline = card_art.PLAIN if laid.face_up else _face_down(size)
        picture = card_art.narrow(card, size, outline, None if laid.face_up else self.marker)
        return tuple(row[1:] if mirrored else row[:-1] for row in picture)

    def _verdict(self, scene: Scene, size: CardSize, width: int) -> Picture:
        """Between the two sides: a war, who wins the round, and how the game ends."""
        frame = scene.frame
        so_far = frame.so_far
        wars = so_far.wars - _is_standoff(scene)
        banner = [*self._war_banner(wars, size), *["STANDOFF"] * _is_standoff(scene)]
        rows = [Content.styled(row, "bold $warning") for row in banner]
        if victor := frame.victor:
            text = f"{victor.name} +{len(so_far.gain)}" if frame.between_rounds else victor.name
            arrow = f"← {text}" if victor is Seat.A else f"{text} →"
            rows.append(Content.styled(arrow, f"bold {style_of(victor)}"))
        if result := scene.review.result_at(frame):
            winner = f"{result.outcome.name} WINS", style_of(result.outcome)
            text, style = _NO_WINNER.get(result.outcome, winner)
            rows.append(Content.styled(f" {text} ", f"bold reverse {style}"))
        return _centred_block(rows or [Content.styled("v", "$faint")], width, size.height)

    def _war_banner(self, ties: int, size: CardSize) -> list[str]:
        if not ties:
            return []
        times = [f"×{ties}"] if ties > 1 else []
        if size < card_art.LARGE:
            return [" ".join(["WAR", *times])]
        return [*card_art.large_word("WAR", self.marker), *times]


def _heading(scene: Scene, player: Seat, room: int) -> Content:
    """A player's letter, and their part in this round."""
    frame, so_far, style = scene.frame, scene.frame.so_far, f"bold {style_of(player)}"
    result = scene.review.result_at(frame)
    if result and result.outcome is player:
        return Content.styled(f" {player.name} WINS ", f"reverse {style}")
    if not frame.owned(player) or player in so_far.who(Act.DROP_OUT):
        return badge(player, is_out=True) + muted("out ")
    if frame.victor is player:
        part = f"takes {len(so_far.pot)}" if frame.between_rounds else "wins it"
    elif not so_far.wars or frame.victor:
        return badge(player)
    elif player not in so_far.fighters:
        part, style = "watches", "$muted"
    elif result and not frame.round.cleared:
        part, style = "is short", "bold $warning"
    else:
        part, style = "standoff" if _is_standoff(scene) else "AT WAR", "bold $warning"
    letter = badge(player) if len(part) + 4 < room else badge(player)[1:2]
    return Content.assemble(letter, (f" {part}", style)).truncate(max(room, 1), ellipsis=True)


def _outline_of_newest(scene: Scene, player: Seat) -> Outline:
    if scene.frame.victor is player:
        return Outline(Edge.HEAVY, style_of(player))
    if scene.frame.tied and player in scene.frame.so_far.fighters:
        return Outline(Edge.HEAVY, "$warning")
    return card_art.PLAIN


def _face_down(size: CardSize) -> Outline:
    """The smallest back has no room for its pattern beside the card's name, so its edge differs."""
    is_tiny = size.height == card_art.TINY.height
    return card_art.BACK._replace(edge=Edge.DASHED) if is_tiny else card_art.BACK


def _is_standoff(scene: Scene) -> bool:
    """Whether the latest tie is one for which no war is allowed."""
    return scene.frame.round.standoff and scene.frame.so_far.wars == scene.frame.round.wars


def _sharing(room: int, cards: int, width: int, pitch: int) -> tuple[int, int]:
    """How many of the cards there is room to show whole, and how many more overlapped."""
    whole = min((room - cards * pitch) // (width - pitch), cards)
    if whole > 0:
        return whole, cards - whole
    return 1, min(max((room - width - len(f"+{cards} ")) // pitch, 0), cards - 1)


def _may_peek(scene: Scene) -> bool:
    """With the hands hidden, a face-down card stays a secret until its round is over."""
    return not scene.hands_hidden or scene.frame.between_rounds


def _width(pictures: Sequence[Picture]) -> int:
    return sum(len(picture[0]) for picture in pictures)


def _note(text: str, mirrored: bool, size: CardSize) -> Picture:
    padded = f" {text}" if mirrored else f"{text} "
    return _centred_block([Content.styled(padded, "$muted")], len(padded), size.height)


def _centred_block(rows: Sequence[Content], width: int, height: int) -> Picture:
    above = [Content()] * ((height - len(rows) + 1) // 2)
    block = [*above, *rows, *[Content()] * height][:height]
    return tuple(centred(row, width).truncate(width, pad=True) for row in block)
