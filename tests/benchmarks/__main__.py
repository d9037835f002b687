"""Prints each figure beside its target: `python -m tests.benchmarks [NAME ...]`."""

import importlib
import sys
from pathlib import Path

names = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
if unknown := set(sys.argv[1:]) - set(names):
    sys.exit(f"No benchmark is named {', '.join(sorted(unknown))}. Choose from {', '.join(names)}.")

missed = False
for name in sys.argv[1:] or names:
    print(f"\n{name}")
    for row in importlib.import_module(f"tests.benchmarks.bench_{name}").rows():
        print(f"  {row}", flush=True)
        missed |= row.missed
sys.exit(missed)
