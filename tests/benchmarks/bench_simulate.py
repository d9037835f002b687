"""The Simulate pane on a real terminal, beside the command; and comparing and saving."""

import json
import subprocess
import tempfile
from pathlib import Path
from statistics import quantiles
from time import perf_counter

from tests.benchmarks.report import Row
from tests.tui.terminals import WARTUI, Terminal, processor_seconds
from wartui_engine.war.run_format import read_run


def rows():
    with tempfile.TemporaryDirectory() as folder:
        command_rate = rate_of(command("simulate", "--seconds", "3"))
        yield from pane_rows(Path(folder), command_rate)
        saving = command("simulate", "--seconds", "3", "--save", f"{folder}/run.json")
        yield Row("Games/s with --save, over without", rate_of(saving) / command_rate, "×")
    began = perf_counter()
    command("compare", "--vary", "face-down=0,1,2,3")
    yield Row("compare --vary face-down=0,1,2,3, start to end", perf_counter() - began, "s")


def command(*arguments):
    done = subprocess.run([*WARTUI, *arguments, "--json"], capture_output=True, check=True)
    return json.loads(done.stdout)


def rate_of(report):
    return report["games"] / report["seconds"]


def pane_rows(folder, command_rate):
    arguments = ["--pane", "simulate", "--seed", "7", "--games", "1e9"]
    began = perf_counter()
    with Terminal([*WARTUI, *arguments], (120, 40), XDG_STATE_HOME=str(folder)) as terminal:
        terminal.expect("B's chance")
        yield Row("First paint of Simulate", perf_counter() - began, "s", at_most=0.7)
        terminal.expect(r"± \d")
        yield Row("First estimate on screen", perf_counter() - began, "s", at_most=1.5)
        terminal.read_for(5 - (perf_counter() - began))
        output = len(terminal.read_for(5)) / 5000
        yield Row("Output while simulating, 120×40, after 5 s", output, "kB/s", at_most=10)
        run = read_run(next(folder.glob("wartui/runs/*.json"))).run
        ratio = run.games_per_second / command_rate
        yield Row("Games/s in the app, over the command", ratio, "×", at_least=0.9)
        latency = 1000 * quantiles(key_latencies(terminal), n=20)[-1]
        yield Row("Key to screen while simulating, 95th percentile", latency, "ms", at_most=50)

        terminal.press(" ")
        terminal.read_until_quiet()
        used = processor_seconds(terminal.process.pid)
        yield Row("Output while paused", len(terminal.read_for(1.5)), "bytes", at_most=0)
        used = processor_seconds(terminal.process.pid) - used
        yield Row("Processor time while paused for 1.5 s", used, "s", at_most=0.01)

        terminal.press(" ")
        terminal.read_for(0.5)
        began = perf_counter()
        terminal.press("q")
        terminal.exit_code()
        yield Row("Quit while simulating, with the save", perf_counter() - began, "s", at_most=0.3)


def key_latencies(terminal):
    for key, chosen in [("j", ">Shortest"), ("k", ">Longest")] * 30:
        began = perf_counter()
        terminal.press(key)
        terminal.expect(chosen)
        yield perf_counter() - began
        terminal.read_for(0.037)
