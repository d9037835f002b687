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
    "--face-down 3",
    "--deal fair --face-down 5",
    "--short last-card",
    "--deal fair --face-down 3 --short fewer-down",
    "--deal fair --jokers 2 --face-down 3 --short last-card",
    "--pickup winner-first",
    "--pickup high-first",
    "--pickup low-first",
    "--pickup last-pair-first",
    "--deal fair --a-pickup high-first",
    "--deal fair --a-pickup as-laid",
    "--low-beats-high",
    "--max-wars 1",
    "--max-wars 1 --standoff discard",
    "--deal fair --max-wars 0 --standoff discard",
    "--deal fair --face-down 3 --max-rounds 200 --at-cap count",
    "--deal fair --a-cards 31 --a-aces 3",
    "--deal fair --ranking reversed",
    "--deal fair --ranks 8",
    "--deal fair --ranks 8 --low-beats-high",
    "--deal fair --ranks 52 --suits 1",
]
RESHUFFLED = [
    "--won-cards reshuffle",
    "--deal fair --won-cards reshuffle",
    "--deal fair --face-down 3 --short fewer-down --won-cards reshuffle",
]
LARGE_DECKS = [
    "--deal fair --suits 8",
    "--deal fair --suits 32",
    "--deal fair --ranks 1024 --suits 1",
]
MORE_PLAYERS = [
    "--deal fair --players 3",
    "--deal fair --players 4 --face-down 3 --won-cards reshuffle",
    "--deal fair --players 5 --pickup high-first",
    "--deal fair --players 6",
    "--deal fair --players 6 --face-down 3 --short fewer-down --won-cards reshuffle",
    "--deal fair --players 3 --a-pickup high-first",
]
SHORT_GAMES = ["--deal fair --face-down 10", "--deal fair --face-down 25", "--deal fair --ranks 3"]
TARGETS = ((OTHER_RULES, 1.5), (RESHUFFLED, 1.2), (LARGE_DECKS, 2), (MORE_PLAYERS, 0.15))


def simulate(options, env=None):
    """The command's JSON, with its peak memory in MB."""
    command = [sys.executable, "-m", "wartui", "simulate", "--json", *options.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | (env or {})) as child:
        report = json.load(child.stdout)
        return report | {"megabytes": os.wait4(child.pid, 0)[2].ru_maxrss / 1024}


def rounds_per_second(options, threads=1, env=None):
    """Only the rounds of games that ended are counted, so cycles are time spent for nothing."""
    report = simulate(f"{options} --seconds {SECONDS} --threads {threads}", env)
    ended = report["games"] - report["outcomes"]["cycle"] - report["outcomes"]["unfinished"]
    return ended * report["rounds"]["mean"] / report["seconds"]


def games_per_second(options):
    report = simulate(f"{options} --seconds {SECONDS} --threads 1")
    return report["games"] / report["seconds"]


def rulebook_rounds_per_second(players):
    """As for a rule that the lanes do not declare. A process of its own keeps this one small."""
    script = (
        "from wartui_engine.war import Setup, Stop, simulate\n"
        "from wartui_engine.war.runs.batches import PLAYABLE\n"
        "PLAYABLE.clear()\n"
        f"setup = Setup(players={players}, short='last-card')\n"
        f"run = simulate(setup, 1, Stop(seconds={SECONDS}), threads=1)\n"
        "print(run.tally.lengths.total / run.seconds)"
    )
    return float(subprocess.check_output([sys.executable, "-c", script]))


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
            yield Row(f"{deal}, AVX2 only", ratio(deal, AVX2), "× C", at_least=1.5)
        for set_ups, target in TARGETS:
            for options in set_ups:
                yield Row(options, ratio(options), "× C", at_least=target)
        for players in (2, 4):
            alone = rulebook_rounds_per_second(players) / yardstick("fair")
            yield Row(f"The rulebook alone, {players} players", alone, "× C", at_least=0.15)
    usual = games_per_second("--deal fair")
    for options in SHORT_GAMES:
        yield Row(
            f"{options}, games over the usual", games_per_second(options) / usual, "×", at_least=1
        )
    cycles = games_per_second("--deal fair --pickup a-first") / usual
    yield Row(
        "Proving cycles: --deal fair --pickup a-first, games over the usual",
        cycles,
        "×",
        at_least=0.02,
    )
    yield from scaling_rows()


def scaling_rows():
    two_over_one = median(rounds_per_second("", 2) / rounds_per_second("") for _ in range(REPEATS))
    yield Row("Two threads over one", two_over_one, "×", at_least=1.8)
    small, large = simulate("--games 5M"), simulate("--games 50M")
    yield Row("Four aces, all cores", large["games"] / large["seconds"] / 1e6, "M games/s")
    yield Row("Time for 50M games over 5M", large["seconds"] / small["seconds"], "×", at_most=10.5)
    yield Row("Memory for 5M games", small["megabytes"], "MB", at_most=400)
    yield Row("Memory for 50M games", large["megabytes"], "MB", at_most=400)
    for pickup in ("winner-first", "loser-first"):
        options = f"--exact --deal fair --ranks 11 --suits 1 --pickup {pickup}"
        seconds = median(simulate(options)["seconds"] for _ in range(REPEATS))
        yield Row(f"Every deal of 11 distinct cards, {pickup}", seconds, "s", at_most=1.5)
