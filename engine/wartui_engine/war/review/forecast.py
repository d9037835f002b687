"""The players' chances all through a game, worked out as it is asked for and then kept."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from threading import Lock

from wartui_engine.jobs import Job, in_order
from wartui_engine.war.review.chance import Chance, sharpening_chances
from wartui_engine.war.review.replay import Review
from wartui_engine.war.review.rounds import Act, Frame, Seat

Place = tuple[int, int]
"""The rounds done, and the reshuffles since. Laying a card whose place was known tells nothing."""

_MOST_POINTS = 1024
_FEWEST_POINTS = 16
_ROUNDS_A_FRAME = 5_000_000_000
_ROUNDS_A_POINT = 40_000_000
_ROUNDS_A_CURVE = 3_000_000_000
"""Budgets of `Chance.effort`. Ordinary games stay inside them; huge decks would take hours."""
_MOST_HALVINGS = 200


@dataclass(frozen=True)
class Swing:
    """A round, with the chances before and after it."""

    round: int
    before: Chance
    after: Chance

    @property
    def player(self) -> Seat:
        """Whose chance moved most."""
        return max(self.after.wins, key=lambda seat: abs(self._rise(seat)))

    @property
    def size(self) -> float:
        return abs(self._rise(self.player))

    @property
    def beyond_doubt(self) -> bool:
        return self.size > sum(end.wins[self.player].margin for end in (self.before, self.after))

    def _rise(self, player: Seat) -> float:
        return self.after.wins[player].estimate - self.before.wins[player].estimate


class Forecast:
    """The chances of one game. Threads may work them out while others read what is known."""

    def __init__(self, review: Review) -> None:
        self.review = review
        self._known: dict[Place, Chance] = {}
        self._improving = Lock()

    @property
    def has_simulated(self) -> bool:
        return any(chance.games for chance in self._known.copy().values())

    def known(self, frame: Frame) -> Chance | None:
        """The best estimate so far, without any work."""
        return self._known_at(_place(frame))

    def known_after(self, number: int) -> Chance | None:
        """The same, for the end of a round."""
        return self._known_at((number, 0))

    def known_curve(self, last: int) -> dict[int, Chance]:
        """The estimates so far, by round, from the deal up to round `last`."""
        numbers = {number for number, _ in self._known.copy() if number < last}
        chances = {number: self.known_after(number) for number in sorted({0, *numbers, last})}
        return {number: chance for number, chance in chances.items() if chance}

    def chance(self, frame: Frame, job: Job | None = None, budget: int = _ROUNDS_A_FRAME) -> Chance:
        """The chances at a frame: to one point, or as near as a `budget` of effort comes."""

        def will_do(chance: Chance) -> bool:
            return chance.precise or chance.effort >= budget

        best = self.known(frame)
        if best and will_do(best):
            return best
        setup = self.review.setup_at(frame)
        for best in sharpening_chances(setup, self.review.seed, job or Job()):
            self._keep_if_better(_place(frame), best)
            if will_do(best):
                break
        return self._known[_place(frame)]

    def curve(self, last: int | None = None, job: Job | None = None) -> dict[int, Chance]:
        """The chances after each round up to `last`, or after evenly spaced ones in a long game.

        It is filled in from coarse to fine, so `known_curve` has its shape almost at once.
        """
        last = self.review.rounds if last is None else min(last, self.review.rounds)
        spacing = 1 << (last // _FEWEST_POINTS).bit_length()
        while spacing and last // spacing <= _MOST_POINTS:
            chances = self._points([*range(0, last, spacing), last], job or Job())
            if sum(chance.effort for chance in chances) > _ROUNDS_A_CURVE:
                break
            spacing //= 2
        return self.known_curve(last)

    def biggest_swing(self, job: Job | None = None) -> Swing | None:
        """The round that moved a chance most; None if none moved one beyond doubt.

        Where the curve skips rounds, its steepest step is halved until it is one round wide.
        """
        job = job or Job()
        curve, spent = self.curve(job=job), 0
        for _ in range(_MOST_HALVINGS):
            start, swing = max(_steps(curve), key=lambda step: step[1].size)
            if swing.round == start + 1 or not swing.beyond_doubt or spent > _ROUNDS_A_CURVE:
                break
            middle = (start + swing.round) // 2
            curve[middle] = self._point(middle, job)
            spent += curve[middle].effort
        single = [swing for start, swing in _steps(curve) if swing.round == start + 1]
        doubtless = [swing for swing in single if swing.beyond_doubt]
        return max(doubtless, key=lambda swing: swing.size, default=None)

    def _keep_if_better(self, place: Place, chance: Chance) -> None:
        """Two threads may work on one place, and the slower must not undo the other's work."""
        with self._improving:
            if chance.games >= self._known.get(place, chance).games:
                self._known[place] = chance

    def _known_at(self, place: Place) -> Chance | None:
        review, (rounds_done, _) = self.review, place
        if review.result and (rounds_done == review.rounds or not review.setup.chance_in_play):
            return Chance.of_certain(review.result.outcome, review.setup.seats)
        return self._known.get(place)

    def _points(self, numbers: Iterable[int], job: Job) -> list[Chance]:
        return list(in_order((partial(self._point, number, job) for number in numbers), job=job))

    def _point(self, number: int, job: Job) -> Chance:
        known = self.known_after(number)
        if known and (known.precise or known.effort >= _ROUNDS_A_POINT):
            return known
        return self.chance(self.review.after(number), job, _ROUNDS_A_POINT)


def _place(frame: Frame) -> Place:
    under_way = () if frame.between_rounds else frame.so_far.moves
    return frame.rounds_done, sum(move.act is Act.RESHUFFLE for move in under_way)


def _steps(curve: dict[int, Chance]) -> list[tuple[int, Swing]]:
    """Each pair of neighbouring points, as the first one's round and the swing to the second."""
    return [(start, Swing(end, curve[start], curve[end])) for start, end in pairwise(sorted(curve))]
