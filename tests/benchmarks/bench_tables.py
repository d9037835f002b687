"""Getting the data out: games as a table, CSV, and `play` in a loop."""

import os
import subprocess
import tempfile
from time import perf_counter

from tests.benchmarks.report import Row
from tests.tui.terminals import WARTUI, Terminal
from wartui_engine.war import Setup, Stop, games, play, simulate

SETUPS = {
    "four aces": (Setup(), 1_000_000),
    "a thousand games": (Setup(), 1000),
    "32 cards, 3 down": (Setup(deal="fair", ranks=8, face_down=3), 2_000_000),
    "four players": (Setup(players=4), 50_000),
}
SWEEP = "--deal fair --max-rounds 26 --where outcome=a --where wars=0"


def rows():
    # A child's peak memory starts from its parent's, so these go first.
    yield from command_rows()
    yield from lesson_rows()
    for name, (setup, count) in SETUPS.items():
        yield Row(
            f"games() over simulate(): {name}", over_simulate(setup, count), "×", at_least=0.8
        )
    # A cycle is played twice more for its rounds and wars, which simulate has no use for.
    cycling = over_simulate(Setup(deal="fair", pickup="a-first"), 20_000)
    yield Row(
        "games() over simulate(): a-first, where many games cycle", cycling, "×", at_least=0.8
    )
    setup, count = SETUPS["four aces"]
    for name, query in {
        "a filter": {"where": "rounds>=2000", "columns": "lead_changes"},
        "a top list": {"top": 100, "by": "rounds", "columns": "all"},
        "every column of every game": {"columns": "all"},
    }.items():
        yield Row(
            f"games() over simulate(): {name}", over_simulate(setup, count // 2, **query), "×"
        )
    loop = min(seconds(lambda: [play(setup, 7, game) for game in range(5000)]) for _ in range(3))
    yield Row("play() in a loop", 5000 / loop, "games/s", at_least=20_000)


def seconds(work):
    began = perf_counter()
    work()
    return perf_counter() - began


def over_simulate(setup, count, **query):
    """The best of three turns each."""
    turns = [
        (
            seconds(lambda: simulate(setup, 7, Stop(games=count))),
            seconds(lambda: games(setup, 7, count, **query)),
        )
        for _ in range(3)
    ]
    simulating, listing = map(min, zip(*turns, strict=True))
    return simulating / listing


def command(options):
    """The seconds from launch to exit, and the peak memory in MB. The output goes down a pipe."""
    began = perf_counter()
    line = [*WARTUI, "games", "--seed", "7", *options.split()]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        while process.stdout.read(2**20):
            pass
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return perf_counter() - began, usage.ru_maxrss / 1000


def command_rows():
    _, memory_of_few = command("--games 1M --csv")
    taken, memory = command("--games 10M --csv")
    yield Row("wartui games --csv, 10M rows, from launch", 10**7 / taken, "rows/s", at_least=10**6)
    yield Row("Its peak memory", memory, "MB", at_most=400)
    yield Row("That, over the peak for 1M rows", memory / memory_of_few, "×", at_most=1.2)
    taken, memory = command("--games 5M --json")
    yield Row("wartui games --json, 5M rows, from launch", 5 * 10**6 / taken, "rows/s")
    yield Row("Its peak memory", memory, "MB", at_most=400)
    taken, _ = command(f"--games 40M {SWEEP}")
    yield Row("Sifting for a 26–0 sweep, from launch", 40 * 10**6 / taken, "games/s")


def lesson_rows():
    line = [*WARTUI, "--view", "lesson", "--seed", "7"]
    with tempfile.TemporaryDirectory() as folder:
        began = perf_counter()
        with Terminal(line, (120, 40), XDG_STATE_HOME=folder) as terminal:
            terminal.expect("Experiment")
            yield Row("Launch to the lesson's first experiment", perf_counter() - began, "s")
            terminal.read_for(5)
            rate = len(terminal.read_for(3)) / 3000
    yield Row("Output at 120×40 after 5 s: the lesson", rate, "kB/s", at_most=10)
