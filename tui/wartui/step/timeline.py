"""A game round by round, as charts and as columns. `wartui play` draws these too: no Textual."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil

from wartui.export import Columns, estimate_columns
from wartui.text.figures import percent_tick
from wartui.widgets.plot.chart import (
    Axis,
    Band,
    Bars,
    Chart,
    Cursor,
    Dots,
    Layer,
    Level,
    Line,
    Mark,
    Tick,
    Upright,
)
from wartui_engine.war import Chance, Outcome, Review, Seat, Setup

_WAR = "x"
_ARROWS = {Outcome.B: "▲", Outcome.A: "▼"}
_MOST_POINTS = 600
_ROWS_FOR_TWO_LANES = 10
_TOO_SMALL_TO_DRAW = 0.02


def style_of(player: Seat) -> str:
    return f"$player-{player}"


def usually_watched(setup: Setup) -> Seat | None:
    """The four-aces puzzle asks about B. Any other game is about everyone."""
    is_puzzle = setup.deal == "four-aces" and setup.players == 2 and not setup.typed
    return Outcome.B if is_puzzle else None


@dataclass(frozen=True)
class Timeline:
    """The rounds up to `last`, on an axis of `span` rounds.

    Heights are shares, of certainty or of all the cards. Wars and captures are marked below 0.
    """

    review: Review
    chances: Mapping[int, Chance]
    last: int
    span: int
    of_cards: bool
    watched: Seat | None = None
    """The one player to draw, if not all."""

    @property
    def players(self) -> tuple[Seat, ...]:
        return (self.watched,) if self.watched else self.review.setup.seats

    @property
    def name(self) -> str:
        if self.watched:
            return f"{self.watched.name}'s {'cards' if self.of_cards else 'chance'}"
        return "Cards held" if self.of_cards else "Chances"

    @property
    def legend(self) -> str:
        top, seats = self.review.top_rank.singular, self.review.setup.seats
        if len(seats) > 2:
            return f"{_WAR} war  A–{seats[-1].name} wins {self.review.top_rank.with_article}"
        return f"{_WAR} war  {_ARROWS[Outcome.B]} {top} to B  {_ARROWS[Outcome.A]} to A"

    @property
    def margin(self) -> int:
        """The widest "±" of any chance, in whole points."""
        return ceil(100 * max((chance.margin for chance in self.chances.values()), default=0))

    def columns(self) -> Columns:
        numbers, seats = range(self.last + 1), self.review.setup.seats
        columns = {"round": numbers} | {
            f"{seat}_cards": self.review.cards_held(seat)[: self.last + 1] for seat in seats
        }
        known = [self.chances.get(number) for number in numbers]
        chances = (
            estimate_columns(f"{seat}_wins", (each.wins[seat] if each else None for each in known))
            for seat in seats
        )
        return {name: values for part in (columns, *chances) for name, values in part.items()}

    # On screen

    def in_lines(self, cursor: int, columns: int, rows: int) -> Chart:
        """Where all that one of two players loses goes to the other, one line does for both."""
        lanes = 2 if rows >= _ROWS_FOR_TWO_LANES else 1
        row, parts = 1 / (rows - lanes), 4 if rows > 12 else 2
        if self._is_tug_of_war:
            curves, ticks = [*self._curve(Outcome.B, "$foreground")], self._two_way_ticks(parts)
        else:
            curves, ticks = [*self._curves(), *self._letters()], self._ticks(parts)
        layers = [
            *curves,
            *self._marks(columns, wars_at=(0.5 - lanes) * row, captures_at=-0.5 * row),
            Cursor(cursor, "$accent"),
            *self._loop(),
            Level(0.5, style="$faint"),
        ]
        # A hair lower than the lanes reach, so that a height of 0 is in the row above them.
        return Chart(self._rounds, Axis(-lanes * row * 1.0001, 1, ticks=ticks), layers)

    def in_strips(self, cursor: int, columns: int, rows: int) -> list[tuple[Chart, int]]:
        """A chart for each player and then one for the marks, each with its height in rows."""
        count = len(self.players)
        each = max((rows - 1) // count, 1)
        # A solid cursor passes behind the bars, and so would be lost in a single row.
        pointer = Cursor(cursor, "$accent") if each > 1 else Mark(cursor, 0, "│", "$accent")
        strips = []
        for seat in self.players:
            numbers, shares = self._points(seat, 2 * columns)
            middles = [(one + other) / 2 for one, other in pairwise(numbers)]
            edges = [-0.5, *middles, numbers[-1] + 0.5] if numbers else []
            layers = [Bars(edges, shares, style_of(seat)), pointer, *self._loop(labelled=False)]
            y = Axis(0, self.strip_top, ticks=[(0, seat.name)])
            strips.append((Chart(self._rounds, y, layers), each))
        if spare := rows - each * count:
            marks = self._marks(columns, wars_at=1 - min(1.5 / spare, 1), captures_at=1)
            layers = [*marks, Cursor(cursor, "$accent"), *self._loop()]
            strips.append((Chart(self._rounds, Axis(0, 1, ticks=[(1, " ")]), layers), spare))
        return strips

    @cached_property
    def strip_top(self) -> float:
        """The share that fills a strip. Among several players, all start out small."""
        most = max(max(self._points(seat)[1], default=0) for seat in self.players)
        return next(top for top in (0.25, 0.5, 1) if most <= top)

    def height_label(self, share: float) -> str:
        return f"{share * self.review.cards:.0f}" if self.of_cards else percent_tick(share)

    # On paper

    def on_paper(self) -> Chart:
        marks = list(self._marks(_MOST_POINTS // 8, wars_at=-0.08, captures_at=-0.035))
        top = self.review.top_rank.singular
        meanings = {_WAR: "war"} | {sign: f"{top} to {to.name}" for to, sign in _ARROWS.items()}
        dots = [
            Dots([m.x for m in same], [m.y for m in same], (), (), False, sign, same[0].style, name)
            for sign, name in meanings.items()
            if (same := [mark for mark in marks if mark.text == sign])
        ]
        letters = [mark for mark in marks if mark.text not in meanings]
        key = f" (a letter below 0: who won {self.review.top_rank.with_article})" * bool(letters)
        within = "" if self.of_cards else f" (± {self.margin} or better)"
        return Chart(
            Axis(0, self.last, whole=True, name=f"Round{key}"),
            Axis(-0.11, 1.01, ticks=self._ticks(4), name=self.name + within),
            [*self._curves(), *dots, *letters, *self._loop(), Level(0.5, style="$faint")],
            title=f"{self.name} through one game of War",
        )

    # Their parts

    @property
    def _rounds(self) -> Axis:
        return Axis(0, self.span, whole=True)

    @property
    def _is_tug_of_war(self) -> bool:
        if len(self.players) != 2:
            return False
        if self.of_cards:
            return self.review.setup.standoff != "discard"
        return all(chance.undecided < _TOO_SMALL_TO_DRAW for chance in self.chances.values())

    def _ticks(self, parts: int) -> list[Tick]:
        whole = self.review.cards if self.of_cards else 100
        shares = (round(whole * part / parts) / whole for part in range(parts + 1))
        return [(share, self.height_label(share).rjust(len("100%"))) for share in shares]

    def _two_way_ticks(self, parts: int) -> list[Tick]:
        def label(share: float) -> str:
            leader = "B" if share > 0.5 else "A"
            return (
                "even" if share == 0.5 else f"{leader} {self.height_label(max(share, 1 - share))}"
            )

        return [(share, label(share)) for share, _ in self._ticks(parts)]

    def _points(self, player: Seat, most: int = _MOST_POINTS) -> tuple[list[int], list[float]]:
        if self.of_cards:
            numbers = [*range(0, self.last, self.span // most + 1), self.last]
            held = self.review.cards_held(player)
            return numbers, [held[number] / self.review.cards for number in numbers]
        numbers = list(self.chances)
        return numbers, [self.chances[number].wins[player].estimate for number in numbers]

    def _curves(self) -> Iterator[Layer]:
        for seat in self.players:
            yield from self._curve(seat, style_of(seat), "" if self.watched else seat.name)

    def _curve(self, player: Seat, style: str, label: str = "") -> Iterator[Layer]:
        numbers, shares = self._points(player)
        if not (self.of_cards or all(chance.precise for chance in self.chances.values())):
            wins = [chance.wins[player] for chance in self.chances.values()]
            yield Band(numbers, [each.low for each in wins], [each.high for each in wins])
        yield Line(numbers, shares, style, label)

    def _letters(self) -> Iterator[Mark]:
        """Each of several lines is named near its end, a little apart from the others."""
        for place, seat in enumerate(() if self.watched else self.players):
            numbers, shares = self._points(seat)
            if numbers:
                at = bisect_left(numbers, numbers[-1] - place * self.span / 20)
                yield Mark(numbers[at], shares[at], seat.name, f"bold {style_of(seat)}")

    def _marks(self, columns: int, wars_at: float, captures_at: float) -> Iterator[Mark]:
        review = self.review
        for number in self._one_a_column(review.next_war, columns):
            yield Mark(number, wars_at, _WAR, "$muted")
        for number in self._one_a_column(review.next_capture, columns):
            if captor := review.taker(number):
                sign = _ARROWS[captor] if review.setup.players == 2 else captor.name
                yield Mark(number, captures_at, sign, style_of(captor))

    def _one_a_column(self, find: Callable[[int], int | None], columns: int) -> Iterator[int]:
        """The rounds that `find` leads to, passing over those that would be drawn in one place."""
        stride = self.span // (2 * columns)
        number = find(0)
        while number is not None and number <= self.last:
            yield number
            number = find(number + stride)

    def _loop(self, labelled: bool = True) -> Iterator[Layer]:
        result = self.review.result
        if result and result.loop_start is not None and self.last == result.rounds:
            label = f" loop of {result.period:,} from {result.loop_start:,} " * labelled
            yield Upright(result.rounds, style="$accent")
            yield Upright(result.loop_start, label, "$accent")
