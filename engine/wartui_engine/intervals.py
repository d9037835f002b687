"""95% confidence intervals for shares and means."""

from dataclasses import dataclass
from math import sqrt

Z = 1.959963984540054
"""The point of the standard normal distribution that leaves 2.5% in each tail."""


@dataclass(frozen=True)
class Estimate:
    """A figure with its 95% interval. An exact figure has an interval of no width."""

    estimate: float
    low: float
    high: float

    @classmethod
    def exactly(cls, value: float) -> "Estimate":
        return cls(value, value, value)

    @property
    def margin(self) -> float:
        """The "±" to show: the longer arm, since an interval near 0 or 1 is lopsided."""
        return max(self.high - self.estimate, self.estimate - self.low)


def wilson(hits: int, trials: int) -> Estimate:
    """The share `hits / trials` with Wilson's score interval, which is sound near 0 and 1."""
    if trials == 0:
        return Estimate(0.5, 0.0, 1.0)
    weight = trials + Z**2
    centre = (hits + Z**2 / 2) / weight
    arm = Z * sqrt(hits * (trials - hits) / trials + Z**2 / 4) / weight
    low = 0.0 if hits == 0 else centre - arm
    high = 1.0 if hits == trials else centre + arm
    return Estimate(hits / trials, low, high)


def mean_of(count: int, total: int, total_of_squares: int) -> Estimate | None:
    """The mean of counts with its normal interval; None until two of them show a spread."""
    if count < 2:
        return None
    mean = total / count
    variance = (count * total_of_squares - total**2) / (count * (count - 1))
    arm = Z * sqrt(variance / count)
    return Estimate(mean, max(mean - arm, 0.0), mean + arm)
