import csv
import json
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
        ("--vary short --csv --json", "keep one"),
        ("--vary face-down=0..25 --vary ranks=2..13", "at most 200 rows"),
    ],
)
def test_bad_input_gets_one_line(capsys, options, cause):
    assert run(["compare", *options.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
