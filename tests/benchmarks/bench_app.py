"""The app as a user meets it: a real process on a terminal, through OpenSSH where a link matters.

To run some parts alone: `WARTUI_PARTS="latency idle" python -m tests.benchmarks app`.
"""

import json
import os
import random
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from tests.benchmarks.report import Row
from tests.tui.terminals import WARTUI, SshServer, Terminal, processor_seconds
from wartui_engine.war.saves.run_format import read_run

SIZE = (120, 40)
PAINTED = "q quit"
ESTIMATE = r"B wins \d[\d.]*% ±"
SIMULATING = ("--pane", "simulate", "--seed", "1", "--games", "1e12")


def rows():
    parts = (start_up, first_launch, latency, output, idle, throughput)
    wanted = os.environ.get("WARTUI_PARTS", "").split()
    with tempfile.TemporaryDirectory() as folder, SshServer(Path(folder)).running() as ssh:
        with Terminal([*WARTUI, *SIMULATING], SIZE, **homeless(folder)) as warming:
            warming.expect(ESTIMATE)
        for part in parts:
            if not wanted or part.__name__ in wanted:
                yield from part(ssh, folder)


def homeless(folder):
    """Variables that give a launch no saved run and no preferences."""
    return dict.fromkeys(("XDG_STATE_HOME", "XDG_CONFIG_HOME"), tempfile.mkdtemp(dir=folder))


def seconds_to(terminal, wanted, keys=""):
    start = time.perf_counter()
    terminal.press(keys)
    terminal.expect(wanted)
    return time.perf_counter() - start


def seconds_to_quit(terminal):
    start = time.perf_counter()
    terminal.press("q")
    assert terminal.exit_code() == 0
    return time.perf_counter() - start


def start_up(ssh, folder):
    def help_seconds():
        start = time.perf_counter()
        subprocess.run([*WARTUI, "--help"], stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    def launch(arguments, wanted):
        with Terminal([*WARTUI, *arguments], SIZE, **homeless(folder)) as terminal:
            return seconds_to(terminal, wanted), seconds_to_quit(terminal)

    yield Row("--help", statistics.median(help_seconds() for _ in range(7)), "s", at_most=0.15)
    for pane in ("step", "simulate", "solve"):
        paints = [launch(["--pane", pane], PAINTED)[0] for _ in range(3)]
        yield Row(f"First paint of {pane}", statistics.median(paints), "s", at_most=0.7)
    estimates, quits = zip(*(launch(SIMULATING, ESTIMATE) for _ in range(3)), strict=True)
    yield Row("First estimate", statistics.median(estimates), "s", at_most=1.5)
    yield Row("Quit while simulating, the slowest of 3", max(quits), "s", at_most=0.3)


def first_launch(ssh, folder):
    def uncompiled(*arguments):
        cache = tempfile.mkdtemp(dir=folder)
        return Terminal([*WARTUI, *arguments], SIZE, NUMBA_CACHE_DIR=cache, **homeless(folder))

    with uncompiled() as terminal:
        yield Row("Very first launch: paint", seconds_to(terminal, PAINTED), "s", at_most=0.7)
        terminal.read_for(1.5)
        yield Row("Quit while compiling", seconds_to_quit(terminal), "s", at_most=0.3)
    with uncompiled(*SIMULATING) as terminal:
        seconds = seconds_to(terminal, "Compiling") + seconds_to(terminal, ESTIMATE)
        yield Row("Very first launch: estimate", seconds, "s", at_most=10)


def latency(ssh, folder):
    """From a key going into ssh to the screen that comes back showing its effect."""
    chance = random.Random(1)

    def row(what, presses):
        delays = []
        for keys, wanted in presses:
            terminal.read_for(chance.uniform(0.05, 0.2))
            assert not re.search(wanted, terminal.screen), "The key would change nothing."
            delays.append(seconds_to(terminal, wanted, keys) * 1000)
        slow = statistics.quantiles(delays, n=20, method="inclusive")[-1]
        return Row(f"Key to screen over ssh, simulating, p95: {what}", slow, "ms", at_most=50)

    with Terminal(ssh.command(SIMULATING, **homeless(folder)), SIZE) as terminal:
        terminal.expect(ESTIMATE)
        yield row("Simulate", [("j", "[>›] ?Shortest"), ("k", "[>›] ?Longest")] * 20)
        seconds_to(terminal, r"from here: \d", "1")
        yield row("Step", [("j", rf"Round {number}\b") for number in range(1, 41)])
        yield row("changing pane", [("2", "Notable games"), ("1", "Round 40")] * 10)
        seconds_to(terminal, ESTIMATE, "2")
        yield Row("Cancel (pause)", seconds_to(terminal, "Paused", " "), "s", at_most=0.3)


def output(ssh, folder):
    with Terminal(ssh.command(SIMULATING, **homeless(folder)), SIZE) as terminal:
        terminal.expect(ESTIMATE)
        terminal.read_for(5)
        rate = len(terminal.read_for(10)) / 10_000
        yield Row("Output while simulating, 120×40, full colour", rate, "kB/s", at_most=10)


def idle(ssh, folder):
    """The processor is read in ticks of 10 ms."""
    with Terminal(ssh.command(SIMULATING, **homeless(folder)), SIZE) as terminal:
        terminal.expect(ESTIMATE)
        for what, keys in (("Simulate paused", " "), ("Step", "1"), ("Solve", "3")):
            terminal.press(keys)
            terminal.read_until_quiet(1.5)
            before = processor_seconds(ssh.pid)
            yield Row(f"Output when idle: {what}", len(terminal.read_for(5)), "bytes", at_most=0)
            used = (processor_seconds(ssh.pid) - before) / 5 * 100
            yield Row(f"Processor when idle: {what}", used, "%", at_most=1)


def throughput(ssh, folder):
    def in_command():
        command = [*WARTUI, "simulate", "--seed", "1", "--seconds", "4", "--json"]
        report = json.loads(subprocess.check_output(command))
        return report["games"] / report["seconds"]

    def in_app(stalled):
        variables = homeless(folder)
        # sshd would buffer megabytes for a stalled client. A terminal that nobody reads blocks.
        with Terminal([*WARTUI, *SIMULATING], SIZE, **variables) as terminal:
            terminal.expect(ESTIMATE)
            (time.sleep if stalled else terminal.read_for)(4)
            seconds_to_quit(terminal)
        (path,) = Path(variables["XDG_STATE_HOME"]).rglob("*.json")
        run = read_run(path).run
        return run.tally.games / run.seconds

    before, watched, stalled, after = in_command(), in_app(False), in_app(True), in_command()
    command = (before + after) / 2
    yield Row("Games/s in the app, over the command", watched / command, "×", at_least=0.9)
    yield Row("The same on a stalled terminal", stalled / command, "×", at_least=0.9)
