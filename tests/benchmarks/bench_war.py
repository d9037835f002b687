"""War through `wartui simulate`, with all statistics on, against yardstick.c on one core."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.benchmarks.report import Row

SECONDS = "1"
REPEATS = 3
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+bmi2,+fma"}

OTHER_RULES = [
    "--face-down 0",
    "--face-down 2",
    "--face-down 3",
    "--short last-card",
    "--pickup winner-first",
    "--pickup loser-first",
    "--pickup high-first",
    "--pickup last-pair-first",
    "--low-beats-high",
    "--deal fair --ranks 8",
    "--deal fair --ranks 52 --suits 1",
    "--deal fair --jokers 2 --face-down 3 --short last-card",
    "--deal fair --face-down 5",
    "--deal fair --face-down 6",
    "--deal fair --face-down 7",
    "--deal fair --face-down 10",
    "--deal fair --face-down 15",
    "--deal fair --face-down 25",
    "--deal fair --ranks 6",
    "--deal fair --ranks 5",
    "--deal fair --ranks 3",
]
PILES_AND_LARGE_DECKS = [
    "--won-cards reshuffle",
    "--deal fair --face-down 3 --won-cards reshuffle",
    "--deal fair --suits 8",
    "--deal fair --suits 32",
    "--deal fair --suits 32 --won-cards reshuffle",
    "--deal fair --ranks 1024 --suits 1 --max-rounds 1e8",
]


def simulate(options, env=None):
    """The command's JSON, with its peak memory in MB."""
    command = [sys.executable, "-m", "wartui", "simulate", "--json", *options.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | (env or {})) as child:
        report = json.load(child.stdout)
        return report | {"megabytes": os.wait4(child.pid, 0)[2].ru_maxrss / 1024}


def rounds_per_second(options, threads=1, env=None):
    """Only the rounds of games that ended are counted, so cycles are time spent for nothing."""
    report = simulate(f"{options} --seconds {SECONDS} --threads {threads}", env)
    ended = sum(report["outcomes"][outcome] for outcome in ("a", "b", "draw"))
    return ended * report["rounds"]["mean"] / report["seconds"]


def rows():
    with tempfile.TemporaryDirectory() as folder:
        program, source = Path(folder, "yardstick"), Path(__file__).with_name("yardstick.c")
        subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)

        def yardstick(deal):
            return json.loads(subprocess.check_output([program, deal, "400000"]))["rounds_per_s"]

        def ratio(options, env=None, repeats=1):
            deal = "fair" if "fair" in options else "four-aces"
            return median(
                rounds_per_second(options, env=env) / yardstick(deal) for _ in range(repeats)
            )

        yield Row("yardstick.c, four aces", yardstick("four-aces") / 1e6, "M rounds/s")
        for deal in ("--deal four-aces", "--deal fair"):
            yield Row(deal, ratio(deal, repeats=REPEATS), "× C", at_least=3)
            yield Row(f"{deal}, AVX2 only", ratio(deal, AVX2), "× C", at_least=1)
        for options in OTHER_RULES:
            yield Row(options, ratio(options), "× C", at_least=1.5)
        for options in PILES_AND_LARGE_DECKS:
            yield Row(options, ratio(options), "× C", at_least=0.6)
    yield from scaling_rows()


def scaling_rows():
    two_over_one = median(rounds_per_second("", 2) / rounds_per_second("") for _ in range(REPEATS))
    yield Row("Two threads over one", two_over_one, "×", at_least=1.9)
    small, large = simulate("--games 5M"), simulate("--games 50M")
    yield Row("Four aces, all cores", large["games"] / large["seconds"] / 1e6, "M games/s")
    yield Row("Time for 50M games over 5M", large["seconds"] / small["seconds"], "×", at_most=10.5)
    yield Row("Memory for 5M games", small["megabytes"], "MB", at_most=400)
    yield Row("Memory for 50M games", large["megabytes"], "MB", at_most=400)
    for pickup in ("winner-first", "loser-first"):
        options = f"--exact --deal fair --ranks 11 --suits 1 --pickup {pickup}"
        seconds = median(simulate(options)["seconds"] for _ in range(REPEATS))
        yield Row(f"Every deal of 11 distinct cards, {pickup}", seconds, "s", at_most=1.5)
