import json
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from wartui.cli import run
from wartui_engine.war.game import play
from wartui_engine.war.setup import Setup


def printed(capsys, command_line):
    assert run(shlex.split(command_line)) == 0
    return capsys.readouterr().out


def test_the_transcript_reads_round_by_round(capsys):
    text = printed(capsys, "play --a 5H,AC,8D,2C --b 5S,3H,QS,4D --pickup a-first --seed 1")
    assert text.splitlines()[3:] == [
        "The hands, in this order:",
        "A: 5♥ A♣ 8♦ 2♣",
        "B: 5♠ 3♥ Q♠ 4♦",
        "",
        "Round     A     B  Play",
        "    1     1     7  5♥ [A♣] 8♦ v 5♠ [3♥] Q♠: war. B takes 6, and captures A♣ face down.",
        "    2     0     8  2♣ v 4♦: B takes 2.",
        "",
        "The final hands:",
        "A: none",
        "B: 5♥ A♣ 8♦ 5♠ 3♥ Q♠ 2♣ 4♦",
        "",
        "At 3 s a round, the game takes 6 seconds.",
        "B wins after 2 rounds and 1 war.",
    ]


def test_more_players_are_named_beside_their_cards(capsys):
    text = printed(capsys, "play --a 5,1,9 --b 5,2 --c 3,4 --pickup a-first --seed 1")
    assert text.splitlines()[8:11] == [
        "Round A B C  Play",
        "    1 6 0 1  A 5, B 5 [2], C 3: war between A and B. A takes 4. B is out.",
        "    2 5 0 2  A 1, C 4: C takes 2.",
    ]


def test_one_deck_is_said_to_be_dealt_round_the_table_and_a_sorted_one_gets_both_answers(capsys):
    command_line = "play --deck 2,3,4,5,6,7,8,9 --seed 5"
    text, shuffled = printed(capsys, command_line), printed(capsys, f"{command_line} --shuffle")
    assert "One deck, in this order, dealt round the table from A:\nA: 2 4 6 8\n" in text
    assert "One deck, shuffled, dealt round the table from A:" in shuffled
    assert f"(With --shuffle: {shuffled.splitlines()[-1]})" in text


def test_the_final_hands_leave_out_the_cards_on_the_table(capsys):
    command_line = "play --a 5,9 --b 5,1,2"
    assert "A: 9\nB: 1 2\nLeft on the table: 5 5\n" in printed(capsys, command_line)
    final = json.loads(printed(capsys, f"{command_line} --json"))["final"]
    assert final == {"a": ["9"], "b": ["1", "2"], "a_pile": [], "b_pile": []}


def test_plot_draws_every_players_cards_and_chances(capsys, tmp_path):
    picture = tmp_path / "game.svg"
    printed(capsys, f"play --players 3 --ranks 4 --seed 1 --plot '{picture}'")
    words = {text.text for text in ElementTree.parse(picture).iterfind(".//{*}text")}
    assert {"Cards held", "Chances (± 1 or better)", "A", "B", "C"} <= words


def test_the_length_is_also_given_in_minutes_unless_the_game_never_ends(capsys):
    command_line = "play --seed 7 --round-seconds 2"
    assert "At 2 s a round, the game takes 31 minutes." in printed(capsys, command_line)
    assert json.loads(printed(capsys, f"{command_line} --json"))["minutes"] == 918 * 2 / 60
    assert "a round" not in printed(capsys, "play --a 1,3,5 --b 2,4 --pickup winner-first")


def test_a_fresh_game_prints_the_command_that_repeats_it(capsys):
    text = printed(capsys, "play --ranks 4 --won-cards reshuffle --game 1k")
    assert printed(capsys, text.splitlines()[1].removeprefix("wartui ")) == text


def test_json_has_the_result_of_that_very_game(capsys):
    summary, result = (
        json.loads(printed(capsys, "play --seed 7 --game 3 --json")),
        play(Setup(), 7, 3),
    )
    expected = {"outcome": result.outcome, "rounds": result.rounds, "wars": result.wars}
    assert summary.items() >= (expected | {"period": None, "seed": 7, "game": 3}).items()


def test_a_cycle_has_its_start_and_period(capsys):
    command_line = "play --a 1,3,5 --b 2,4 --pickup winner-first"
    assert "as they were after round 3, in a loop of 6 rounds" in printed(capsys, command_line)
    summary = json.loads(printed(capsys, f"{command_line} --json"))
    assert (summary["outcome"], summary["loop_start"], summary["period"]) == ("cycle", 3, 6)


def test_the_json_log_is_enough_to_play_the_game_again(capsys):
    game = json.loads(printed(capsys, "play --seed 7 --json --log"))
    hands = game["deal"]
    assert [entry["round"] for entry in game["log"]] == list(range(1, game["rounds"] + 1))
    assert sum(entry["wars"] for entry in game["log"]) == game["wars"]
    for entry in game["log"]:
        for player in "ab":
            laid = entry[player]["laid"]
            assert hands[player][: len(laid)] == laid
            assert entry[player]["face_down"] == list(range(1, len(laid), 2))
            hands[player] = hands[player][len(laid) :] + entry["taken"] * (
                entry["winner"] == player
            )
            assert len(hands[player]) == entry[player]["holds"]


@pytest.mark.parametrize(
    ("option", "cause"), [("--game=-1", "game"), ("--game=first", "game"), ("--log", "--json")]
)
def test_bad_options_exit_2_with_one_line(capsys, option, cause):
    assert run(["play", option]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_a_long_transcript_streams_and_stops_quietly_when_the_reader_leaves():
    command = [sys.executable, "-m", "wartui", "play", "--suits=70", "--max-rounds=9000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b"seed" in process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
