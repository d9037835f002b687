"""The cut theorem against a naive search, on every position of up to 20 cards. Takes minutes."""

from functools import cache
from itertools import permutations

import numpy as np

from tests.benchmarks.report import Row
from wartui_engine.peer_pressure import (
    Player,
    Position,
    best_cut,
    guaranteed_battles,
    spoiling_reply,
    winning_cards,
)

MOST_CARDS = 20


def after(alice, card, reply):
    """A hand has a bit for each card. The higher card leaves, and its player takes the lower."""
    low, high = sorted((card, reply))
    alice = alice | 1 << low if card > reply else alice & ~(1 << low)
    return alice & (1 << high) - 1 | alice >> high + 1 << high


@cache
def searched(size):
    """For every hand: Alice's sure battles, whether she wins, and the cards with which she does.

    It tries every pair of cards, and assumes no lemma.
    """
    hands = np.arange(1 << size, dtype=np.int32)
    least = np.full((size, len(hands)), size, np.int8)
    safe = np.array([hands >> card & 1 == 1 for card in range(size)])
    least[~safe] = 0
    for card, reply in permutations(range(size), 2):
        battles, wins, _ = searched(size - 1)
        held = hands[hands & (1 << card | 1 << reply) == 1 << card]
        following = after(held, card, reply)
        least[card, held] = np.minimum(least[card, held], battles[following] + (card > reply))
        safe[card, held] &= wins[following]
    least[:, -1] = 0
    return least.max(axis=0), safe.any(axis=0), safe.T


def agrees(alice, size):
    hands = ([card for card in range(size) if alice >> card & 1 == bit] for bit in (1, 0))
    position, (battles, wins, safe) = Position(*hands), (part[alice] for part in searched(size))
    best, winners = best_cut(position, Player.ALICE), tuple(np.flatnonzero(safe).tolist())
    later_battles, later_wins, _ = searched(size - 1)

    def is_spoiled(card):
        following = after(alice, card, reply := spoiling_reply(position, card))
        return not later_wins[following] and later_battles[following] + (card > reply) <= battles

    return (
        best.wins == wins
        and guaranteed_battles(position)[Player.ALICE] == battles
        and winning_cards(position, Player.ALICE) == winners
        and (not wins or best.lowest_high in winners)
        and all(map(is_spoiled, set(position.alice) - set(winners)))
    )


def rows():
    games = (
        (alice, size) for size in range(2, MOST_CARDS + 1) for alice in range(1, (1 << size) - 1)
    )
    results = [agrees(*game) for game in games]
    yield Row(f"Positions of up to {MOST_CARDS} cards, against a naive search", len(results), "")
    wrong = len(results) - sum(results)
    yield Row("  with another verdict, count of battles or strategy", wrong, "", at_most=0)
