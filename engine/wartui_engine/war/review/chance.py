"""The chances from a position, when the order of every hand is known and only shuffles are not."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

from wartui_engine.intervals import Estimate, Z, wilson
from wartui_engine.jobs import Job
from wartui_engine.war.dealing import dealing_of
from wartui_engine.war.game import play
from wartui_engine.war.outcome import OUTCOMES, SEATS, Outcome
from wartui_engine.war.review.playback import Playback
from wartui_engine.war.review.rounds import Seat
from wartui_engine.war.setup import Setup

PRECISION = 0.01
"""The "±" that a chance is simulated to: one point."""
_FIRST_BATCH = 64
_EFFORT_A_BATCH = 20_000_000
"""Little enough for a batch to take hundredths of a second."""
_EFFORT_OF_A_LARGER_TABLE = 4
"""A round for three or more players takes as long as several rounds for two."""


@dataclass(frozen=True)
class Chance:
    """How a position stands."""

    wins: Mapping[Seat, Estimate]
    certain: Outcome | None = None
    """The outcome, where no shuffle can change it."""
    undecided: float = 0.0
    """The share of games that nobody wins: draws, and those that reach the cap."""
    games: int = 0
    """The games that were simulated to tell."""
    effort: int = 0
    """What they cost, in rounds of a game for two."""

    @classmethod
    def of_certain(cls, outcome: Outcome, seats: Sequence[Seat]) -> "Chance":
        wins = {seat: Estimate.exactly(float(seat is outcome)) for seat in seats}
        return cls(wins, outcome, float(outcome not in seats))

    @property
    def b_wins(self) -> Estimate:
        return self.wins[Outcome.B]

    @property
    def margin(self) -> float:
        """The widest "±" of any player."""
        return max(share.margin for share in self.wins.values())

    @property
    def precise(self) -> bool:
        return self.margin <= PRECISION


def chance_from(setup: Setup, seed: int = 0, job: Job | None = None) -> Chance:
    """The chances from the start of a set-up, to one point."""
    *_, chance = sharpening_chances(setup, seed, job or Job())
    return chance


def sharpening_chances(setup: Setup, seed: int, job: Job) -> Iterator[Chance]:
    """Ever better estimates, up to a precise one. They depend on the set-up and seed alone."""
    playing, smaller = _without_empty_seats(setup)
    if outcome := certain_outcome(smaller, job):
        # While any seat shuffles, even an empty one, a game that loops is played to the cap.
        stand_ins = {Outcome.CYCLE: Outcome.UNFINISHED} if setup.chance_in_play else {}
        stand_ins |= zip(SEATS, playing, strict=False)
        yield Chance.of_certain(stand_ins.get(outcome, outcome), setup.seats)
        return
    import numpy as np

    from wartui_engine.war.runs.batches import random_games

    play_games = random_games(smaller, seed, job)
    cost = _EFFORT_OF_A_LARGER_TABLE if smaller.players > 2 else 1
    nothing = dict.fromkeys(setup.seats, Estimate.exactly(0.0))
    won: Counter[Seat] = Counter()
    games, effort, batch = 0, 0, _FIRST_BATCH
    while True:
        job.check()
        results = play_games(range(games, games + batch), job)
        by_code = np.bincount(results["outcome"], minlength=len(OUTCOMES)).tolist()
        won.update(dict(zip(playing, by_code, strict=False)))
        games, effort = games + batch, effort + cost * int(results["rounds"].sum(dtype=np.int64))
        wins = nothing | {seat: wilson(won[seat], games) for seat in playing}
        chance = Chance(wins, None, 1 - won.total() / games, games, effort)
        yield chance
        if chance.precise:
            return
        batch = _next_batch(chance)


def _without_empty_seats(setup: Setup) -> tuple[list[Seat], Setup]:
    """Who is still in, and their game at a smaller table.

    Most of a large game is played by its last two players, and two are far quicker to simulate.
    """
    places = [place for place, cards in enumerate(dealing_of(setup).held) if cards]
    playing = [setup.seats[place] for place in places]
    if len(playing) == setup.players:
        return playing, setup
    cards: dict[str, Any] = dict.fromkeys(SEATS) | {f"{seat}_pile": () for seat in SEATS}
    for seat, place in zip(SEATS, places, strict=False):
        cards |= {seat: setup.hands[place], f"{seat}_pile": setup.piles[place]}
    pickups = (setup.pickups[place] for place in places)
    a_pickup, b_pickup, *_ = (None if each == setup.pickup else each for each in pickups)
    return playing, replace(
        setup, players=len(places), a_pickup=a_pickup, b_pickup=b_pickup, **cards
    )


def _next_batch(chance: Chance) -> int:
    """Enough games to finish, even if a share lies at the more demanding end of its interval."""
    shares = (min(max(0.5, each.low), each.high) for each in chance.wins.values())
    variance = max(share * (1 - share) for share in shares)
    needed = ceil(Z**2 * (variance / PRECISION + 1) / PRECISION) - chance.games
    affordable = _EFFORT_A_BATCH * chance.games // max(chance.effort, 1)
    return max(min(needed, affordable), _FIRST_BATCH)


def certain_outcome(setup: Setup, job: Job | None = None) -> Outcome | None:
    """The outcome, if the game reaches it before any card whose place is down to a shuffle."""
    dealing = dealing_of(setup)
    if dealing.shuffled:
        return None
    if not setup.chance_in_play:
        return play(setup, seed=0, job=job).outcome
    playback, known = Playback(setup).deal(seed=0, game=0), list(dealing.sizes[::2])
    while True:
        outcome = playback.skip_round()
        known = [left - laid for left, laid in zip(known, playback.last_laid(), strict=True)]
        if min(known) < 0:
            return None
        if outcome:
            return outcome
