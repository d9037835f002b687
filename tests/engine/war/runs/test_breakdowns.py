import pytest

from wartui_engine.war import Outcome, by_length, by_top_cards_dealt, games, stages_of
from wartui_engine.war.runs.run import simulate
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.runs.tally import Tally
from wartui_engine.war.setup import Setup


def test_how_far_b_gets_against_four_aces():
    tally = simulate(Setup(), 1, Stop(games=200_000)).tally
    everything, *stages = stages_of(tally)
    assert (everything.reached.estimate, everything.won) == (1, tally.b_wins)
    reached, won = zip(
        *((each.reached.estimate, each.won.estimate) for each in stages), strict=True
    )
    assert reached == pytest.approx((0.59, 0.37, 0.26, 0.19), abs=0.01)
    assert won == pytest.approx((0.32, 0.50, 0.72, 0.94), abs=0.015)


def test_stages_that_no_game_reached_are_left_out():
    assert len(stages_of(simulate(Setup(face_down=0), 1, Stop(games=100)).tally)) == 1
    assert stages_of(Tally()) == []


def test_an_ace_that_b_is_dealt_counts_though_the_first_round_takes_it():
    tally = simulate(Setup(a="5 K A rest", b="5 A 2 3"), 1, Stop(games=200)).tally
    assert stages_of(tally)[1].reached.estimate == 1


def test_the_groups_are_those_of_the_games_one_by_one():
    setup = Setup(deal="fair", ranks=6)
    tally, table = simulate(setup, 2, Stop(games=3000)).tally, games(setup, 2, 3000)
    groups = [("a_aces", each) for each in by_top_cards_dealt(tally, "a")]
    for column, group in groups + [("rounds", each) for each in by_length(tally)]:
        inside = (table[column] >= group.least) & (table[column] <= group.most)
        assert group.games == inside.sum()
        assert group.wins[Outcome.A].estimate == pytest.approx(
            (table["outcome"][inside] == "a").mean()
        )
        assert group.rounds.estimate == pytest.approx(table["rounds"][inside].mean())
    assert [each.games for each in by_top_cards_dealt(tally, "b")] == [
        each.games for _, each in reversed(groups)
    ]
