"""Simulate's other views and paces, and what comparing and saving cost. See also bench_app."""

import json
import subprocess
import tempfile
from pathlib import Path
from time import perf_counter
from timeit import repeat

from tests.benchmarks.report import Row
from tests.tui.terminals import WARTUI, Terminal
from wartui_engine.jobs import Job
from wartui_engine.war import Setup, Stop, read_run, simulate
from wartui_engine.war.runs.batches import random_games
from wartui_engine.war.runs.tallying import tallier

WATCHED = {
    "Why": ("--view why --games 1e9", ""),
    "Compare": ("--view compare --games 1e9", ""),
    "the slow pace": ("--games 1e9", "-"),
}


def rows():
    with tempfile.TemporaryDirectory() as folder:
        yield from python_rows()
        yield from command_rows(Path(folder) / "run.json")
        yield from default_run_rows(folder)
        for what, (options, keys) in WATCHED.items():
            with app(folder, options) as terminal:
                terminal.expect("Running")
                terminal.press(keys)
                terminal.read_for(5)
                rate = len(terminal.read_for(4)) / 4000
            yield Row(f"Output at 120×40 after 5 s: {what}", rate, "kB/s", at_most=10)


def python_rows():
    simulate(Setup(), 0, Stop(games=100))
    began = perf_counter()
    for seed in range(2000):
        simulate(Setup(), seed, Stop(games=100))
    rate = 2000 / (perf_counter() - began)
    yield Row("simulate() of 100 games in a loop, with a new Setup each", rate, "calls/s", 1000)
    play, tally_of, games = random_games(Setup(), 1), tallier(Setup()), range(10**7, 10**7 + 10**5)
    results = play(games, Job())
    playing = min(repeat(lambda: play(games, Job()), number=1, repeat=5))
    tallying = min(repeat(lambda: tally_of(results, games.start), number=1, repeat=5))
    yield Row("Tallying games, over playing them", 100 * tallying / playing, "%", at_most=3)


def app(folder, options=""):
    arguments = f"--pane simulate --seed 7 {options}".split()
    return Terminal([*WARTUI, *arguments], (120, 40), XDG_STATE_HOME=folder)


def command(line):
    done = subprocess.run([*WARTUI, *line.split(), "--json"], capture_output=True, check=True)
    return json.loads(done.stdout)


def command_rows(path):
    alone = command("simulate --games 15M")["seconds"]
    saving = command(f"simulate --games 15M --save {path}")["seconds"]
    yield Row("Games/s with --save, over without", alone / saving, "×")
    # A cap that no game reaches leaves the rows alike, so together they are the same work.
    together = command("compare --vary max-rounds=999991..1000000 --games 1.5M")["seconds"]
    yield Row("Games/s of ten rows compared, over one run", alone / together, "×")
    began = perf_counter()
    read_run(path)
    yield Row("Reading and checking a saved run", 1000 * (perf_counter() - began), "ms")


def default_run_rows(folder):
    began = perf_counter()
    with app(folder) as terminal:
        terminal.read_for(5)
        before = len(terminal.output)
        terminal.expect("Done")
        seconds = perf_counter() - began
    yield Row("Launch to the default stop of ±0.01%, four aces", seconds, "s")
    rate = (len(terminal.output) - before) / (seconds - 5) / 1000
    yield Row("Output at 120×40 after 5 s: that run", rate, "kB/s", at_most=10)
