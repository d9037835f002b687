import json
import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tui.driving import driven, settled_screen, until
from wartui.simulate.lesson_widgets import RowScale
from wartui.simulate.views import lesson as view
from wartui.text.lessons import chance_axis
from wartui_engine.war import Lesson, Setup, Truth, lesson

SETUP = Setup(deal="fair", ranks=3, pickup="a-first")
OPENING = "--view lesson --deal fair --ranks 3 --pickup a-first --seed 7"


def marks(screen, mark):
    """Those on the board, and so not the one in the legend."""
    return sum(line.rpartition("│")[0].count(mark) for line in screen.splitlines())


@pytest.mark.parametrize("size", [(80, 24), (120, 30), (160, 48), (240, 60)])
async def test_every_experiment_is_on_screen_and_the_misses_are_marked(size):
    covering = lesson(SETUP, 7, level=0.8).covering
    async with driven(f"{OPENING} --level 80 --shown 100", size) as pilot:
        screen = await settled_screen(pilot)
    assert (marks(screen, "●"), marks(screen, "✗")) == (covering, 100 - covering)
    for words in (f"{covering} of 100 cover it", "(exact)", "Experiment 100:"):
        assert words in screen


async def test_the_experiments_arrive_one_by_one_and_can_be_paused(monkeypatch):
    monkeypatch.setattr(view, "_FIRST_PAUSE_SECONDS", 0.1)
    async with driven(OPENING) as pilot:
        board = pilot.app.query_one("LessonView")
        await until(pilot, lambda: len(board.shown) >= 2)
        await pilot.press("space")
        paused_at = len(board.shown)
        await pilot.pause(0.3)
        assert f"Experiment {paused_at + 1}:" in await settled_screen(pilot, "right")
        await pilot.press("G", "n")
        await until(pilot, lambda: board.lesson.seed != 7 and 0 < len(board.shown) < 100)


async def test_the_size_level_and_player_change_and_are_copied_and_exported():
    found = lesson(SETUP, 7, size=30, level=0.99, follow="a")
    async with driven(f"{OPENING} --shown 40") as pilot:
        screen = await settled_screen(pilot, "down", "%", "f")
        assert "plays 30 games, and gives a 99% interval for A's chance" in screen
        formats = pilot.app.query_one("LessonView").export().formats
        rows = json.loads("".join(formats[".json"]()))["rows"]
        assert rows == [each._asdict() for each in found.experiments[:40]]
        assert b"of 40 cover it" in formats[".svg"]()
        line = pilot.app.query_one("SimulatePane").command()
    async with driven(shlex.join(shlex.split(line)[1:])) as pilot:
        assert await settled_screen(pilot) == screen


async def test_a_game_with_no_chance_in_it_says_so():
    async with driven("--view lesson --a K --b 2 --pickup a-first") as pilot:
        assert "Every game of this set-up is the same" in await settled_screen(pilot, "%", "up")


@given(st.data(), st.integers(1, 2000), st.floats(0, 1), st.integers(3, 40), st.floats(0.01, 0.99))
def test_an_interval_touches_the_true_line_only_if_it_covers(data, size, chance, rows, level):
    wins = data.draw(st.lists(st.integers(0, size), min_size=1, max_size=5))
    found = Lesson(SETUP, 0, size, level, "b", Truth(chance, "exact"), tuple(wins))
    scale = RowScale(chance_axis(found), chance, rows)
    for each in found:
        reached = scale.upright(each)
        assert set(reached) <= set(range(rows))
        assert (scale.truth_row in reached) == each.covers
