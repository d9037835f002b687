from collections import Counter
from fractions import Fraction
from math import comb, sqrt
from statistics import fmean

import pandas as pd
import pytest
from scipy.stats import chisquare

from tests.engine.peer_pressure import reference
from wartui_engine import jobs
from wartui_engine.errors import InputError
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import (
    PHI,
    Dealing,
    Method,
    census,
    census_by_cards,
    census_by_ratio,
    chances,
    counting,
    even_deals,
    limit_chance,
    mean_value,
    parse_owners,
    verdict_of,
)
from wartui_engine.peer_pressure.kernels.compiled_deals import BY_COIN, KNOWN_ANSWERS

SPLIT, COIN = Dealing


def test_every_column_of_the_known_census(known_answers):
    for row in reference.read_rows(known_answers("peer_pressure_census.csv")):
        cards, *known = map(int, row.values())
        coin, split = census(cards, dealing=COIN), census(cards)
        even = [0, 0, 0]
        if cards % 2 == 0:
            even = [split.deals, split.alice + split.bob, even_deals(cards).battles]
        assert [coin.deals, coin.alice, *even] == known


def test_every_row_of_the_known_counts(known_answers):
    for row in reference.read_rows(known_answers("peer_pressure_counts.csv")):
        hers, his, deals, alice, bob = map(int, row.values())
        found = census(hers + his, hers / his)
        assert (found.hands, found.method, found.seed) == ((hers, his), Method.EXACT, None)
        assert (found.deals, found.alice, found.bob) == (deals, alice, bob)
        shares = [count / deals for count in found.counts.values()]
        assert list(found.chances.values()) == pytest.approx(shares, rel=1e-10, abs=0)


def test_an_exact_census_weighs_each_deal_by_its_chance():
    value = reference.HighsSolver().value
    for dealing in Dealing:
        shares, mean = Counter(), 0
        for owners in reference.every_position(10):
            held = owners.count("A")
            weight = Fraction(3**held * 2 ** (10 - held), 5**10)
            weight = weight if dealing is COIN else Fraction(held == 6, 210)
            shares[reference.verdict(owners)] += weight
            mean += weight * value(owners)
        found = census(10, 1.5, dealing)
        assert {
            name: Fraction(count, found.deals) for name, count in found.counts.items()
        } == shares
        assert found.decided.margin == 0
        assert found.mean_value == pytest.approx(mean, abs=1e-9)


def test_the_mean_value_where_symmetry_or_the_main_lemma_gives_it():
    assert mean_value(24) == mean_value(23, 1, COIN) == 0.5
    assert (mean_value(24, 2), mean_value(24, 0.5)) == (1, 0)
    assert mean_value(3) == 1, "Alice gets the odd card"
    assert census(9).hands == (5, 4)
    assert mean_value(9) > 0.7
    assert census(25).mean_value is None


@pytest.mark.parametrize("ratio", [0.02, 0.62, 1, 1.5, PHI, 3])
@pytest.mark.parametrize("cards", [25, 151])
def test_chances_by_coin_agree_with_whole_numbers_in_all_their_digits(cards, ratio):
    share = Fraction(ratio) / (Fraction(ratio) + 1)
    wins = [counting.sure_wins(held, cards - held) for held in range(cards + 1)]
    alice, bob = (
        sum(own**held * (1 - own) ** (cards - held) * won for held, won in enumerate(wins))
        for own in (share, 1 - share)
    )
    exact = [float(alice), float(bob), float(1 - alice - bob)]
    assert list(chances(cards, ratio, COIN).values()) == pytest.approx(exact, rel=1e-9, abs=0)


def test_chances_by_split_agree_with_whole_numbers_at_two_thousand_cards():
    for hers in (1000, 1200, 1236):
        deals, found = comb(2000, hers), chances(2000, hers / (2000 - hers))
        assert found["alice"] == pytest.approx(
            counting.sure_wins(hers, 2000 - hers) / deals, rel=1e-10, abs=0
        )


def test_a_chance_is_0_or_1_only_if_it_is_certain():
    assert list(chances(10_000, 1.62).values()) == [1, 0, 0]
    assert list(chances(10_000, 1 / 1.62).values()) == [0, 1, 0]
    for found in (chances(10_000), chances(3000, 100, COIN), chances(24, 100, COIN)):
        assert all(0 < chance < 1 for chance in found.values())
        assert sum(found.values()) == pytest.approx(1, abs=1e-9)
    assert census(24, 100, COIN).decided.estimate < 1


def test_the_limits_at_the_golden_ratio():
    assert limit_chance(100, PHI, COIN) == pytest.approx(PHI / sqrt(5))
    for ratio, dealing in [(PHI, COIN), (1.59, COIN), (1.6, SPLIT)]:
        exact = chances(10_000, ratio, dealing)
        assert exact["alice"] == pytest.approx(limit_chance(10_000, ratio, dealing), abs=0.015)
        assert sum(exact.values()) == pytest.approx(1, abs=1e-9)


