"""Drives the real app with keys, for tests and for screenshots.

`python -m tests.tui.driving OUT.png [--size 120x40] [--args "--seed 7"] KEY ...` saves a picture.
Among the keys, `wait:SECONDS`, `until:TEXT`, `type:TEXT` and `settle` do what they say.
"""

import argparse
import asyncio
import os
import shlex
import tempfile
import time
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from unittest.mock import patch

from textual.pilot import Pilot

from tests.tui.picture import png_of
from tests.tui.terminals import PATIENCE_SECONDS
from wartui.app import WarApp
from wartui.cli.commands import parser
from wartui.cli.open_app import launch_of
from wartui.widgets.background import Background


def app_for(command_line="", full_colour=True):
    _, bound, _ = parser().parse_args(shlex.split(command_line), exit_on_error=False)
    return WarApp(launch_of(**bound.kwargs), full_colour=full_colour)


@asynccontextmanager
async def driven(command_line="", size=(80, 24), full_colour=True):
    """The pilot of the app that `wartui COMMAND_LINE` opens."""
    app = app_for(command_line, full_colour)
    async with app.run_test(size=size, notifications=True) as pilot:
        await drawn(app)
        yield SteadyPilot(pilot.app)


class SteadyPilot(Pilot):
    """Each key, click or resize has been drawn by the time that it returns.

    Textual's own waits for an idle processor instead. A process that is starved of one looks idle,
    and one that is simulating never does.
    """

    async def press(self, *keys):
        for key in keys:
            with patch("textual.app.wait_for_idle", asyncio.sleep):
                await super().press(key)
            await drawn(self.app)

    async def pause(self, delay=None):
        await asyncio.sleep(delay or 0)
        await drawn(self.app)


def snapshot_after(*keys):
    """What `snap_compare` is to run first: the keys, each pressed on a settled screen."""

    async def run(pilot):
        await settled_screen(SteadyPilot(pilot.app), *keys)

    return run


async def drawn(app):
    """Waits until no message, repaint or callback is pending. Background work may be."""
    deadline, quiet_turns = time.monotonic() + PATIENCE_SECONDS, 0
    while quiet_turns < 2 and app.is_running and not app._exit:
        assert time.monotonic() < deadline, "The app never caught up."
        await Pilot(app).pause(0)
        quiet_turns = 0 if _is_behind(app) else quiet_turns + 1


def _is_behind(app):
    screen = app.screen
    return (
        getattr(app, "catching_up", False)
        or app._resize_event
        or screen._callbacks
        or any(node.message_queue_size for node in (app, *screen.walk_children(with_self=True)))
    )


async def caught_up(app):
    async with asyncio.timeout(PATIENCE_SECONDS):
        await asyncio.sleep(0)
        while app.catching_up and not app._exit:
            await asyncio.sleep(0.001)


def screen_text(app):
    return "\n".join(strip.text.rstrip() for strip in _strips(app))


def _strips(app):
    with app._context():
        return app.screen._compositor.render_strips()


async def until(pilot, wanted):
    """Waits for a text to be on screen, or for a function to return true."""
    holds = wanted if callable(wanted) else lambda: wanted in screen_text(pilot.app)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        assert time.monotonic() < deadline, f"Never saw {wanted!r}:\n{screen_text(pilot.app)}"
        await pilot.pause(0.02)
    await drawn(pilot.app)


async def settled(pilot):
    """Waits until nothing runs in the background, and all that it found is drawn."""
    await drawn(pilot.app)
    while Background.any_running():
        await until(pilot, lambda: not Background.any_running())


async def settled_screen(pilot, *keys):
    """The screen once each key has had its full effect."""
    await settled(pilot)
    for key in keys:
        await pilot.press(key)
        await settled(pilot)
    return screen_text(pilot.app)


async def perform(pilot, steps):
    for step in steps:
        verb, _, rest = step.partition(":")
        if verb == "wait":
            await pilot.pause(float(rest))
        elif verb == "until":
            await until(pilot, rest)
        elif verb == "type":
            await pilot.press(*rest)
        elif verb == "settle":
            await settled(pilot)
        else:
            await pilot.press(step)
    await pilot.pause()


def png_of_screen(app):
    """A function that draws the screen as it is now. Drawing is slow, so a film puts it off."""
    return partial(png_of, _strips(app), app.ansi_theme)


async def _main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("png")
    options.add_argument("steps", nargs="*")
    options.add_argument("--size", default="80x24")
    options.add_argument("--args", default="")
    options.add_argument("--sixteen", action="store_true", help="use 16 colours")
    given = options.parse_intermixed_args()
    size = tuple(map(int, given.size.split("x")))
    async with driven(given.args, size, not given.sixteen) as pilot:
        await pilot.pause(0.3)
        await perform(pilot, given.steps)
        Path(given.png).write_bytes(png_of_screen(pilot.app)())
        print(screen_text(pilot.app), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = os.environ["XDG_CONFIG_HOME"] = folder
        asyncio.run(_main())
