"""The README's shell examples run, in a real shell on a real terminal, with long runs cut short."""

import re
import shlex
from pathlib import Path

import pytest

from tests.tui.terminals import WARTUI, Terminal, wait_for

README = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")
PROGRAM = re.compile(r"(^|\| *)(?:uv run (?:--extra \w+ )?)?wartui\b")
FULL_SCREEN = b"\x1b[?1049h"


def examples(page):
    """The lines that run wartui, block by block. Installing and testing are for CI to try."""
    for language, block in re.findall(r"^```(sh|bash|console)\n(.*?)^```", page, re.M | re.S):
        prompt = "$ " if language == "console" else ""
        lines = block.replace("\\\n", " ").splitlines()
        typed = [line.removeprefix(prompt) for line in lines if line.startswith(prompt)]
        if commands := [line for line in typed if PROGRAM.search(line)]:
            yield commands


def shortened(line):
    if not re.search(r"--(games|precision|seconds|exact|resume)\b", line):
        return re.sub(r"wartui (simulate|compare)\b", r"\g<0> --games 2k", line)
    for option, small in (("games", "2k"), ("precision", "2%"), ("seconds", "0.1")):
        line = re.sub(rf"--{option}[ =]\S+", f"--{option} {small}", line)
    return line


def test_examples_are_found_in_every_form():
    page = (
        "```sh\nuv run pytest\nuv run wartui play \\\n --seed 1\necho 1 | wartui --file -\n```\n"
        "```console\n$ wartui solve AB\nwartui says so\n```\n"
    )
    assert list(examples(page)) == [
        ["uv run wartui play   --seed 1", "echo 1 | wartui --file -"],
        ["wartui solve AB"],
    ]
    assert list(examples(README))


@pytest.mark.parametrize("commands", examples(README), ids=lambda commands: commands[0][:40])
def test_the_shell_examples_work(commands, tmp_path, monkeypatch):
    def has_ended_or_opened():
        terminal.read_for(0.02)
        return FULL_SCREEN in terminal.output or terminal.process.poll() is not None

    monkeypatch.chdir(tmp_path)
    for line in commands:
        command = PROGRAM.sub(lambda found: found[1] + shlex.join(WARTUI), shortened(line))
        with Terminal(["bash", "-o", "pipefail", "-c", command]) as terminal:
            wait_for(has_ended_or_opened, pause=0)
            if FULL_SCREEN in terminal.output:
                terminal.expect("quit")
                terminal.press("q")
            allowed = (0, 141) if "| head" in line else (0,)
            assert terminal.exit_code() in allowed, f"{line}\n{terminal.text[-2000:]}"
