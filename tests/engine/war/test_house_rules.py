"""The rules and deals that people really use, against answers from elsewhere."""

import csv
import json
from collections import Counter
from itertools import permutations
from math import sqrt
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import chisquare

from tests.engine.war.set_ups import dealt
from wartui_engine.errors import InputError
from wartui_engine.jobs import Job
from wartui_engine.war import (
    PRESETS,
    Setup,
    count_deals,
    dealing_of,
    has_sorted_hand,
    is_symmetric,
    nth_deal,
    play,
    top_rank,
    with_options,
)
from wartui_engine.war.kernels.state import CYCLE
from wartui_engine.war.outcome import OUTCOMES
from wartui_engine.war.runs.batches import random_games

DATA = Path(__file__).parents[2] / "data"
SAMPLES = list(csv.DictReader((DATA / "war_house_rules.csv").read_text().splitlines()))
CASES = [case for case in json.loads((DATA / "war_cases.json").read_text()) if "file" not in case]


def set_up(words):
    return with_options(Setup(), dict(zip(words[::2], words[1::2], strict=True)))


def results_of(setup, games):
    return random_games(setup, 1)(range(games), Job())


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["options"])
def test_sampled_odds_and_lengths(sample):
    is_slow = "players" in sample["options"] or "as-laid" in sample["options"]
    results = results_of(set_up(sample["options"].split()), 30_000 if is_slow else 300_000)
    theirs = int(sample["games"])
    both = sqrt(1 / len(results) + 1 / theirs)
    for code, outcome in OUTCOMES.items():
        share = int(sample[outcome]) / theirs
        allowed = 4 * sqrt(max(share, 1 / theirs) * (1 - share)) * both
        assert np.mean(results["outcome"] == code) == pytest.approx(share, abs=allowed), outcome
    ended = results["rounds"][results["outcome"] < CYCLE]
    allowed = 4 * float(sample["sd_rounds"]) * both * sqrt(len(results) / len(ended))
    assert ended.mean() == pytest.approx(float(sample["mean_rounds"]), abs=allowed)


def test_kbwars_published_mean():
    """It is itself a sample, of a million games."""
    rounds = results_of(Setup(deal="fair", face_down=3, short="fewer-down"), 10**6)["rounds"]
    assert rounds.mean() == pytest.approx(270.62, abs=3 * rounds.std() * sqrt(2e-6))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_small_deals(case):
    result = play(set_up(case["options"]), seed=0)
    assert {"outcome": result.outcome, "rounds": result.rounds} == case["expected"]


def test_four_cards_and_four_aces_is_the_puzzle_game_for_game():
    same = results_of(Setup(a_cards=4, a_aces=4), 200) == results_of(Setup(), 200)
    assert same.all()


def deals_of(cards, in_a, wanted=lambda a, b: True):
    """Each deal of these levels, with the number of orders of the cards that give it."""
    deals = ((order[:in_a], order[in_a:]) for order in permutations(cards))
    return Counter(deal for deal in deals if wanted(*deal))


SIX = (0, 0, 1, 1, 2, 2)
SMALL = {"ranks": 3, "suits": 2, "lowest": 1}
DEALS = {
    "a-cards": ({"a_cards": 2}, deals_of(SIX, 2)),
    "a-aces": ({"a_cards": 4, "a_aces": 1}, deals_of(SIX, 4, lambda a, b: a.count(2) == 1)),
    "no aces": ({"a_aces": 0}, deals_of(SIX, 3, lambda a, b: 2 not in a)),
    "rest in both": (
        {"a": "3 rest", "b": "1 2 rest"},
        deals_of(SIX, 3, lambda a, b: a[0] == 2 and b[:2] == (0, 1)),
    ),
    "rest with aces": (
        {"a": "1 rest", "b": "rest", "a_cards": 4, "a_aces": 2},
        deals_of(SIX, 4, lambda a, b: a[0] == 0 and 2 not in b),
    ),
    "typed cards mixed in": (
        {"a": "3 rest", "b": "rest", "shuffle": True},
        Counter({deal: 4 * deal[0].count(2) for deal in deals_of(SIX, 3) if 2 in deal[0]}),
    ),
    "a deck's top": (
        {"deck": "1 3 2 rest"},
        deals_of(SIX, 3, lambda a, b: (*a[:2], b[0]) == (0, 1, 2)),
    ),
    "a shuffled deck": ({"deck": "1 1 2 2 3 3", "shuffle": True}, deals_of(SIX, 3)),
    "the lowest is the ace": (
        {"ranking": "reversed"},
        deals_of(SIX, 2, lambda a, b: a == (2, 2)),
    ),
}


