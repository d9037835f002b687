"""Checks an installed copy, away from the checkout: `python -m tests.check_install COMMAND...`."""

import json
import os
import subprocess
import sys
import tempfile

from tests.tui.terminals import Terminal

wartui = sys.argv[1:]


def answer(*arguments):
    return json.loads(subprocess.check_output([*wartui, *arguments, "--json"]))


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.environ["XDG_STATE_HOME"] = os.environ["XDG_CONFIG_HOME"] = folder
    assert subprocess.check_output([*wartui, "--version"]).startswith(b"wartui ")
    assert answer("play", "--a", "A K", "--b", "2 3")["outcome"] == "a"
    assert 0.18 < answer("simulate", "--games", "100k", "--seed", "1")["b_wins"]["estimate"] < 0.2
    assert answer("solve", "AABAB")["value"] == 0.5
    with Terminal(wartui) as terminal:
        terminal.expect("♠")
        for key, sign_of_life in (("2", "games/s"), ("3", "50%")):
            terminal.press(key)
            terminal.expect(sign_of_life)
        terminal.press("q")
        assert terminal.exit_code() == 0
print("The commands and all three panes work.")
