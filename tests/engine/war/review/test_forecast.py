from collections import Counter
from itertools import chain, islice, pairwise
from math import sqrt

import pytest
from hypothesis import given, settings

from tests.engine.war.review.test_replay import small_setups
from tests.engine.war.set_ups import plain_game, seeds
from wartui_engine.jobs import CancelledError, Job
from wartui_engine.war import Act, Forecast, chance_from, review_game
from wartui_engine.war.game import play
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.review import forecast
from wartui_engine.war.review.chance import certain_outcome
from wartui_engine.war.setup import Setup


def test_the_four_aces_chance_is_the_published_one():
    chance = chance_from(Setup(), seed=1).b_wins
    assert chance.margin <= 0.01
    assert chance.estimate == pytest.approx(0.191, abs=0.015)


@pytest.mark.parametrize("seed", range(4))
def test_in_a_war_the_chance_follows_the_reshuffle_of_a_pile(seed):
    """A's pile decides all: with 9 turned up A takes every card, and with 2 B does."""
    review = review_game(Setup(a="5", a_pile="2 9", b="5 4 7", won_cards="reshuffle"), seed)
    frames = list(review)
    chances = list(map(Forecast(review).chance, frames))
    assert frames[3].move.act is Act.RESHUFFLE
    for chance in chances[:3]:
        assert chance.certain is None
        assert chance.b_wins.estimate == pytest.approx(0.5, abs=0.02)
    assert {chance.certain for chance in chances[3:]} == {review.result.outcome}


@pytest.mark.parametrize(
    ("setup", "outcome"),
    [
        (Setup(a="9 8 7", b="2 3"), Outcome.A),
        (Setup(a="5 9", b="5 2"), Outcome.DRAW),
        (Setup(a="9 2 9", b="3 4 5", max_rounds=2), Outcome.UNFINISHED),
        (Setup(a="1 3 5", b="2 4", pickup="winner-first"), Outcome.CYCLE),
        (Setup(a="9", b="2 3"), None),
        (Setup(a="9 2", b="3 4", pickup="a-first", shuffle=True), None),
    ],
)
def test_where_no_chance_remains_the_outcome_is_stated(setup, outcome):
    assert chance_from(setup).certain is outcome


@settings(max_examples=60)
@given(small_setups, seeds)
def test_a_certain_outcome_is_what_every_seed_gives(setup, seed):
    review = review_game(setup, seed)
    for frame in list(review)[-9:-1]:
        rest = review.setup_at(frame)
        if setup.chance_in_play and (outcome := certain_outcome(rest)):
            assert {play(rest, other).outcome for other in range(5)} == {outcome}
            assert outcome is review.result.outcome


@pytest.mark.parametrize(
    ("setup", "games"),
    [
        (Setup(), 400),
        (Setup(deal="fair", ranks=4, face_down=2, short="last-card"), 700),
        (Setup(deal="fair", ranks=4, won_cards="reshuffle", pickup="a-first"), 700),
    ],
)
def test_positions_are_won_as_often_as_they_are_rated(setup, games):
    """One position a game, picked without looking ahead, and many of them in mid-round."""
    bands = [[] for _ in range(5)]
    for seed in range(games):
        review = review_game(setup, seed)
        frame = next(islice(review, seed % 41 * review.cards // 8, None), None)
        if frame and not review.result_at(frame):
            rated = Forecast(review).chance(frame).b_wins.estimate
            bands[min(int(rated * 5), 4)].append((rated, review.result.outcome is Outcome.B))
    assert len(bands[1]) > 30
    for band in (*bands, [*chain(*bands)]):
        surplus = sum(won - rated for rated, won in band)
        assert abs(surplus) <= 3.5 * sqrt(sum(rated * (1 - rated) for rated, _ in band)) + 1


@pytest.mark.parametrize(
    "options",
    [
        {"a": "9 2 5", "b": "3 8 5", "c": "7 7 4"},
        {"a": "none", "b": "9 2 5 5", "c": "none", "d": "3 8 7 5", "b_pickup": "high-first"},
        {"a": "none", "b": "9 2 5", "c": "3 8 5", "d": "7 7 4", "a_pickup": "low-first"},
        {"a": "9 2 5", "b": "3 8 5", "max_wars": 0, "standoff": "discard", "discarded": "14"},
        {"a": "9 2 5 6", "b": "none", "c": "3 8 4 7", "max_rounds": 9, "at_cap": "count"},
    ],
)
def test_each_players_chance_is_what_the_plain_player_finds(options):
    setup, games = Setup(**options), 1500
    chance = chance_from(setup, seed=1)
    found = Counter(plain_game(setup, 2, number).play()[0] for number in range(games))
    assert chance.precise
    for seat, hand in zip(setup.seats, setup.hands, strict=True):
        assert chance.wins[seat].estimate == pytest.approx(found[seat] / games, abs=0.045)
        assert (chance.wins[seat].margin == 0) == (not hand.cards)
    assert chance.undecided == pytest.approx(found["draw"] / games, abs=0.045)


def test_once_the_only_player_who_shuffles_is_out_the_outcome_is_certain():
    rules = {"pickup": "winner-first", "a_pickup": "shuffle", "max_rounds": 50}
    assert chance_from(Setup(a="none", b="2 3", c="9", **rules)).certain is Outcome.C
    looping = Setup(a="none", b="1 3 5", c="2 4", **rules)
    assert chance_from(looping).certain is play(looping, 0).outcome is Outcome.UNFINISHED


def test_the_biggest_swing_names_the_player_that_it_moved_most():
    forecasts = Forecast(review_game(Setup(players=4, ranks=4), seed=3))
    curve, swing = forecasts.curve(), forecasts.biggest_swing()
    moves = {
        (number, seat): abs(share.estimate - curve[number - 1].wins[seat].estimate)
        for number in list(curve)[1:]
        for seat, share in curve[number].wins.items()
    }
    assert moves[swing.round, swing.player] == pytest.approx(max(moves.values()))


def test_the_curve_has_every_round_and_its_steepest_step_is_the_biggest_swing():
    review = review_game(Setup(deal="fair", ranks=6), seed=2)
    curve = Forecast(review).curve()
    assert list(curve) == list(range(review.rounds + 1))
    assert curve[7] == Forecast(review).chance(review.after(7))
    steps = [abs(b.b_wins.estimate - a.b_wins.estimate) for a, b in pairwise(curve.values())]
    assert Forecast(review).biggest_swing().round == steps.index(max(steps)) + 1


def test_a_curve_that_skips_rounds_still_leads_to_a_single_round(monkeypatch):
    review = review_game(Setup(), seed=7)
    monkeypatch.setattr(forecast, "_MOST_POINTS", 32)
    chances = Forecast(review)
    assert len(chances.curve()) <= 34
    swing = chances.biggest_swing()
    assert swing.before == chances.chance(review.after(swing.round - 1))
    assert swing.size > 0.05


def test_without_chance_there_is_no_swing():
    review = review_game(Setup(pickup="winner-first"), seed=7)
    assert Forecast(review).biggest_swing() is None


def test_a_cancelled_curve_stops():
    job = Job()
    job.cancel()
    with pytest.raises(CancelledError):
        Forecast(review_game(Setup(), seed=7)).curve(job=job)
