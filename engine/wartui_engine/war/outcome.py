"""How a game can turn out."""

from enum import StrEnum


class Outcome(StrEnum):
    """The five outcomes, in the order of the kernels' codes."""

    A = "a"
    B = "b"
    DRAW = "draw"
    CYCLE = "cycle"
    """No chance is in play and a position has repeated: the game is proven endless."""
    UNFINISHED = "unfinished"
    """The game reached `max_rounds`."""

    @property
    def ended(self) -> bool:
        return self not in (Outcome.CYCLE, Outcome.UNFINISHED)


OUTCOMES = tuple(Outcome)
