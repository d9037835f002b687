"""What a range of games came to. Every field is a count, so tallies merge exactly."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import zip_longest
from typing import NamedTuple

from wartui_engine.intervals import Estimate, mean_of, wilson
from wartui_engine.war.outcome import Outcome, outcomes_of
from wartui_engine.war.runs.lengths import Lengths


class Feat(StrEnum):
    """What can make a game notable. All but the cycle are games that ended."""

    LONGEST = "longest"
    SHORTEST = "shortest"
    MOST_WARS = "most_wars"
    FASTEST_A = "fastest_a"
    FASTEST_B = "fastest_b"
    CYCLE = "cycle"


class Notable(NamedTuple):
    """The first game to set a record. The first cycle has a figure of 0."""

    game: int
    figure: int
    """Its wars for `Feat.MOST_WARS`, and otherwise its rounds."""


class Score(NamedTuple):
    """B's wins among some games."""

    games: int
    b_wins: int

    @property
    def chance(self) -> Estimate:
        return wilson(self.b_wins, self.games)


@dataclass(frozen=True)
class Tally:
    """The statistics of the games numbered from `first` up to, not including, `end`."""

    first: int = 0
    outcomes: Mapping[Outcome, int] = field(
        default_factory=lambda: dict.fromkeys(outcomes_of(2), 0)
    )
    lengths: Lengths = field(default_factory=Lengths)
    wars: int = 0
    """Summed over the games that ended, like `wars_squared`."""
    wars_squared: int = 0
    curve: tuple[Score, ...] = ()
    """The score so far at each of the `milestones`."""
    peaks: tuple[Score, ...] = ()
    """At place k, the games in which the most top-rank cards B held after any round was k."""
    notable: Mapping[Feat, Notable] = field(default_factory=dict)

    @property
    def games(self) -> int:
        return sum(self.outcomes.values())

    @property
    def end(self) -> int:
        return self.first + self.games

    @property
    def b_wins(self) -> Estimate:
        return self.share(Outcome.B)

    def share(self, outcome: Outcome) -> Estimate:
        return wilson(self.outcomes[outcome], self.games)

    @property
    def wars_per_game(self) -> Estimate | None:
        return mean_of(self.lengths.games, self.wars, self.wars_squared)

    def still_going(self, rounds: int) -> Estimate:
        """The share of games not over after this many rounds, which is at most the cap."""
        return wilson(self.games - self.lengths.ended_by(rounds), self.games)

    def reaching(self, top_cards: int) -> Estimate:
        """The share of games in which B held at least this many top-rank cards after a round."""
        return wilson(sum(score.games for score in self.peaks[top_cards:]), self.games)

    def __add__(self, later: "Tally") -> "Tally":
        """Merge with the tally of the games that come next."""
        if later.first != self.end:
            raise ValueError(f"Games from {later.first} do not follow games up to {self.end}")
        so_far = Score(self.games, self.outcomes[Outcome.B])
        peaks = zip_longest(self.peaks, later.peaks, fillvalue=Score(0, 0))
        return Tally(
            first=self.first,
            outcomes={each: self.outcomes[each] + later.outcomes[each] for each in outcomes_of(2)},
            lengths=self.lengths + later.lengths,
            wars=self.wars + later.wars,
            wars_squared=self.wars_squared + later.wars_squared,
            curve=self.curve + tuple(_both(so_far, score) for score in later.curve),
            peaks=tuple(_both(*scores) for scores in peaks),
            notable=_records(self.notable, later.notable),
        )


def milestones(games: range) -> Iterator[int]:
    """The counts of games that this range brings a run to, if they have two significant digits.

    These are 1, 2, …, 100, 110, …, 1000, 1100, …: where the curve has its points, and the only
    places where a run stops for precision.
    """
    count = games.start
    while True:
        spacing = 10 ** max(len(str(count)) - 2, 0)
        count += spacing - count % spacing
        if count > games.stop:
            return
        yield count


def _both(one: Score, other: Score) -> Score:
    return Score(one.games + other.games, one.b_wins + other.b_wins)


def _records(*tables: Mapping[Feat, Notable]) -> dict[Feat, Notable]:
    """The best holder of each feat. `min` and `max` keep the earlier of equals."""
    records = {}
    for feat in Feat:
        best = max if feat in (Feat.LONGEST, Feat.MOST_WARS) else min
        if holders := [table[feat] for table in tables if feat in table]:
            records[feat] = best(holders, key=lambda holder: holder.figure)
    return records
