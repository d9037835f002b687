import csv
import json
import re
import shlex
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.disks import full_disk, temporary_folder
from tests.tui.terminals import WARTUI, Terminal, wait_for
from wartui.cli import run
from wartui_engine.war import SavedRun, run_text
from wartui_engine.war.runs.run import simulate
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.saves.run_format import read_run
from wartui_engine.war.setup import Setup

TWELVE_CARDS = "--deal fair --ranks 3 --face-down 0 --pickup last-pair-first"


@pytest.fixture
def wartui(capsys):
    def printed(line, code=0):
        assert run(shlex.split(line.removeprefix("wartui "))) == code
        out, err = capsys.readouterr()
        return err if code else json.loads(out) if "--json" in line else out

    return printed


def timeless(report):
    return report | {"seconds": None, "stopped_by": None}


@contextmanager
def playing_on(path):
    """A long run in a process of its own, once it has saved some games."""
    arguments = ["simulate", "--seed", "7", "--games", "1e12", "--threads", "1", "--json"]
    with subprocess.Popen([*WARTUI, *arguments, "--save", path], stdout=subprocess.PIPE) as process:
        try:
            wait_for(lambda: path.exists() and read_run(path).run.tally.games)
            yield process
        finally:
            process.kill()


def test_the_keys_of_the_json(wartui):
    report = wartui("simulate --games 100k --seed 7 --json")
    assert (report["games"], report["seed"], report["interrupted"]) == (100_000, 7, False)
    assert list(report["outcomes"]) == ["a", "b", "draw", "cycle", "unfinished"]
    assert report["b_wins"]["estimate"] == report["outcomes"]["b"] / 100_000
    assert report["b_wins"]["low"] < 0.1911 < report["b_wins"]["high"]
    assert report["rounds"]["mean"] == pytest.approx(383.6, abs=4)
    assert report["rounds"]["median"] == pytest.approx(264, abs=4)
    longest = wartui(f"play --seed 7 --game {report['longest_game']} --json")
    assert longest["rounds"] == report["rounds"]["max"]


def test_the_command_in_the_report_reproduces_it(wartui):
    report = wartui("simulate --preset french --precision 1% --json")
    assert timeless(wartui(f"{report['command']} --threads 1 --json")) == timeless(report)


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        ("--games 2000", "3 aces or more"),
        ("--games 2000", "\n4 aces   "),
        ("--a 1,3,5 --b 2,4 --pickup winner-first", "B wins 0% · exact"),
        ("--a 3 --b 2 --pickup a-first", "mean 1 round ·"),
        ("--max-rounds 300 --games 100", "The lengths leave those out."),
        ("--games 10", "B wins 10% (2% to 40%)"),
        ("--games 10", "mean about 322 rounds"),
        (
            "--games 100k",
            "At 3 s a round, half of games are over in 13 minutes; 1 in 10 lasts over 40.",
        ),
        ("--players 3 --follow c --games 99", "\nC wins 3"),
        ("--face-down 0", "B wins 0% (<0.05%)"),
        ("--max-rounds 2 --games 9", "Games that ended: none"),
        ("--a 1,3,5 --b 2,4 --pickup winner-first --games 1", "every game is the same"),
        ("--precision 1e-6 --seconds 0.05", "Stopped by the time limit"),
        (f"{TWELVE_CARDS} --exact", "34,650 distinct deals"),
        ("--deal fair --ranks 4 --suits 1 --exact", "Markov chain"),
    ],
)
def test_the_tables(wartui, options, wanted):
    assert wanted in wartui(f"simulate {options} --seed 7")


def test_exact_counts_and_the_games_that_they_point_to(wartui):
    report = wartui(f"simulate {TWELVE_CARDS} --exact --json")
    outcomes, notable = report["outcomes"], report["notable"]
    assert (report["games"], outcomes["cycle"], outcomes["draw"]) == (34_650, 720, 772)
    assert set(report["b_wins"].values()) == {outcomes["b"] / 34_650}
    assert wartui(notable["cycle"]["command"] + " --json")["outcome"] == "cycle"
    assert wartui(notable["longest"]["command"] + " --json")["rounds"] == report["rounds"]["max"]


