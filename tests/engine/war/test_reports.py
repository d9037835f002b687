import csv
import json

import pytest

from wartui_engine.war.reports import comparison_csv, run_report, spreadsheet_cell
from wartui_engine.war.runs.comparing import compare_on, comparison_of, parse_variations
from wartui_engine.war.runs.run import Run, simulate
from wartui_engine.war.runs.stop import Stop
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


@pytest.mark.parametrize("text", ["=1+1", "+2", "-3", "@SUM(A1)", "\t=1"])
def test_text_never_becomes_a_formula(text):
    assert spreadsheet_cell(text) == f"'{text}"


def test_every_csv_row_has_every_column_whatever_happened_in_it():
    start = comparison_of(
        Setup(a="A A A A", b="rest"), 3, parse_variations("max-rounds=1,500 shuffle")
    )
    *_, comparison = compare_on(start, Stop(games=50))
    header, *rows = csv.reader(comparison_csv(comparison).splitlines())
    assert header[:3] == ["max_rounds", "shuffle", "seed"]
    assert len(set(header)) == len(header)
    records = [dict(zip(header, row, strict=True)) for row in rows]
    assert [record["shuffle"] for record in records] == ["off", "on", "off", "on"]
    assert {(record["a"], record["b"]) for record in records} == {("A A A A", "rest")}
    assert [bool(record["rounds_mean"]) for record in records] == [False, False, True, True]
