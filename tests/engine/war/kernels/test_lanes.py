"""The lanes are held to the rulebook, game for game."""

import os
import subprocess
import sys
from ctypes import c_int64

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from numba.core.codegen import get_host_cpu_features

from tests.benchmarks.bench_war import AVX2
from tests.engine.war.set_ups import decks, seeds, set_ups, typed
from wartui_engine.war.encoding import encode
from wartui_engine.war.kernels.compiled import judge_compiled
from wartui_engine.war.kernels.lanes.dealing import Batch
from wartui_engine.war.kernels.random_stream import (
    GOLDEN_GAMMA,
    POT,
    game_key,
    random_word,
    shuffle_words,
    unbiased,
)
from wartui_engine.war.kernels.referee import top_cards
from wartui_engine.war.kernels.rulebook import deal, play_round
from wartui_engine.war.kernels.state import CYCLE, PLAYING, Game
from wartui_engine.war.runs.batches import results_of
from wartui_engine.war.setup import Setup


def in_lanes(encoded, seed, games):
    return results_of(encoded, Batch(c_int64(seed).value, games.start, len(games)))


def assert_lanes_match_rulebook(setup, seed, games):
    encoded = encode(setup)
    for game, result in zip(games, in_lanes(encoded, seed, games), strict=True):
        outcome, rounds, wars, _ = judge_compiled(encoded.deck, game_key(seed, game), encoded.rules)
        assert result["outcome"] == outcome
        if outcome != CYCLE:
            assert (result["rounds"], result["wars"]) == (rounds, wars)


@settings(max_examples=600)
@given(set_ups(), seeds, st.integers(0, 10**15 - 200), st.sampled_from([1, 63, 150]))
def test_under_every_rule(setup, seed, first, count):
    assert_lanes_match_rulebook(setup, seed, range(first, first + count))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"face_down": 3, "short": "last-card", "jokers": 2, "deal": "fair"},
        {"won_cards": "reshuffle"},
        {"pickup": "a-first"},
        {"pickup": "high-first", "low_beats_high": True},
    ],
    ids=str,
)
def test_whole_games_of_a_full_deck(options):
    assert_lanes_match_rulebook(Setup(**options), 7, range(2000))


def key_that_gives(word, index):
    """SplitMix64 backwards."""
    for shift, factor in ((31, 0x94D049BB133111EB), (27, 0xBF58476D1CE4E5B9), (30, 1)):
        word = (word ^ word >> shift ^ word >> 2 * shift) * pow(factor, -1, 2**64) % 2**64
    return (word - index * GOLDEN_GAMMA) % 2**64


def test_a_pot_whose_random_word_is_rejected():
    first_pot = shuffle_words(1, POT)
    seed = key_that_gives(key_that_gives(key_that_gives(0, first_pot), 1), 1)
    assert not unbiased(random_word(game_key(seed, 0), first_pot), 720)
    setup = Setup(a="7 2 9 4 K 3 8 6 Q", b="7 5 8 J 3 10 A 6 2")
    assert_lanes_match_rulebook(setup, seed, range(1))


@settings(max_examples=60)
@given(set_ups(decks | typed), seeds, st.just(range(3)))
# B captures an ace just as a row is due to be rewound, and loses one in the very next round.
@example(Setup(), 7, range(451_676, 451_677))
def test_the_peak_is_the_most_top_cards_that_b_held_after_a_round(setup, seed, games):
    encoded = encode(setup)
    for number, result in zip(games, in_lanes(encoded, seed, games), strict=True):
        game, held, outcome = Game(), [], PLAYING
        deal(game, encoded.deck, game_key(seed, number))
        while outcome == PLAYING and game.rounds < setup.max_rounds:
            outcome = play_round(game, encoded.rules)
            held.append(top_cards(game.b, encoded.rules))
        assert result["peak"] == max(held)


OTHER_PROCESSORS = {"no wide vectors": {"NUMBA_CPU_NAME": "generic"}}
if "+avx2" in get_host_cpu_features():
    OTHER_PROCESSORS["AVX2"] = AVX2


@pytest.mark.parametrize("processor", OTHER_PROCESSORS)
def test_another_processor_plays_the_same_games(processor):
    script = (
        "from wartui_engine.war import Setup, Stop, simulate\n"
        "for setup in Setup(), Setup(pickup='high-first', won_cards='reshuffle', face_down=3):\n"
        "    print(simulate(setup, 1, Stop(games=500)).tally)"
    )
    here, there = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | extra)
        for extra in ({}, OTHER_PROCESSORS[processor])
    )
    assert here == there
