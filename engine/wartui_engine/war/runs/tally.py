"""What a range of games came to. Every field is a count, so tallies merge exactly."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import zip_longest
from operator import add
from typing import NamedTuple

from wartui_engine.intervals import LEVEL, Estimate
from wartui_engine.war.dealing import dealing_of, is_one_game
from wartui_engine.war.outcome import SEATS, Outcome, outcomes_of
from wartui_engine.war.runs.lengths import Lengths, Sampling
from wartui_engine.war.setup import Setup

LENGTH = "length"
"""What can be followed is a seat's chance, such as "b", or this: the mean rounds of a game."""
BAND_EDGES = tuple(step * 10**power for power in range(11) for step in (1, 2, 5))[:32]
"""The most rounds of each band of lengths."""


class Feat(StrEnum):
    """What can make a game notable. All but the cycle are games that ended."""

    LONGEST = "longest"
    SHORTEST = "shortest"
    MOST_WARS = "most_wars"
    FASTEST_A = "fastest_a"
    FASTEST_B = "fastest_b"
    FASTEST_C = "fastest_c"
    FASTEST_D = "fastest_d"
    FASTEST_E = "fastest_e"
    FASTEST_F = "fastest_f"
    CYCLE = "cycle"


FASTEST = {seat: Feat(f"fastest_{seat}") for seat in SEATS}


class Notable(NamedTuple):
    """The first game to set a record. The first cycle has a figure of 0."""

    game: int
    figure: int
    """Its wars for `Feat.MOST_WARS`, and otherwise its rounds."""


class WinCount(NamedTuple):
    """B's wins among some games."""

    games: int
    b_wins: int


class Totals(NamedTuple):
    """Enough about some games to estimate anything that can be followed."""

    games: int
    wins: tuple[int, ...]
    """For each seat."""
    ended: int
    rounds: int
    rounds_squared: int

    def plus(self, other: "Totals") -> "Totals":
        return Totals(
            self.games + other.games,
            tuple(map(add, self.wins, other.wins)),
            self.ended + other.ended,
            self.rounds + other.rounds,
            self.rounds_squared + other.rounds_squared,
        )


class Progress(NamedTuple):
    """An estimate and its interval, as they stood after so many games."""

    games: int
    estimate: float
    low: float
    high: float


