from collections import Counter

import numpy as np
import pytest

from wartui_engine.errors import InputError
from wartui_engine.intervals import wilson
from wartui_engine.war import Outcome, Setup, Stop, games, play, simulate
from wartui_engine.war.runs import batches

SMALL = {"deal": "fair", "ranks": 6, "suits": 2}
SETUPS = {
    "four aces": Setup(),
    "cycles": Setup(**SMALL, pickup="a-first"),
    "cycles at the cap": Setup(**SMALL, pickup="a-first", max_rounds=40),
    "capped": Setup(deal="fair", max_rounds=200),
    "counted": Setup(deal="fair", max_rounds=50, at_cap="count"),
    "six players": Setup(players=6, ranks=6),
}


def rows_of(table):
    return [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]


@pytest.mark.parametrize("columns", [(), "all"])
@pytest.mark.parametrize("name", SETUPS)
def test_each_row_is_the_game_that_play_plays(name, columns):
    rows = rows_of(games(SETUPS[name], 7, 300, columns))
    assert [row["game"] for row in rows] == list(range(300))
    assert ("cycles" in name) == any(row["outcome"] == "cycle" for row in rows)
    for row in rows:
        game = play(SETUPS[name], 7, row["game"])
        assert [row[key] for key in ("outcome", "rounds", "wars")] == [
            game.outcome,
            game.rounds,
            game.wars,
        ]
        assert (row.get("period", game.period) or None) == game.period


@pytest.mark.parametrize("name", SETUPS)
def test_the_rows_add_up_to_the_tally(name):
    table, tally = games(SETUPS[name], 3, 5000), simulate(SETUPS[name], 3, Stop(games=5000)).tally
    assert Counter(map(Outcome, table["outcome"])) == +Counter(tally.outcomes)
    ended = ~np.isin(table["outcome"], ["cycle", "unfinished"])
    assert table["rounds"][ended].sum() == tally.lengths.total
    assert table["wars"][ended].sum() == tally.wars


def test_a_game_worked_by_hand():
    """B takes the 2 and leads 5 to 3. A wins the war of the 9s, and then every round."""
    setup = Setup(a="2 9 3 K", b="5 9 4 6", pickup="winner-first")
    table = games(setup, 0, 1, "all")
    assert rows_of(table) == [
        {"game": 0, "outcome": "a", "rounds": 4, "wars": 1, "a_aces": 1, "b_aces": 0}
        | {"lead_changes": 1, "last_lead_change": 2, "settled": 0.5, "winner_fewest": 3}
        | {"longest_war": 1, "period": 0}
    ]


def test_a_game_with_no_chance_in_it_has_an_exact_share():
    share = games(Setup(a="K", b="2", pickup="a-first"), 0, 9, where="outcome=a").share
    assert share.low == share.high == 1


def test_a_fair_deal_gives_a_its_aces_by_the_hypergeometric_law():
    dealt = np.bincount(games(Setup(deal="fair", max_rounds=1), 1, 100_000)["a_aces"])
    assert dealt / 100_000 == pytest.approx([0.0552, 0.2497, 0.3902, 0.2497, 0.0552], abs=0.005)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("name", ["four aces", "cycles"])
def test_filters_and_top_lists_choose_from_the_whole_table(name, threads):
    every = rows_of(games(SETUPS[name], 5, 4000, "all"))
    wanted = [row for row in every if row["rounds"] >= 10 and row["lead_changes"] > 0]
    query = {"where": ["lead_changes>0", "rounds>=10"], "threads": threads}
    found = games(SETUPS[name], 5, 4000, "all", **query)
    assert rows_of(found) == wanted
    assert found.share == wilson(len(wanted), 4000)
    for by in ("rounds", "longest_war"):
        found = games(SETUPS[name], 5, 4000, "all", top=25, by=by, **query)
        assert rows_of(found) == sorted(wanted, key=lambda row: -row[by])[:25]


def test_the_rulebook_replays_only_the_games_that_need_it(monkeypatch):
    replayed, details_of = [], batches.details_of

    def counting(setup, seed, numbers, results, job):
        replayed.append(np.count_nonzero(results["outcome"] == batches.PLAYING))
        return details_of(setup, seed, numbers, results, job)

    monkeypatch.setattr(batches, "details_of", counting)
    long_games = games(Setup(), 1, 5000, where="rounds>1000").matched
    assert not replayed
    games(Setup(), 1, 5000, "longest_war", where=["lead_changes>3", "rounds>1000"])
    assert sum(replayed) == long_games


@pytest.mark.parametrize(("seed", "count"), [(-1, 5), (1, 0), (1, 2.5), (1, "5"), (1, 10**10)])
def test_a_bad_seed_or_count_is_refused(seed, count):
    with pytest.raises(InputError):
        games(Setup(), seed, count)
