"""The distribution of game lengths, kept exactly."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import ceil

import numpy as np
from numpy.typing import NDArray

from wartui_engine.intervals import Estimate, mean_of

Counts = NDArray[np.int64]


def _empty() -> Counts:
    return np.zeros(0, np.int64)


@dataclass(frozen=True, eq=False)
class Lengths:
    """How many of the games that ended took each number of rounds."""

    rounds: Counts = field(default_factory=_empty)
    """Every length that occurred, shortest first."""
    counts: Counts = field(default_factory=_empty)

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
        return Lengths(rounds, counts)

    @property
    def games(self) -> int:
        return int(self._at_most[-1])

    @cached_property
    def total(self) -> int:
        """The rounds of all these games."""
        return int(self.rounds @ self.counts)

    @cached_property
    def mean(self) -> Estimate | None:
        """The mean with its interval, once two games have ended."""
        # Squares overflow 64 bits. Taken about the median, they lose nothing that shows as floats.
        middle = self.median or 0
        spread = int(np.sum(np.square(self.rounds - middle, dtype=float) * self.counts))
        squares = spread + middle * (2 * self.total - middle * self.games)
        return mean_of(self.games, self.total, squares)

    @property
    def median(self) -> int | None:
        return self.percentile(50)

    @property
    def longest(self) -> int | None:
        return self.percentile(100)

    def percentile(self, percent: float) -> int | None:
        """The least length that this percentage of the games did not exceed."""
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
