"""When a run stops, and how far off that is."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from math import inf, isfinite

from wartui_engine.errors import InputError
from wartui_engine.intervals import Estimate, Z, wilson
from wartui_engine.war.dealing import is_symmetric
from wartui_engine.war.options import not_a_choice
from wartui_engine.war.outcome import SEATS
from wartui_engine.war.runs.tally import LENGTH, Tally
from wartui_engine.war.setup import MAX_GAMES, Setup

_FOLLOWABLE = (*map(str, SEATS), LENGTH)
_TO_THE_NEXT_MILESTONE = 1.02


@dataclass(frozen=True)
class Stop:
    """Limits on a whole run, counted from its first game. It stops at the first that it meets."""

    games: int | None = None
    precision: float | None = None
    """The "±" to reach. For a chance 0.001 is a tenth of a point; for the length, 0.1% of it."""
    seconds: float | None = None
    follow: str = "b"
    """What the precision is of: a seat's chance, from "a" to "f", or the mean "length"."""

    def __post_init__(self) -> None:
        for name, limit in self.limits.items():
            if not (isfinite(limit) and limit > 0):
                raise InputError(f"{name} must be a number above 0, not {limit}.")
        if self.games is not None and (self.games % 1 or self.games > MAX_GAMES):
            raise InputError(f"games must be a whole number up to {MAX_GAMES:,}, not {self.games}.")
        object.__setattr__(self, "follow", parse_follow(self.follow))

    @property
    def limits(self) -> dict[str, float]:
        """Those that are set. With none, the run has no end."""
        limits = {"games": self.games, "precision": self.precision, "seconds": self.seconds}
        return {name: limit for name, limit in limits.items() if limit is not None}

    @property
    def most_games(self) -> int:
        return int(self.games or MAX_GAMES)

    def check_fits(self, setup: Setup) -> None:
        if self.follow not in (LENGTH, *setup.seats):
            raise InputError(
                f"there is no player {self.follow.upper()} to follow in a game of "
                f"{setup.players}: follow another, or the length."
            )

    def precise_at(self, tally: Tally, after: int) -> int | None:
        """The first milestone past `after` games at which the estimate is precise enough."""
        if self.precision is None:
            return None
        if tally.exact:
            return next((score.games for score in tally.curve if score.games > after), None)
        return next(
            (games for games, gap in self._gaps(tally, after) if gap <= self.precision), None
        )

    def _gaps(self, tally: Tally, after: int) -> Iterator[tuple[int, float]]:
        """The "±" at each milestone, which depends on nothing that came after it."""
        if self.follow == LENGTH:
            # With no length to measure, what is to be known is that games do not end.
            for at in takewhile(lambda at: not at.ended, tally.checkpoints):
                if at.games > after:
                    yield at.games, wilson(0, at.games).high
        for games, *figures in tally.convergence(self.follow, after):
            known = Estimate(*figures)
            yield games, known.margin / ((known.estimate or 1) if self.follow == LENGTH else 1)

    def met_by(self, tally: Tally, seconds: float) -> str | None:
        """The limit that a run has reached: `exact`, `precision`, `games` or `seconds`."""
        if tally.curve and self.precise_at(tally, tally.curve[-1].games - 1):
            return "exact" if tally.exact else "precision"
        if tally.games >= self.most_games:
            return "games"
        return "seconds" if seconds >= (self.seconds or inf) else None

    def reached(self, tally: Tally, seconds: float) -> bool:
        return self.met_by(tally, seconds) is not None

    def outlasts(self, other: "Stop") -> bool:
        """Whether no run can reach this stop before it reaches the other."""
        return all(
            name in other.limits
            and (
                limit <= other.limits[name] and self.follow == other.follow
                if name == "precision"
                else limit >= other.limits[name]
            )
            for name, limit in self.limits.items()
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
            needed = self._games_needed(tally, self.precision)
            shares.append(tally.games / (needed * _TO_THE_NEXT_MILESTONE))
        return min(max(shares), 0.99) if shares else None

    def _games_needed(self, tally: Tally, precision: float) -> float:
        known = tally.estimate(self.follow)
        if known and self.follow == LENGTH:
            return max(tally.games * (known.margin / (known.estimate or 1) / precision) ** 2, 1)
        chance = known.estimate if known else 0
        return Z**2 * (chance * (1 - chance) / precision + 1) / precision

    def seconds_left(self, tally: Tally, seconds: float) -> float | None:
        done = self.fraction(tally, seconds)
        return seconds * (1 - done) / done if done else None


def parse_follow(text: str) -> str:
    follow = str(text).strip().lower()
    if follow not in _FOLLOWABLE:
        raise not_a_choice("follow", text, _FOLLOWABLE)
    return follow


def worth_following(*setups: Setup) -> str:
    """What is most likely being asked. Where no player is singled out, that is the length."""
    return LENGTH if all(map(_singles_nobody_out, setups)) else "b"


def _singles_nobody_out(setup: Setup) -> bool:
    """Three players cannot share 52 cards evenly, but their deal is still meant to be fair."""
    is_fair = setup.deal == "fair" and setup.a_aces is None and len(set(setup.pickups)) == 1
    return (is_fair and setup.players > 2) or is_symmetric(setup)
