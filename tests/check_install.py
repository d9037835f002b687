"""Checks an installed copy, on any system, and compares its results with another system's.

    python tests/check_install.py write answers.json
    python tests/check_install.py compare answers.json

It imports nothing but the standard library and the package, so that it can run under an emulator.
"""

import asyncio
import io
import json
import logging
import math
import os
import platform
import shlex
import sys
import tempfile
import time
from contextlib import chdir, redirect_stdout
from functools import partial
from pathlib import Path

from wartui import cli

FOUR_ACES = "simulate --seed 1 --games 20000"
COMMANDS = (
    FOUR_ACES,
    "simulate --seed 2 --games 3000 --preset american",
    "simulate --seed 3 --games 3000 --deal fair --won-cards reshuffle",
    "simulate --seed 4 --games 300 --deal fair --pickup a-first",
    "simulate --seed 5 --games 3000 --deal fair --pickup high-first --short last-card",
    "simulate --seed 6 --games 100 --deal fair --ranks 40 --suits 4",
    "simulate --seed 7 --exact --deal fair --ranks 7 --suits 1 --pickup winner-first",
    "simulate --seed 8 --exact --deal fair --ranks 3 --suits 2",
    "games --seed 9 --games 200 --preset family --players 4",
    "simulate --seed 10 --games 1000 --a-aces 3 --a-pickup low-first --b-pickup as-laid",
    "simulate --seed 11 --games 1000 --deal fair --max-wars 1 --standoff discard",
    "play --seed 7 --game 342712",
    "games --seed 12 --games 500 --top 5 --by lead_changes",
    "solve AABAB",
    "solve ABBABAABABBAABABBAAB",
    "census --cards 14",
    "census --cards 500 --ratio 1.6 --samples 500 --seed 9",
)
# Timings, commands quoted for one shell, and the choice among mixes that are equally good.
MAY_DIFFER = {
    "seconds",
    "games_per_second",
    "command",
    "alice_mix",
    "bob_mix",
    "alice_worth",
    "bob_worth",
}
SIGNS_OF_LIFE = {"step": "♠", "simulate": "games/s", "solve": "50%"}
PATIENCE_SECONDS = 300


class Checks(logging.Handler):
    """Hears how the kernels' own checks ended. After a failure, right answers prove nothing."""

    def __init__(self):
        super().__init__()
        self.endings = []
        logger = logging.getLogger("wartui_engine.compiling")
        logger.setLevel(logging.INFO)
        logger.addHandler(self)

    def emit(self, record):
        self.endings.append(self.format(record))


def answer_to(command):
    with redirect_stdout(io.StringIO()) as printed:
        code = cli.run([*shlex.split(command), "--json"])
    assert code == 0, f"wartui {command} ended with the code {code}"
    return json.loads(printed.getvalue())


def differences(ours, theirs, place):
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        for key in ours.keys() - MAY_DIFFER:
            yield from differences(ours[key], theirs[key], f"{place} {key}")
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            yield from differences(*pair, f"{place} {index}")
    elif isinstance(ours, float) and isinstance(theirs, float):
        if not math.isclose(ours, theirs, rel_tol=1e-9, abs_tol=1e-12):
            yield f"{place}: {ours} here, {theirs} there"
    elif ours != theirs:
        yield f"{place}: {ours!s:.200} here, {theirs!s:.200} there"


async def until(holds, failure):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        assert time.monotonic() < deadline, failure
        await asyncio.sleep(0.3)


def shows(app, pane, sign):
    return app.pane.pane_name == pane and sign in app.export_screenshot(simplify=True)


async def visit_the_panes():
    """A key waits for the one before it, so on a slow machine it acts after `press` returns."""
    from wartui.app import WarApp
    from wartui.cli.open_app import launch_of

    app = WarApp(launch_of())
    async with app.run_test(size=(80, 24)) as pilot:
        for number, (pane, sign) in enumerate(SIGNS_OF_LIFE.items(), 1):
            await pilot.press(str(number))
            await until(partial(shows, app, pane, sign), f"{pane} never showed {sign!a}")
        await pilot.press("q")
        await until(lambda: app.return_code is not None, "q never ended the app")
    assert app.return_code == 0, f"The app ended with the code {app.return_code}"


def check(action, path):
    checks = Checks()
    answers = {command: answer_to(command) for command in COMMANDS}
    assert answers[FOUR_ACES]["outcomes"]["b"] == 3811, answers[FOUR_ACES]["outcomes"]
    if action == "write":
        path.write_text(json.dumps(answers))
    else:
        found = list(differences(answers, json.loads(path.read_text()), "wartui"))
        assert not found, "\n".join(found[:20])
    asyncio.run(visit_the_panes())
    for game in ("war", "peer_pressure"):
        assert f"wartui_engine.{game}." in str(checks.endings), f"No kernel of {game} was checked."
    assert all(ending.endswith("passed.") for ending in checks.endings), "\n".join(checks.endings)
    system = f"{platform.system()} on {platform.machine()}, Python {platform.python_version()}"
    print(f"{system}: {len(COMMANDS)} commands, the kernels' checks and the three panes are right.")


if __name__ == "__main__":
    action, path = sys.argv[1], Path(sys.argv[2]).resolve()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        for name in ("XDG_STATE_HOME", "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            os.environ[name] = folder
        check(action, path)