@pytest.mark.parametrize(("options", "weights"), DEALS.values(), ids=DEALS)
def test_each_deal_has_its_right_chance(options, weights):
    setup, total = Setup(**SMALL | options), sum(weights.values())

    def levels(setup, number):
        return tuple(map(tuple, dealt(setup, 1, number)[0]))

    drawn = Counter(levels(setup, number) for number in range(1500))
    assert set(drawn) <= set(weights)
    expected = [1500 * weight / total for weight in weights.values()]
    assert chisquare([drawn[deal] for deal in weights], expected).pvalue > 0.001
    numbered = Counter(levels(nth_deal(setup, number), 0) for number in range(count_deals(setup)))
    assert {deal: count * total for deal, count in numbered.items()} == {
        deal: weight * numbered.total() for deal, weight in weights.items()
    }


@pytest.mark.parametrize(
    ("options", "held"),
    [
        ({"players": 2}, (26, 26)),
        ({"players": 5}, (11, 11, 10, 10, 10)),
        ({"players": 4, "deal": "four-aces"}, (4, 16, 16, 16)),
        ({"a": "A K rest", "b": "rest", "c": "2 3"}, (25, 25, 2)),
        ({"a": "A A A rest", "b": "rest", "a_cards": 31}, (31, 21)),
        ({"deck": "1 2 3 4 5", "players": 3}, (2, 2, 1)),
        ({"a": "1", "b": "none", "c": "2"}, (1, 0, 1)),
    ],
    ids=str,
)
def test_the_sizes_of_the_hands(options, held):
    assert dealing_of(Setup(**options)).held == held


@pytest.mark.parametrize(
    ("options", "top"),
    [
        ({"ranking": "ace-low"}, "king"),
        ({"ranking": "ace-low", "ranks": 20}, "20"),
        ({"ranking": "reversed"}, "2"),
        ({"ranking": "reversed", "jokers": 1}, "joker"),
        ({"ranking": "one-high", "lowest": 1}, "1"),
    ],
    ids=str,
)
def test_the_top_rank_goes_by_strength(options, top):
    assert top_rank(Setup(**options)).singular == top


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 3, "a_cards": 20}, "only for two players"),
        ({"a_cards": 52}, "from 1 to 51"),
        ({"a_cards": 50, "a_aces": 1}, "from 2 to 4 when A has 50 cards"),
        ({"a_aces": 2, "deal": "four-aces"}, "drop one"),
        ({"a": "A K", "b": "rest", "a_cards": 3}, "must be 2 with these cards"),
        ({"standoff": "discard"}, "without max-wars"),
        ({"players": 3, "a": "1", "b": "2"}, "C's hand is missing"),
        ({"players": 2, "a": "1", "b": "2", "c": "3"}, "no seat"),
        ({"deck": "1 2", "a": "3"}, "drop one"),
        ({"deck": "1 2", "players": 3}, "leaves C with none"),
        ({"players": 6, "ranks": 1}, "leaves E with none"),
        ({"a": "1", "b": "none", "c": "none"}, "needs a card"),
    ],
    ids=str,
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        Setup(**options)


def test_the_default_cap_grows_with_the_deck():
    large = with_options(Setup(), {"ranks": "1024", "suits": "1"})
    assert (Setup().max_rounds, large.max_rounds) == (10**6, 100 * 1024**2)
    assert with_options(large, {"ranks": "50"}).max_rounds == 10**6
    assert with_options(Setup(max_rounds=500), {"suits": "64"}).max_rounds == 500


def test_large_decks_are_played_to_the_end():
    """Distinct cards make a fair random walk, which from the middle takes 512² steps."""
    results = results_of(Setup(deal="fair", ranks=1024, suits=1), 500)
    assert results["outcome"].max() < CYCLE
    assert results["rounds"].max() > 10**6
    assert results["rounds"].mean() == pytest.approx(512**2, rel=0.12)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, False),
        (PRESETS["family"].choices, True),
        ({"players": 4}, True),
        ({"players": 3}, False),
        ({"players": 4, "pickup": "winner-first"}, False),
        ({"deal": "fair", "pickup": "winner-first"}, True),
        ({"deal": "fair", "pickup": "as-laid"}, False),
        ({"deal": "fair", "a_pickup": "high-first"}, False),
        ({"a_aces": 2}, True),
        ({"a_aces": 3}, False),
        ({"a": "1 2 3", "b": "3 2 1"}, False),
        ({"a": "1 2 3", "b": "3 2 1", "shuffle": True}, True),
        ({"a": "A rest", "b": "K rest"}, False),
    ],
    ids=str,
)
def test_symmetry(options, expected):
    assert is_symmetric(Setup(**options)) == expected


@pytest.mark.parametrize(
    ("hand", "expected"),
    [("A A K 9 5 2", True), ("2 3 3 4 9 J", True), ("A K Q J 10", False), ("A K Q 2 J 9", False)],
)
def test_a_sorted_hand_is_noticed(hand, expected):
    assert has_sorted_hand(Setup(a=hand, b="rest")) == expected
    assert not has_sorted_hand(Setup(a=hand, b="rest", shuffle=True))
