import csv
import signal
import subprocess
import sys
import time
from math import sqrt

import numpy as np
import pytest

from tests.engine.war.set_ups import tallies
from wartui_engine.errors import InputError
from wartui_engine.intervals import wilson
from wartui_engine.jobs import CancelledError, Job
from wartui_engine.war import (
    LENGTH,
    Outcome,
    Truth,
    exact_odds,
    find_truth,
    known_truth,
    stages_of,
    worth_following,
)
from wartui_engine.war.outcome import outcomes_of
from wartui_engine.war.runs.run import Run, play_on, simulate
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.runs.tally import Tally
from wartui_engine.war.setup import Setup

STANDARD_ERRORS = 4


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_a_tally_does_not_depend_on_threads_or_batches(threads):
    run = simulate(Setup(), 9, Stop(games=54_321), threads=threads)
    assert run.tally == tallies(Setup(), 9)(range(54_321))


@pytest.mark.parametrize("threads", [1, 3])
def test_a_run_stops_at_the_first_milestone_that_is_precise_enough(threads):
    tally = simulate(Setup(), 9, Stop(precision=0.002), threads=threads).tally
    assert tally == tallies(Setup(), 9)(range(tally.games))
    assert tally.curve[-1].games == tally.games
    assert tally.b_wins.margin <= 0.002
    assert all(wilson(wins, games).margin > 0.002 for games, wins in tally.curve[:-1])


@pytest.mark.parametrize("seed", [5, 7])
def test_batches_do_not_change_where_a_run_of_unfinished_games_stops(seed):
    setup, stop = Setup(deal="fair", max_rounds=34), Stop(20_000, precision=0.01, follow=LENGTH)
    whole = simulate(setup, seed, stop)
    for games in (100, 390):
        paused = simulate(setup, seed, Stop(games=games))
        assert [paused, *play_on(paused, stop)][-1].tally == whole.tally


def test_the_mean_allows_for_endless_games_that_are_counted_at_the_cap():
    setup = Setup(deal="fair", ranks=5, pickup="winner-first", at_cap="count", max_rounds=50_000)
    truth = simulate(setup, 0, Stop(games=1_000_000)).tally.lengths.mean.estimate
    means = [simulate(setup, seed, Stop(games=4000)).tally.lengths.mean for seed in range(1, 41)]
    assert sum(mean.holds(truth) for mean in means) >= 36


def test_the_round_by_which_half_of_all_games_are_over():
    for seed in range(20):
        tally = simulate(Setup(deal="fair", ranks=8, max_rounds=130), seed, Stop(games=50)).tally
        rounds = (each for each in range(131) if tally.lengths.ended_by(each) >= 25)
        assert tally.over_by(50) == next(rounds, None)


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
    play = tallies(Setup(deal="fair", ranks=6, suits=1), 1)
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
    reached = [stage.reached.estimate for stage in stages_of(tally)[1:]]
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


@pytest.mark.parametrize("follow", ["a", "c", LENGTH])
def test_the_precision_is_of_what_is_followed(follow):
    setup, stop = Setup(players=3, ranks=4), Stop(precision=0.02, follow=follow)
    tally = simulate(setup, 1, stop).tally
    *earlier, last = (
        max(at.high - at.estimate, at.estimate - at.low) / (at.estimate if follow == LENGTH else 1)
        for at in tally.convergence(follow)
    )
    assert last <= 0.02 < min(earlier)
    assert stop.met_by(tally, 0) == "precision"
    assert tally.checkpoints == simulate(setup, 1, stop, threads=1).tally.checkpoints


def test_following_the_length_ends_though_no_game_does():
    tally = simulate(Setup(max_rounds=2), 1, Stop(precision=0.01, follow=LENGTH)).tally
    assert (tally.games, tally.estimate(LENGTH)) == (390, None)


def test_only_a_player_at_the_table_can_be_followed():
    with pytest.raises(InputError, match="no player C"):
        simulate(Setup(), 1, Stop(games=1, follow="C"))


def test_a_symmetric_set_up_asks_about_the_length():
    assert [*map(worth_following, (Setup(deal="fair"), Setup(players=3), Setup()))] == [
        LENGTH,
        LENGTH,
        "b",
    ]


def test_a_game_with_no_chance_in_it_is_exact_in_every_figure():
    setup = Setup(a="5 2 9", b="5 3 4", pickup="a-first")
    assert simulate(setup, 1).tally.games == 1
    tally = simulate(setup, 1, Stop(games=50)).tally
    figures = tally.b_wins, tally.lengths.mean, tally.wars_per_game, tally.still_going(0)
    assert [figure.margin for figure in figures] == [0, 0, 0, 0]


@pytest.mark.parametrize(
    "setup",
    [Setup(), Setup(deal="fair", ranks=3), Setup(face_down=0), Setup(a="3 5 4", b="rest")],
    ids=["four aces", "small", "narrow", "a rare long game"],
)
def test_the_interval_of_the_mean_length_covers_it(setup):
    lengths = simulate(setup, 1, Stop(games=200_000)).tally.lengths
    truth, random = lengths.mean.estimate, np.random.default_rng(1)
    for games in (10, 30, 100, 1000):
        samples = random.choice(lengths.rounds, (1500, games), p=lengths.counts / lengths.games)
        sums = zip(samples.sum(axis=1).tolist(), (samples**2).sum(axis=1).tolist(), strict=True)
        intervals = [lengths.sampling.mean(games, *each) for each in sums]
        assert np.mean([interval.holds(truth) for interval in intervals]) > 0.935, games


def test_a_time_limit_holds_inside_one_long_game():
    setup = Setup(deal="fair", ranks=512, suits=2, pickup="a-first", max_rounds=10**9)
    simulate(Setup(pickup="a-first"), 1, Stop(games=1))
    run = simulate(setup, 1, Stop(seconds=0.1))
    assert 0.1 <= run.seconds < 5


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGSTOP")
def test_time_spent_suspended_is_not_play():
    code = (
        "from wartui_engine.war import *\n"
        "runs = play_on(Run(Setup(), 1), Stop(seconds=0.8), threads=1)\n"
        "print(next(runs).seconds, flush=True)\n"
        "print(max(runs, key=lambda run: run.seconds).seconds)"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGSTOP)
        time.sleep(1.5)
        process.send_signal(signal.SIGCONT)
        assert 0.8 <= float(process.stdout.readline()) < 1.4


def test_the_truth_is_exact_or_by_symmetry_or_from_a_long_run():
    small, stop = Setup(ranks=3, suits=2), Stop(games=5000)
    assert find_truth(small, 1, stop) == Truth(exact_odds(small).chances[Outcome.B], "exact")
    assert find_truth(Setup(deal="fair"), 1, stop) == Truth(0.5, "by symmetry")
    assert find_truth(Setup(), 1, stop).basis == "from a long run"


def test_symmetry_says_nothing_where_many_games_have_no_winner():
    setup = Setup(deal="fair", short="draw")
    assert known_truth(setup, "a", simulate(setup, 1, Stop(games=2000)).tally, None) is None
