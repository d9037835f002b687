"""Every position of a size as a table, in the alphabetical order of its owners.

Row number i is the position whose owners spell i in binary, with A for 0 and the lowest card first.
"""

import re
from collections.abc import Generator, Iterable
from functools import cache, cached_property, partial

from wartui_engine.errors import InputError, quoted
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import payoffs
from wartui_engine.peer_pressure.averages import TABLE_LIMIT
from wartui_engine.peer_pressure.cuts import PHI
from wartui_engine.peer_pressure.position import Player, Verdict
from wartui_engine.quantities import checked_count, parse_count
from wartui_engine.tables import Array, Column, Holds, Query, Scan, Selection, Sift, Sifted, Source

_PLAYERS, _VERDICTS = (tuple(each.value for each in kind) for kind in (Player, Verdict))
_extra = partial(Column, extra=True)
POSITION_COLUMNS = (
    Column("owners", "Who holds each card, lowest first, as solve takes it.", Holds.TEXT),
    Column("alice_cards", "The cards in Alice's hand."),
    Column("verdict", "Who can force a win: alice, bob or neither.", Holds.WORD, _VERDICTS),
    Column("value", "Alice's chance with best play, from 0 to 1.", Holds.REAL, costly=True),
    Column("alice_margin", "The margin of Alice's best cut. Over 0, she wins.", Holds.REAL),
    Column("bob_margin", "The margin of Bob's best cut.", Holds.REAL),
    Column("alice_battles", "The battles that Alice can be sure to win."),
    Column("bob_battles", "The battles that Bob can be sure to win."),
    _extra("cards", "The cards in both hands."),
    _extra("bob_cards", "The cards in Bob's hand."),
    _extra("more_cards", "Who has more cards: alice, bob or neither.", Holds.WORD, _VERDICTS),
    _extra("top_card", "Who holds the highest card: alice or bob.", Holds.WORD, _PLAYERS),
    _extra("bottom_card", "Who holds the lowest card.", Holds.WORD, _PLAYERS),
    _extra("top_run", "How many of the highest cards are all in one hand."),
    _extra("runs", "The stretches of neighbouring cards in one hand."),
    _extra("alice_total", "The sum of Alice's cards, numbered from 1."),
    _extra("bob_total", "The sum of Bob's cards."),
)

_ROWS_A_BATCH = 1 << 16
_SOLVED_ONE_BY_ONE = 100
"""More positions than this lead to most of the table, which is then quicker solved whole."""
_LEVELS = ((0, 1), (1, 2), (3, 5), (8, 13), (21, 34))
"""The weights of an own low card and a rival's. Higher levels matter only in larger decks."""


def positions(
    cards: int | Iterable[int],
    columns: str | Iterable[str] = (),
    *,
    where: str | Iterable[str] = (),
    top: int | None = None,
    bottom: int | None = None,
    by: str | None = None,
    job: Job | None = None,
) -> Selection:
    """The positions of a size, or of several, as a dict of arrays that `pandas.DataFrame` takes.

    It has the usual `POSITION_COLUMNS`, and any other that is named. `where` keeps the positions
    that meet conditions such as "verdict!=top_card". Of those, `top` keeps so many that are largest
    in the column `by`, or `bottom` so many that are smallest.
    """
    query = Query.parse(POSITION_COLUMNS, columns, where, top, by, bottom)
    return Scan(PositionTable(cards), query).run(job)


def parse_sizes(text: str) -> range:
    """A number of cards, or a range of them such as 1-12."""
    ends = re.split(r"(?<=[0-9])\s*(?:-|–|\.\.|to)", text, maxsplit=1)
    counts = [parse_count(end, "cards", most=TABLE_LIMIT) for end in ends]
    if counts[0] > counts[-1]:
        raise InputError(f"The range {quoted(text)} runs backwards. Put the fewer cards first.")
    return range(counts[0], counts[-1] + 1)


class PositionTable(Source):
    """The 2ⁿ positions of each size, empty hands included."""

    noun, columns = "position", POSITION_COLUMNS

    def __init__(self, cards: int | Iterable[int]) -> None:
        given = cards if isinstance(cards, Iterable) and not isinstance(cards, str) else [cards]
        sizes = {checked_count(size, "cards", least=1, most=TABLE_LIMIT) for size in given}
        if not sizes:
            raise InputError("No number of cards was given.")
        self.sizes = sorted(sizes)
        self.size = sum(1 << size for size in sizes)

    def batches(self, sift: Sift, job: Job) -> Generator[Sifted, None, None]:
        for cards in self.sizes:
            deck = _ColumnsOfSize(cards, job)
            for first in range(0, 1 << cards, _ROWS_A_BATCH):
                yield sift(min(1 << cards, _ROWS_A_BATCH), partial(deck.column, first))


