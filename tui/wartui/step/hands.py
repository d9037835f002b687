"""Who holds what: the score, and both hands in order."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from textual.content import Content

from wartui.step import card_art
from wartui.step.card_art import CardSize, Edge, Outline
from wartui.step.scene import PLAYER_STYLES, Scene, SceneView
from wartui.widgets.gauges import split_bar
from wartui.widgets.lines import Row, centred
from wartui_engine.war.cards import Card
from wartui_engine.war.review import Player
from wartui_engine.wording import counted

_GAP = 4
_ROWS_A_FAN = 3
"""Fans overlap, so all but the last go without their bottom edge."""


class ScoreBar(SceneView):
    """Each player's cards and top cards, at the ends of a bar that they share."""

    def draw_scene(self, scene: Scene, width: int, height: int) -> Iterator[Row]:
        a, b = (scene.frame.owned(player) for player in Player)
        for_a, for_b, for_all = (
            f"{counted(len(cards), 'card')} · {scene.review.narrator.top_cards(cards)}"
            for cards in (a, b, a + b)
        )
        # Room for the longest that an end can be keeps the bar still.
        room = len(for_all) + 3
        yield Content.assemble(
            (" A ", f"bold reverse {PLAYER_STYLES[Player.A]}"),
            f" {for_a:<{room - 1}}",
            split_bar(len(a) / scene.review.cards, width - 2 * room - 6, self.marker),
            f"{for_b:>{room - 1}} ",
            (" B ", f"bold reverse {PLAYER_STYLES[Player.B]}"),
        )


class _Held(NamedTuple):
    card: Card
    is_top: bool
    just_won: bool
    on_pile: bool


class _Word(NamedTuple):
    text: str
    ink: str
    marks: str = ""


class HandRows(SceneView):
    """A's cards on the left and B's on the right, top card first: fanned out if there is room."""

    def draw_scene(self, scene: Scene, width: int, height: int) -> Iterator[Row]:
        if scene.hands_hidden:
            yield from [""] * ((height - 1) // 2)
            yield centred(Content.styled("The hands are hidden. H shows them.", "$muted"), width)
            return
        a, b = (_held_by(player, scene) for player in Player)
        fans = (height - 1) // _ROWS_A_FAN
        pitch = card_art.pitch_for(scene.review.distinct_cards)
        places = (width - _GAP - 2) // pitch
        if fans and fans * (places - 1) >= scene.review.cards:
            in_a, in_b = _shared(places, *(ceil(len(cards) / fans) for cards in (a, b)))
            left = self._fanned(a, Player.A, in_a, pitch)
            right = self._fanned(b, Player.B, in_b, pitch)
        else:
            left_words, right_words = _words(a), _words(b)
            needs = (_width_for(words, height) for words in (left_words, right_words))
            in_a, in_b = _shared(width - _GAP, *needs)
            left, right = _flowed(left_words, in_a, height), _flowed(right_words, in_b, height)
        indent = width - max(map(len, right), default=0)
        for start, end in zip_longest(left, right, fillvalue=Content()):
            yield start.truncate(indent, pad=True) + end

    def _fanned(
        self, cards: Sequence[_Held], player: Player, most: int, pitch: int
    ) -> list[Content]:
        size = CardSize(pitch + 1, _ROWS_A_FAN + 1)
        rows: list[Content] = []
        for start in range(0, len(cards), max(most, 1)):
            *under, last = (
                card_art.narrow(held.card, size, _outline(held, player), emphasis=_emphasis(held))
                for held in cards[start : start + most]
            )
            fan = card_art.beside([*([row[:-1] for row in card] for card in under), last])
            uncovered = rows.pop()[len(fan[0]) :] if rows else Content()
            rows += [fan[0] + uncovered, *fan[1:]]
        return rows


def _held_by(player: Player, scene: Scene) -> list[_Held]:
    holding, so_far = scene.frame.position[player], scene.frame.so_far
    cards = holding.hand + holding.pile
    first_won = len(cards) - (len(so_far.pot) if so_far.winner is player else 0)
    return [
        _Held(
            card,
            card.rank == scene.review.top_rank.rank,
            place >= first_won,
            place >= len(holding.hand),
        )
        for place, card in enumerate(cards)
    ]


def _emphasis(held: _Held) -> str:
    return " bold reverse" * held.is_top


def _outline(held: _Held, player: Player) -> Outline:
    style = PLAYER_STYLES[player] if held.just_won else "$faint"
    return Outline(Edge.DASHED if held.on_pile else Edge.PLAIN, style)


def _word(held: _Held) -> _Word:
    marks = _emphasis(held) + " underline" * held.just_won
    return _Word(str(held.card), card_art.ink(held.card), marks)


def _words(cards: Sequence[_Held]) -> list[_Word]:
    """Each card's name and style, and a word where the pile begins."""
    words = [_word(held) for held in cards]
    in_hand = sum(not held.on_pile for held in cards)
    if in_hand < len(cards):
        words.insert(in_hand, _Word("pile:", "$muted", " italic"))
    return words


def _width_for(words: Sequence[_Word], rows: int) -> int:
    """A width at which the words are sure to fit in so many rows."""
    lengths = [len(word.text) + 1 for word in words]
    return ceil(sum(lengths) / rows) + max(lengths, default=2) - 2


def _shared(room: int, left: int, right: int) -> tuple[int, int]:
    """Half each, unless one side needs more and the other can spare it."""
    least, most = sorted((left, room - right))
    share = min(max(room // 2, least), most)
    return share, room - share


def _flowed(words: Sequence[_Word], width: int, height: int) -> list[Content]:
    """Words in rows, ending with a count of those that did not fit."""
    rows: list[list[_Word]] = [[]]
    used = 0
    for place, word in enumerate(words):
        left_out = len(words) - place
        is_last_row = len(rows) == height
        more = _Word(f"+{left_out}", "$muted")
        reserve = len(more.text) + 1 if is_last_row and left_out > 1 else 0
        if used + len(word.text) + reserve > width:
            if is_last_row:
                rows[-1].append(more)
                break
            rows.append([])
            used = 0
        rows[-1].append(word)
        used += len(word.text) + 1
    return [_spaced(row) for row in rows]


def _spaced(words: Sequence[_Word]) -> Content:
    """Each space takes the ink of the word before it: a change of style costs 20 bytes to send."""
    parts = [part for text, ink, marks in words for part in ((text, ink + marks), (" ", ink))]
    return Content.assemble(*parts[:-1])
