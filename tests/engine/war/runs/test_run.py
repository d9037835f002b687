import csv
from math import sqrt

import pytest

from wartui_engine.errors import InputError
from wartui_engine.jobs import CancelledError, Job
from wartui_engine.war.outcome import outcomes_of
from wartui_engine.war.runs.batches import random_games
from wartui_engine.war.runs.run import Run, play_on, simulate
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.runs.tally import Tally
from wartui_engine.war.setup import Setup

STANDARD_ERRORS = 4


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_a_tally_does_not_depend_on_threads_or_batches(threads):
    run = simulate(Setup(), 9, Stop(games=54_321), threads=threads)
    assert run.tally == random_games(Setup(), 9)(range(54_321))


@pytest.mark.parametrize("threads", [1, 3])
def test_a_run_stops_at_the_first_milestone_that_is_precise_enough(threads):
    tally = simulate(Setup(), 9, Stop(precision=0.002), threads=threads).tally
    assert tally == random_games(Setup(), 9)(range(tally.games))
    assert tally.curve[-1].games == tally.games
    assert tally.b_wins.margin <= 0.002 < min(score.chance.margin for score in tally.curve[:-1])


def test_pausing_after_every_batch_changes_nothing():
    stop, run = Stop(precision=0.003), Run(Setup(), 4)
    while (later := next(play_on(run, stop), None)) is not None:
        run = later
    assert run.tally == simulate(Setup(), 4, stop).tally


def test_a_run_stops_on_time():
    runs = list(play_on(Run(Setup(), 1), Stop(seconds=0.1)))
    assert all(run.seconds < 0.1 for run in runs[:-1])
    assert runs[-1].seconds >= 0.1


def test_a_cancelled_run_raises():
    job = Job()
    runs = play_on(Run(Setup(), 1), Stop(), job=job)
    next(runs)
    job.cancel()
    with pytest.raises(CancelledError):
        next(runs)


def test_progress_towards_a_precision_is_foreseen():
    stop = Stop(precision=0.001)
    needed = simulate(Setup(), 2, stop).tally.games
    early = simulate(Setup(), 2, Stop(games=needed // 4)).tally
    assert stop.fraction(early, 1.0) == pytest.approx(0.25, abs=0.02)
    assert stop.seconds_left(early, 1.0) == pytest.approx(3, abs=0.3)
    assert Stop().fraction(Tally(), 0) is None


@pytest.mark.parametrize(
    "limit", [{"games": 0}, {"games": 1.5}, {"precision": -1}, {"seconds": float("nan")}]
)
def test_a_senseless_stop_is_refused(limit):
    with pytest.raises(InputError):
        Stop(**limit)


def test_intervals_of_real_runs_cover_the_truth_95_times_in_100():
    # Equal deals of distinct cards: whoever is dealt the highest card wins, so B wins half.
    play = random_games(Setup(deal="fair", ranks=6, suits=1), 1)
    intervals = [play(range(first, first + 300)).b_wins for first in range(0, 600_000, 300)]
    covered = sum(interval.low <= 0.5 <= interval.high for interval in intervals)
    assert covered / len(intervals) == pytest.approx(0.95, abs=0.02)


@pytest.mark.parametrize(("face_down", "published"), [(1, 0.191), (2, 0.283), (3, 0.345)])
def test_the_published_odds_of_four_aces(face_down, published):
    chance = simulate(Setup(face_down=face_down), 1, Stop(games=10**6)).tally.b_wins
    assert chance.estimate == pytest.approx(published, abs=0.0005 + 1.5 * chance.margin)


@pytest.mark.parametrize(("ranks", "mean", "median"), [(13, 441.4, 334), (8, 126.5, 96)])
def test_the_published_lengths_of_a_fair_deal(ranks, mean, median):
    tally = simulate(Setup(deal="fair", ranks=ranks), 1, Stop(games=10**6)).tally
    assert tally.lengths.mean.estimate == pytest.approx(mean, rel=0.004)
    # A sample's median can be a step off, so ask whether the published one splits it in half.
    assert tally.still_going(median).low <= 0.5 <= tally.still_going(median - 1).high


def test_how_often_b_reaches_each_number_of_aces():
    tally = simulate(Setup(), 1, Stop(games=300_000)).tally
    reached = [tally.reaching(aces).estimate for aces in (1, 2, 3, 4)]
    assert reached == pytest.approx([0.59, 0.37, 0.26, 0.19], abs=0.008)


@pytest.mark.parametrize("line", range(16))
def test_the_reference_samples(known_answers, line):
    row = list(csv.DictReader(known_answers("war_odds.csv").read_text().splitlines()))[line]
    words = {name: row[name] for name in ("deal", "short", "pickup", "won_cards")}
    numbers = {name: int(row[name]) for name in ("ranks", "suits", "jokers", "face_down")}
    setup = Setup(**words, **numbers, low_beats_high=row["low_beats_high"] == "1")
    theirs = int(row["games"])
    tally = simulate(setup, line, Stop(games=min(theirs // 4, 500_000))).tally

    spread = STANDARD_ERRORS * sqrt(1 / theirs + 1 / tally.games)
    for outcome in outcomes_of(2):
        share = (int(row[outcome]) + tally.outcomes[outcome]) / (theirs + tally.games)
        difference = tally.share(outcome).estimate - int(row[outcome]) / theirs
        assert abs(difference) <= spread * sqrt(share * (1 - share)), outcome
    spread *= float(row["sd_rounds"]) * sqrt(tally.games / tally.lengths.games)
    assert tally.lengths.mean.estimate == pytest.approx(float(row["mean_rounds"]), abs=spread)
