"""When a run stops, and how far off that is."""

from dataclasses import dataclass
from math import inf, isfinite

from wartui_engine.errors import InputError
from wartui_engine.intervals import Z
from wartui_engine.war.runs.tally import Score, Tally
from wartui_engine.war.setup import MAX_GAMES


@dataclass(frozen=True)
class Stop:
    """Limits on a whole run, counted from its first game. It stops at the first that it meets."""

    games: int | None = None
    precision: float | None = None
    """The "±" of B's chance to reach, as a probability: 0.001 is a tenth of a point."""
    seconds: float | None = None

    def __post_init__(self) -> None:
        for name, limit in vars(self).items():
            if limit is not None and not (isfinite(limit) and limit > 0):
                raise InputError(f"{name} must be a number above 0, not {limit}.")
        if self.games is not None and (self.games % 1 or self.games > MAX_GAMES):
            raise InputError(f"games must be a whole number up to {MAX_GAMES:,}, not {self.games}.")

    @property
    def most_games(self) -> int:
        return int(self.games or MAX_GAMES)

    def precise(self, score: Score) -> bool:
        return self.precision is not None and score.chance.margin <= self.precision

    def reached(self, tally: Tally, seconds: float) -> bool:
        return (
            tally.games >= self.most_games
            or seconds >= (self.seconds or inf)
            or any(map(self.precise, tally.curve[-1:]))
        )

    def fraction(self, tally: Tally, seconds: float) -> float | None:
        """About how much of the run is done; None if it has no limit."""
        if self.reached(tally, seconds):
            return 1.0
        shares = []
        if self.games:
            shares.append(tally.games / self.games)
        if self.seconds:
            shares.append(seconds / self.seconds)
        if self.precision:
            chance = tally.b_wins.estimate
            needed = Z**2 * (chance * (1 - chance) / self.precision + 1) / self.precision
            shares.append(tally.games / (needed * _TO_THE_NEXT_MILESTONE))
        return min(max(shares), 0.99) if shares else None

    def seconds_left(self, tally: Tally, seconds: float) -> float | None:
        done = self.fraction(tally, seconds)
        return seconds * (1 - done) / done if done else None


_TO_THE_NEXT_MILESTONE = 1.02
