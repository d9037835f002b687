"""One game, played by the rulebook."""

from dataclasses import dataclass

from wartui_engine.jobs import Job
from wartui_engine.war.encoding import encode
from wartui_engine.war.kernels import referee
from wartui_engine.war.kernels.random_stream import game_key
from wartui_engine.war.kernels.state import PLAYING, Referee
from wartui_engine.war.outcome import OUTCOMES, Outcome
from wartui_engine.war.setup import Setup, checked_game

INTERPRETED_ROUNDS = 10_000
"""Plain Python plays this many rounds in less time than it takes to load compiled code."""

_rounds_before_loading = INTERPRETED_ROUNDS
_NEVER_CANCELLED = Job()


@dataclass(frozen=True)
class Result:
    """How a game went."""

    outcome: Outcome
    rounds: int
    """In a cycle, the rounds played when a position first comes round again."""
    wars: int
    """Each tie counts, so a double war is two."""
    period: int | None = None

    @property
    def loop_start(self) -> int | None:
        """In a cycle, the round after which the repeating position first stood; 0 is the deal."""
        return None if self.period is None else self.rounds - self.period


def play(setup: Setup, seed: int, game: int = 0, *, job: Job | None = None) -> Result:
    """Play game number `game` of a seed: the very game that a run with that seed counts.

    A process plays its first few thousand rounds in plain Python, and all later ones compiled.
    """
    global _rounds_before_loading
    if _rounds_before_loading > 0:
        result = play_interpreted(setup, seed, game, _rounds_before_loading)
        _rounds_before_loading -= result.rounds if result else INTERPRETED_ROUNDS
        if result:
            return result
    from wartui_engine.war.runs import batches

    (seed, game), results = checked_game(seed, game), batches.unplayed(1)
    games = range(game, game + 1)
    details = batches.details_of(setup, seed, games, results, job or _NEVER_CANCELLED)
    rounds, wars, outcome, *_ = results.item()
    return Result(OUTCOMES[outcome], rounds, wars, details.item()[0] or None)


def play_interpreted(setup: Setup, seed: int, game: int, rounds: int) -> Result | None:
    """`play` with no compiler, or None if the referee needs more than so many rounds to tell."""
    encoded, judge = encode(setup), Referee()
    referee.start(judge, encoded.deck, game_key(*checked_game(seed, game)), encoded.rules, 0)
    referee.play_for(judge, encoded.deck, encoded.rules, rounds, detailed=False)
    card = judge.scorecard
    if card.outcome == PLAYING:
        return None
    return Result(OUTCOMES[card.outcome], card.rounds, card.wars, judge.details.period or None)
