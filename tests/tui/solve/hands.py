"""Keys and clicks that wait for their answer."""

import shlex

from tests.tui.driving import settled_screen as press


async def answer(pilot, key, text):
    """Opens a prompt with `key`, and types over what it holds."""
    await pilot.press(key, *text)
    return await press(pilot, "enter")


async def click(pilot, text, after=""):
    """Clicks the middle of the first `text` on screen that comes after `after`."""
    screen = await press(pilot)
    *above, start = screen[: screen.index(text, screen.index(after) + len(after))].split("\n")
    await pilot.click(offset=(len(start) + len(text) // 2, len(above)))
    return await press(pilot)


def position(pilot):
    return str(pilot.app.pane.history.position)


def copied_options(pilot):
    return shlex.join(shlex.split(pilot.app.pane.command())[1:])