def test_a_chain_has_the_same_keys_with_chances_for_counts(wartui):
    options = "simulate --ranks 3 --suits 2 --json --seed 1"
    exact, sampled = wartui(f"{options} --exact"), wartui(f"{options} --games 200k")
    assert set(sampled) - set(exact) == set()
    assert exact["games"] is None
    assert sum(exact["outcomes"].values()) == pytest.approx(1)
    assert exact["b_wins"]["estimate"] == pytest.approx(sampled["b_wins"]["estimate"], abs=0.005)
    assert exact["rounds"]["mean"] == pytest.approx(sampled["rounds"]["mean"], rel=0.02)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--games 0", "games must be"),
        ("--precision 5", "precision must be"),
        ("--threads 0", "threads must be"),
        ("--exact", "52 cards"),
        ("--exact --pickup a-first", "distinct deals"),
        ("--exact --games 10", "--exact"),
        ("--resume nowhere.json", "cannot read nowhere.json"),
        ("--resume .", "cannot read ."),
        ("--save no/such/folder.json", "Create its folder"),
        ("--save handout.csv", "use --csv"),
        ("--follow c --save run.json", "no player C"),
        ("--follow z", "follow must be"),
        ("--round-seconds 0", "round-seconds must be"),
        ("--json --csv", "two formats"),
        ("--save .", "already exists"),
    ],
)
def test_bad_input_gets_one_line(wartui, tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    (line,) = wartui(f"simulate {options}", code=2).splitlines()
    assert cause in line
    assert list(tmp_path.iterdir()) == []


def test_saving_and_resuming(wartui, tmp_path):
    path, copy = tmp_path / "run.json", tmp_path / "copy.json"
    first = wartui(f"simulate --face-down 2 --seed 7 --games 777 --save {path} --json")
    assert wartui(f"simulate --resume {path} --json") == first
    assert "already exists" in wartui(f"simulate --save {path}", code=2)
    for change in ("--seed 8", "--face-down 3"):
        assert "another set-up or seed" in wartui(f"simulate --resume {path} {change}", code=2)

    whole = timeless(wartui("simulate --face-down 2 --seed 7 --games 5000 --json"))
    assert timeless(wartui(f"simulate --resume {path} --save {copy} --games 5k --json")) == whole
    assert [read_run(each).run.tally.games for each in (path, copy)] == [777, 5000]
    wartui(f"simulate --face-down 2 --seed 7 --resume {path} --save {path} --games 900")
    wartui(f"simulate --resume {path} --games 10")
    assert read_run(path).run.tally.games == 900


def test_the_printed_command_carries_a_finished_run_on(wartui, tmp_path):
    printed = wartui(f"simulate --games 10 --save '{tmp_path}/my run.json'")
    assert wartui(printed.partition("Carry it on with: ")[2] + " --json")["games"] == 100


def test_a_full_disk_still_gives_the_result(wartui, tmp_path, capsys):
    path = tmp_path / "run.json"
    wartui(f"simulate --games 10 --save {path}")
    with full_disk(tmp_path), temporary_folder() as spares:
        assert run(["simulate", "--resume", str(path), "--games", "500", "--json"]) == 2
        (spare,) = spares.glob("*/*.json")
        rescued = read_run(spare).run
    out, err = capsys.readouterr()
    assert "no space left" in err
    assert str(spare) in err
    assert json.loads(out)["games"] == rescued.tally.games == 500
    assert read_run(path).run.tally.games == 10


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_saves_and_prints_the_result_so_far(tmp_path, number):
    with playing_on(tmp_path / "run.json") as process:
        process.send_signal(number)
        report = json.loads(process.communicate(timeout=30)[0])
    assert (process.returncode, report["interrupted"]) == (128 + number, True)
    assert report["stopped_by"] == "signal"
    assert read_run(tmp_path / "run.json").run.tally.games == report["games"]


def test_after_kill_9_the_resumed_run_is_the_unbroken_one(wartui, tmp_path):
    path = tmp_path / "run.json"
    with playing_on(path) as process:
        process.send_signal(signal.SIGKILL)
    games = read_run(path).run.tally.games + 54_321
    wartui(f"simulate --resume {path} --games {games}")
    assert read_run(path).run.tally == simulate(Setup(), 7, Stop(games)).tally


def test_progress_and_ctrl_c_on_a_terminal():
    with Terminal([*WARTUI, "simulate", "--games", "1e12", "--threads", "1"]) as terminal:
        terminal.expect(lambda _screen: re.search("B wins .* games/s .* left", terminal.text))
        terminal.press("\x03")
        assert terminal.exit_code() == 130
    assert "Interrupted: this is the result so far." in terminal.text


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        ("--games 10", "games"),
        ("--precision 5%", "precision"),
        ("--games 1e12 --seconds 0.01", "seconds"),
        ("--ranks 2 --suits 2 --exact", "exact"),
        ("--a 1,3,5 --b 2,4 --pickup a-first", "exact"),
    ],
)
def test_json_and_csv_say_what_stopped_the_run(wartui, options, limit):
    assert wartui(f"simulate {options} --json")["stopped_by"] == limit
    (record,) = csv.DictReader(wartui(f"simulate {options} --csv").splitlines())
    assert record["stopped_by"] == limit


