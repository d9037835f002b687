import io
import json
import shlex
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest
from cyclopts import App
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from wartui.cli import run
from wartui.cli.setup_options import NO_OPTIONS, SetupOptions
from wartui_engine.errors import InputError
from wartui_engine.war import OPTIONS
from wartui_engine.war.reproducing import arguments, setup_from_json, setup_to_json
from wartui_engine.war.setup import Setup

app = App(result_action="return_value", exit_on_error=False)


@app.default
def command(options: SetupOptions = NO_OPTIONS):
    return options


HANDS = st.sampled_from(["", "A K", "10♥ 2♣ joker", "1 3 5", "0", "14 13", "rest", "QS rest"])
DEALT = {"deal": st.sampled_from(OPTIONS["deal"].choices)}
TYPED = {"a": HANDS, "b": HANDS, "shuffle": st.booleans()}
PILES = TYPED | {"a_pile": HANDS, "won_cards": st.just("reshuffle")}
RULES = {
    "ranks": st.sampled_from([8, 13]),
    "jokers": st.integers(0, 1),
    "face_down": st.sampled_from([0, 3]),
    "short": st.sampled_from(OPTIONS["short"].choices),
    "pickup": st.sampled_from(OPTIONS["pickup"].choices),
    "low_beats_high": st.booleans(),
    "max_rounds": st.integers(1, 10**9),
}


@st.composite
def setups(draw):
    cards = draw(st.sampled_from([DEALT, DEALT | {"lowest": st.integers(0, 2)}, TYPED, PILES]))
    try:
        return Setup(**draw(st.fixed_dictionaries(cards, optional=RULES)))
    except InputError:
        reject()


def test_every_option_of_the_table_is_on_the_command_line():
    expected = {option.field for option in OPTIONS.values()} | {"preset", "file", "seed"}
    assert {field.name for field in fields(SetupOptions)} == expected


@settings(max_examples=150)
@given(setups(), st.integers(0, 2**64 - 1))
def test_arguments_and_json_reproduce_any_setup(setup, seed):
    words = arguments(setup, seed)
    assert shlex.join(words) == " ".join(words)
    assert app(words).resolve() == (setup, seed)
    assert setup_from_json(json.loads(json.dumps(setup_to_json(setup)))) == setup


def test_given():
    assert not app([]).given
    assert app(["--ranks", "13"]).given


def test_hands_from_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("A♠ 3 | 2".encode())))
    setup, _ = app("--file - --preset american").resolve()
    assert setup == Setup(a="AS 3", b="2", face_down=3)


def test_a_file_and_typed_hands_contradict():
    with pytest.raises(InputError, match="--file gives all the hands: drop --a,"):
        app("--file hands.txt --a A").resolve()


def test_nothing_heavy_is_imported():
    script = "import sys, wartui.cli.setup_options; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "numba", "textual", "scipy"} & set(modules)


CASES = json.loads((Path(__file__).parents[2] / "data" / "war_cases.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_known_files_and_deals_play_to_their_results(case, tmp_path, capsys):
    path = tmp_path / "cards.txt"
    path.write_bytes(case.get("file", "").encode())
    source = ["--file", str(path)] if "file" in case else []
    assert run(["play", "--json", *source, *case["options"]]) == 0
    game = json.loads(capsys.readouterr().out)
    assert {key: game[key] for key in case["expected"]} == case["expected"]
    if "final_a" in case:
        assert game["final"]["a"] == case["final_a"]


def test_the_output_says_that_a_file_was_one_deck(tmp_path, capsys):
    (path := tmp_path / "deck.txt").write_text("9S\n4D\n3H\n10C\nQD\n7S\n")
    assert run(["play", "--file", str(path), "--players", "3", "--seed", "1"]) == 0
    assert "one deck, 2 v 2 v 2 cards" in capsys.readouterr().out


def test_a_file_is_read_for_the_players_and_the_ranking(tmp_path):
    (path := tmp_path / "hands.txt").write_text("1 K\n2 Q\n3 J\n")
    setup, _ = app(["--file", str(path), "--players", "3", "--ranking", "one-high"]).resolve()
    assert setup == Setup(a="1 K", b="2 Q", c="3 J", ranking="one-high")
