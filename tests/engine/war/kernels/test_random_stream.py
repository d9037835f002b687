from collections import Counter
from math import factorial

import numpy as np
import pytest
from scipy.stats import chisquare

from wartui_engine.war.game import Result, play
from wartui_engine.war.kernels.random_stream import (
    coins_after,
    game_key,
    random_word,
    shuffle,
    unbiased,
)
from wartui_engine.war.setup import Setup

SIGNIFICANCE = 1e-4


def shuffled(count, game):
    cards = list(range(count))
    shuffle(game_key(1, game), 1, cards, 0, count)
    return tuple(cards)


def test_the_generator_is_splitmix64():
    # The first outputs of Vigna's splitmix64.c for this seed.
    expected = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [random_word(1234567, index) for index in (1, 2, 3)] == expected


def test_seeds_share_no_games():
    keys = {game_key(seed, game) for seed in range(100) for game in range(100)}
    assert len(keys) == 100 * 100


@pytest.mark.parametrize("count", [2, 3, 4, 6])
def test_every_order_of_a_pot_is_equally_likely(count):
    orders = Counter(shuffled(count, game) for game in range(30_000))
    assert len(orders) == factorial(count)
    assert chisquare(list(orders.values())).pvalue > SIGNIFICANCE


@pytest.mark.parametrize("count", [17, 52, 70])
def test_every_card_of_a_deck_lands_anywhere_equally_often(count):
    landed = np.zeros((count, count))
    for game in range(4000):
        landed[shuffled(count, game), range(count)] += 1
    assert chisquare(landed.ravel(), ddof=count - 1).pvalue > SIGNIFICANCE


def test_exactly_the_surplus_words_are_refused():
    assert [leftover for leftover in range(2000) if not unbiased(leftover, 720)] == list(
        range(2**64 % 720)
    )


def test_coins_are_fair_and_independent_of_their_neighbours():
    runs = Counter(
        coins_after(game_key(1, game), rounds) & 15
        for game in range(2000)
        for rounds in range(2, 200, 20)
    )
    assert chisquare([runs[pattern] for pattern in range(16)]).pvalue > SIGNIFICANCE


def test_a_round_has_one_coin_however_far_ahead_it_is_read():
    assert all(
        coins_after(5, rounds) >> ahead & 1 == coins_after(5, rounds + ahead) & 1
        for rounds in range(130)
        for ahead in range(64)
    )


@pytest.mark.parametrize(
    ("options", "seed", "game", "expected"),
    [
        ({}, 0, 0, Result("a", 346, 10)),
        ({}, 1, 1, Result("a", 282, 10)),
        ({}, 2**64 - 1, 10**15 - 1, Result("b", 978, 45)),
        ({"deal": "fair", "face_down": 3}, 7, 2, Result("a", 102, 4)),
        ({"won_cards": "reshuffle"}, 7, 0, Result("a", 802, 45)),
        ({"deal": "fair", "suits": 8, "face_down": 12}, 3, 0, Result("a", 43, 7)),
        ({"a": "A K Q 2 2", "b": "rest", "shuffle": True}, 5, 0, Result("a", 473, 38)),
    ],
)
def test_the_stream_is_pinned(options, seed, game, expected):
    """Saved runs resume on these very games, so a change here needs a new format version."""
    assert play(Setup(**options), seed, game) == expected
