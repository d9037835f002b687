import csv
import json
import re
import shlex

import pytest

from wartui.cli import run


def printed(capsys, line):
    assert run(shlex.split(line)) == 0
    return capsys.readouterr().out


def test_the_published_odds_by_cards_face_down(capsys):
    line = "compare --vary face-down=0,1,2,3 --games 300k --seed 1 --json"
    rows = json.loads(printed(capsys, line))["rows"]
    assert [row["setup"]["face_down"] for row in rows] == [0, 1, 2, 3]
    chances = [row["b_wins"]["estimate"] for row in rows]
    assert chances == pytest.approx([0, 0.191, 0.283, 0.345], abs=0.003)


def test_every_csv_row_can_be_played_again(capsys):
    line = "compare --a 'A K' --vary 'b=rest,2 3 4' --vary short=lose,draw --games 300 --csv"
    records = list(csv.DictReader(printed(capsys, line).splitlines()))
    assert len(records) == 4
    for record in records:
        again = json.loads(printed(capsys, record["command"].removeprefix("wartui ") + " --json"))
        assert again["setup"]["short"] == record["short"]
        assert again["rounds"]["mean"] == float(record["rounds_mean"])


def test_the_table_names_outcomes_other_than_wins(capsys):
    table = printed(capsys, "compare --deal fair --ranks 3 --vary pickup --games 2k --seed 7")
    assert table.startswith("fair deal · 12 cards · 1 down · seed 7")
    assert all(word in table for word in ("Draw", "Endless", "last-pair-first"))
    assert "Unfinished" not in table


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "--vary"),
        ("--vary seed=1,2", "must be preset"),
        ("--vary face-down=0,99", "from 0 to 25"),
        ("--question why", "question must be"),
        ("--question ace --vary short", "one of"),
        ("--vary short --sort colour", "sort must be"),
        ("--vary short --against 9", "from 1 to 4"),
        ("--vary players=2,3 --follow c", "no player C"),
        ("--vary short --csv --json", "two formats"),
        ("--vary face-down=0..25 --vary ranks=2..13", "at most 200 rows"),
    ],
)
def test_bad_input_gets_one_line(capsys, options, cause):
    assert run(["compare", *options.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_sorting_and_differences(capsys):
    line = "compare --vary face-down=1,3,2 --games 5k --seed 1 --sort b --descending --against 3"
    report = json.loads(printed(capsys, f"{line} --json"))
    assert report["against"] == {"face-down": "2"}
    assert [row["setup"]["face_down"] for row in report["rows"]] == [3, 2, 1]
    assert [row["difference"]["beyond_chance"] for row in report["rows"]] == [True, False, True]
    assert {row["stopped_by"] for row in report["rows"]} == {"games"}
    assert re.findall(r"^(\d) .*([▲▼])", printed(capsys, line), re.M) == [("3", "▲"), ("1", "▼")]


def test_a_question_is_an_ordinary_comparison(capsys):
    stop = "--games 300 --seed 7 --json"
    asked = json.loads(printed(capsys, f"compare --question ace {stop}"))
    typed = json.loads(printed(capsys, f"compare --vary a-aces=0..4 --follow a {stop}"))
    assert [row["wins"] for row in asked["rows"]] == [row["wins"] for row in typed["rows"]]


def test_two_options_are_also_a_grid_and_a_picture(capsys, tmp_path):
    line = f"compare --vary face-down=1,2 --vary players=2,3 --games 99 --plot {tmp_path}/a.svg"
    assert "B wins, by face-down (rows) and players (columns)" in printed(capsys, line)
    assert "by face-down × players" in (tmp_path / "a.svg").read_text("utf-8")


def test_a_row_with_no_chance_in_it_is_exact(capsys):
    table = printed(capsys, "compare --a 3,5 --b 2,4 --vary pickup=a-first,winner-first --games 99")
    assert re.search(r"a-first +0% ", table)
    assert "<" not in table


def test_a_row_that_finished_no_game_is_not_passed_over(capsys):
    deck = "--deal fair --ranks 512 --suits 2 --a-pickup high-first --b-pickup low-first"
    line = f"compare {deck} --vary max-rounds=10,1e9 --seconds 0.01 --seed 1 --csv"
    assert run(line.split()) == 0
    out, err = capsys.readouterr()
    short, long = csv.DictReader(out.splitlines())
    assert (short["games"] != "0", long["games"], long["stopped_by"]) == (True, "0", "seconds")
    assert "1 row of 2 finished no game" in err


def test_saving_and_resuming(capsys, tmp_path):
    printed(capsys, f"compare --vary short --seed 7 --games 50 --save {tmp_path}/c.json")
    resumed, whole = (
        json.loads(printed(capsys, f"compare {options} --games 200 --json"))["rows"]
        for options in (f"--resume {tmp_path}/c.json", "--vary short --seed 7")
    )
    assert [row["rounds"] for row in resumed] == [row["rounds"] for row in whole]
