import csv
import json
import re
import shlex
import subprocess
import sys
import threading

import pytest

from tests.tui.driving import app_for, driven, screen_text, settled, settled_screen, until
from wartui.cli import run
from wartui.step import analysis
from wartui.step.chart import GameChart
from wartui.step.log import RoundLog
from wartui.step.table import CardTable
from wartui_engine.errors import InputError
from wartui_engine.war import Forecast, review_game
from wartui_engine.war.game import play
from wartui_engine.war.review import replay
from wartui_engine.war.setup import Setup

WAR = "--a 5H,AC,8D,2C --b 5S,3H,QS,4D --seed 1"
LONG = "--deal fair --suits 40 --pickup winner-first --seed 1"


async def shows(pilot, *keys):
    await pilot.press(*keys)
    return screen_text(pilot.app)


def place(pilot):
    frame = pilot.app.pane.scene.frame
    return frame.round.number, frame.moves_made


async def test_stepping_by_card_and_by_round_both_ways():
    async with driven(WAR) as pilot:
        assert "A has 4 cards and B has 4." in screen_text(pilot.app)
        assert "B turns up 5♠: a tie. War!" in await shows(pilot, "right", "l")
        assert "A turns up 5♥." in await shows(pilot, "left")
        assert "B takes 6 cards, and captures A♣ face down" in await shows(pilot, "down")
        assert "B wins after 2 rounds and 1 war." in await shows(pilot, "j", "j", "l")
        assert "Round 1  Q♠ beats 8♦" in await shows(pilot, "k")
        assert "B WINS" in await shows(pilot, "end")
        assert "At 3 s a round, the game takes 6 seconds." in screen_text(pilot.app)
        assert "The deal" in await shows(pilot, "home", "h", "up")


async def test_the_chief_keys_are_on_show_at_80_columns():
    async with driven("--seed 63") as pilot:
        *board, footer = (await shows(pilot, "j")).splitlines()
        assert footer.split()[::2] == ["→↓", *"pwanFex?q"]
        assert any("i: reveal" in row for row in board)


async def test_hidden_hands_also_hide_the_cards_laid_face_down():
    async with driven(WAR) as pilot:
        assert "A♣" in await shows(pilot, "l", "l", "l")
        assert not re.search("[♣♦]", await shows(pilot, "H"))
        assert "A♣" in await shows(pilot, "j")


async def test_nothing_gives_the_ending_away_until_it_is_revealed():
    """Cut short at a cap, a game has another ending, and the chart and log look just the same."""
    rounds, screens = play(Setup(), 63).rounds, []
    for cap in (rounds + 1, 40):
        async with driven(f"--seed 63 --max-rounds {cap} --round 30") as pilot:
            await pilot.press("c")
            await settled(pilot)
            concealed = screen_text(pilot.app).partition("B's cards")[2]
            revealed = await shows(pilot, "i")
            assert re.search(r"│ +31 ", revealed)
            assert pilot.app.query_one(GameChart).chart.x.high == min(cap, rounds)
            screens += [concealed, (await shows(pilot, "i")).partition("B's cards")[2]]
    assert screens[0] == screens[2]
    assert not any(re.search(rf"\b(31|{rounds})\b", screen) for screen in screens)


async def test_the_chance_follows_the_position_and_says_what_it_assumes():
    review = review_game(Setup(), 63)
    async with driven("--seed 63") as pilot:
        for keys, frame in (((), review.deal), ("wl", review.next(review.next_tie(review.deal)))):
            await pilot.press(*keys)
            chance = Forecast(review).chance(frame).b_wins
            await until(pilot, f"B's chance from here: {chance.estimate:.1%} ±")
        assert "for these hands, in this order" in screen_text(pilot.app)
        await pilot.press("G", "k")
        await until(pilot, f"No luck is left in this game: {review.result.outcome.name} wins.")


async def test_the_deal_says_why_its_chance_is_not_the_puzzles():
    async with driven("--seed 63") as pilot:
        assert "Over all deals it is the puzzle's 19.1%." in screen_text(pilot.app)
        assert "Each deal" not in await shows(pilot, "l")
    async with driven("--seed 63 --face-down 3") as pilot:
        assert "Each deal has its own chance. Simulate finds" in screen_text(pilot.app)


async def test_an_even_game_is_about_both_players_until_one_is_followed():
    review = review_game(Setup(deal="fair"), 2)
    a, b = Forecast(review).chance(review.deal).wins.values()
    async with driven("--deal fair --seed 2") as pilot:
        await until(pilot, f"A {a.estimate:.0%}  B {b.estimate:.0%}  each ± 1")
        assert re.search("(?s)B 100%┤.*even┤.*A 100%┤", screen_text(pilot.app))
        assert f"A's chance from here: {a.estimate:.1%}" in await shows(pilot, "f")
        await pilot.press("n", "y")
        command = pilot.app.clipboard
    async with driven(command.removeprefix("wartui ")) as pilot:
        assert "A's chance (c" in screen_text(pilot.app)


