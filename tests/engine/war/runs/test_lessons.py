from dataclasses import replace

import pytest
from scipy import stats

from wartui_engine.errors import InputError
from wartui_engine.war import Setup, lesson, parse_level, play
from wartui_engine.war.runs import lessons

TWELVE_CARDS = Setup(deal="fair", ranks=3, face_down=0, pickup="last-pair-first")
QUICK_FOUR_ACES = Setup(ranks=6)


def test_each_experiment_is_its_own_games_with_wilsons_interval():
    found = lesson(TWELVE_CARDS, 3, size=12, level=0.8, follow="A")
    assert [each.experiment for each in found] == list(range(1, 101))
    for each in found:
        games = range(each.first_game, each.first_game + 12)
        assert each.wins == sum(play(TWELVE_CARDS, 3, game).outcome == "a" for game in games)
        low, high = stats.binomtest(each.wins, 12).proportion_ci(0.8, "wilson")
        assert (each.low, each.high) == pytest.approx((low, high))
        assert each.covers == (low <= found.truth.value <= high)


def test_a_small_deck_has_its_exact_truth():
    """Of Delahaye and Mathieu's 34,650 deals, 720 cycle and 772 are drawn."""
    truth = lesson(TWELVE_CARDS, 1).truth
    assert (truth.basis, truth.value) == ("exact", (34_650 - 720 - 772) / 2 / 34_650)


def test_a_fair_game_has_its_truth_by_symmetry():
    truth = lesson(Setup(players=3, ranks=12, suits=1), 1, size=5, follow="c").truth
    assert (truth.basis, truth.value) == ("by symmetry", pytest.approx(1 / 3))


def test_otherwise_the_truth_is_one_long_run_for_every_seed(monkeypatch):
    first = lesson(QUICK_FOUR_ACES, 1)
    assert (first.truth.basis, first.truth.games) == ("from a long run", 1_000_000)
    assert lesson(QUICK_FOUR_ACES, 1, follow="a", earlier=first).truth != first.truth
    monkeypatch.delattr(lessons, "find_truth")
    second = lesson(QUICK_FOUR_ACES, 2, size=300, earlier=first)
    assert second.truth == first.truth
    assert second.wins != first.wins


@pytest.mark.parametrize("level", [0.5, 0.95])
def test_in_the_long_run_the_stated_share_do_cover(level):
    first = lesson(TWELVE_CARDS, 0, size=30, level=level)
    covering = [lesson(TWELVE_CARDS, seed, 30, level, earlier=first).covering for seed in range(60)]
    assert stats.binomtest(sum(covering), 6000, first.coverage).pvalue > 0.001
    assert replace(first, size=100_000).coverage == pytest.approx(level, abs=0.003)


def test_a_chance_of_nothing_is_always_covered():
    found = lesson(Setup(a="A A", b="2 3", shuffle=True), 1, size=10)
    assert (found.truth.value, found.covering, found.coverage) == (0, 100, 1)


@pytest.mark.parametrize("typed", ["0.9", "90%", "90", " 90 % "])
def test_a_level_as_people_type_it(typed):
    assert parse_level(typed) == 0.9


@pytest.mark.parametrize(
    ("setup", "options", "cause"),
    [
        (Setup(a="K 2", b="3 4", pickup="a-first"), {}, "needs some shuffling"),
        (Setup(), {"level": 1}, "level must be from 1% to 99.99%"),
        (Setup(), {"level": "high"}, "level must be from 1% to 99.99%"),
        (Setup(), {"size": 0}, "size must be"),
        (Setup(), {"follow": "c"}, "a seat's chance: a, b"),
    ],
)
def test_what_cannot_be_taught_is_refused(setup, options, cause):
    with pytest.raises(InputError, match=cause):
        lesson(setup, 1, **options)
