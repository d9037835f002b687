"""Thousands of seeded keys, clicks and resizes, typed ahead of the screen as over a slow link."""

import os
import random
import string
import threading

import pytest
from textual import events
from textual.keys import key_to_character

from tests.tui.driving import caught_up, driven, screen_text, until
from tests.tui.terminals import wait_for
from wartui.app import WarApp
from wartui.keys import keys_of
from wartui.views import VIEWS

BURSTS, KEYS_A_BURST = 70, 10
SEEDS = os.environ.get("WARTUI_KEY_SEEDS", "1 2 3").split()
TINY = [(1, 1), (80, 1), (5, 24), (1, 24), (2, 2), (12, 3), (20, 5)]
SIZES = [(60, 16), (61, 50), (80, 24), (80, 24), (120, 40), (200, 17), (200, 60)]
ANY_KEY = [
    *(string.ascii_letters + string.digits),
    *["left", "right", "up", "down", "home", "end", "pageup", "pagedown", "tab", "shift+tab"],
    *["space", "comma", "minus", "backspace", "delete", "question_mark", "colon", "ctrl+r"],
]
IN_A_DIALOG = ["escape", "escape", "enter", "enter", "down", "pagedown", "tab", "2", "A"]
EVERYWHERE = ["escape", "colon", "question_mark", "x", "P"]
WOULD_NAME_A_FOLDER = {"slash", "tilde"}


def next_key(app, chance):
    if chance.random() < 0.3:
        return chance.choice(ANY_KEY)
    if len(app.screen_stack) > 1:
        return chance.choice(IN_A_DIALOG)
    keys = keys_of(*filter(None, (app.pane.view, app.pane)))
    bound = [name.strip() for key in keys for name in key.binding.key.split(",")]
    return chance.choice([key for key in bound if key not in WOULD_NAME_A_FOLDER] + EVERYWHERE)


def click(app, chance):
    x, y = (chance.randrange(extent) for extent in app.size)
    for kind in (events.MouseDown, events.MouseUp):
        app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))


@pytest.mark.slow
@pytest.mark.parametrize("seed", map(int, SEEDS))
async def test_nothing_crashes_hangs_or_leaks(seed, tmp_path, monkeypatch):
    async def stay(app):
        pass

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(WarApp, "action_quit", stay)
    chance, threads_before = random.Random(seed), set(threading.enumerate())
    pane = ("step", "simulate", "solve")[seed % 3]
    async with driven(f"--pane {pane} --seed {seed}") as pilot:
        app = pilot.app
        for _ in range(BURSTS):
            patience = chance.choice([0, 0.5, 1])
            for _ in range(KEYS_A_BURST):
                key = next_key(app, chance)
                app.post_message(events.Key(key, key_to_character(key)))
                if chance.random() < patience:
                    await caught_up(app)
            click(app, chance)
            if chance.random() < 0.2:
                await pilot.resize_terminal(*chance.choice(chance.choice([TINY, SIZES])))
            await caught_up(app)
        await pilot.resize_terminal(80, 24)
        await pilot.press(*["escape"] * 8, "1")
        await until(pilot, lambda: screen_text(app).endswith("q quit"))
        assert app.pane.pane_name == "step"

    def leaked():
        new = set(threading.enumerate()) - threads_before
        return [thread for thread in new if not thread.name.startswith("asyncio")]

    wait_for(lambda: not leaked())


@pytest.mark.parametrize("size", [(1, 1), (80, 1), (5, 24), (80, 24)], ids=str)
async def test_every_dialog_takes_a_burst_of_keys_in_a_window_of_any_size(size):
    async with driven("--seed 7 --ranks 3 --deal fair --games 10", size) as pilot:
        for opener in ("1", "colon", "question_mark", "x", "e", "y", "2", "s", "3", "Q"):
            for key in (opener, "pagedown", "pageup", "end", "down", "escape"):
                pilot.app.post_message(events.Key(key, key_to_character(key)))
            await caught_up(pilot.app)
        await pilot.resize_terminal(80, 24)
        await until(pilot, lambda: screen_text(pilot.app).endswith("q quit"))


async def test_every_view_opens_in_a_window_of_one_cell_and_recovers():
    async with driven("--seed 7 --ranks 3 --deal fair --games 10", (1, 1)) as pilot:
        for name in VIEWS:
            await pilot.app.run_action(f"show_view('{name}')")
            await pilot.pause()
            assert pilot.app.pane.view_name == name
        await pilot.resize_terminal(80, 24)
        await until(pilot, lambda: screen_text(pilot.app).endswith("q quit"))
