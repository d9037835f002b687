"""Dealing many large hands, and judging each by the cut theorem.

A deal is a pure function of the seed and its number. Its cards are drawn from the top down, by
SplitMix64 (Steele, Lea and Flood, 2014), which is written out here so that no library's next
release can change it.
"""

import numba
import numpy as np

from wartui_engine.compiling import entry_point, inlined
from wartui_engine.peer_pressure.kernels.rules import OWN_HIGH, OWN_LOW, RIVAL_HIGH, RIVAL_LOW

BY_COIN = -1
"""In place of the size of Alice's hand."""

KNOWN_ANSWERS = {
    (30, 17, 0.0, 1, 0, 200): (85, 0),
    (25, BY_COIN, 0.5, 2**64 - 1, 100, 300): (56, 53),
    (1000, BY_COIN, 0.618, 7, 0, 50): (35, 0),
}
"""Arguments of `judge_deals`, with what it must return."""

_STEP = np.uint64(0x9E3779B97F4A7C15)
_INT = numba.int64


@inlined
def scrambled(state: np.uint64) -> np.uint64:
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))


@entry_point(_INT, _INT, numba.float64, numba.uint64, _INT, _INT)
def judge_deals(
    cards: int, held: int, share: float, seed: int, first: int, stop: int
) -> tuple[int, int]:
    """Of the deals from `first` up to `stop`, how many Alice can force a win in, and how many Bob.

    Alice is dealt `held` cards, or by coin each card with probability `share`.
    """
    alice_wins = bob_wins = 0
    for deal in range(first, stop):
        state = scrambled(scrambled(np.uint64(seed)) + np.uint64(deal) * _STEP)
        hers = her_best = his_best = 0
        for dealt in range(cards):
            state += _STEP
            draw = np.int64(scrambled(state) >> np.uint64(11)) * 2.0**-53
            hers += int(draw < share if held == BY_COIN else draw * (cards - dealt) < held - hers)
            his = dealt + 1 - hers
            her_best = max(her_best, (OWN_HIGH - OWN_LOW) * hers - (RIVAL_HIGH - RIVAL_LOW) * his)
            his_best = max(his_best, (OWN_HIGH - OWN_LOW) * his - (RIVAL_HIGH - RIVAL_LOW) * hers)
        alice_wins += OWN_LOW * hers - RIVAL_LOW * (cards - hers) + her_best > 0
        bob_wins += OWN_LOW * (cards - hers) - RIVAL_LOW * hers + his_best > 0
    return alice_wins, bob_wins
