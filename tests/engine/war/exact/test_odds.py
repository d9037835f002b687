import subprocess
import sys
from dataclasses import replace
from math import sqrt

import pytest

from wartui_engine.errors import LimitError
from wartui_engine.jobs import CancelledError, Job
from wartui_engine.war.exact.absorbing import SOLVING, fate_of
from wartui_engine.war.exact.chain import EXPLORING, chain_of
from wartui_engine.war.exact.odds import exact_is_cheap, exact_odds
from wartui_engine.war.outcome import Outcome, outcomes_of
from wartui_engine.war.runs.run import simulate
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.setup import OPTIONS, Setup

GAMES = 200_000
DEALS = {
    "four aces": Setup(ranks=3, suits=3),
    "fair": Setup(deal="fair", ranks=3, suits=3),
    "typed": Setup(a="3 1 2 2", b="3 4 1 1 2"),
    "shuffled hands": Setup(a="3 3 1", b="1 2 2 2 joker", shuffle=True, face_down=2),
    "rest": Setup(a="2 1", b="2 rest", ranks=4, suits=2, face_down=0, low_beats_high=True),
    "aces": Setup(ranks=3, suits=3, a_cards=5, a_aces=1),
    "rest in both": Setup(a="A rest", b="Q K rest", ranks=3, suits=3),
    "mixed in": Setup(a="A rest", b="Q rest", ranks=3, suits=3, shuffle=True, ranking="reversed"),
    "standoffs": Setup(deal="fair", ranks=3, suits=3, max_wars=1, face_down=0, max_rounds=60),
    "no wars": Setup(deal="fair", ranks=4, suits=2, max_wars=0, standoff="discard"),
}
PILES = Setup(a_pile="3 1 2", b="3 2", b_pile="1 2 3", won_cards="reshuffle", pickup="a-first")


def assert_monte_carlo_agrees(setup):
    odds = exact_odds(setup)
    tally = simulate(setup, 1, Stop(games=GAMES)).tally
    for outcome, chance in odds.chances.items():
        error = sqrt(chance * (1 - chance) / GAMES)
        assert abs(tally.outcomes[outcome] / GAMES - chance) <= 4.5 * error + 1e-9, outcome
    if mean := tally.lengths.mean:
        assert abs(mean.estimate - odds.mean_rounds) <= 2.3 * mean.margin + 1e-9
        assert tally.lengths.percentile(49) <= odds.median_rounds <= tally.lengths.percentile(51)
    return odds


@pytest.mark.parametrize("won_cards", OPTIONS["won-cards"].choices)
@pytest.mark.parametrize("short", OPTIONS["short"].choices)
@pytest.mark.parametrize("deal", DEALS)
def test_monte_carlo_agrees(deal, short, won_cards):
    assert_monte_carlo_agrees(replace(DEALS[deal], short=short, won_cards=won_cards))


def test_monte_carlo_agrees_from_a_position_with_piles():
    assert_monte_carlo_agrees(PILES)


@pytest.mark.parametrize("cap", [1, 5, 20])
def test_the_cap_leaves_games_unfinished(cap):
    odds = assert_monte_carlo_agrees(Setup(deal="fair", ranks=4, suits=2, max_rounds=cap))
    assert odds.chances[Outcome.UNFINISHED] > 0.01


@pytest.mark.parametrize("won_cards", OPTIONS["won-cards"].choices)
@pytest.mark.parametrize("cards", [2, 5, 8, 9])
def test_distinct_cards_dealt_fairly_are_the_gamblers_ruin(cards, won_cards):
    """Every order stays equally likely, so the count of cards is a fair random walk."""
    odds = exact_odds(Setup(deal="fair", ranks=cards, suits=1, won_cards=won_cards))
    in_b = cards // 2
    assert odds.chances[Outcome.B] == pytest.approx(in_b / cards, abs=1e-11)
    assert odds.mean_rounds == pytest.approx(in_b * (cards - in_b))
    assert odds.chances[Outcome.DRAW] == odds.chances[Outcome.UNFINISHED] == 0


def test_a_certain_outcome_is_exactly_certain():
    odds = exact_odds(Setup(ranks=8, suits=1))
    assert odds.chances == dict.fromkeys(outcomes_of(2), 0) | {Outcome.A: 1}
    assert odds.deals == 5040


def test_a_chain_worked_by_hand():
    """B takes the 2 with the 3. Then the two 1s tie, and A has no card left for the war."""
    odds = exact_odds(Setup(a="2 1", b="3 1"))
    assert (odds.chances[Outcome.B], odds.mean_rounds, odds.positions) == (1, pytest.approx(2), 2)


def test_without_chance_every_deal_is_played():
    odds = exact_odds(Setup(deal="fair", ranks=5, suits=1, pickup="winner-first"))
    assert (odds.deals, odds.positions, odds.tally.games) == (120, None, 120)
    assert odds.chances[Outcome.CYCLE] == 30 / 120


@pytest.mark.parametrize(
    ("setup", "size"), [(Setup(), "52 cards"), (Setup(ranks=11, suits=1), "39,916,800 orders")]
)
def test_large_games_are_refused(setup, size):
    assert not exact_is_cheap(setup)
    with pytest.raises(LimitError, match=size):
        exact_odds(setup)


@pytest.mark.parametrize(
    ("options", "rule"),
    [
        ({"players": 3}, "players set to 3"),
        ({"at_cap": "count"}, "at-cap set to count"),
        ({"b_pickup": "high-first"}, "only one player shuffles"),
    ],
    ids=str,
)
def test_the_chain_refuses_a_rule_that_it_cannot_solve(options, rule):
    setup = Setup(deal="fair", ranks=3, suits=2, **options)
    assert not exact_is_cheap(setup)
    with pytest.raises(LimitError, match=rule):
        exact_odds(setup)


def test_own_pickups_are_solved_when_won_cards_are_reshuffled():
    assert_monte_carlo_agrees(replace(PILES, b_pickup="high-first", max_wars=0, max_rounds=50))


@pytest.mark.parametrize(
    "options", [{"players": 3}, {"a_aces": 1, "at_cap": "count", "max_rounds": 9}], ids=str
)
def test_every_deal_is_played_under_any_rule(options):
    assert_monte_carlo_agrees(Setup(ranks=3, suits=3, pickup="as-laid", **options))


def test_asking_whether_it_is_cheap_imports_nothing_heavy():
    script = (
        "import sys; from wartui_engine.war.exact.odds import Setup, exact_is_cheap;"
        "print(exact_is_cheap(Setup(ranks=3, suits=3)), 'numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True False\n"


@pytest.mark.parametrize("cancelled_in", [EXPLORING, SOLVING])
def test_cancelling(cancelled_in):
    class Impatient(Job):
        def check(self):
            if self.stage.startswith(cancelled_in):
                raise CancelledError

    job = Impatient()
    with pytest.raises(CancelledError):
        fate_of(chain_of(Setup(deal="fair", ranks=9, suits=1), job), 10**6, job)
    assert job.stage.startswith(cancelled_in)


@pytest.mark.parametrize("low_beats_high", [False, True])
def test_ranks_that_have_all_been_discarded_take_no_room_in_the_chain(low_beats_high):
    rules = {"max_wars": 0, "standoff": "discard", "low_beats_high": low_beats_high}
    many = exact_odds(Setup(a="20 1 3", b="19 2 18", discarded=range(4, 18), **rules))
    none = exact_odds(Setup(a="6 1 3", b="5 2 4", **rules))
    assert many.chances == pytest.approx(none.chances)
    assert many.mean_rounds == pytest.approx(none.mean_rounds)
