"""Dealing many large hands, and putting each to the paper's two arguments."""

import numpy as np
from numpy.typing import NDArray

from wartui_engine.compiling import inlined
from wartui_engine.peer_pressure.kernels.compiler import (
    FLAG_ROWS,
    FLOAT_ROWS,
    INTS,
    WORDS,
    entry_point,
)
from wartui_engine.peer_pressure.kernels.lemmas import count_above, fit_intervals, main_lemma_wins
from wartui_engine.peer_pressure.kernels.search import NO_WIN, OPEN, WIN, Words


@entry_point(FLOAT_ROWS, INTS, FLAG_ROWS)
def deal(draws: NDArray[np.float64], held: NDArray[np.int64], owners: NDArray[np.bool]) -> None:
    """Flag `held[row]` cards of each row as Alice's, every choice being equally likely."""
    rows, size = draws.shape
    for row in range(rows):
        owed = held[row]
        for card in range(size):
            to_alice = int(draws[row, card] * (size - card)) < owed
            owners[row, card] = to_alice
            owed -= to_alice


@inlined
def certified(size: int, held: int, above: Words, blocks: Words) -> int:
    unbeatable = 0
    while unbeatable < held and above[unbeatable] == 0:
        unbeatable += 1
    if main_lemma_wins(held, size - held, unbeatable):
        return WIN
    return NO_WIN if fit_intervals(above, held, size - held, blocks) >= 0 else OPEN


@entry_point(FLAG_ROWS, WORDS, WORDS, WORDS, WORDS)
def certify(
    owners: NDArray[np.bool], above: Words, blocks: Words, for_alice: Words, for_bob: Words
) -> None:
    """For each deal and each player: WIN, NO_WIN, or OPEN where neither argument applies."""
    rows, size = owners.shape
    for row in range(rows):
        for_alice[row] = certified(size, count_above(owners[row], True, above), above, blocks)
        for_bob[row] = certified(size, count_above(owners[row], False, above), above, blocks)
