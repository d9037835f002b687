"""Running kernels on daemon threads, so that neither a cancel nor a quit waits for one."""

import importlib
from array import array
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from wartui_engine.jobs import COMPILING, Job, in_order

Result = TypeVar("Result")

_loaded: set[str] = set()


def detached(work: Callable[[], Result], job: Job) -> Result:
    """Wait for `work`, and give up as soon as the job is cancelled or Ctrl+C is pressed."""
    try:
        [result] = in_order([work], 1, job)
    except KeyboardInterrupt:
        job.cancel()
        raise
    return result


def in_slices(
    work: Callable[[slice], Result], length: int, step: int, job: Job
) -> Iterator[Result]:
    """Cover `range(length)` in short tasks on all cores. A lone task is not worth a thread."""
    job.check()
    if length <= step:
        return iter([work(slice(0, length))])
    parts = (slice(start, min(start + step, length)) for start in range(0, length, step))
    return in_order((partial(work, part) for part in parts), job=job)


def is_loaded(kernels: str) -> bool:
    return kernels in _loaded


def load(kernels: str, job: Job) -> None:
    """Import a compiled module of `kernels/`, while the job says what it is waiting for."""
    if not is_loaded(kernels):
        fraction, stage = job.fraction, job.stage
        job.report(None, COMPILING)
        detached(partial(importlib.import_module, f"{__package__}.kernels.{kernels}"), job)
        _loaded.add(kernels)
        job.report(fraction, stage)


def words(length: int) -> "array[int]":
    """Zeroed 64-bit integers that a kernel can use whether it is compiled or not."""
    return array("q", [0]) * length