@dataclass(frozen=True, repr=False)
class Tally:
    """The statistics of the games numbered from `first` up to, not including, `end`.

    Format 1 saved no `checkpoints` or `groups`, so after such a save they cover only the later
    games. They therefore carry their own counts of games, and play no part in equality.
    """

    first: int = 0
    outcomes: Mapping[Outcome, int] = field(
        default_factory=lambda: dict.fromkeys(outcomes_of(2), 0)
    )
    lengths: Lengths = field(default_factory=Lengths)
    wars: int = 0
    """Summed over the games that ended, like `wars_squared`."""
    wars_squared: int = 0
    curve: tuple[WinCount, ...] = ()
    """The score so far at each of the `milestones`."""
    peaks: tuple[WinCount, ...] = ()
    """At place k, the games in which the most top-rank cards that B ever held was k."""
    counts_the_deal: bool = True
    """False where `peaks` looks only at the ends of rounds, as format 1 did."""
    notable: Mapping[Feat, Notable] = field(default_factory=dict)
    checkpoints: tuple[Totals, ...] = field(default=(), compare=False)
    """The totals so far at each of the `milestones`."""
    groups: Mapping[str, tuple[Totals, ...]] = field(default_factory=dict, compare=False)
    """The games by the top cards dealt (`a_aces`, `b_aces`), and by their band of `rounds`."""

    @staticmethod
    @lru_cache(maxsize=256)
    def blank(setup: Setup) -> "Tally":
        """A set-up's tally before its first game."""
        lengths = Lengths(sampling=Sampling(is_one_game(setup), _long_game(setup)))
        return Tally(outcomes=dict.fromkeys(setup.outcomes, 0), lengths=lengths)

    def as_exact(self) -> "Tally":
        """The same counts, known to be those of every game that there is."""
        return replace(self, lengths=replace(self.lengths, sampling=Sampling(exact=True)))

    def __repr__(self) -> str:
        shares = [f"{name} {self.share(name)}" for name, games in self.outcomes.items() if games]
        mean = [f"rounds {self.lengths.mean}"] * (self.lengths.games > 0)
        return f"<Tally: {', '.join([f'{self.games:,} games', *shares, *mean])}>"

    @cached_property
    def games(self) -> int:
        return sum(self.outcomes.values())

    @property
    def end(self) -> int:
        return self.first + self.games

    @property
    def seats(self) -> tuple[Outcome, ...]:
        return tuple(seat for seat in SEATS if seat in self.outcomes)

    @property
    def sampling(self) -> Sampling:
        return self.lengths.sampling

    @property
    def exact(self) -> bool:
        return self.sampling.exact

    @property
    def totals(self) -> Totals:
        wins, lengths = tuple(self.outcomes[seat] for seat in self.seats), self.lengths
        return Totals(self.games, wins, lengths.games, lengths.total, lengths.squares)

    # Estimates

    @property
    def b_wins(self) -> Estimate:
        return self.share(Outcome.B)

    def share(self, outcome: Outcome) -> Estimate:
        return self.sampling.share(self.outcomes.get(outcome, 0), self.games)

    def estimate(
        self, follow: str, among: Totals | None = None, level: float = LEVEL
    ) -> Estimate | None:
        """A seat's chance or the mean length, over all games or some. None if there are none."""
        games, wins, ended, rounds, squares = among or self.totals
        if follow == LENGTH:
            return self.sampling.mean(ended, rounds, squares, level)
        if not games or follow not in self.seats:
            return None
        return self.sampling.share(wins[SEATS.index(Outcome(follow))], games, level)

    def convergence(self, follow: str = "b", after: int = 0) -> list[Progress]:
        """The estimate at each milestone past `after` games."""
        estimates: list[tuple[int, Estimate | None]]
        if follow == Outcome.B:
            scores = self.curve[bisect_right(self.curve, after, key=lambda each: each.games) :]
            estimates = [(games, self.sampling.share(wins, games)) for games, wins in scores]
        else:
            start = bisect_right(self.checkpoints, after, key=lambda each: each.games)
            estimates = [(at.games, self.estimate(follow, at)) for at in self.checkpoints[start:]]
        return [Progress(games, at.estimate, at.low, at.high) for games, at in estimates if at]

    @property
    def wars_per_game(self) -> Estimate | None:
        a_round = self.wars / max(self.lengths.total, 1)
        return self.sampling.mean(self.lengths.games, self.wars, self.wars_squared, LEVEL, a_round)

    def still_going(self, rounds: int) -> Estimate:
        """The share of games not over after this many rounds, which is at most the cap."""
        return self.sampling.share(self.games - self.lengths.ended_by(rounds), self.games)

    def over_by(self, percent: int) -> int | None:
        """The rounds by which this percentage of all games are over. None if fewer ever end."""
        ended = self.lengths.games
        if not ended or percent * self.games > 100 * ended:
            return None
        return self.lengths.percentile(Fraction(percent) * self.games / ended)

    # Merging

    def __add__(self, later: "Tally") -> "Tally":
        """Merge with the tally of the games that come next."""
        if later.first != self.end:
            raise ValueError(f"Games from {later.first} do not follow games up to {self.end}")
        if not self.games:
            return later
        if later.counts_the_deal != self.counts_the_deal:
            raise ValueError("One tally counts the deal among B's top cards, and one does not")
        score = WinCount(self.games, self.outcomes[Outcome.B])
        peaks = zip_longest(self.peaks, later.peaks, fillvalue=WinCount(0, 0))
        nothing = Totals(0, (0,) * len(self.seats), 0, 0, 0)
        return replace(
            self,
            outcomes={name: games + later.outcomes[name] for name, games in self.outcomes.items()},
            lengths=self.lengths + later.lengths,
            wars=self.wars + later.wars,
            wars_squared=self.wars_squared + later.wars_squared,
            curve=self.curve + tuple(_both(score, each) for each in later.curve),
            peaks=tuple(_both(*scores) for scores in peaks),
            notable=_records(self.notable, later.notable),
            checkpoints=self.checkpoints + tuple(self.totals.plus(at) for at in later.checkpoints),
            groups={
                name: tuple(
                    one.plus(other)
                    for one, other in zip_longest(
                        self.groups.get(name, ()), rows, fillvalue=nothing
                    )
                )
                for name, rows in later.groups.items()
            },
        )


def _long_game(setup: Setup) -> float:
    """The rounds of a long game that counts towards the mean, though none may have been seen."""
    has_standoffs = setup.max_wars is not None and setup.standoff == "keep"
    if setup.at_cap == "count" and (has_standoffs or not setup.chance_in_play):
        return setup.max_rounds  # A game that would never end counts as that long.
    # A fair game is much like a random walk, which takes a quarter of the square of its room.
    return min(len(dealing_of(setup).cards) ** 2 / 4, setup.max_rounds)


def milestones(games: range) -> Iterator[int]:
    """The counts of games that this range brings a run to, if they have two significant digits.

    These are 1, 2, …, 100, 110, …, 1000, 1100, …: where the curve has its points, and the only
    places where a run stops for precision.
    """
    count = games.start
    while count < games.stop:
        digits = max(len(str(count)), 2)
        spacing, limit = 10 ** (digits - 2), 10**digits
        yield from range(count + spacing - count % spacing, min(limit, games.stop) + 1, spacing)
        count = limit


def _both(one: WinCount, other: WinCount) -> WinCount:
    return WinCount(one.games + other.games, one.b_wins + other.b_wins)


def _records(*tables: Mapping[Feat, Notable]) -> dict[Feat, Notable]:
    """The best holder of each feat. `min` and `max` keep the earlier of equals."""
    records = {}
    for feat in Feat:
        best = max if feat in (Feat.LONGEST, Feat.MOST_WARS) else min
        if holders := [table[feat] for table in tables if feat in table]:
            records[feat] = best(holders, key=lambda holder: holder.figure)
    return records
