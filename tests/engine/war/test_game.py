import json

import pytest
from hypothesis import given, settings

from tests.engine.war.plain_war import plain_war
from tests.engine.war.set_ups import hands, rules, seeds, set_ups
from wartui_engine.errors import InputError
from wartui_engine.war.encoding import encode
from wartui_engine.war.game import INTERPRETED_ROUNDS, Result, play
from wartui_engine.war.kernels.compiled import judge_compiled
from wartui_engine.war.kernels.random_stream import game_key
from wartui_engine.war.kernels.referee import judge
from wartui_engine.war.kernels.state import Game
from wartui_engine.war.setup import Setup


def test_published_deals_reach_their_published_ends(known_answers):
    deals = json.loads(known_answers("war_deals.json").read_text())
    assert len(deals) == 19
    for deal in deals:
        result = play(Setup(a=deal["a"], b=deal["b"], **deal["rules"]), seed=0)
        assert {key: getattr(result, key) for key in deal["expected"]} == deal["expected"]


@settings(max_examples=600)
@given(hands, hands, rules(chance=False))
def test_the_rulebook_agrees_with_a_plain_reading_of_the_rules(a, b, options):
    setup = Setup(a=a, b=b, **options)
    assert play(setup, seed=0) == Result(*plain_war(a, b, setup))


@settings(max_examples=60)
@given(set_ups(), seeds)
def test_the_rulebook_plays_alike_interpreted_with_suits_and_compiled_without(setup, seed):
    suited, plain, key = encode(setup, suited=True), encode(setup), game_key(seed, 3)
    interpreted = judge(Game(), Game(), suited.deck, key, suited.rules)
    assert interpreted == judge_compiled(plain.deck, key, plain.rules)


@pytest.mark.parametrize(
    ("a", "b", "short", "expected"),
    [
        ("5 2", "5 3 4", "lose", Result("b", 1, 1)),
        ("5 2", "5", "lose", Result("a", 1, 1)),
        ("5 2", "5 3", "lose", Result("draw", 1, 1)),
        ("5 2", "5 3 4", "draw", Result("draw", 1, 1)),
        ("5 9", "5 3 4", "last-card", Result("a", 1, 1)),
        ("5", "5 9 5 9 4", "last-card", Result("a", 1, 2)),
        ("5 7", "5 7", "last-card", Result("draw", 1, 2)),
    ],
)
def test_running_short_in_a_war(a, b, short, expected):
    assert play(Setup(a=a, b=b, short=short), seed=0) == expected


def test_a_cycle_counts_only_if_it_closes_within_the_cap():
    def with_cap(cap):
        return play(Setup(a="1 3 5", b="2 4", pickup="winner-first", max_rounds=cap), seed=0)

    free = with_cap(1000)
    assert (free.outcome, free.period) == ("cycle", 6)
    assert with_cap(free.rounds) == free
    assert with_cap(free.rounds - 1).outcome == "unfinished"


def test_a_game_too_long_for_the_interpreter_is_finished_by_compiled_code():
    result = play(Setup(deal="fair", ranks=1024, suits=1, max_rounds=10**7), seed=1)
    assert result.outcome.ended
    assert result.rounds > INTERPRETED_ROUNDS
    assert result.wars == 0


@pytest.mark.parametrize(("seed", "game"), [(-1, 0), (2**64, 0), (0, -1), (1.5, 0)])
def test_a_seed_or_game_out_of_range_is_refused(seed, game):
    with pytest.raises(InputError):
        play(Setup(), seed, game)
