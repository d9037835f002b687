import json

import pandas as pd

from wartui_engine.war.reports import run_report
from wartui_engine.war.runs.comparing import compare_on, comparison_of
from wartui_engine.war.runs.run import Run, simulate
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.runs.variations import parse_variations
from wartui_engine.war.setup import Setup


def test_what_is_unknown_is_null_and_never_a_number():
    unplayed = run_report(Run(Setup(), 1))
    assert unplayed["b_wins"] == {"estimate": None, "low": None, "high": None}
    unended = run_report(simulate(Setup(max_rounds=1), 1, Stop(games=5)))
    assert set(unended["rounds"].values()) == {None}
    assert unended["longest_game"] is None
    json.dumps([unplayed, unended], allow_nan=False)


def test_one_game_has_a_mean_but_no_interval():
    rounds = run_report(simulate(Setup(), 1, Stop(games=1)))["rounds"]
    assert rounds["mean"] == rounds["median"] == rounds["max"]
    assert rounds["mean_low"] is None


def test_a_comparison_is_a_flat_data_frame_whatever_happened_in_its_rows():
    start = comparison_of(Setup(deal="fair"), 3, parse_variations("max-rounds=1,5000 players=2,3"))
    *_, comparison = compare_on(start, Stop(games=50))
    frame = pd.DataFrame(comparison)
    assert list(frame.columns[:3]) == ["max_rounds", "players", "seed"]
    assert frame["players"].tolist() == [2, 3, 2, 3]
    assert frame["rounds_mean"].notna().tolist() == [False, False, True, True]
    assert frame["wins_c_estimate"].notna().tolist() == [False, True, False, True]
    assert not any(isinstance(cell, dict | list | tuple) for cell in frame.to_numpy().flat)


def test_a_tally_gives_data_frames_and_prints_briefly():
    run = simulate(Setup(), 1, Stop(games=1000))
    lengths, curve = pd.DataFrame(run.tally.lengths), pd.DataFrame(run.tally.curve)
    assert list(lengths) == ["rounds", "games", "share", "cumulative_share"]
    assert (lengths["games"].sum(), lengths["cumulative_share"].iloc[-1]) == (1000, 1)
    assert curve.iloc[-1].to_dict() == {"games": 1000, "b_wins": run.tally.outcomes["b"]}
    assert list(pd.DataFrame(run.tally.convergence("length"))) == [
        "games",
        "estimate",
        "low",
        "high",
    ]
    assert repr(run).startswith("<Run of four aces · 1 down, seed 1")
    assert len(repr(run)) < 250


def test_one_game_is_exact_in_json_too():
    report = run_report(simulate(Setup(a="3 5", b="2 4", pickup="a-first"), 1, Stop(games=99)))
    assert (report["exact"], report["wins"]["a"]) == (True, {"estimate": 1, "low": 1, "high": 1})
