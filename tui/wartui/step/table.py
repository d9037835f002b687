"""The table: each player's stacks at their end, and this round's cards towards the middle."""

from collections.abc import Iterator, Sequence

from textual.content import Content
from textual.message import Message

from wartui.step import card_art
from wartui.step.card_art import CardSize, Edge, Outline, Picture
from wartui.step.scene import PLAYER_STYLES, Scene, SceneView
from wartui.widgets.lines import Row, centred
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.review import Act, Move, Player

_ENDINGS = {
    Outcome.A: ("A WINS", PLAYER_STYLES[Player.A]),
    Outcome.B: ("B WINS", PLAYER_STYLES[Player.B]),
    Outcome.DRAW: ("DRAW", "$foreground"),
    Outcome.CYCLE: ("LOOP", "$accent"),
    Outcome.UNFINISHED: ("CAP", "$foreground"),
}


class CardTable(SceneView):
    """Uses the largest cards that fit. A click plays the next one."""

    class CardWanted(Message):
        """The user wants the next card."""

    def draw_scene(self, scene: Scene, width: int, height: int) -> Iterator[Row]:
        stacks = 2 if scene.review.setup.won_cards == "reshuffle" else 1
        fitting = [
            size
            for size in card_art.SIZES
            if size.height <= height and 2 * (stacks + 2) * size.width + 12 <= width
        ]
        size = max(fitting, default=card_art.TINY)
        middle = 15 if size >= card_art.LARGE else 10
        room = (width - middle) // 2
        left, right = (self._side(scene, player, size, room) for player in Player)
        yield from [""] * ((height - size.height) // 2)
        yield from card_art.beside([left, self._verdict(scene, size, width - 2 * room), right])

    def clicked(self, column: int, row: int) -> None:
        self.post_message(self.CardWanted())

    def _side(self, scene: Scene, player: Player, size: CardSize, room: int) -> Picture:
        """Built for A, from the edge inwards. B's has the same pieces in the opposite order."""
        stacks = self._stacks(scene, player, size)
        laid = self._laid(scene, player, size, room - _width(stacks) - 1)
        gap = [Content.blank(max(room - _width(stacks) - _width(laid), 0))] * size.height
        pieces = [*stacks, gap, *laid]
        return card_art.beside(pieces if player is Player.A else reversed(pieces))

    def _stacks(self, scene: Scene, player: Player, size: CardSize) -> list[Picture]:
        """The hand, or both hand and pile in a smaller size, which leaves a war its room."""
        holding = scene.frame.position[player]
        if scene.review.setup.won_cards == "under":
            return [self._stack(len(holding.hand), player, size, Edge.PLAIN)]
        smaller = max((each for each in card_art.SIZES[1:] if each < size), default=size)
        hand = self._stack(len(holding.hand), player, smaller, Edge.PLAIN)
        pile = self._stack(len(holding.pile), player, smaller, Edge.DASHED)
        stacks = card_art.captioned(hand, "hand"), card_art.captioned(pile, "pile")
        return [_centred_block(stack, smaller.width, size.height) for stack in stacks]

    def _stack(self, cards: int, player: Player, size: CardSize, edge: Edge) -> Picture:
        if not cards:
            return card_art.empty_place(size)
        count = Content.styled(str(cards), f"bold {PLAYER_STYLES[player]}")
        return card_art.back(size, self.marker, count, Outline(edge, PLAYER_STYLES[player]))

    def _laid(self, scene: Scene, player: Player, size: CardSize, room: int) -> list[Picture]:
        """The newest cards whole, older ones overlapped, and a count of any with no room."""
        moves = scene.frame.so_far.laid(player)
        if not moves:
            is_first_card = scene.frame.move is None and player is Player.A
            return [card_art.empty_place(size, ("press", "→") if is_first_card else ())]
        pitch = min(card_art.pitch_for(move.cards[0] for move in moves), size.width - 2)
        whole, covered = _sharing(room, len(moves), size.width, pitch)
        left_out = len(moves) - whole - covered
        under = moves[left_out:-whole]
        narrow = CardSize(pitch + 1, size.height)
        return [
            *([_note(f"+{left_out}", player, size)] if left_out else []),
            *(self._covered(scene, move, narrow) for move in under),
            *(self._whole(scene, move, size, move is moves[-1]) for move in moves[-whole:]),
        ]

    def _whole(self, scene: Scene, move: Move, size: CardSize, is_newest: bool) -> Picture:
        card = move.cards[0]
        if move.act is Act.LAY_DOWN:
            legend = card_art.label(card) if _may_peek(scene) else None
            return card_art.back(size, self.marker, legend)
        outline = card_art.PLAIN
        if is_newest and scene.frame.victor is move.player:
            outline = Outline(Edge.HEAVY, PLAYER_STYLES[move.player])
        elif is_newest and scene.frame.tied:
            outline = Outline(Edge.HEAVY, "$warning")
        return card_art.face(card, size, outline, self.marker)

    def _covered(self, scene: Scene, move: Move, size: CardSize) -> Picture:
        face_down = move.act is Act.LAY_DOWN
        card = move.cards[0] if _may_peek(scene) or not face_down else None
        outline = card_art.BACK if face_down else card_art.PLAIN
        picture = card_art.narrow(card, size, outline, self.marker if face_down else None)
        return tuple(row[:-1] if move.player is Player.A else row[1:] for row in picture)

    def _verdict(self, scene: Scene, size: CardSize, width: int) -> Picture:
        """Between the two sides: a war, who wins the round, and how the game ends."""
        frame = scene.frame
        banner = self._war_banner(frame.so_far.wars, size)
        rows = [Content.styled(row, "bold $warning") for row in banner]
        if victor := frame.victor:
            text = f"{victor} +{len(frame.round.forfeit)}" if frame.between_rounds else victor
            arrow = f"← {text}" if victor is Player.A else f"{text} →"
            rows.append(Content.styled(arrow, f"bold {PLAYER_STYLES[victor]}"))
        if result := scene.review.result_at(frame):
            text, style = _ENDINGS[result.outcome]
            rows.append(Content.styled(f" {text} ", f"bold reverse {style}"))
        return _centred_block(rows or [Content.styled("v", "$faint")], width, size.height)

    def _war_banner(self, ties: int, size: CardSize) -> list[str]:
        if not ties:
            return []
        times = [f"×{ties}"] if ties > 1 else []
        if size < card_art.LARGE:
            return [" ".join(["WAR", *times])]
        return [*card_art.large_word("WAR", self.marker), *times]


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


def _note(text: str, player: Player, size: CardSize) -> Picture:
    padded = f"{text} " if player is Player.A else f" {text}"
    return _centred_block([Content.styled(padded, "$muted")], len(padded), size.height)


def _centred_block(rows: Sequence[Content], width: int, height: int) -> Picture:
    above = [Content()] * ((height - len(rows) + 1) // 2)
    block = [*above, *rows, *[Content()] * height][:height]
    return tuple(centred(row, width).truncate(width, pad=True) for row in block)
