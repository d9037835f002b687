import csv
import json

import pytest

from wartui.cli import run

GAME = ["review", "--position", "ABAAB", "--battles", "1v2,3v5"]


def test_the_text_says_what_a_card_cost(capsys):
    assert run(GAME) == 0
    assert "Battle 1: Playing the 1 cost you 50 points" in capsys.readouterr().out


def test_json_csv_and_the_picture_tell_the_same_game(capsys, tmp_path):
    assert run([*GAME, "--side", "bob", "--json", "--plot", str(tmp_path / "game.svg")]) == 0
    found = json.loads(capsys.readouterr().out)
    assert [(row["card"], row["reply"]) for row in found["battles"]] == [(2, 1), (5, 3)]
    assert found["skill"] + found["luck"] == pytest.approx(found["battles"][-1]["chance"])
    assert "Your chance, battle by battle" in (tmp_path / "game.svg").read_text(encoding="utf-8")
    assert run([*GAME, "--side", "bob", "--csv"]) == 0
    rows = list(csv.DictReader(capsys.readouterr().out.splitlines()))
    assert [float(row["luck"]) for row in rows] == [row["luck"] for row in found["battles"]]
    assert [row["estimated"] for row in rows] == ["0", "0"]


def test_a_battle_that_cannot_have_happened_is_refused(capsys):
    assert run([*GAME[:-1], "2v1"]) == 2
    assert "--battles" in capsys.readouterr().err
