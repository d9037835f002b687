import csv
import json
import re

import pytest

from tests.tui.driving import app_for, driven, screen_text, settled, settled_screen, until
from wartui.launch import WarRequest
from wartui.pane import WarPane
from wartui.simulate.comparison_widgets import ComparisonGrid, ComparisonTable
from wartui.simulate.driving import State
from wartui.widgets.background import Background
from wartui_engine.errors import InputError
from wartui_engine.war.runs.run import simulate
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.setup import Setup


def comparing(pilot):
    return pilot.app.panes["simulate"].views["compare"].comparing


def setups(pilot):
    return [row.run.setup for row in comparing(pilot).now.rows]


async def test_a_row_opens_in_odds_and_the_comparison_waits():
    async with driven("--view compare --seed 7 --games 4000") as pilot:
        await settled(pilot)
        assert pilot.app.pane.runner.run.tally.games == 0
        await pilot.press("j", "j", "enter")
        await until(pilot, "four aces · 2 down · seed 7")
        await settled(pilot)
        assert (
            pilot.app.pane.runner.now.run.tally == simulate(Setup(face_down=2), 7, Stop(4000)).tally
        )
        await pilot.press("v", "v")
        assert comparing(pilot).now.games == 16_000


async def test_choosing_and_typing_what_to_vary():
    async with driven("--view compare --seed 7 --games 20") as pilot:
        await pilot.press("V", "j", "j", "enter")
        assert [setup.short for setup in setups(pilot)] == [
            "lose",
            "fewer-down",
            "last-card",
            "draw",
        ]
        await pilot.press("C", *"ranks=1", "enter")
        assert "with ranks '1'" in screen_text(pilot.app)
        await pilot.press(*"0,5 won-cards", "enter")
        await settled(pilot)
        assert [setup.ranks for setup in setups(pilot)] == [10, 10, 5, 5]
        command, rows = pilot.app.pane.command(), comparing(pilot).now.rows
    async with driven(command.removeprefix("wartui ")) as pilot:
        await settled(pilot)
        again = comparing(pilot).now.rows
        assert [row.run.tally for row in again] == [row.run.tally for row in rows]


@pytest.mark.usefixtures("leisurely")
async def test_it_rests_when_paused_or_out_of_sight():
    async with driven("--vary short --games 1e12 --threads 1") as pilot:
        await until(pilot, "Running")
        await pilot.press("space")
        assert comparing(pilot).state is State.PAUSED
        assert "space resume" in screen_text(pilot.app)
        await pilot.press("space")
        assert comparing(pilot).state is State.RUNNING
        await pilot.press("3")
        await settled(pilot)
        assert not Background.any_running()
        await pilot.press("2")
        assert comparing(pilot).state is State.RUNNING


async def test_a_long_table_pages_and_takes_clicks():
    async with driven("--vary face-down=0..25 --games 10") as pilot:
        await settled(pilot)
        assert "rows 1 to 8 of 26" in screen_text(pilot.app)
        await pilot.press(*["pagedown"] * 3)
        assert "rows 19 to 26 of 26" in screen_text(pilot.app)
        await pilot.click(ComparisonTable, offset=(4, 2))
        await pilot.click(ComparisonTable, offset=(4, 2))
        await until(pilot, "four aces · 18 down")