class _ColumnsOfSize:
    """The columns of one size. Most are sums over the cards, looked up half a deck at a time."""

    def __init__(self, cards: int, job: Job) -> None:
        self._cards, self._job = cards, job
        self._high = cards // 2
        self._everything = (1 << cards) - 1
        self._values_asked = 0

    def column(self, first: int, name: str, rows: Array) -> Array:
        """A column of Bob's is Alice's in the position with the hands swapped."""
        numbers = rows + first
        if name.startswith("bob_"):
            name, numbers = name.replace("bob", "alice"), numbers ^ self._everything
        found: Array = getattr(self, name)(numbers)
        return found

    def owners(self, numbers: Array) -> Array:
        import numpy as np

        bits = np.unpackbits(numbers.astype(">u4").view(np.uint8)).reshape(-1, 32)
        letters: Array = bits[:, -self._cards :] + np.uint8(ord("A"))
        return letters.view(f"S{self._cards}").ravel()

    def cards(self, numbers: Array) -> Array:
        return _ones(numbers) + _ones(numbers ^ self._everything)

    def alice_cards(self, numbers: Array) -> Array:
        return self._cards - _ones(numbers)

    def more_cards(self, numbers: Array) -> Array:
        return _who(2 * _ones(numbers) < self._cards, 2 * _ones(numbers) > self._cards)

    def top_card(self, numbers: Array) -> Array:
        return numbers & 1

    def bottom_card(self, numbers: Array) -> Array:
        return numbers >> (self._cards - 1)

    def top_run(self, numbers: Array) -> Array:
        changes = self._changes(numbers) | (1 << (self._cards - 1))
        return _ones(changes ^ (changes - 1))

    def runs(self, numbers: Array) -> Array:
        return _ones(self._changes(numbers)) + 1

    def _changes(self, numbers: Array) -> Array:
        """A bit for each card whose neighbour below is in the other hand."""
        changes: Array = (numbers ^ (numbers >> 1)) & (self._everything >> 1)
        return changes

    def alice_total(self, numbers: Array) -> Array:
        return self._summed(numbers, tuple(range(1, self._cards + 1)))

    def alice_margin(self, numbers: Array) -> Array:
        return self._best_margin(numbers, 1.0, PHI).round(12)

    def alice_battles(self, numbers: Array) -> Array:
        import numpy as np

        best = np.max([self._best_margin(numbers, *level) for level in _LEVELS], axis=0)
        battles: Array = _ones(numbers) + np.minimum(best, 0)
        return battles

    def verdict(self, numbers: Array) -> Array:
        return _who(
            self.alice_margin(numbers) > 0, self.alice_margin(numbers ^ self._everything) > 0
        )

    def value(self, numbers: Array) -> Array:
        verdicts = self.verdict(numbers)
        values: Array = (verdicts == _VERDICTS.index(Verdict.ALICE)).astype(float)
        is_open = verdicts == _VERDICTS.index(Verdict.NEITHER)
        hands = self._summed(numbers[is_open], tuple(1 << place for place in range(self._cards)))
        self._values_asked += len(hands)
        if self._values_asked > _SOLVED_ONE_BY_ONE:
            values[is_open] = self._every_value[hands]
        elif len(hands):
            values[is_open] = payoffs.values(hands, self._cards, self._job)
        return values

    @cached_property
    def _every_value(self) -> Array:
        import numpy as np

        return payoffs.values(np.arange(1 << self._cards), self._cards, self._job)

    def _halves(self, numbers: Array) -> tuple[Array, Array]:
        return numbers >> self._high, numbers & ((1 << self._high) - 1)

    def _summed(self, numbers: Array, worths: tuple[int, ...]) -> Array:
        """The total worth of Alice's cards. `worths` has one for each card, lowest first."""
        (low, high), half = self._halves(numbers), self._cards - self._high
        total: Array = _totals(worths[:half])[low] + _totals(worths[half:])[high]
        return total

    def _best_margin(self, numbers: Array, own: float, rival: float) -> Array:
        """That of Alice's best cut, given the weights of her low cards and Bob's."""
        import numpy as np

        low, high = self._halves(numbers)
        low_all_low, _, low_best = _margins(self._cards - self._high, own, rival)
        _, high_all_high, high_best = _margins(self._high, own, rival)
        best: Array = np.maximum(
            low_best[low] + high_all_high[high], low_all_low[low] + high_best[high]
        )
        return best


@cache
def _totals(worths: tuple[int, ...]) -> Array:
    import numpy as np

    totals = np.zeros(1, np.int64)
    for worth in worths:
        totals = np.add.outer(totals, (worth, 0)).ravel()
    return totals


@cache
def _margins(cards: int, own: float, rival: float) -> tuple[Array, Array, Array]:
    """For each position of a few cards: Alice's margin with all low, all high, and the best cut."""
    import numpy as np

    as_low, as_high = (own, -rival), (own + rival, -own - 2 * rival)
    all_low = all_high = best = np.zeros(1, type(rival))
    for _ in range(cards):
        all_low, all_high = (
            np.add.outer(all_low, as_low).ravel(),
            np.add.outer(all_high, as_high).ravel(),
        )
        best = np.maximum(np.add.outer(best, as_high).ravel(), all_low)
    return all_low, all_high, best


def _ones(numbers: Array) -> Array:
    import numpy as np

    return np.bitwise_count(numbers).astype(np.int64)


def _who(is_alice: Array, is_bob: Array) -> Array:
    """Places in `_VERDICTS`."""
    places: Array = 2 - 2 * is_alice - is_bob
    return places
