"""Confidence intervals for shares, means and differences. The usual level is 95%."""

from dataclasses import dataclass
from functools import cache
from math import inf, sqrt

LEVEL = 0.95
Z = 1.959963984540054
"""The point of the standard normal distribution that leaves 2.5% in each tail."""
FEWEST_FOR_A_MEAN = 30
_WIDEST_ARM = 0.6
"""As a share of the mean. Past this, the sample is too small to bound the mean at all."""


@dataclass(frozen=True)
class Estimate:
    """A figure with its interval, which has no width if the figure is exact.

    A mean of too few games to have an interval runs from 0 to infinity.
    """

    estimate: float
    low: float
    high: float

    @classmethod
    def exactly(cls, value: float) -> "Estimate":
        return cls(value, value, value)

    @property
    def margin(self) -> float:
        """The longer arm of the interval."""
        return max(self.high - self.estimate, self.estimate - self.low)

    @property
    def bounded(self) -> bool:
        return self.margin < inf

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __sub__(self, other: "Estimate") -> "Estimate":
        """The difference, with an interval that keeps its level however the two are correlated.

        The arms add, because no correlation can make a difference vary more than by the sum of
        the two standard errors.
        """
        return Estimate(
            self.estimate - other.estimate, self.low - other.high, self.high - other.low
        )

    def __str__(self) -> str:
        if not self.bounded:
            return f"{self.estimate:.6g} (no interval yet)"
        span = f"{self.low:.6g} to {self.high:.6g}" if self.margin else "exact"
        return f"{self.estimate:.6g} ({span})"


@cache
def z_of(level: float) -> float:
    """How many standard errors an interval of this level reaches to each side."""
    if level == LEVEL:
        return Z
    from statistics import NormalDist

    return NormalDist().inv_cdf((1 + level) / 2)


def wilson(hits: int, trials: int, level: float = LEVEL) -> Estimate:
    """The share `hits / trials` with Wilson's score interval, which is sound near 0 and 1."""
    if trials == 0:
        return Estimate(0.5, 0.0, 1.0)
    z = z_of(level)
    weight = trials + z**2
    centre = (hits + z**2 / 2) / weight
    arm = z * sqrt(hits * (trials - hits) / trials + z**2 / 4) / weight
    low = 0.0 if hits == 0 else centre - arm
    high = 1.0 if hits == trials else centre + arm
    return Estimate(hits / trials, low, high)


def mean_of(
    count: int, total: int, total_of_squares: int, unseen: float = 1, level: float = LEVEL
) -> Estimate | None:
    """The mean of counts with a long tail, such as game lengths. None if there are no counts.

    A sample that misses the tail has both a low mean and a low spread, so the normal interval
    falls short. This one takes the spread to grow in step with the mean, which lengthens the upper
    arm, and allows for one more count that lies `unseen` from the mean.
    """
    if count == 0:
        return None
    mean, z = total / count, z_of(level)
    if count < FEWEST_FOR_A_MEAN:
        return Estimate(mean, 0.0, inf)
    if total == 0:
        return Estimate(0.0, 0.0, z**2 * unseen / count)
    variance = ((count * total_of_squares - total**2) / count + unseen**2) / (count - 1)
    arm = z * sqrt(variance / count) / mean
    if arm > _WIDEST_ARM:
        return Estimate(mean, 0.0, inf)
    return Estimate(mean, mean / (1 + arm), mean / (1 - arm))
