import csv
import json
import shlex
import signal
import subprocess
import sys
import tracemalloc

import pytest

from wartui.cli import run
from wartui_engine.intervals import wilson
from wartui_engine.war import Setup, games


def printed(capsys, line):
    assert run(shlex.split(line)) == 0
    return capsys.readouterr()


def test_csv_json_and_python_give_the_same_rows(capsys):
    line = "games --seed 7 --games 3k --columns settled --where 'rounds>=1,000' --where outcome=a"
    table = games(Setup(), 7, 3000, "settled", where="rounds>=1000 and outcome=a")
    report = json.loads(printed(capsys, f"{line} --json").out)
    assert {name: [row[name] for row in report["rows"]] for name in table} == {
        name: list(values) for name, values in table.items()
    }
    assert (report["games"], report["matched"], report["seed"]) == (3000, len(table["game"]), 7)
    assert report["share"] == vars(wilson(report["matched"], 3000))
    out, remarks = printed(capsys, f"{line} --csv")
    as_text = [{name: str(value) for name, value in row.items()} for row in report["rows"]]
    assert list(csv.DictReader(out.splitlines())) == as_text
    assert f"{report['matched']} of 3,000 games match" in remarks


def test_a_seed_that_was_drawn_is_told_beside_the_csv(capsys):
    out, remarks = printed(capsys, "games --games 5 --csv")
    seed = remarks.split()[-1].rstrip(".")
    assert printed(capsys, f"games --games 5 --csv --seed {seed}") == (out, "")


def test_no_match_is_still_a_table(capsys):
    line = "games --games 100k --max-rounds 1 --where 'rounds<0'"
    assert json.loads(printed(capsys, f"{line} --json").out)["rows"] == []
    assert printed(capsys, f"{line} --csv").out == "game,outcome,rounds,wars,a_aces\n"
    assert "0 of 100,000 games match: fewer than 1 in 26k" in printed(capsys, line).out


def test_text_is_a_screenful_and_plays_no_more_than_it_shows(capsys):
    lines = printed(capsys, "games --seed 7 --games 1e12").out.splitlines()
    assert len(lines) < 24
    assert lines[3].split() == ["0", "a", "918", "56", "4"]
    assert "These are the first 15. Add --csv or --json for all of them." in lines


def test_a_top_list_names_the_command_that_opens_its_first_game(capsys):
    table = games(Setup(deal="fair"), 7, 2000)
    out = printed(capsys, "games --deal fair --seed 7 --games 2000 --bottom 3 --by rounds").out
    assert out.endswith(f"wartui --deal fair --seed 7 --game {table['rounds'].argmin()}\n")


@pytest.mark.parametrize("form", ["--csv", "--json"])
def test_memory_does_not_grow_with_the_rows(form, tmp_path, monkeypatch):
    monkeypatch.setattr("wartui_engine.war.runs.pacing._MOST_GAMES", 5000)
    games(Setup(), 0, 1)
    with (tmp_path / "rows").open("w") as file:
        monkeypatch.setattr(sys, "stdout", file)
        run(["games", "--games", "10k", "--threads", "1", form])
        tracemalloc.start()
        assert run(["games", "--games", "1M", "--max-rounds", "2", "--threads", "1", form]) == 0
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < 10e6 < (tmp_path / "rows").stat().st_size


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_whole_json(ending):
    line = [sys.executable, "-m", "wartui", "games", "--games", "1e12", "--json"]
    with subprocess.Popen([*line, "--where", "rounds>2000"], stdout=subprocess.PIPE) as process:
        start = b""
        while b'"game"' not in start:
            start += process.stdout.readline()
        process.send_signal(ending)
        report = json.loads(start + process.stdout.read())
    assert (process.returncode, report["interrupted"]) == (128 + ending, True)
    assert len(report["rows"]) == report["matched"] < report["games"] < 1e12


def test_the_plot_is_of_every_match(capsys, tmp_path):
    path = tmp_path / "wars.svg"
    printed(capsys, f"games --seed 7 --games 2k --columns wars --where outcome=b --plot '{path}'")
    matched = games(Setup(), 7, 2000, where="outcome=b").matched
    assert f"{matched} games with outcome=b, by wars" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--where rounds", "A shell needs the quotes"),
        ("--top 5", "top needs by"),
        ("--top 2M --by wars", "from 1 to 1,000,000"),
        ("--json", "two formats"),
        ("--columns lead-change", "Did you mean lead_changes?"),
    ],
)
def test_a_mistake_prints_nothing_but_its_cause(capsys, options, cause):
    assert run(["games", "--csv", *options.split()]) == 2
    out, error = capsys.readouterr()
    assert not out
    assert cause in error
