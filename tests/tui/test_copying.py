"""`y` copies a command, and the command brings the screen back."""

import pytest

from tests.tui.driving import app_for, driven, settled_screen
from wartui_engine.errors import InputError

SHORT = "--ranks 4 --deal fair --seed 5"
LONG = "--deal fair --suits 40 --pickup winner-first --seed 1"
TEN = "--position BAABABBAAB --seed 7"


@pytest.mark.parametrize(
    ("options", "keys", "words"),
    [
        (SHORT, "jjl", "--seed 5 --round 2 --move 1"),
        (SHORT, "G", "--seed 5 --round"),
        (SHORT, "jHcil", "--round 1 --move 1 --reveal all --chart held --hide-hands"),
        (SHORT, "jjjjkk", "--round 2 --reveal 4"),
        (SHORT, "Gg", "--seed 5 --reveal all"),
        (f"{SHORT} --pickup a-first", "jc", "--round 1 --chart chance"),
        (f"{LONG} --reveal 1500", "j", "--round 1 --reveal 1500"),
        ("--pane solve", ["enter"], "--position '1 2 4 vs 3 5' --battles 1v3"),
        ("--position '-3 10 12 vs -1 11'", ["enter", "enter"], "--battles -3v-1,10v-3"),
        ("--cards 9 --seed 3", ["n", "enter"], "--seed 4 --battles"),
        ("--position 'just short of φ'", [], "--position 'Just short of φ'"),
        ("--pane solve", ["Q", "down", "enter", "enter"], "'The one winning card' --battles"),
        (TEN, ["P", "enter", "X"], "--side bob --opponent beginner"),
        ("--puzzle hard --cards 8", [], "--opponent face-up"),
        ("--position BA --side alice --battles 2v1", [], "--battles 2v1"),
    ],
)
async def test_the_copied_command_brings_the_screen_back(options, keys, words):
    async with driven(options) as pilot:
        screen = await settled_screen(pilot, *keys)
        await pilot.press("y")
        command = pilot.app.clipboard
    assert words in command
    async with driven(command.removeprefix("wartui ")) as pilot:
        assert await settled_screen(pilot) == screen
        assert pilot.app.pane.command() == command


async def test_battles_given_at_launch_can_be_undone_or_abandoned():
    async with driven("--position AABAB --battles '1 v 3, 2<5'") as pilot:
        await settled_screen(pilot, "u")
        assert pilot.app.pane.command().endswith("--battles 1v3")
    async with driven("--side bob --battles 1v3") as pilot:
        assert "3 beat 1" in await settled_screen(pilot)
        assert "3 beat 1" not in await settled_screen(pilot, "r", "down", "enter")
        assert "--battles" not in pilot.app.pane.command()


@pytest.mark.parametrize(
    ("options", "pane"),
    [("--chart chance", "step"), ("--chart cards", "solve"), ("--deal fair --chart held", "step")],
)
def test_a_chart_picks_its_pane(options, pane):
    assert app_for(options).launch.pane == pane


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--round 9 --reveal 3", "all, or a round from 9 on"),
        ("--pane solve --reveal some", "not 'some'"),
        ("--round 3 --chart ratio", "Step has no chart 'ratio'. Choose from chance, held"),
        ("--cards 9 --chart chance", "Solve has no chart"),
        ("--games 9 --chart cards", "Leave --chart out"),
        ("--battles 4", "'4' is not a battle"),
        ("--battles 4vK", "'K' is not a whole number"),
        ("--battles 1v3,1v5", "battle 2: Alice does not hold 1"),
        ("--position BA --battles 2v1,1v2", "battle 2: The game is over"),
    ],
)
def test_an_option_that_cannot_be_followed_is_refused(options, words):
    with pytest.raises(InputError, match=words):
        app_for(options)
