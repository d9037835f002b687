"""The payoff matrix of a position: in fractions when it is small, and otherwise in floats."""

from fractions import Fraction
from functools import cache, partial

from wartui_engine.jobs import Job
from wartui_engine.peer_pressure.kernels.lemmas import wins_by_main_lemma
from wartui_engine.peer_pressure.kernels.rules import after_battle, other_hand
from wartui_engine.peer_pressure.matrix_game import solve_exactly
from wartui_engine.peer_pressure.packed import cards_in, successors
from wartui_engine.peer_pressure.workers import detached, is_loaded, load


@cache
def exact_value(alice: int, size: int) -> Fraction:
    """Alice's winning chance. The fractions grow too fast to go far past 10 cards."""
    bob = other_hand(alice, size)
    if alice > bob:
        return 1 - exact_value(bob, size)
    if wins_by_main_lemma(alice, size) or wins_by_main_lemma(bob, size):
        return Fraction(wins_by_main_lemma(alice, size))
    matrix = [[exact_value(hand, size - 1) for hand in row] for row in successors(alice, size)]
    return solve_exactly(matrix).value


def exact_matrix(alice: int, size: int) -> list[list[Fraction]]:
    return [[exact_value(hand, size - 1) for hand in row] for row in _every_pair(alice, size)]


def float_matrix(alice: int, size: int, job: Job) -> list[list[float]]:
    load("compiled_values", job)
    from wartui_engine.peer_pressure import tablebase

    rows = _every_pair(alice, size)
    hands = [hand for row in rows for hand in row]
    values = detached(partial(tablebase.values, hands, size - 1, job), job)
    matrix: list[list[float]] = values.reshape(len(rows), -1).tolist()
    return matrix


def forget() -> None:
    exact_value.cache_clear()
    if is_loaded("compiled_values"):
        from wartui_engine.peer_pressure import tablebase

        tablebase.forget()


def _every_pair(alice: int, size: int) -> list[list[int]]:
    replies = cards_in(other_hand(alice, size))
    return [[after_battle(alice, card, reply) for reply in replies] for card in cards_in(alice)]
