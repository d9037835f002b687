import csv
import json
import subprocess
import sys
from fractions import Fraction

import pytest

from wartui.cli import run
from wartui_engine import peer_pressure
from wartui_engine.jobs import CancelledError


@pytest.fixture
def solved(capsys):
    def solve(*words):
        assert run(["solve", *words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return solve


@pytest.fixture
def printed(capsys):
    def solve(*words):
        assert run(["solve", *words]) == 0
        return capsys.readouterr().out

    return solve


@pytest.mark.parametrize(
    "words", [("1 2 4", "3 5"), ("AABAB",), ("aabab",), ("4,2,1", "5, 3"), ("1 2 4 vs 3 5",)]
)
def test_the_papers_five_cards_are_an_even_guess(solved, words):
    answer = solved(*words)
    assert (answer["verdict"], answer["value"], answer["fraction"]) == ("neither", 0.5, "1/2")
    assert answer["bob_mix"] == {"3": 0.5, "5": 0.5}
    assert answer["alice_mix"]["4"] == 0.5
    assert answer["matrix"] == [[0, 1], [0, 1], [1, 0]]
    assert answer["guaranteed_battles"] == {"alice": 1, "bob": 1}
    assert answer["seconds"] >= 0


@pytest.mark.parametrize("words", [("-30 -20 7", "-1 90"), ("-30,-20,7", "-1,90")])
def test_negative_cards_come_back_in_the_users_numbers(solved, words):
    answer = solved(*words)
    assert answer["bob_mix"] == {"-1": 0.5, "90": 0.5}
    assert answer["spoilers"]["alice"] == {"-30": -1, "-20": -1, "7": 90}


def test_a_lone_negative_card_is_not_an_option(solved):
    assert solved("-1", "-2")["verdict"] == "alice"


@pytest.mark.parametrize(
    ("words", "winner"), [(("", "1 2"), "bob"), (("-5", ""), "alice"), (("AAA",), "alice")]
)
def test_an_empty_hand_has_lost(solved, printed, words, winner):
    answer = solved(*words)
    assert (answer["verdict"], answer["value"]) == (winner, winner == "alice")
    assert f"{winner.title()} has won" in printed(*words)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("1 2", "2 3"), "Card 2 appears more than once"),
        (("1 x", "3"), "'x' is not a whole number"),
        (("", ""), "Both hands are empty"),
        ((), "No position"),
        (("1", "2", "3"), "Expected two hands"),
        (("AABAB", "--jsn"), "no option '--jsn'"),
        (("AB" * 5001,), "at most 10,000"),
    ],
)
def test_bad_input_gets_one_line(capsys, words, cause):
    assert run(["solve", *words]) == 2
    output = capsys.readouterr()
    assert cause in output.err
    assert (output.out, output.err.count("\n")) == ("", 1)


def test_a_large_undecided_deal_has_a_picture_and_no_value(solved, printed):
    owners = "ABBA" * 50
    answer = solved(owners)
    assert (answer["verdict"], answer["value"], answer["alice_mix"]) == ("neither", None, None)
    text = printed(owners)
    assert answer["estimate"]["low"] < answer["estimate"]["value"] < answer["estimate"]["high"]
    assert "Estimate: Alice wins" in " ".join(text.split())
    assert "measured up to 32 cards" in " ".join(text.split())
    assert max(map(len, text.splitlines())) <= 100
    assert "Bob stops Alice by winning every row" in text


@pytest.mark.parametrize("owners", ["AB" * 5000, "ABBAB" * 2000, "ABA" * 3333], ids=len)
def test_a_large_position_prints_a_screenful(printed, owners):
    assert len(printed(owners).splitlines()) <= 50


def test_the_cuts_are_given_drawn_and_plotted(solved, printed, tmp_path):
    answer = solved("1 3 4", "2 5")
    assert (answer["ground"], answer["estimate"]) == ("cut", {"value": 1, "low": 1, "high": 1})
    assert answer["cuts"]["alice"] == {"margin": pytest.approx(0.381966), "lowest_high": 3}
    assert solved("AABAB")["cuts"]["alice"]["lowest_high"] is None
    lines = printed("ABAAB", "--plot", str(tmp_path / "cut.svg")).splitlines()
    assert lines[:2] == ["Alice  1   | 3 4", "Bob      2 |     5"]
    zero = next(row for row, line in enumerate(lines) if " 0 ---" in line)
    assert lines[zero - 1].split() == ["A"]
    assert "Margin at every cut" in (tmp_path / "cut.svg").read_text()


def test_the_text_has_the_matrix_the_mixes_and_the_reason(printed):
    text = printed("AABAB")
    lines, prose = [" ".join(line.split()) for line in text.splitlines()], " ".join(text.split())
    assert "Neither can force a win. No cut favours either player" in prose
    assert "Bob answers Alice's 1 or 2 with 3; 4 with 5." in prose
    assert (
        "Alice can guarantee winning 1 battle, and Bob 1. With best play Alice wins 1/2 (50%)."
        in prose
    )
    assert {"4 100% 0%", "Bob 3 50.0% 50.0%"} <= set(lines)


def test_the_verdict_does_not_wait_for_the_value(capsys, monkeypatch):
    def interrupted(position, job):
        raise CancelledError

    monkeypatch.setattr(peer_pressure, "solve", interrupted)
    assert run(["solve", "AB" * 16]) == 130
    assert "Neither can force a win." in capsys.readouterr().out


def test_fractions_match_the_known_answers(solved, known_answers):
    with known_answers("peer_pressure_exact.csv").open() as file:
        rows = list(csv.reader(file))[1::199]
    for owners, fraction in rows:
        assert Fraction(solved(owners)["fraction"]) == Fraction(fraction)


def test_a_small_position_loads_neither_the_compiler_nor_the_screen():
    script = (
        "import sys; from wartui.cli import run; run(['solve', 'AABAB']);"
        "sys.exit(bool({'numba', 'numpy', 'textual'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
