import csv
import json
import shlex

import pytest

from tests.tui.driving import driven, screen_text, settled_screen, until
from wartui_engine.errors import InputError
from wartui_engine.war import Setup, games

OPENING = "--view games --seed 7 --games 3000"


def first_row(screen):
    return next(line for line in screen.splitlines() if line.startswith("│>"))[2:-1].split()


def command(pilot):
    return pilot.app.query_one("SimulatePane").command()


async def test_a_filtered_and_sorted_row_opens_that_game_in_step():
    table = games(Setup(), 7, 3000, where="outcome=b", bottom=2, by="wars")
    async with driven(OPENING) as pilot:
        screen = await settled_screen(pilot, "/", *"outcome=b", "enter", "right", "O", "O", "j")
        assert f"{table.matched} of 3,000 games match" in screen
        assert "Smallest wars first" in screen
        assert first_row(screen)[:4] == [str(values[1]) for values in table.values()][:4]
        await settled_screen(pilot, "enter")
        assert f"--game {table['game'][1]}" in pilot.app.query_one("StepPane").command()


async def test_a_bad_filter_is_explained_and_kept():
    async with driven(OPENING) as pilot:
        screen = await settled_screen(pilot, "/", *"wars<", "enter")
        assert "is not a condition" in screen
        screen = await settled_screen(pilot, "0", "enter", "j", "enter", "O")
        assert "No game meets the filter" in screen


async def test_the_copied_command_gives_the_same_screen():
    async with driven(OPENING) as pilot:
        screen = await settled_screen(pilot, "Q", "j", "enter", *"l" * 7)
        assert "winner_fewest" in screen
        line = command(pilot)
    async with driven(shlex.join(shlex.split(line)[1:])) as pilot:
        assert (await settled_screen(pilot)).splitlines()[2:4] == screen.splitlines()[2:4]
        assert first_row(screen_text(pilot.app))[0] == first_row(screen)[0]
        assert command(pilot) == line


async def test_a_long_search_can_be_stopped_and_exported():
    async with driven("--seed 7 --games 1e12 --top 3 --by rounds") as pilot:
        await until(pilot, "│>")
        await pilot.press("space")
        assert "stopped" in await settled_screen(pilot)
        view = pilot.app.query_one("GamesView")
        report = json.loads("".join(view.export().formats[".json"]()))
        longest = games(Setup(), 7, report["games"], top=3, by="rounds")
        assert [row["game"] for row in report["rows"]] == list(longest["game"])
        assert report["interrupted"]


async def test_an_export_has_every_match_and_the_chart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with driven(f"{OPENING} --where outcome=a") as pilot:
        await settled_screen(pilot, "x", "ctrl+u", *"g.csv", "enter")
        picture = pilot.app.query_one("GamesView").export().formats[".svg"]().decode()
    rows = list(csv.DictReader((tmp_path / "g.csv").read_text().splitlines()))
    table = games(Setup(), 7, 3000, "all", where="outcome=a")
    assert {name: [row[name] for row in rows] for name in rows[0]} == {
        name: list(map(str, values.tolist())) for name, values in table.items()
    }
    assert f"{len(rows):,} games with outcome=a, by rounds" in picture


async def test_a_bad_filter_at_launch_is_refused():
    with pytest.raises(InputError, match="Did you mean rounds"):
        async with driven("--where round>3"):
            pass
