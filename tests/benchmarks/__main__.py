"""Prints each figure beside its target: `python -m tests.benchmarks [NAME ...]`."""

import importlib
import subprocess
import sys
from pathlib import Path

NAMES = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)


def misses(name):
    print(f"\n{name}")
    missed = False
    for row in importlib.import_module(f"tests.benchmarks.bench_{name}").rows():
        print(f"  {row}", flush=True)
        missed |= row.missed
    return missed


wanted = sys.argv[1:] or NAMES
if unknown := set(wanted) - set(NAMES):
    sys.exit(f"No benchmark is named {', '.join(sorted(unknown))}. Choose from {', '.join(NAMES)}.")
if len(wanted) == 1:
    sys.exit(misses(*wanted))
# A process each, since a child's peak memory starts from its parent's.
sys.exit(max(subprocess.call([sys.executable, "-m", __package__, name]) for name in wanted))
