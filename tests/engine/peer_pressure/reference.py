"""Peer Pressure the slow, plain way, sharing no code with the engine.

A position is a string of owners, lowest card first. Every pair of cards is tried, with no lemma.
"""

import csv
import random
from functools import cache
from itertools import product

import highspy
import numpy as np


def every_position(size):
    return ["".join(owners) for owners in product("AB", repeat=size)]


def up_to(size):
    return [owners for cards in range(1, size + 1) for owners in every_position(cards)]


def some_positions(count, sizes, seed):
    chance = random.Random(seed)
    return ["".join(chance.choices("AB", k=chance.choice(sizes))) for _ in range(count)]


def read_rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def swapped(owners):
    return owners.translate(str.maketrans("AB", "BA"))


def hand(owners, owner):
    return [place for place, holder in enumerate(owners) if holder == owner]


def after(owners, one, other):
    low, high = sorted((one, other))
    return owners[:low] + owners[high] + owners[low + 1 : high] + owners[high + 1 :]


def next_positions(owners):
    replies = hand(owners, "B")
    return [[after(owners, card, reply) for reply in replies] for card in hand(owners, "A")]


@cache
def alice_forces_a_win(owners):
    return "B" not in owners or any(
        all(map(alice_forces_a_win, row)) for row in next_positions(owners)
    )


def verdict(owners):
    if alice_forces_a_win(owners):
        return "alice"
    return "bob" if alice_forces_a_win(swapped(owners)) else "neither"


@cache
def battles(owners):
    if len(set(owners)) < 2:
        return 0
    return max(
        min((card > reply) + battles(after(owners, card, reply)) for reply in hand(owners, "B"))
        for card in hand(owners, "A")
    )


class HighsSolver:
    """Values by memoised recursion over HiGHS."""

    def __init__(self):
        self.highs = highspy.Highs()
        self.highs.setOptionValue("output_flag", False)
        self.highs.setOptionValue("presolve", "off")
        self.value = cache(self._value)

    def _value(self, owners):
        if len(set(owners)) < 2:
            return float("A" in owners)
        return self.game_value([list(map(self.value, row)) for row in next_positions(owners)])

    def game_value(self, matrix):
        floor = max(map(min, matrix))
        if floor == min(map(max, zip(*matrix, strict=True))):
            return floor
        rows, columns = len(matrix), len(matrix[0])
        starts = np.arange(0, rows * columns, columns)
        places, entries = np.tile(np.arange(columns), rows), np.ravel(matrix) + 1
        self.highs.clearModel()
        weights = -np.ones(columns), np.zeros(columns), np.full(columns, np.inf)
        self.highs.addCols(columns, *weights, 0, [], [], [])
        limits = np.full(rows, -np.inf), np.ones(rows)
        self.highs.addRows(rows, *limits, len(entries), starts, places, entries)
        self.highs.run()
        return -1 / self.highs.getObjectiveValue() - 1
