import csv
import json
import os
import signal

import pytest

from wartui.cli import run
from wartui_engine.jobs import Job


@pytest.fixture
def counted(capsys):
    def census(options):
        assert run(["census", *options.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return census


def test_five_cards_have_one_undecided_position_and_its_mirror(counted):
    answer = counted("--cards 5 --dealing coin")
    parts = [answer[key] for key in ("deals", "alice", "bob", "neither", "hands", "exact")]
    assert parts == [32, 15, 15, 2, None, True]
    assert answer["chances"] == {"alice": 15 / 32, "bob": 15 / 32, "neither": 2 / 32}
    assert (answer["method"], answer["mean_value"]) == ("exact", 0.5)


def test_every_column_of_the_known_census(counted, known_answers):
    with known_answers("peer_pressure_census.csv").open() as file:
        rows = [[int(cell) for cell in row] for row in list(csv.reader(file))[1:]]
    for cards, positions, sure_wins, even_deals, decided, battles in rows:
        tossed = counted(f"--cards {cards} --dealing coin")
        assert (tossed["deals"], tossed["alice"]) == (positions, sure_wins)
        if even_deals:
            split = counted(f"--cards {cards}")
            assert (split["deals"], split["alice"] + split["bob"]) == (even_deals, decided)
            assert split["guaranteed_battles"]["total"] == battles


def test_a_sample_is_repeated_by_the_seed_that_it_shows(counted):
    first = counted("--cards 200 --ratio 3:2 --samples 300")
    again = counted(f"--cards 200 --ratio 1.5 --samples 300 --seed {first['seed']}")
    assert first | {"seconds": 0} == again | {"seconds": 0}
    assert not first["exact"]
    assert first["alice"] + first["bob"] + first["neither"] == 300
    assert (first["method"], first["hands"], first["mean_value"]) == ("sample", [120, 80], None)
    assert first["decided"]["low"] < first["chances"]["alice"] < first["decided"]["high"]
    assert not {"unknown", "decided_at_most"} & set(first)


def test_ctrl_c_prints_the_sample_so_far(counted, capsys, monkeypatch):
    report, interrupts = Job.report, [signal.SIGINT]

    def report_and_interrupt(job, fraction, stage=""):
        report(job, fraction, stage)
        if fraction and interrupts:
            os.kill(os.getpid(), interrupts.pop())

    monkeypatch.setattr(Job, "report", report_and_interrupt)
    options = "--cards 200 --ratio 1.5 --seed 7"
    assert run(["census", *options.split(), "--samples", "1e9", "--json"]) == 130
    so_far = json.loads(capsys.readouterr().out)
    whole = counted(f"{options} --samples {so_far['deals']}")
    assert (so_far.pop("interrupted"), whole.pop("interrupted")) == (True, False)
    assert so_far | {"seconds": 0} == whole | {"seconds": 0}


def test_the_text_of_a_sample_has_its_margin_and_the_exact_chance(capsys):
    assert run(["census", "--cards", "200", "--ratio", "1.5", "--seed", "7"]) == 0
    text = capsys.readouterr().out
    assert all(part in text for part in ("seed 7", "±", "120 against 80", "exact chance"))


def test_whole_numbers_to_200_cards_and_no_chances_past_10000(counted):
    assert counted("--cards 200")["alice"] == 2086312138711806769623537304067336946738957157201
    assert counted("--cards 10001 --samples 10")["chances"] is None


def test_a_census_and_a_chart_as_csv_and_as_a_picture(capsys, tmp_path):
    assert run(["census", "--cards", "9", "--csv"]) == 0
    [row] = csv.DictReader(capsys.readouterr().out.splitlines())
    assert [row[name] for name in ("alice_cards", "bob_cards", "deals")] == ["5", "4", "126"]
    assert float(row["mean_value"]) == pytest.approx(0.8225, abs=1e-4)
    picture = tmp_path / "even.svg"
    assert run(["census", "--cards", "52", "--chart", "even", "--csv", "--plot", str(picture)]) == 0
    rows = {row["cards"]: row for row in csv.DictReader(capsys.readouterr().out.splitlines())}
    assert float(rows["100"]["decided"]) == pytest.approx(8.19e-6, rel=1e-3)
    assert "Forced wins in even deals" in picture.read_text()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--cards 1", "from 2 to 100,000"),
        ("--cards 100001", "from 2 to 100,000"),
        ("--cards 9 --ratio many", "not a ratio"),
        ("--cards 9 --ratio 0", "ratio must be"),
        ("--cards 9 --dealing dice", "coin"),
        ("--cards 30 --samples 0", "samples"),
        ("--cards 9 --json --csv", "Choose one"),
        ("", "--cards"),
    ],
)
def test_bad_input_gets_one_line(capsys, options, cause):
    assert run(["census", *options.split()]) == 2
    message = capsys.readouterr().err
    assert cause in message
    assert message.count("\n") == 1