def test_guaranteed_battles_in_even_deals(monkeypatch):
    by_search = [reference.battles(o) for o in reference.every_position(12) if o.count("A") == 6]
    assert even_deals(12).mean == pytest.approx(fmean(by_search))
    assert counting.mean_battles(100, Job()) == pytest.approx(even_deals(200).mean, abs=1e-10)
    reflected = even_deals(700).mean
    monkeypatch.setattr(counting, "_TOP_CARDS", 700)
    assert reflected == pytest.approx(even_deals(700).mean, abs=1e-10)
    monkeypatch.undo()
    large = even_deals(10_000)
    assert large.mean == pytest.approx(large.limit, abs=0.5)


def plain_deal(cards, held, share, seed, number):
    """A deal of the census's stream, in Python's own integers."""
    step, word = 0x9E3779B97F4A7C15, 2**64

    def scrambled(state):
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
            state = (state % word ^ state % word >> shift) * factor % word
        return state

    assert scrambled(step) == 0xE220A8397B1DCDAF, "SplitMix64's first number from the seed 0"
    start, owners = scrambled(scrambled(seed) + number * step), ""
    for dealt in range(cards):
        draw = (scrambled(start + (dealt + 1) * step) >> 11) / 2**53
        owed = held - owners.count("A")
        owners = "BA"[draw < share if held == BY_COIN else draw * (cards - dealt) < owed] + owners
    return owners


def test_a_seed_deals_from_our_own_stream_for_ever():
    for (*deal, first, stop), answer in KNOWN_ANSWERS.items():
        deals = (plain_deal(*deal, number) for number in range(first, stop))
        verdicts = Counter(verdict_of(parse_owners(owners)) for owners in deals)
        assert (verdicts["alice"], verdicts["bob"]) == answer
    found = census(30, 17 / 13, samples=200, seed=1)
    assert (found.alice, found.bob) == KNOWN_ANSWERS[30, 17, 0.0, 1, 0, 200]


def test_split_deals_are_uniform():
    hands = Counter(plain_deal(6, 3, 0, 1, number) for number in range(5000))
    assert [hand.count("A") for hand in hands] == [3] * 20
    assert chisquare(list(hands.values())).pvalue > 0.001


@pytest.mark.parametrize("dealing", Dealing)
@pytest.mark.parametrize(("cards", "ratio"), [(26, 1.1), (1000, 1.58), (400, 0.64)])
def test_a_sample_lands_on_the_exact_chances(cards, ratio, dealing):
    found = census(cards, ratio, dealing, samples=20_000, seed=1)
    for verdict, chance in found.chances.items():
        error = sqrt(chance * (1 - chance) / found.deals)
        assert found.counts[verdict] / found.deals == pytest.approx(chance, abs=3.5 * error)


def test_a_sample_depends_on_its_seed_and_not_on_the_cores(monkeypatch):
    first = census(20_000, 1.61, samples=450)
    monkeypatch.setattr(jobs, "available_cores", lambda: 5)
    assert census(20_000, 1.61, samples=450, seed=first.seed) == first
    assert sum(first.counts.values()) == first.deals == 450
    assert first.decided.low < first.decided.high
    assert first.chances is None


@pytest.mark.parametrize(
    ("options", "method"),
    [
        ({"cards": 24, "seed": 1, "samples": 10}, "exact"),
        ({"cards": 25, "seed": 0}, "sample"),
        ({"cards": 25, "samples": 10}, "sample"),
        ({"cards": 200, "ratio": 1.5, "dealing": COIN}, "exact"),
        ({"cards": 200, "ratio": PHI, "dealing": COIN}, "sample"),
        ({"cards": 201}, "sample"),
    ],
)
def test_when_a_census_is_a_sample(options, method):
    found = census(**options)
    assert (found.method, found.seed is None) == (method, method == "exact")


def test_the_step_at_the_golden_ratio():
    ratios = (PHI - 0.03, PHI - 1e-3, PHI + 1e-4)
    below, at_the_edge, above = census_by_ratio(100_000, ratios=ratios, samples=50, seed=1)
    assert below.neither == above.alice == 50
    assert at_the_edge.decided.estimate > 0.9


def test_a_sweep_is_flat_and_falls_with_the_number_of_cards():
    frame = pd.DataFrame(census_by_cards(sizes=(4, 12, 200, 500)))
    shares = frame["alice_chance"].tolist()
    assert 0.5 == shares[0] > shares[1] > shares[2] > shares[3] > 0
    assert frame["alice_cards"].tolist() == [2, 6, 100, 250]
    assert frame["method"].tolist() == ["exact", "exact", "exact", "sample"]
    assert str(census(12)).startswith("6 against 6, the exact chance of a forced win: Alice 0.1688")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cards": 1}, "at least 2"),
        ({"cards": 30.5}, "whole number"),
        ({"cards": 100_001}, "at most 100,000"),
        ({"cards": 30, "ratio": 0}, "ratio"),
        ({"cards": 30, "samples": 0}, "samples"),
        ({"cards": 30, "seed": -1}, "seed"),
    ],
)
def test_a_bad_census_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        census(**options)
