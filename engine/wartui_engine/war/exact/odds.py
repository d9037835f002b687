"""Exact odds for small games: every deal played once, or with chance in play a Markov chain."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import factorial
from time import perf_counter
from typing import TYPE_CHECKING

from wartui_engine.errors import LimitError
from wartui_engine.jobs import COMPILING, Job
from wartui_engine.war.dealing import count_deals, dealing_of, orderings
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.setup import Setup

if TYPE_CHECKING:
    from wartui_engine.war.runs.tally import Tally

MAX_CHAIN_CARDS = 12
MAX_CHAIN_ORDERINGS = factorial(10)
_CHEAP_ORDERINGS = 500_000
_CHEAP_ROUNDS = 5 * 10**8
_RULEBOOK_SLOWNESS = 10
_SOLVABLE = {
    "face_down": None,
    "short": ("fewer-down", "last-card", "draw"),
    "pickup": None,
    "a_pickup": None,
    "b_pickup": None,
    "won_cards": ("reshuffle",),
    "low_beats_high": None,
    "max_wars": None,
    "standoff": ("discard",),
    "max_rounds": None,
}
"""The rules that the chain can solve, so long as every card that is won gets shuffled."""


@dataclass(frozen=True)
class ExactOdds:
    """The chance of every outcome. Rounds are over the games that end, and None if none do."""

    chances: Mapping[Outcome, float]
    mean_rounds: float | None
    median_rounds: int | None
    deals: int
    positions: int | None
    """The size of the Markov chain, if that was the method."""
    tally: "Tally | None"
    """The tally of every deal, if that was the method."""
    seconds: float

    def __repr__(self) -> str:
        figures = [f"{name} {chance:.6g}" for name, chance in self.chances.items() if chance]
        rounds = [] if self.mean_rounds is None else [f"rounds {self.mean_rounds:.6g}"]
        return f"<ExactOdds: {', '.join(figures + rounds)}>"


def exact_odds(setup: Setup, *, threads: int | None = None, job: Job | None = None) -> ExactOdds:
    """The odds with no sampling error. A game past the limits raises `LimitError` at once."""
    check_exact_limits(setup)
    job = job or Job()
    job.report(None, COMPILING)
    return _by_chain(setup, job) if setup.chance_in_play else _by_every_deal(setup, threads, job)


def check_exact_limits(setup: Setup) -> None:
    """Raise `LimitError` if the game is too large for `exact_odds`."""
    from wartui_engine.war.exact.deals import refuse_too_many_deals

    if setup.chance_in_play:
        if rule := _beyond_the_chain(setup):
            raise LimitError(
                f"With chance in play there are no exact odds for {rule}: simulate it."
            )
        _refuse_a_large_chain(setup)
    else:
        refuse_too_many_deals(setup)


def exact_is_cheap(setup: Setup) -> bool:
    """Whether `exact_odds` takes about a second or less."""
    cards = dealing_of(setup).cards
    if setup.chance_in_play:
        is_small = len(cards) <= MAX_CHAIN_CARDS and orderings(cards) <= _CHEAP_ORDERINGS
        return is_small and not _beyond_the_chain(setup)
    slowness = 1 if setup.players == 2 else _RULEBOOK_SLOWNESS
    if setup.at_cap == "count":  # An endless game is then played all the way to the cap.
        return count_deals(setup) * setup.max_rounds * slowness <= _CHEAP_ROUNDS
    # A game is much like a random walk, whose length goes with the square of its room.
    return count_deals(setup) * min(len(cards) ** 2, setup.max_rounds) * slowness <= _CHEAP_ROUNDS


def _by_every_deal(setup: Setup, threads: int | None, job: Job) -> ExactOdds:
    from wartui_engine.war.exact.deals import play_every_deal
    from wartui_engine.war.runs.batches import random_games

    # The seconds are for playing only, so the kernels are loaded before the clock starts.
    random_games(setup, 0, job)
    started = perf_counter()
    tally = play_every_deal(setup, threads=threads, job=job)
    lengths = tally.lengths
    return ExactOdds(
        chances={outcome: tally.outcomes[outcome] / tally.games for outcome in setup.outcomes},
        mean_rounds=lengths.total / lengths.games if lengths.games else None,
        median_rounds=lengths.median,
        deals=tally.games,
        positions=None,
        tally=tally,
        seconds=perf_counter() - started,
    )


def _by_chain(setup: Setup, job: Job) -> ExactOdds:
    from wartui_engine.war.exact.absorbing import fate_of
    from wartui_engine.war.exact.chain import chain_of, load_kernels

    load_kernels(job)
    started = perf_counter()
    chain = chain_of(setup, job)
    fate = fate_of(chain, setup.max_rounds, job)
    # With chance in play no game is a cycle: one that can never end runs to the cap.
    chances = (*fate.endings, 0.0, fate.unended)
    return ExactOdds(
        chances=dict(zip(setup.outcomes, chances, strict=True)),
        mean_rounds=fate.mean_steps,
        median_rounds=fate.median_steps,
        deals=count_deals(setup),
        positions=len(chain.start) - chain.endings,
        tally=None,
        seconds=perf_counter() - started,
    )


def _beyond_the_chain(setup: Setup) -> str | None:
    if option := setup.rule_beyond(_SOLVABLE):
        return f"a game with {option.name} set to {option.text(setup)}"
    if setup.won_cards != "reshuffle" and set(setup.pickups) != {"shuffle"}:
        return "a game in which only one player shuffles"
    return None


def _refuse_a_large_chain(setup: Setup) -> None:
    cards = dealing_of(setup).cards
    if len(cards) > MAX_CHAIN_CARDS:
        size = f"{len(cards):,} cards"
    elif orderings(cards) > MAX_CHAIN_ORDERINGS:
        size = f"{orderings(cards):,} orders"
    else:
        return
    raise LimitError(
        f"With chance in play, exact odds stop at {MAX_CHAIN_CARDS} cards and "
        f"{MAX_CHAIN_ORDERINGS:,} orders of them (10 distinct cards), and this game has {size}: "
        "use fewer cards, or simulate it."
    )
