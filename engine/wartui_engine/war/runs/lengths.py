"""The distribution of game lengths, kept exactly."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wartui_engine.errors import InputError
from wartui_engine.intervals import LEVEL, Estimate, mean_of, wilson

Counts = NDArray[np.int64]


@dataclass(frozen=True)
class Sampling:
    """How sure counts of games make us. Every estimate of a run comes from here."""

    exact: bool = False
    """Whether the games are all the games there are, so that no figure has an interval."""
    long_game: float = 1
    """The rounds of a long game of this set-up. A small sample may not have met one yet."""

    def share(self, hits: int, games: int, level: float = LEVEL) -> Estimate:
        exact = self.exact and games
        return Estimate.exactly(hits / games) if exact else wilson(hits, games, level)

    def mean(
        self, games: int, total: int, squares: int, level: float = LEVEL, a_round: float = 1
    ) -> Estimate | None:
        """Of rounds, or of something else that happens `a_round` times a round."""
        if self.exact and games:
            return Estimate.exactly(total / games)
        return mean_of(games, total, squares, max(self.long_game * a_round, 1), level)


class LengthCount(NamedTuple):
    """The games of one length, as a share of those that ended, alone and with all shorter ones."""

    rounds: int
    games: int
    share: float
    cumulative_share: float


def _empty() -> Counts:
    return np.zeros(0, np.int64)


@dataclass(frozen=True, eq=False)
class Lengths:
    """How many of the games that ended took each number of rounds."""

    rounds: Counts = field(default_factory=_empty)
    """Every length that occurred, shortest first."""
    counts: Counts = field(default_factory=_empty)
    sampling: Sampling = field(default_factory=Sampling)

    def __iter__(self) -> Iterator[LengthCount]:
        """The rows of a table, as `pandas.DataFrame` takes them."""
        shares = self.counts / self.games, self._at_most[1:] / self.games
        columns = (column.tolist() for column in (self.rounds, self.counts, *shares))
        return map(LengthCount, *columns)

    def __repr__(self) -> str:
        return f"<Lengths of {self.games:,} games: mean {self.mean}, median {self.median}>"

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Lengths)
            and np.array_equal(self.rounds, other.rounds)
            and np.array_equal(self.counts, other.counts)
        )

    def __add__(self, other: "Lengths") -> "Lengths":
        # Big decks have lengths by the hundred thousand, so insert the few new ones, don't sort.
        places = np.searchsorted(self.rounds, other.rounds)
        new = places == np.searchsorted(self.rounds, other.rounds, side="right")
        rounds = np.insert(self.rounds, places[new], other.rounds[new])
        counts = np.insert(self.counts, places[new], 0)
        counts[np.searchsorted(rounds, other.rounds)] += other.counts
        merged = Lengths(rounds, counts, self.sampling)
        # Summing that many squares afresh after every batch would cost more than playing it.
        vars(merged).update(total=self.total + other.total, squares=self.squares + other.squares)
        return merged

    @property
    def games(self) -> int:
        return int(self._at_most[-1])

    @cached_property
    def total(self) -> int:
        """The rounds of all these games."""
        return int(self.rounds @ self.counts)

    @cached_property
    def squares(self) -> int:
        """The sum of the squares of their rounds."""
        if not self.games or self.total * int(self.rounds[-1]) < 2**63:
            return int(self.rounds * self.counts @ self.rounds)
        return int((self.rounds * self.counts).astype(object) @ self.rounds)

    @property
    def mean(self) -> Estimate | None:
        """None until a game has ended."""
        return self.sampling.mean(self.games, self.total, self.squares)

    @property
    def median(self) -> int | None:
        return self.percentile(50)

    @property
    def longest(self) -> int | None:
        return self.percentile(100)

    def percentile(self, percent: float | Fraction) -> int | None:
        """The least length that this percentage of the games did not exceed."""
        if not 0 <= percent <= 100:
            raise InputError(f"a percentile is from 0 to 100, not {percent}.")
        if not self.games:
            return None
        rank = max(ceil(Fraction(str(percent)) * self.games / 100), 1)
        return int(self.rounds[np.searchsorted(self._at_most, rank) - 1])

    def ended_by(self, rounds: int) -> int:
        """How many games took at most this many rounds."""
        return int(self._at_most[np.searchsorted(self.rounds, rounds, side="right")])

    def histogram(self, most_bins: int, up_to_percentile: float = 99.5) -> "Histogram":
        """Bins of equal width from round 1 on.

        Most games have the same parity of length, so bins of odd width would make a comb. The
        width is therefore always even, and a round number.
        """
        reach = self.percentile(up_to_percentile) or 1
        widths = (step * 10**power for power in range(10) for step in (2, 4, 6, 8, 10))
        width = next(width for width in widths if width * max(most_bins, 1) >= reach)
        ended = [self.ended_by(edge) for edge in range(0, reach + width, width)]
        return Histogram(width, tuple(np.diff(ended).tolist()), self.games - ended[-1])

    @cached_property
    def _at_most(self) -> Counts:
        """How many games lie before each place in `rounds`, and then the total."""
        return np.concatenate(([0], np.cumsum(self.counts)))


@dataclass(frozen=True)
class Histogram:
    """Bin `i` counts the games of more than `i * width` rounds and at most `(i + 1) * width`."""

    width: int
    counts: tuple[int, ...]
    beyond: int
    """The games that are longer than the last bin."""
