"""Fits the estimate of Peer Pressure's value: `python scripts/fit_estimate.py`.

It prints `COEFFICIENTS` and `ERRORS` for `peer_pressure/estimate.py`. Solving the deals takes a
few minutes and 4 GB. The deals are seeded, so the figures are the same each time.

The fit is by least squares, on two kinds of equation. A position's estimate should be its exact
value. And each side's optimal mix should do equally well against all the cards that the other
plays, in the matrix of estimates as it does in the exact one. The second kind makes the computer
play well.
"""

import random
from math import ceil

import numpy as np
from scipy.special import ndtri

from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import estimate, payoffs
from wartui_engine.peer_pressure.kernels.rules import after_battle, cards_to_try, other_hand
from wartui_engine.peer_pressure.matrix_game import solve_in_floats

DEALS = dict.fromkeys(range(5, 29), 1500) | dict.fromkeys(range(29, 33), 400)
SMALLEST_FITTED = 14
MATRICES_A_SIZE = 100
WEIGHT_OF_MIXES = 3
ERROR_BANDS = (6, 8, 10, 12, 15, 19, 24, 32)
COVERED = 0.98


def deal(size, chance):
    """Alice's cards as bits. The hands are even, or up to two cards from it."""
    held = (size + chance.randrange(2)) // 2 + chance.choice((-2, -1, 0, 0, 0, 0, 1, 2))
    return sum(1 << place for place in chance.sample(range(size), held))


def signs_of(hand, size):
    return [1 if hand >> place & 1 else -1 for place in range(size)]


def equation(hand, size, value):
    """The corrections, and then what they should add up to, weighed to count errors in points."""
    if value in (0, 1):
        return np.zeros(len(estimate.COEFFICIENTS) + 1)
    signs, exact = signs_of(hand, size), ndtri(value)
    terms = estimate.corrections(signs, *estimate.margins(signs))
    return np.array([*terms, exact - estimate.plain_strength(signs)]) * np.exp(-(exact**2) / 2)


def mix_equations(hand, size):
    cards, replies = (payoffs.cards_in(cards_to_try(of)) for of in (hand, other_hand(hand, size)))
    hands = [after_battle(hand, card, reply) for card in cards for reply in replies]
    values = np.asarray(payoffs.values(hands, size - 1, Job()))
    best = solve_in_floats(values.reshape(len(cards), -1).tolist())
    cells = [equation(after, size - 1, value) for after, value in zip(hands, values, strict=True)]
    matrix = np.reshape(cells, (len(cards), len(replies), -1))
    rows, columns = np.array(best.row_mix), np.array(best.column_mix)
    for mix, other, seen in ((rows, columns, matrix), (columns, rows, matrix.swapaxes(0, 1))):
        against_each = np.tensordot(mix, seen, 1)
        yield from WEIGHT_OF_MIXES * (against_each - other @ against_each)[other > 0]


def equations_of(size, solved):
    balanced = [hand for hand, value in solved if 0.35 < value < 0.65][:MATRICES_A_SIZE]
    found = [equation(hand, size, value) for hand, value in solved]
    found += [row for hand in balanced for row in mix_equations(hand, size)]
    # Large decks matter most, since small ones are solved at once.
    return np.array(found) * size**2.5


def errors_of(size, solved):
    for hand, value in solved:
        if 0 < value < 1:
            signs = signs_of(hand, size)
            strength = estimate.strength(signs)
            yield abs(strength - ndtri(value)) / estimate.roughness(signs, strength)


def main():
    chance, solved, equations = random.Random("fit"), {}, []
    for size, count in DEALS.items():
        hands = [deal(size, chance) for _ in range(count)]
        solved[size] = list(zip(hands, payoffs.values(hands, size, Job()), strict=True))
        if size >= SMALLEST_FITTED:
            equations.append(equations_of(size, solved[size]))
    system = np.concatenate(equations)
    fitted = np.linalg.lstsq(system[:, :-1], system[:, -1])[0]
    estimate.COEFFICIENTS = tuple(float(f"{coefficient:.4g}") for coefficient in fitted)
    print("COEFFICIENTS =", estimate.COEFFICIENTS)

    errors = dict.fromkeys(ERROR_BANDS, 0.0)
    for size in DEALS:
        band = min(most for most in ERROR_BANDS if most >= size)
        error = np.quantile(list(errors_of(size, solved[size])), COVERED)
        errors[band] = max(errors[band], ceil(error * 10) / 10)
    print("ERRORS =", errors)


if __name__ == "__main__":
    main()
