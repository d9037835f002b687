from dataclasses import replace

import pytest

from wartui_engine.errors import InputError, LimitError
from wartui_engine.jobs import CancelledError, Job
from wartui_engine.war import QUESTIONS, Outcome, ask, compare
from wartui_engine.war.runs.comparing import compare_on, comparison_of
from wartui_engine.war.runs.run import simulate
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.runs.variations import parse_variations
from wartui_engine.war.setup import Setup


def varying(text, **fixed):
    return comparison_of(Setup(), 7, parse_variations(text), fixed)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("face-down=0,1,2", "face-down=0,1,2"),
        (" --Face_Down = 0, 1 , 2,", "face-down=0,1,2"),
        ("face-down=0..2", "face-down=0,1,2"),
        ("face-down=0-1,5", "face-down=0,1,5"),
        ("max-rounds=1k,1e4", "max-rounds=1000,10000"),
        ("won-cards", "won-cards=under,reshuffle"),
        ("low-beats-high=NO,yes", "low-beats-high=off,on"),
        ("jokers=0,2 short", "jokers=0,2; short=lose,fewer-down,last-card,draw"),
        ("pickup=a-first, shuffle;ranks=8", "pickup=a-first,shuffle; ranks=8"),
        ("a=A K rest,2 3 rest b=Q J", "a=A K rest,2 3 rest; b=Q J"),
    ],
)
def test_variations_as_people_write_them(text, meaning):
    assert "; ".join(map(str, parse_variations(text))) == meaning


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs an option"),
        ("colour=red", "must be preset, deal"),
        ("face-down", "needs values"),
        ("face-down=1,x", "whole number"),
        ("face-down=1,01", "twice"),
        ("jokers=0 jokers=1", "varied twice"),
        ("ranks=1,2", "with ranks '1'"),
    ],
)
def test_mistakes_name_their_cause(text, message):
    with pytest.raises(InputError, match=message):
        varying(text)


@pytest.mark.parametrize("text", ["max-rounds=1..999999999", "face-down=0..25 ranks=2..13"])
def test_too_many_rows_are_refused(text):
    with pytest.raises(LimitError, match="at most 200 rows"):
        varying(text)


def test_the_last_option_changes_fastest():
    setups = [row.run.setup for row in varying("ranks=5,6 jokers=0,1").rows]
    assert setups == [Setup(ranks=ranks, jokers=jokers) for ranks in (5, 6) for jokers in (0, 1)]


def test_fixed_options_hold_under_a_varied_preset_and_cannot_be_varied_too():
    assert {row.run.setup.jokers for row in varying("preset", jokers="2").rows} == {2}
    with pytest.raises(InputError, match="both set and varied"):
        varying("face-down=1,2", face_down="2")


@pytest.mark.parametrize("stop", [Stop(games=5003), Stop(precision=0.004)])
def test_each_row_is_the_run_that_simulate_plays(stop):
    *_, comparison = compare_on(varying("face-down=0..3"), stop)
    assert comparison.fraction(stop) == 1
    for row in comparison.rows:
        assert row.run.tally == simulate(row.run.setup, 7, stop).tally


def test_the_rows_advance_together_and_can_be_cancelled():
    job, stop = Job(), Stop(games=10**12)
    comparisons = compare_on(varying("face-down=1..3"), stop, job=job)
    under_way = next(each for each in comparisons if all(row.run.tally.games for row in each.rows))
    assert 0 < under_way.fraction(stop) < 0.01
    job.cancel()
    with pytest.raises(CancelledError):
        list(comparisons)


def test_a_time_limit_is_shared_by_the_rows():
    *_, last = compare_on(varying("face-down=0..9"), Stop(seconds=0.2))
    assert last.seconds >= 0.2 > min(row.run.seconds for row in last.rows) * 5


def test_every_row_gets_games_however_short_the_time():
    *_, last = compare_on(varying("face-down=0..24 jokers=0..3"), Stop(seconds=0.001))
    assert all(row.run.tally.games for row in last.rows)


def test_rows_are_sorted_by_any_column_with_the_unknown_last():
    comparison = compare(Setup(), 7, "max-rounds=2,5000 face-down=3,1", Stop(games=2000))
    assert comparison.order("length") == [2, 3, 0, 1]
    assert comparison.order("length", descending=True) == [3, 2, 0, 1]
    assert comparison.order("face-down", descending=True) == [1, 3, 0, 2]
    with pytest.raises(InputError, match="sort must be"):
        comparison.order("colour")


def is_marked(comparison, follow):
    return any(each and not each.holds(0) for each in comparison.differences(follow))


@pytest.mark.parametrize(
    ("setup", "vary", "follow"),
    [
        (Setup(deal="fair", ranks=8, suits=1), "ranking=usual,reversed", "b"),
        (Setup(deal="fair", ranks=8, suits=1), "ranks=2,4,6,8,10", "b"),
        (Setup(deal="fair", ranks=5), "ranking=usual,reversed", "length"),
    ],
)
def test_rows_that_do_not_differ_are_seldom_marked(setup, vary, follow):
    alarms = sum(
        is_marked(compare(setup, seed, vary, Stop(games=100)), follow) for seed in range(150)
    )
    assert alarms <= 12


def test_the_marks_hold_where_one_row_wins_just_when_the_other_loses():
    """At this worst correlation, an interval for independent rows would fail 1 time in 6."""
    alarms, setup = 0, Setup(deal="fair", ranks=2, suits=1)
    template = comparison_of(setup, 0, parse_variations("face-down=1,2"))
    for seed in range(1000):
        run = simulate(setup, seed, Stop(games=300))
        a, b = (run.tally.outcomes[seat] for seat in setup.seats)
        mirror = replace(run.tally, outcomes=run.tally.outcomes | {Outcome.A: b, Outcome.B: a})
        runs = run, replace(run, tally=mirror)
        rows = tuple(replace(row, run=each) for row, each in zip(template.rows, runs, strict=True))
        alarms += is_marked(replace(template, rows=rows), "b")
    assert 25 <= alarms <= 70


def test_a_real_difference_is_marked():
    _, more = compare(Setup(), 7, "face-down=1,2", Stop(games=5000)).differences()
    assert 0 < more.low < 0.283 - 0.191 < more.high


@pytest.mark.parametrize("name", QUESTIONS)
def test_every_question_is_answered(name):
    follow = QUESTIONS[name].follow
    assert all(row.run.tally.estimate(follow) for row in ask(name, 7, Stop(games=40)).rows)


def test_a_row_that_was_held_up_catches_up_but_a_slow_one_waits_its_turn():
    start = compare(Setup(), 7, "face-down=1,2", Stop(games=100))

    def first_to_play(seconds):
        behind = replace(simulate(Setup(), 7, Stop(games=10)), seconds=seconds)
        runs = behind, replace(start.rows[1].run, seconds=1)
        rows = tuple(replace(row, run=run) for row, run in zip(start.rows, runs, strict=True))
        later = next(compare_on(replace(start, rows=rows), Stop(games=200)))
        return 0 if later.rows[0].run.tally.games > 10 else 1

    assert (first_to_play(3), first_to_play(30)) == (0, 1)
