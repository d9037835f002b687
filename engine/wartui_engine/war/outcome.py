"""How a game can turn out."""

from enum import StrEnum

from wartui_engine.war.kernels import state


class Outcome(StrEnum):
    """A win for one of the seats, or one of three ways in which nobody wins."""

    A = "a"
    B = "b"
    C = "c"
    D = "d"
    E = "e"
    F = "f"
    DRAW = "draw"
    CYCLE = "cycle"
    """No chance is in play and a position has repeated: the game is proven endless."""
    UNFINISHED = "unfinished"
    """The game reached `max_rounds`."""

    @property
    def ended(self) -> bool:
        return self not in (Outcome.CYCLE, Outcome.UNFINISHED)


SEATS = (Outcome.A, Outcome.B, Outcome.C, Outcome.D, Outcome.E, Outcome.F)
NO_WINNER = {
    state.DRAWN: Outcome.DRAW,
    state.CYCLE: Outcome.CYCLE,
    state.UNFINISHED: Outcome.UNFINISHED,
}
OUTCOMES = dict(enumerate(SEATS)) | NO_WINNER
"""By the kernels' code, which for a win is the number of the seat."""


def outcomes_of(players: int) -> tuple[Outcome, ...]:
    return (*SEATS[:players], *NO_WINNER.values())
