"""The values of positions of up to 32 cards, and the memory of those already solved.

Every battle removes one card. A first pass goes down, size by size, and lists the positions that
can be reached and are not yet known. A second goes up and solves each size from the one below.

This module imports numpy and compiles its kernels: reach it through `payoffs.values`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from wartui_engine.jobs import Job, in_order
from wartui_engine.peer_pressure.kernels import compiled_values as kernels
from wartui_engine.peer_pressure.kernels.compiled_values import Floats, Ints, Ranks
from wartui_engine.peer_pressure.kernels.simplex import strictly_between
from wartui_engine.peer_pressure.matrix_game import solve_in_floats
from wartui_engine.peer_pressure.payoffs import successors

Result = TypeVar("Result")

_POSITIONS_A_TASK = 8192
_POSITIONS_KEPT = 100_000_000
"""Past this many, at 8 bytes each, the memory starts afresh with the next new position."""
_KNOWN_VALUES = {
    "AABAB": 0.5,
    "ABAAB": 1.0,
    "BBABAAABAABBAB": 0.360993247561,
    "BAABAABBBAAABBAB": 0.250688034197,
    "ABBABBAAABBBAABA": 0.749311965803,
}


def _no_keys(size: int) -> Ints:
    """A bit for each key of this size, all clear. It takes up memory only once it is written."""
    return np.zeros((1 << size >> 7) + 1, np.int64)


@dataclass(frozen=True)
class _Layer:
    """Solved positions of one size. A layer never changes, so threads may share it freely."""

    size: int
    present: Ints
    ranks: Ranks
    values: Floats

    @classmethod
    def blank(cls, size: int, positions: int = 0) -> "_Layer":
        present = _no_keys(size)
        return cls(size, present, np.empty(len(present), np.int32), np.empty(positions))

    def missing(self, wanted: Ints) -> Ints:
        keys = np.empty(kernels.list_missing(wanted, self.present, np.empty(0, np.int64)), np.int64)
        if len(keys):
            kernels.list_missing(wanted, self.present, keys)
        return keys

    def including(self, keys: Ints, solved: Floats) -> "_Layer":
        new = _Layer.blank(self.size, len(self.values) + len(keys))
        kernels.merge(keys, solved, self.present, self.values, new.present, new.ranks, new.values)
        return new

    def look_up(self, hands: Sequence[int] | Ints) -> Floats:
        found = np.empty(len(hands))
        packed = np.asarray(hands, np.int64)
        kernels.look_up(packed, self.size, self.present, self.ranks, self.values, found)
        return found


_layers: dict[int, _Layer] = {}


def forget() -> None:
    _layers.clear()


def gives_known_answers() -> bool:
    """Whether the kernels, as compiled here, get a few values right. Each builds on the last."""
    forget()
    for owners, known in _KNOWN_VALUES.items():
        alice = sum(1 << place for place, owner in enumerate(owners) if owner == "A")
        if not abs(values([alice], len(owners), Job())[0] - known) < 1e-9:
            return False
    return True


def positions_held() -> int:
    return sum(len(layer.values) for layer in list(_layers.values()))


def values(hands: Sequence[int] | Ints, size: int, job: Job) -> Floats:
    """Alice's winning chance with each of these hands, in a deck of `size` cards."""
    # Each call keeps the layers that it planned with, so an overlapping one can only cost it time.
    plan, layer = _plan(np.asarray(hands, np.int64), size, job)
    total = sum(len(keys) for _, keys in plan)
    done = 0
    while plan:
        known, keys = plan.pop()
        solved = []
        for part in _in_slices(partial(_solve, keys, layer), len(keys), job):
            solved.append(part)
            done += len(part)
            job.report(done / total, f"solving {total:,} positions")
        layer = _layers[known.size] = known.including(keys, np.concatenate(solved))
    return layer.look_up(hands)


def _plan(hands: Ints, size: int, job: Job) -> tuple[list[tuple[_Layer, Ints]], _Layer]:
    """Each layer with the keys that it lacks, largest first, and then a layer that lacks none."""
    plan: list[tuple[_Layer, Ints]] = []
    wanted = _no_keys(size)
    kernels.mark(hands, size, wanted)
    while True:
        layer = _layers.get(size) or _Layer.blank(size)
        keys = layer.missing(wanted)
        if len(keys) == 0:
            return plan, layer
        if not plan and positions_held() > _POSITIONS_KEPT:
            forget()
            continue
        plan.append((layer, keys))
        job.report(None, f"listing positions of {size} cards")
        wanted = _wanted_by(keys, size, job)
        size -= 1


def _in_slices(work: Callable[[slice], Result], length: int, job: Job) -> Iterator[Result]:
    """Cover `range(length)` in short tasks on all cores. A lone task is not worth a thread."""
    job.check()
    parts = [slice(at, at + _POSITIONS_A_TASK) for at in range(0, length, _POSITIONS_A_TASK)]
    if len(parts) == 1:
        return map(work, parts)
    return in_order((partial(work, part) for part in parts), job=job)


def _wanted_by(keys: Ints, size: int, job: Job) -> Ints:
    wanted = _no_keys(size - 1)

    def mark(part: slice) -> None:
        kernels.mark(_successors(keys[part], size), size - 1, wanted)

    list(_in_slices(mark, len(keys), job))
    return wanted


def _successors(keys: Ints, size: int) -> Ints:
    hands = np.empty(len(keys) * (size * size // 4), np.int64)
    return hands[: kernels.list_successors(keys, size, hands)]


def _solve(all_keys: Ints, smaller: _Layer, part: slice) -> Floats:
    keys, size = all_keys[part], smaller.size + 1
    solved = np.empty(len(keys))
    # Looking the payoffs up in one tight loop lets the processor overlap their cache misses.
    payoffs = smaller.look_up(_successors(keys, size))
    scratch = (np.empty(kernels.SCRATCH_LENGTH, kind) for kind in (float, np.int64, float))
    kernels.solve_games(keys, size, payoffs, solved, *scratch)
    for index in np.flatnonzero(np.isnan(solved)):
        matrix = [smaller.look_up(row).tolist() for row in successors(int(keys[index]), size)]
        solved[index] = strictly_between(solve_in_floats(matrix).value)
    return solved
