from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import chisquare

from tests.engine.peer_pressure import reference
from wartui_engine import jobs
from wartui_engine.errors import InputError, LimitError
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import (
    PHI,
    Dealing,
    Method,
    battles_by_cards,
    census,
    census_by_cards,
    census_by_ratio,
    guaranteed_battles,
    parse_owners,
    random_deal,
    sampling,
)


def test_every_column_of_the_known_census(known_answers):
    battles = {even.cards: even for even in battles_by_cards()}
    for row in reference.read_rows(known_answers("peer_pressure_census.csv")):
        cards, *known = map(int, row.values())
        coin, split = census(cards, dealing=Dealing.COIN), census(cards)
        even = [0, 0, 0]
        if cards % 2 == 0:
            even = [split.deals, split.alice + split.bob, battles[cards].battles]
            assert battles[cards].deals == split.deals
        assert [coin.deals, coin.alice, *even] == known


def test_guaranteed_battles_match_a_plain_search():
    for owners in reference.up_to(8) + reference.some_positions(30, [11, 12], seed=6):
        alice, bob = reference.battles(owners), reference.battles(reference.swapped(owners))
        assert guaranteed_battles(parse_owners(owners)) == {"alice": alice, "bob": bob}
    with pytest.raises(LimitError, match="at most 24"):
        guaranteed_battles(random_deal(25))


def test_an_exact_census_weighs_each_deal_by_its_chance():
    coin, split = Counter(), Counter()
    for owners in reference.every_position(10):
        held, verdict = owners.count("A"), reference.verdict(owners)
        coin[verdict] += Fraction(3, 5) ** held * Fraction(2, 5) ** (10 - held)
        split[verdict] += Fraction(held == 6, 210)
    for dealing, shares in ((Dealing.COIN, coin), (Dealing.SPLIT, split)):
        found = census(10, 1.5, dealing)
        assert (found.method, found.decided.margin, found.unknown) == (Method.EXACT, 0, 0)
        assert {name: Fraction(getattr(found, name), found.deals) for name in shares} == shares


def test_a_tiny_undecided_share_is_not_rounded_away():
    found = census(24, 100, Dealing.COIN)
    assert found.neither > 0
    assert found.decided.estimate < 1


@pytest.mark.parametrize("dealing", Dealing)
def test_sampling_agrees_with_the_exact_count(dealing):
    exact = census(22, 1.3, dealing)
    *_, counts = sampling.count_verdicts(22, 1.3, dealing, 10_000, 1, Job())
    for name in ("alice", "bob", "neither"):
        assert counts[name] / 10_000 == pytest.approx(getattr(exact, name) / exact.deals, abs=0.016)


def test_split_deals_are_uniform():
    deals = sampling.deal(40_000, 6, 1, Dealing.SPLIT, np.random.default_rng(1))
    hands, counts = np.unique(deals, axis=0, return_counts=True)
    assert hands.sum(axis=1).tolist() == [3] * 20
    assert chisquare(counts).pvalue > 0.001


def test_certificates_never_contradict_the_search_on_full_decks():
    deals = sampling.deal(300, 52, 1.2, Dealing.COIN, np.random.default_rng(2))
    pairs = list(zip(sampling.certify(deals), sampling.search(deals, Job()), strict=True))
    assert all(certified in (None, searched) for certified, searched in pairs)
    assert sum(certified is not None for certified, _ in pairs) > 150


def test_a_sample_depends_on_its_seed_and_not_on_the_cores(monkeypatch):
    first = census(40, 1.2, samples=450)
    monkeypatch.setattr(jobs, "available_cores", lambda: 5)
    assert census(40, 1.2, samples=450, seed=first.seed) == first
    assert first.alice + first.bob + first.neither == first.deals == 450
    assert first.method is Method.SEARCH
    assert first.decided.low < first.decided.high


@pytest.mark.parametrize("dealing", Dealing)
@pytest.mark.parametrize("ratio", [1, 1.5])
def test_few_deals_of_ten_thousand_cards_are_unknown(dealing, ratio):
    found = census(10_000, ratio, dealing, seed=1)
    assert found.method is Method.CERTIFICATES
    assert found.share(found.unknown).high < 0.01
    assert found.decided_at_most.high < 0.01


def test_the_step_at_the_golden_ratio():
    sweep = census_by_ratio(
        100_000, ratios=(PHI - 0.03, PHI - 1e-3, PHI + 1e-4), samples=50, seed=1
    )
    below, at_the_edge, above = sweep
    assert below.neither == above.alice == 50
    assert at_the_edge.decided.estimate < 0.1 < 0.9 < at_the_edge.decided_at_most.estimate


def test_the_share_falls_with_the_number_of_cards():
    shares = [found.decided.estimate for found in census_by_cards(sizes=(4, 12, 24, 60), seed=1)]
    assert 1 == shares[0] > shares[1] > shares[2] > shares[3]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cards": 1}, "at least 2"),
        ({"cards": 100_001}, "at most 100,000"),
        ({"cards": 30, "ratio": 0}, "ratio"),
        ({"cards": 30, "samples": 0}, "samples"),
        ({"cards": 30, "seed": -1}, "seed"),
    ],
)
def test_a_bad_census_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        census(**options)
