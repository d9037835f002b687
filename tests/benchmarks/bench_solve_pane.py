"""The Solve pane and its commands, in the real program on a pseudo-terminal."""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from statistics import quantiles

from tests.benchmarks.report import Row
from tests.tui.terminals import WARTUI, Terminal, processor_seconds

THIRTY_TWO = "BBAABAAABBBAAABBABBAABABABBAABAB"
RIGHT, LEFT = "l", "h"


@contextmanager
def opened(options):
    with tempfile.TemporaryDirectory() as home:
        folders = {"XDG_STATE_HOME": home, "XDG_CONFIG_HOME": home}
        with Terminal([*WARTUI, "--seed", "7", *options.split()], (120, 40), **folders) as terminal:
            yield terminal


def seconds_until(terminal, pattern, keys=""):
    started = time.perf_counter()
    terminal.press(keys)
    terminal.expect(pattern)
    return time.perf_counter() - started


def key_delay(terminal, steps):
    """The 95th percentile, in ms, over keys that each bring a known text to the screen."""
    delays = []
    for key, pattern in steps:
        terminal.read_for(0.06)
        delays.append(1000 * seconds_until(terminal, pattern, key))
    return quantiles(delays, n=20, method="inclusive")[-1]


def position_rows():
    with opened("--pane solve") as terminal:
        yield Row("Solve: first paint", seconds_until(terminal, "Alice"), "s", at_most=0.7)
        terminal.expect("[⠁-⣿]")
        terminal.read_until_quiet()
        before = processor_seconds(terminal.process.pid)
        yield Row("Solve: output when idle", len(terminal.read_for(5)) / 5, "B/s", at_most=0)
        used = (processor_seconds(terminal.process.pid) - before) / 5  # It is read in 10 ms ticks.
        yield Row("Solve: processor when idle", used, "s/s", at_most=0.01)
    with opened(f"--position {THIRTY_TWO}") as terminal:
        yield Row("Launch to the verdict of 32 cards", seconds_until(terminal, "force a win"), "s")
        terminal.expect("Solving")
        delay = key_delay(terminal, [(RIGHT, "3 beats 2"), (LEFT, "3 beats 1")] * 10)
        yield Row("Key to screen, while 32 cards are valued", delay, "ms", at_most=50)
        started = time.perf_counter()
        terminal.press("q")
        terminal.exit_code()
        yield Row("Quit, at the same time", time.perf_counter() - started, "s", at_most=0.3)
    with opened("--cards 10000") as terminal:
        yield Row("Launch to the proof for 10,000 cards", seconds_until(terminal, "best cut"), "s")
        delay = key_delay(terminal, [("m", r"\(5,001\)"), ("m", r"\(5,000\)")] * 10)
        yield Row("Key to screen, moving one of 10,000 cards", delay, "ms", at_most=50)


def theorem_rows():
    with opened("--chart ratio") as terminal:
        yield Row("Launch to the first census", seconds_until(terminal, "Someone"), "s")
        started, sent = time.perf_counter(), len(terminal.output)
        terminal.read_until_quiet(1)
        seconds = time.perf_counter() - started - 1
        yield Row("The chart by ratio, filled", seconds, "s")
        yield Row("Output while it fills", (len(terminal.output) - sent) / seconds / 1000, "kB/s")
    with opened("--chart ratio --cards 100000") as terminal:
        terminal.expect("random deals")
        for part, moved, back in (
            ("cursor", "0%┤[^◆]+◆", "0%┤◆"),
            ("title", "52,381 against", "50,000 against"),
        ):
            delay = key_delay(terminal, [(RIGHT, moved), (LEFT, back)] * 10)
            yield Row(f"Key to {part}, during a census of 100,000 cards", delay, "ms", at_most=50)


def command_rows():
    for options, limit in (
        ("solve AABAB", None),
        ("census --cards 200", 2),
        ("census --cards 10000 --ratio phi --dealing coin", 2),
    ):
        started = time.perf_counter()
        subprocess.run([*WARTUI, *options.split()], check=True, stdout=subprocess.DEVNULL)
        yield Row(f"wartui {options}", time.perf_counter() - started, "s", at_most=limit)


def rows():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    yield from position_rows()
    yield from theorem_rows()
    yield from command_rows()
