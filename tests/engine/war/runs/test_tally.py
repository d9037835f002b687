from collections import Counter
from statistics import mean, median_low

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.war.set_ups import decks, set_ups, tallies
from wartui_engine.intervals import mean_of
from wartui_engine.war.game import play
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.runs.lengths import Lengths
from wartui_engine.war.runs.tally import Feat, Tally, milestones
from wartui_engine.war.setup import Setup


@pytest.mark.parametrize(
    "setup",
    [
        Setup(deal="fair", ranks=5),
        Setup(deal="fair", ranks=3, face_down=0, pickup="last-pair-first", max_rounds=30),
        Setup(deal="fair", suits=16),
        Setup(players=3, ranks=4),
    ],
    ids=["shuffled", "all five outcomes", "long games", "three players"],
)
def test_a_tally_is_what_the_games_come_to_one_by_one(setup):
    results = [play(setup, 3, game) for game in range(400)]
    ended = {game: result for game, result in enumerate(results) if result.outcome.ended}
    rounds = [result.rounds for result in ended.values()]
    tally = tallies(setup, 3)(range(400))

    assert +Counter(tally.outcomes) == Counter(result.outcome for result in results)
    assert tally.lengths.mean.estimate == pytest.approx(mean(rounds))
    assert (tally.lengths.median, tally.lengths.longest) == (median_low(rounds), max(rounds))
    assert tally.lengths.percentile(90) == np.percentile(rounds, 90, method="inverted_cdf")
    assert tally.wars_per_game.estimate == pytest.approx(mean(r.wars for r in ended.values()))
    assert tally.still_going(20).estimate == (400 - sum(length <= 20 for length in rounds)) / 400
    for games, b_wins in tally.curve:
        assert b_wins == sum(result.outcome == "b" for result in results[:games])

    for at in tally.checkpoints:
        so_far = [result for result in results[: at.games] if result.outcome.ended]
        assert at.wins == tuple(sum(r.outcome == seat for r in so_far) for seat in setup.seats)
        assert at[2:] == tuple(sum(r.rounds**power for r in so_far) for power in (0, 1, 2))

    def first_best(best, figure, outcomes=tuple(Outcome)):
        games = [game for game, result in ended.items() if result.outcome in outcomes]
        game = best(games, key=lambda game: getattr(ended[game], figure))
        return game, getattr(ended[game], figure)

    cycles = [(game, 0) for game, result in enumerate(results) if result.outcome == "cycle"]
    assert tally.notable == {
        Feat.LONGEST: first_best(max, "rounds"),
        Feat.SHORTEST: first_best(min, "rounds"),
        Feat.MOST_WARS: first_best(max, "wars"),
        **{Feat(f"fastest_{seat}"): first_best(min, "rounds", [seat]) for seat in setup.seats},
    } | dict(zip([Feat.CYCLE], cycles, strict=False))


@settings(max_examples=60)
@given(set_ups(decks), st.lists(st.integers(0, 300), min_size=3, max_size=3).map(sorted))
def test_neighbouring_ranges_merge_exactly(setup, cuts):
    tally_of, (start, middle, end) = tallies(setup, 1), cuts
    parts = tally_of(range(start, middle)) + tally_of(range(middle, end))
    whole = tally_of(range(start, end))
    assert (parts, parts.checkpoints, parts.groups) == (whole, whole.checkpoints, whole.groups)


def test_ranges_that_do_not_meet_do_not_merge():
    with pytest.raises(ValueError, match="do not follow"):
        Tally() + Tally(first=5)


def test_milestones_have_two_significant_digits():
    assert list(milestones(range(3))) == [1, 2, 3]
    assert list(milestones(range(98, 125))) == [99, 100, 110, 120]
    assert list(milestones(range(990, 1200))) == [1000, 1100, 1200]


def test_with_no_ended_game_there_are_no_lengths():
    assert (Lengths().mean, Lengths().median, Lengths().histogram(10).beyond) == (None, None, 0)


@pytest.mark.parametrize("most_bins", [1, 7, 40, 200, 5000])
def test_histogram_bins_are_even_and_lose_no_game(most_bins):
    lengths = tallies(Setup(), 1)(range(5000)).lengths
    histogram = lengths.histogram(most_bins)
    assert histogram.width % 2 == 0
    assert len(histogram.counts) <= most_bins
    assert sum(histogram.counts) + histogram.beyond == 5000
    assert histogram.counts[0] == lengths.counts[lengths.rounds <= histogram.width].sum()


def test_the_mean_holds_where_squares_overflow():
    rounds, counts = [10**9 - 7, 10**9 - 2, 10**9], [3 * 10**8, 10**8, 2 * 10**8]
    sums = [
        sum(length**power * games for length, games in zip(rounds, counts, strict=True))
        for power in (0, 1, 2)
    ]
    assert Lengths(np.array(rounds), np.array(counts)).mean == mean_of(*sums)