async def test_export(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with driven("--vary jokers=0,1 --seed 7 --games 50") as pilot:
        await settled(pilot)
        assert "End the name in .csv" in await settled_screen(
            pilot, "x", "enter", "x", *"t.txt", "enter"
        )
        await settled_screen(pilot, *["backspace"] * 3, *"json", "enter")
    records = list(csv.DictReader((tmp_path / "compare-7.csv").read_text().splitlines()))
    rows = json.loads((tmp_path / "t.json").read_text())["rows"]
    assert [(record["jokers"], record["seed"]) for record in records] == [("0", "7"), ("1", "7")]
    assert [row["command"] for row in rows] == [record["command"] for record in records]


def test_a_bad_variation_is_refused_before_the_app_opens():
    with pytest.raises(InputError, match="with ranks '1'"):
        app_for("--vary ranks=1,2")


async def test_variations_that_an_edit_has_made_impossible_give_way():
    async with driven("--vary ranks=5,13 --view odds --games 10") as pilot:
        setup = Setup(a="A A 2", b="rest")
        pilot.app.pane.post_message(WarPane.Edited(WarRequest(setup, 7)))
        await until(pilot, "3 v 49 cards")
        await pilot.press("v", "v")
        await until(pilot, "Comparing face-down cards instead")
        assert [each.face_down for each in setups(pilot)] == [0, 1, 2, 3]


async def test_a_plot_with_nothing_to_show_says_why():
    async with driven("--vary short --max-rounds 2 --games 10") as pilot:
        await pilot.press("c")
        await until(pilot, "Too few games have ended")


async def test_a_question_becomes_a_comparison_that_y_copies():
    async with driven("--seed 7 --games 200") as pilot:
        text = await settled_screen(pilot, "Q", "j", "j", "enter")
        assert "Which house rule ends the game soonest?" in text
        assert "rows 1 to" not in text
        command, rows, order = (
            pilot.app.pane.command(),
            comparing(pilot).now.rows,
            comparing(pilot).order,
        )
        assert [rows[at].run.tally.lengths.total for at in order] == sorted(
            row.run.tally.lengths.total for row in rows
        )
    async with driven(command.removeprefix("wartui ")) as pilot:
        await settled(pilot)
        assert [row.run.tally for row in comparing(pilot).now.rows] == [
            row.run.tally for row in rows
        ]
        assert (comparing(pilot).order, comparing(pilot).follow) == (order, "length")


async def test_a_question_leaves_the_users_cards_alone_and_marks_endless_games():
    async with driven("--a 'A K' --b rest --max-wars 0 --seed 7 --games 300") as pilot:
        mine = pilot.app.chosen.setup
        text = await settled_screen(pilot, "Q", "j", "enter")
        assert len(re.findall(r"%\*", text)) == 4
        assert "In 4 set-ups (* in the grid)" in text
        assert "✓ fair deal" in await settled_screen(pilot, "e")
        assert "in this order" in await settled_screen(pilot, "escape", "1")
        assert pilot.app.pane.setup == pilot.app.panes["simulate"].setup == mine


async def test_marks_are_against_the_chosen_row_and_columns_sort():
    async with driven("--vary face-down=2,1,3 --seed 7 --games 5000") as pilot:
        marks = re.findall(r"^│ (\d) .*([▲▼])", await settled_screen(pilot), re.M)
        assert marks == [("1", "▼"), ("3", "▲")]
        assert "B wins ↑" in await settled_screen(pilot, "O", "enter")
        assert comparing(pilot).order == [1, 0, 2]
        await pilot.click(ComparisonTable, offset=(15, 1))
        assert comparing(pilot).order == [2, 0, 1]


async def test_two_options_are_a_grid_whose_cells_can_be_chosen():
    async with driven("--vary face-down=1,2 --vary players=2..4 --follow a --games 50") as pilot:
        assert "A wins, by face-down (rows) and players (columns)" in await settled_screen(pilot)
        await pilot.click(ComparisonGrid, offset=(25, 5))
        assert comparing(pilot).chosen == 4


async def test_every_seat_can_be_scrolled_to():
    async with driven("--vary players=2,6 --games 50") as pilot:
        assert "←→ more columns" in await settled_screen(pilot)
        assert "F wins" in "".join([await settled_screen(pilot, "right") for _ in range(9)])


async def test_a_chart_that_leaves_rows_out_says_so():
    async with driven("--ranks 3 --deal fair --vary face-down=0..7 --games 100") as pilot:
        assert "rows 1 to 4 of 8" in await settled_screen(pilot)
        assert "rows 5 to 8 of 8" in await settled_screen(pilot, *["down"] * 4)


async def test_the_grid_brackets_the_chosen_cell_and_says_which_columns_it_shows():
    varied = "--vary face-down=0,1 --vary pickup"
    async with driven(f"--ranks 3 --suits 2 {varied} --follow b --games 50") as pilot:
        text = await settled_screen(pilot)
        assert "B wins, by face-down (rows) and pickup (columns)" in text
        assert all(words in text for words in ("[<8%]", "columns 1 to 4 of 8"))
