"""Who holds what: the score, and every hand in order."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from textual.content import Content

from wartui.step import card_art
from wartui.step.card_art import CardSize, Edge, Outline
from wartui.step.scene import Scene, SceneView, badge
from wartui.step.timeline import style_of
from wartui.widgets.gauges import bar, split_bar
from wartui.widgets.lines import Row, centred, muted
from wartui_engine.war import Card, Seat
from wartui_engine.wording import counted

_GAP = 4
_ROWS_A_FAN = 3
"""Fans overlap, so all but the last go without their bottom edge."""
_WIDTH_FOR_WORDS, _WIDTH_FOR_BARS = 110, 140


class ScoreBar(SceneView):
    """Two players' cards and top cards, at the ends of a bar that they share."""

    def draw_scene(self, scene: Scene, width: int, height: int) -> Iterator[Row]:
        left, right, *_ = scene.review.setup.seats
        a, b = scene.frame.owned(left), scene.frame.owned(right)
        # Room for the longest that an end can be keeps the bar still.
        room = _longest_score(scene) + 2
        gone = len(scene.frame.position.discarded)
        discarded = muted(f" {gone:,} discarded " * bool(gone))
        length = width - 2 * room - 8 - len(discarded)
        share = len(a) / len(a + b) if a + b else 0.5
        columns = round(share * length)
        gauge = split_bar(share, length, self.marker)
        yield Content.assemble(
            badge(left),
            f" {_score(scene, a):<{room}}",
            *(gauge[:columns], discarded, gauge[columns:]),
            f"{_score(scene, b):>{room}} ",
            badge(right),
        )


def _score(scene: Scene, cards: Sequence[Card]) -> str:
    return f"{counted(len(cards), 'card')} · {scene.review.narrator.top_cards(cards)}"


def _longest_score(scene: Scene) -> int:
    deal = scene.review.deal
    return len(_score(scene, [card for seat in deal.round.held for card in deal.owned(seat)]))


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
    """The hands, top card first."""

    def draw_scene(self, scene: Scene, width: int, height: int) -> Iterator[Row]:
        draw = self._side_by_side if scene.review.setup.players == 2 else self._one_under_another
        return draw(scene, width, height)

    def _one_under_another(self, scene: Scene, width: int, height: int) -> Iterator[Row]:
        """A row for each player. Those who are out give theirs up once a long hand needs it."""
        seats = scene.review.setup.seats
        heads = {seat: self._head(scene, seat, width) for seat in seats}
        indent = max(map(len, heads.values())) + 1
        room = max(width - indent, 4)
        words = {
            seat: [] if scene.hands_hidden else _words(_held_by(seat, scene))
            for seat in seats
            if scene.out_since(seat) is None
        }
        needs = {seat: len(_flowed(words.get(seat, ()), room, height)) for seat in seats}
        rows = dict.fromkeys(seats if sum(needs.values()) <= height else words, 1)
        for _ in range(height - len(rows)):
            rows[max(rows, key=lambda seat: needs[seat] - rows[seat])] += 1
        for seat, count in rows.items():
            if seat in words:
                first, *others = _flowed(words[seat], room, count)
                yield heads[seat].truncate(indent, pad=True) + first
                yield from (row.pad_left(indent) for row in others)
            else:
                since = scene.out_since(seat)
                yield heads[seat] + muted(f" out since round {since:,}" if since else " out")

    def _head(self, scene: Scene, player: Seat, width: int) -> Content:
        """What stands before a hand: as much of the score as there is room for."""
        cards, review = scene.frame.owned(player), scene.review
        if not cards:
            return badge(player, is_out=True)
        digits = len(str(review.cards))
        if width < _WIDTH_FOR_WORDS and not scene.hands_hidden:
            return badge(player) + Content.styled(f" {len(cards):>{digits}} ", style_of(player))
        score = (" " * (digits - len(str(len(cards)))) + _score(scene, cards)).ljust(
            _longest_score(scene)
        )
        columns = 20 if scene.hands_hidden or width >= _WIDTH_FOR_BARS else 0
        gauge = bar(len(cards) / review.cards, columns, style_of(player), self.marker)
        return Content.assemble(badge(player), f" {score} ", gauge, " " * bool(columns))

    def _side_by_side(self, scene: Scene, width: int, height: int) -> Iterator[Row]:
        """A's cards on the left and B's on the right, fanned out if there is room."""
        if scene.hands_hidden:
            yield from [""] * ((height - 1) // 2)
            yield centred(Content.styled("The hands are hidden. H shows them.", "$muted"), width)
            return
        a, b = (_held_by(player, scene) for player in scene.review.setup.seats)
        fans = (height - 1) // _ROWS_A_FAN
        pitch = card_art.pitch_for(scene.review.distinct_cards)
        places = (width - _GAP - 2) // pitch
        if fans and fans * (places - 1) >= scene.review.cards:
            in_a, in_b = _shared(places, *(ceil(len(cards) / fans) for cards in (a, b)))
            left = self._fanned(a, Seat.A, in_a, pitch)
            right = self._fanned(b, Seat.B, in_b, pitch)
        else:
            left_words, right_words = _words(a), _words(b)
            needs = (_width_for(words, height) for words in (left_words, right_words))
            in_a, in_b = _shared(width - _GAP, *needs)
            left, right = _flowed(left_words, in_a, height), _flowed(right_words, in_b, height)
        indent = width - max(map(len, right), default=0)
        for start, end in zip_longest(left, right, fillvalue=Content()):
            yield start.truncate(indent, pad=True) + end

    def _fanned(self, cards: Sequence[_Held], player: Seat, most: int, pitch: int) -> list[Content]:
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


def _held_by(player: Seat, scene: Scene) -> list[_Held]:
    holding, so_far = scene.frame.position[player], scene.frame.so_far
    cards = holding.hand + holding.pile
    first_won = len(cards) - len(so_far.picked_up(player))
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


def _outline(held: _Held, player: Seat) -> Outline:
    style = style_of(player) if held.just_won else "$faint"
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
