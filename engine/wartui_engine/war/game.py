"""One game, played by the rulebook."""

from dataclasses import dataclass

from wartui_engine.war.encoding import encode
from wartui_engine.war.kernels.random_stream import game_key
from wartui_engine.war.kernels.referee import judge
from wartui_engine.war.kernels.state import UNFINISHED, Game
from wartui_engine.war.outcome import OUTCOMES, Outcome
from wartui_engine.war.setup import Setup, checked_game

INTERPRETED_ROUNDS = 10_000
"""Plain Python plays this many rounds in less time than it takes to load compiled code."""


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


def play(setup: Setup, seed: int, game: int = 0) -> Result:
    """Play game number `game` of a seed: the very game that a run with that seed counts."""
    encoded, key = encode(setup), game_key(*checked_game(seed, game))
    briefly = encoded.rules._replace(max_rounds=min(setup.max_rounds, INTERPRETED_ROUNDS))
    outcome, rounds, wars, period = judge(Game(), Game(), encoded.deck, key, briefly)
    if outcome == UNFINISHED and briefly != encoded.rules:
        from wartui_engine.war.kernels.compiled import judge_compiled

        outcome, rounds, wars, period = judge_compiled(encoded.deck, key, encoded.rules)
    return Result(OUTCOMES[outcome], rounds, wars, period or None)
