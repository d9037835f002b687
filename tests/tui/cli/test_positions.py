import csv
import json
from fractions import Fraction

import pytest

from wartui.cli import run


def test_the_csv_has_every_position_and_its_known_value(capsys, known_answers):
    with known_answers("peer_pressure_exact.csv").open() as file:
        known = {row["owners"]: float(Fraction(row["value"])) for row in csv.DictReader(file)}
    assert run(["positions", "--cards", "1-10", "--csv"]) == 0
    rows = csv.DictReader(capsys.readouterr().out.splitlines())
    assert {row["owners"]: float(row["value"]) for row in rows} == known


def test_a_conjecture_is_one_command(capsys):
    conditions = ["--where", "more_cards=top_card", "--where", "verdict!=top_card"]
    assert run(["positions", "--cards", "1-11", *conditions, "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["positions"], answer["matched"]) == (2**12 - 2, len(answer["rows"]))
    assert {len(row["owners"]) for row in answer["rows"]} == {11}
    assert run(["positions", "--cards", "11", *conditions]) == 0
    assert "wartui solve AAAAABBBBBA" in capsys.readouterr().out


@pytest.mark.parametrize("options", ["--cards 25", "--cards 0", "--cards 5 --where tops=1", ""])
def test_bad_input_gets_one_line(capsys, options):
    assert run(["positions", *options.split()]) == 2
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n")) == ("", 1)