def test_a_six_player_game_is_ready_to_paint_without_numpy_or_the_compiler():
    script = (
        "import sys; from wartui.step.pane import Scene, Setup, review_opening;"
        "Scene.of_deal(review_opening(Setup(players=6), 1)).timeline.in_strips(0, 40, 6);"
        "print({'numba', 'numpy'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "set()\n"


def test_watching_an_empty_seat_is_refused():
    with pytest.raises(InputError, match="no player D among 3"):
        app_for("--players 3 --watch d")


async def test_a_larger_table_shows_who_is_at_war_and_who_is_out():
    hands = "--a 5,1,9,2 --b 5,2,3,8 --c 3 --d 4,7,6 --pickup a-first"
    async with driven(hands) as pilot:
        text = await shows(pilot, "w")
        assert re.search("A  AT WAR +B  AT WAR +C  watches +D  watches", text)
        assert "A and B tie. War!" in text
        assert re.search("A  takes 8 +B +C out +D", await shows(pilot, "j"))
        assert "C  out since round 1" in screen_text(pilot.app)
        assert re.search("(?s)A┤.*B┤.*C┤.*D┤", screen_text(pilot.app))
        await pilot.press("F")
        assert [len(hand.cards) for hand in pilot.app.pane.setup.hands] == [9, 1, 0, 2]


async def test_a_standoff_shows_what_was_discarded_and_the_cap_counts_cards():
    rules = "--max-wars 0 --standoff discard --max-rounds 2 --at-cap count"
    async with driven(f"--a 5,9,2 --b 5,3,4 {rules}") as pilot:
        text = await shows(pilot, "j")
        assert all(words in text for words in ("STANDOFF", "2 discarded", "5 = 5 standoff"))
        assert "A wins after 2 rounds and 1 war, with the most cards" in await shows(pilot, "j")


async def test_every_players_cards_and_chances_are_exported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    review = review_game(Setup(players=3, ranks=4), 1)
    async with driven("--players 3 --ranks 4 --seed 1 --reveal all") as pilot:
        await settled_screen(pilot, "x", *"g.csv", "enter")
    with (tmp_path / "g.csv").open() as file:
        rows = list(csv.DictReader(file))
    curve = Forecast(review).curve()
    for seat in review.setup.seats:
        assert [int(row[f"{seat}_cards"]) for row in rows] == list(review.cards_held(seat))
        chances = [chance.wins[seat].estimate for chance in curve.values()]
        assert [float(row[f"{seat}_wins"]) for row in rows] == chances


async def test_jumping_to_wars_aces_the_swing_and_a_round():
    review = review_game(Setup(), 63)
    war, capture = review.next_war(0), review.next_capture(0)
    async with driven("--seed 63") as pilot:
        assert "There is no earlier war." in await shows(pilot, "j", "W")
        assert f"Round {war}  " in await shows(pilot, "w")
        assert f"Round {review.next_war(war)}  " in await shows(pilot, "w")
        assert "a tie. War!" in await shows(pilot, "W")
        assert place(pilot) == (war, 2)
        assert re.search(f"Round {capture}  .* captures A", await shows(pilot, "g", "a"))
        assert f"Round {capture}  " in await shows(pilot, "j", "A")
        assert "✗ round" in await shows(pilot, "#", *"ten", "enter")
        assert "Round 12  " in await shows(pilot, "ctrl+u", *"12", "enter")
        await pilot.press("b")
        await until(pilot, "Biggest swing")
        assert place(pilot)[0] == Forecast(review).biggest_swing().round


async def test_the_mouse_plays_a_card_and_picks_a_round():
    async with driven("--seed 63 --round 5") as pilot:
        await pilot.click(CardTable, offset=(40, 2))
        assert place(pilot) == (6, 1)
        await pilot.click(RoundLog, offset=(5, 3))
        assert place(pilot)[0] == 2
        chart = pilot.app.query_one(GameChart)
        await pilot.press("i")
        await pilot.click(GameChart, offset=(6 + (chart.size.width - 5) // 2, 3))
        assert place(pilot)[0] == pytest.approx(play(Setup(), 63).rounds / 2, rel=0.06)


async def test_autoplay_pauses_changes_pace_and_stops_at_the_end():
    async with driven("--seed 63 --pickup winner-first") as pilot:
        assert "Playing 4 cards a second" in await shows(pilot, "p")
        await until(pilot, lambda: place(pilot) >= (1, 2))
        assert "p play" in await shows(pilot, "space")
        paused = place(pilot)
        await pilot.pause(0.4)
        assert place(pilot) == paused
        assert "p plays 2 cards a second" in await shows(pilot, "minus")
        await pilot.press(*"+" * 9, "p")
        await until(pilot, " WINS ")
        assert not pilot.app.pane.viewer.autoplay.playing


async def test_a_new_deal_is_the_next_game_and_y_reproduces_the_screen():
    async with driven("--seed 63 --pickup a-first") as pilot:
        await pilot.press("n", "n", "N", "j", "j", "l", "y")
        command, frame = pilot.app.clipboard, pilot.app.pane.scene.frame
    assert command.endswith("--seed 63 --game 1 --round 2 --move 1")
    async with driven(command.removeprefix("wartui ")) as pilot:
        assert pilot.app.pane.scene.frame == frame


async def test_simulate_from_here_sends_the_position_with_the_table_put_back():
    async with driven(WAR) as pilot:
        await pilot.press("j", "l", "F")
        sent = pilot.app.pane.setup
        assert pilot.app.pane.pane_name == "simulate"
        assert (str(sent.a), str(sent.b)[:2], len(sent.b.cards)) == ("2♣", "4♦", 7)
        assert "Round 2  A turns up 2♣" in await shows(pilot, "1")


async def test_a_cycle_is_shown_as_a_loop():
    async with driven("--a 1,3,5 --b 2,4 --pickup winner-first") as pilot:
        text = await shows(pilot, "G")
        assert "as they were after round 3" in text
        assert "loop of 6 from 3" in text
        assert re.search(r"(?s)3╭→.*4│ .*9╰ ", text)
        assert "Round 3  " in await shows(pilot, "L")


async def test_the_loop_can_be_reached_before_the_game_is_revealed():
    async with driven("--a 1,3,5 --b 2,4 --pickup winner-first") as pilot:
        assert "The loop starts here" in await shows(pilot, "L")
    async with driven("--a 1,3,5 --b 6,7 --pickup winner-first") as pilot:
        assert "This game has no loop" in await shows(pilot, "L")


async def test_a_transcript_is_saved_as_text_or_json_and_overwrites_nothing(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    async with driven(WAR) as pilot:
        await pilot.press("x", "enter")
        await settled(pilot)
        await pilot.press("x", *"g.JSON", "enter")
        await settled(pilot)
        text = (tmp_path / "war-seed-1-game-0.txt").read_text()
        (tmp_path / "war-seed-1-game-0.txt").write_text("mine")
        await pilot.press("x", "enter")
        await until(pilot, "already exists")
    assert (tmp_path / "war-seed-1-game-0.txt").read_text() == "mine"
    assert len(json.loads((tmp_path / "g.JSON").read_text())["log"]) == 2
    run(["play", *shlex.split(WAR)])
    assert capsys.readouterr().out == text


async def test_a_long_game_is_playable_while_the_rest_is_reviewed(monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(
        analysis, "review_game", lambda *game: compiled.wait() and review_game(*game)
    )
    async with driven(LONG) as pilot:
        assert "Round 2  " in await shows(pilot, "j", "j")
        assert "Playing the game through…" in await shows(pilot, "G")
        compiled.set()
        await until(pilot, lambda: pilot.app.pane.scene.ending)
        assert place(pilot)[0] > replay.OPENING_ROUNDS


async def test_a_game_past_the_limit_is_refused_but_for_its_opening(monkeypatch):
    monkeypatch.setattr(replay, "REVIEW_LIMIT", 1500)
    async with driven(LONG) as pilot:
        await until(pilot, "This game runs past 1,500 rounds")
        assert "Round 1  " in await shows(pilot, "j")
        assert "This game runs past" in await shows(pilot, "G", "b", "i")


async def test_a_pace_chosen_in_simulate_times_the_game():
    async with driven("--pane simulate --ranks 4 --deal fair --games 100 --seed 1") as pilot:
        await settled_screen(pilot, "f", "end", "enter", "6", "enter")
        assert "At 6 s a round" in await settled_screen(pilot, "1", "G")
        assert "At 6 s a round" in await settled_screen(pilot, "n", "G")


async def test_a_picture_has_the_chances_that_the_screen_still_waits_for():
    async with driven("--ranks 4 --deal fair --seed 1 --reveal all") as pilot:
        pane = pilot.app.pane
        await settled_screen(pilot)
        whole = pane.export().formats[".png"]()
        pane.left()
        pane.viewer.change(forecast=Forecast(pane.scene.review))
        assert list(pane.scene.timeline.chances) == [pane.scene.review.rounds]
        assert pane.export().formats[".png"]() == whole


async def test_a_change_just_before_the_app_closes_is_let_go():
    async with driven("--seed 1") as pilot:
        pilot.app.pane.viewer.change(hands_hidden=True)
    assert pilot.app.return_code in (None, 0)


async def test_a_long_title_loses_whole_phrases():
    async with driven("--preset family --players 3 --seed 5") as pilot:
        assert "fair deal · 3 players … · seed 5 · game 0" in await shows(pilot)