def test_every_seat_is_reported(wartui):
    report = wartui("simulate --players 4 --games 500 --round-seconds 6 --json")
    assert list(report["outcomes"]) == [*"abcd", "draw", "cycle", "unfinished"]
    assert [report["wins"][seat]["estimate"] for seat in "abcd"] == [
        report["outcomes"][seat] / 500 for seat in "abcd"
    ]
    assert report["minutes"]["median"] == pytest.approx(report["rounds"]["median"] / 10)


def test_a_sorted_hand_gets_both_answers(wartui):
    line = "simulate --a 2,3,4,5,6,7,A,A --b rest --games 3000 --seed 1"
    shuffled = wartui(f"{line} --shuffle")
    assert "With --shuffle" not in shuffled
    answer = shuffled.splitlines()[1].removesuffix(" · 95% interval")
    assert f"With --shuffle: {answer}\n" in wartui(line)


def test_a_limit_that_is_already_met_plays_nothing_and_keeps_the_goal(wartui, tmp_path, capsys):
    path = tmp_path / "run.json"
    path.write_text(run_text(SavedRun(simulate(Setup(), 7, Stop(500)), Stop(900))))
    before = path.read_text()
    assert run(["simulate", "--resume", str(path), "--seconds", "1e-9"]) == 0
    assert "has already reached" in capsys.readouterr().err
    assert path.read_text() == before
    assert wartui(f"simulate --resume {path} --json")["games"] == 900


def test_a_resumed_run_follows_what_it_followed(wartui, tmp_path):
    wartui(f"simulate --follow length --games 50 --save {tmp_path}/run.json")
    assert "Mean length" in wartui(f"simulate --resume {tmp_path}/run.json --games 99")


def test_an_old_save_says_which_meaning_its_table_has(wartui, tmp_path):
    old = Path(__file__).parents[2] / "engine/war/saves/fixtures/fair-v1.json"
    assert "B held after a round" in wartui(f"simulate --resume {old} --save {tmp_path}/new.json")


@pytest.mark.parametrize(
    ("options", "words"),
    [("--deal fair --games 200", "50% by symmetry"), (f"{TWELVE_CARDS} --exact", "Exact odds")],
)
def test_the_picture(wartui, tmp_path, options, words):
    wartui(f"simulate {options} --plot {tmp_path}/odds.svg")
    assert all(
        each in (tmp_path / "odds.svg").read_text("utf-8") for each in (words, "Game length")
    )
