"""B's chance from a position, when the order of both hands is known and only shuffles are not."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from wartui_engine.intervals import Estimate, Z, wilson
from wartui_engine.jobs import Job
from wartui_engine.war.dealing import dealing_of
from wartui_engine.war.encoding import encode
from wartui_engine.war.game import play
from wartui_engine.war.kernels.rows import laid
from wartui_engine.war.kernels.state import PLAYING
from wartui_engine.war.outcome import OUTCOMES, Outcome
from wartui_engine.war.review.table import Table
from wartui_engine.war.setup import Setup

PRECISION = 0.01
"""The "±" that a chance is simulated to: one point."""
_FIRST_BATCH = 64
_ROUNDS_A_BATCH = 20_000_000
"""Few enough for a batch, which cannot be interrupted, to take hundredths of a second."""


@dataclass(frozen=True)
class Chance:
    """How a position stands."""

    b_wins: Estimate
    certain: Outcome | None = None
    """The outcome, where no shuffle can change it."""
    undecided: float = 0.0
    """The share of games that nobody wins: draws, and those that reach the cap."""
    games: int = 0
    rounds: int = 0
    """The games and rounds that were simulated to tell."""

    @classmethod
    def of_certain(cls, outcome: Outcome) -> "Chance":
        nobody_wins = outcome not in (Outcome.A, Outcome.B)
        return cls(Estimate.exactly(float(outcome is Outcome.B)), outcome, float(nobody_wins))

    @property
    def precise(self) -> bool:
        return self.b_wins.margin <= PRECISION


def chance_from(setup: Setup, seed: int = 0, job: Job | None = None) -> Chance:
    """B's chance from the start of a set-up, to one point."""
    *_, chance = sharpening_chances(setup, seed, job or Job())
    return chance


def sharpening_chances(setup: Setup, seed: int, job: Job) -> Iterator[Chance]:
    """Ever better estimates, up to a precise one. They depend on the set-up and seed alone."""
    if outcome := certain_outcome(setup):
        yield Chance.of_certain(outcome)
        return
    from wartui_engine.war.runs.batches import random_games
    from wartui_engine.war.runs.results import tally_of

    play_games = random_games(setup, seed)
    outcomes: Counter[Outcome] = Counter()
    games, rounds, batch = 0, 0, _FIRST_BATCH
    while True:
        job.check()
        tally = tally_of(play_games(range(games, games + batch), job), games)
        outcomes.update(tally.outcomes)
        games += batch
        rounds += tally.lengths.total + tally.outcomes[Outcome.UNFINISHED] * setup.max_rounds
        undecided = 1 - (outcomes[Outcome.A] + outcomes[Outcome.B]) / games
        chance = Chance(wilson(outcomes[Outcome.B], games), None, undecided, games, rounds)
        yield chance
        if chance.precise:
            return
        batch = _next_batch(chance)


def _next_batch(chance: Chance) -> int:
    """Enough games to finish, even if the share lies at the more demanding end of its interval."""
    share = min(max(0.5, chance.b_wins.low), chance.b_wins.high)
    needed = ceil(Z**2 * (share * (1 - share) / PRECISION + 1) / PRECISION) - chance.games
    affordable = _ROUNDS_A_BATCH * chance.games // max(chance.rounds, 1)
    return max(min(needed, affordable), _FIRST_BATCH)


def certain_outcome(setup: Setup) -> Outcome | None:
    """The outcome, if the game reaches it before any card whose place is down to a shuffle."""
    if dealing_of(setup).shuffled:
        return None
    if not setup.chance_in_play:
        return play(setup, seed=0).outcome
    table = Table(encode(setup)).deal(seed=0, game=0)
    a, b = table.game.players[:2]
    known_in_a, known_in_b = a.pile - a.hand, b.pile - b.hand
    while table.game.rounds < setup.max_rounds:
        standing = table.skip_round()
        known_in_a, known_in_b = known_in_a - laid(a), known_in_b - laid(b)
        if min(known_in_a, known_in_b) < 0:
            return None
        if standing != PLAYING:
            return OUTCOMES[standing]
    return Outcome.UNFINISHED
