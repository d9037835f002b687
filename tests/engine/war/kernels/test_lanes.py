"""The lanes are held to the rulebook, game for game."""

import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from numba.core.codegen import get_host_cpu_features

from tests.benchmarks.bench_war import AVX2
from tests.engine.war.set_ups import (
    decks,
    more_players,
    plain_game,
    seeds,
    set_ups,
    small_decks,
    typed,
)
from wartui_engine.jobs import Job
from wartui_engine.war import OPTIONS, Setup, Stop, simulate
from wartui_engine.war.encoding import encode
from wartui_engine.war.kernels.lanes.sweep import PLAYABLE
from wartui_engine.war.kernels.random_stream import (
    A_PILE,
    GOLDEN_GAMMA,
    POT,
    game_key,
    random_word,
    shuffle_words,
    unbiased,
)
from wartui_engine.war.runs import batches
from wartui_engine.war.runs.batches import (
    batch_of,
    by_lanes,
    by_rulebook,
    close_cycles,
    random_games,
)


def assert_lanes_match_rulebook(setup, seed, games):
    both = [play(encode(setup), batch_of(seed, games), Job()) for play in (by_lanes, by_rulebook)]
    close_cycles(setup, seed, games, both[0], np.arange(len(games)), Job())
    assert both[0].tolist() == both[1].tolist()


@settings(max_examples=600)
@given(
    set_ups() | set_ups(more_players),
    seeds,
    st.integers(0, 10**15 - 200),
    st.sampled_from([1, 63, 150]),
)
def test_under_every_rule(setup, seed, first, count):
    assert not setup.rule_beyond(PLAYABLE)
    assert_lanes_match_rulebook(setup, seed, range(first, first + count))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"face_down": 3, "short": "last-card", "jokers": 2, "deal": "fair"},
        {"won_cards": "reshuffle"},
        {"pickup": "a-first"},
        {"pickup": "high-first", "low_beats_high": True},
        {"deal": "fair", "a_pickup": "low-first"},
        {"max_wars": 0, "max_rounds": 3000},
        {"a_aces": 2, "max_wars": 0, "standoff": "discard", "won_cards": "reshuffle"},
        {"max_wars": 1, "standoff": "discard"},
        {"players": 3, "max_wars": 0, "standoff": "discard"},
        {"players": 6, "face_down": 3, "short": "fewer-down", "won_cards": "reshuffle"},
        {"players": 3, "pickup": "a-first", "ranks": 6},
    ],
    ids=str,
)
def test_whole_games_of_a_full_deck(options):
    assert_lanes_match_rulebook(Setup(**options), 7, range(2000))


@pytest.mark.slow
@settings(max_examples=300)
@given(set_ups(small_decks) | set_ups(small_decks, chance=False), seeds)
def test_so_many_short_games_that_rare_events_happen(setup, seed):
    assert_lanes_match_rulebook(setup, seed, range(3000))


@pytest.mark.parametrize("pickup", ["winner-first", "loser-first"])
def test_a_position_that_comes_back_without_some_discards_is_no_cycle(pickup):
    setup = Setup(deal="fair", ranks=4, suits=3, max_wars=0, standoff="discard", pickup=pickup)
    assert_lanes_match_rulebook(setup, 1, range(4000))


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


@pytest.mark.parametrize("rejected", [0, 1])
def test_a_pile_whose_random_word_is_rejected(rejected):
    word = shuffle_words(1, A_PILE) + rejected
    seed = key_that_gives(key_that_gives(key_that_gives(0, word), 1), 1)
    setup = Setup(a_pile=range(1, 60, 2), b=range(0, 60, 2), won_cards="reshuffle")
    assert random_word(game_key(seed, 0), word) == 0
    assert_lanes_match_rulebook(setup, seed, range(1))


def test_a_table_that_stays_crowded_is_left_to_the_referee():
    assert_lanes_match_rulebook(Setup(players=3, ranks=300, suits=1), 1, range(20))


def peak_of(plain):
    """The most top cards that B holds after any round, by the plain player."""
    top, play_round, held = max(plain.extremes), plain.round, []

    def counting_round():
        outcome = play_round()
        held.append((plain.hands[1] + plain.piles[1]).count(top))
        return outcome

    plain.round = counting_round
    plain.play()
    return max(held)


@settings(max_examples=60)
@given(set_ups(decks | typed | more_players), seeds, st.just(range(3)))
# B captures an ace just as a row is due to be rewound, and loses one in the very next round.
@example(Setup(), 7, range(451_676, 451_677))
def test_top_cards_are_counted_at_the_deal_and_at_their_peak(setup, seed, games):
    for number, result in zip(games, random_games(setup, seed)(games, Job()), strict=True):
        plain = plain_game(setup, seed, number)
        tops = [(plain.hands[s] + plain.piles[s]).count(max(plain.extremes)) for s in (0, 1)]
        assert [result["a_tops"], result["b_tops"], result["peak"]] == [*tops, peak_of(plain)]


@pytest.mark.parametrize(("options", "answer"), batches.KNOWN_ANSWERS, ids=str)
def test_the_kernels_known_answers_are_the_plain_players(options, answer):
    games = [plain_game(Setup(**options), 1, number) for number in range(batches.KNOWN_GAMES)]
    peaks = [peak_of(game) for game in games]
    again = [plain_game(Setup(**options), 1, number).play() for number in range(len(games))]
    ended = [
        (outcome == "b", rounds, wars, peak)
        for (outcome, rounds, wars, _), peak in zip(again, peaks, strict=True)
        if outcome != "cycle"
    ]
    assert tuple(map(sum, zip(*ended, strict=True))) == answer


def test_the_rulebook_stands_in_for_lanes_that_fail_their_check(monkeypatch):
    expected = simulate(Setup(), 1, Stop(games=500)).tally
    assert batches.slowdown(Setup()) is None
    real = batches.play_in_lanes

    def miscompiled(*arguments):
        done = real(*arguments)
        arguments[-1]["outcome"][::7] = 1
        return done

    monkeypatch.setattr(batches, "play_in_lanes", miscompiled)
    check = batches.lanes_are_right
    monkeypatch.setattr(batches, "lanes_are_right", lambda: check())  # It has no verdict yet.
    assert simulate(Setup(), 1, Stop(games=500)).tally == expected
    assert "rulebook is playing" in batches.slowdown(Setup())


def test_the_rulebook_closes_cycles_if_the_lanes_cannot(monkeypatch):
    monkeypatch.setattr(batches, "repeats_are_right", lambda: False)
    monkeypatch.setattr(batches, "find_first_repeats", None)
    assert_lanes_match_rulebook(Setup(deal="fair", ranks=6, pickup="a-first"), 1, range(200))


def test_a_rule_that_the_lanes_do_not_declare_goes_to_the_rulebook(monkeypatch):
    expected = simulate(Setup(max_wars=1), 1, Stop(games=500)).tally
    monkeypatch.delitem(PLAYABLE, "max_wars")
    monkeypatch.setattr(batches, "by_lanes", None)
    assert simulate(Setup(max_wars=1), 1, Stop(games=500)).tally == expected


def test_the_rule_that_is_not_declared_is_named():
    assert Setup(a="1", b="2", c="3").rule_beyond({}) is OPTIONS["players"]
    assert Setup(max_wars=1, a_aces=2).rule_beyond({"face_down": None}) is OPTIONS["max-wars"]


OTHER_PROCESSORS = {"no wide vectors": {"NUMBA_CPU_NAME": "generic"}}
if "+avx2" in get_host_cpu_features():
    OTHER_PROCESSORS["AVX2"] = AVX2


@pytest.mark.slow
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
