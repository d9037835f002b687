"""Loading kernels, which must give a few known answers before they are used or cached."""

import logging
import threading
from collections.abc import Callable
from functools import partial

from wartui_engine.compiling.cache import holding_writes
from wartui_engine.errors import InputError
from wartui_engine.jobs import COMPILING, CancelledError, Job, detached

Check = Callable[[], bool]
"""Imports some kernels, calls each as its users will, and says whether every answer was right.

It runs once in each process, on cached code too, so it should take only a few milliseconds. Its
verdict is remembered under the function itself, which must therefore not be made anew each time.
"""

_verdicts: dict[Check, bool] = {}
_one_check_at_a_time = threading.RLock()
_log = logging.getLogger(__name__)


class CompilerError(InputError):
    """Kernels failed their check, and nothing can stand in for them."""


def proven(check: Check) -> bool:
    """Whether the check passes. Only then does the code compiled for it reach the disk cache.

    An exception counts as a failure, and is logged at the level INFO. Do not call this while a
    module is being imported: a check on another thread may be waiting for that module.
    """
    if check not in _verdicts:
        with _one_check_at_a_time:
            if check not in _verdicts:
                with holding_writes() as writes:
                    passed = _passes(check)
                for write in writes if passed else ():
                    write()
                _verdicts[check] = passed
    return _verdicts[check]


def load(check: Check, job: Job | None = None) -> bool:
    """`proven`, while the job says that it is compiling and can still be cancelled at once."""
    if job is not None and not is_loaded(check):
        fraction, stage = job.fraction, job.stage
        job.report(None, COMPILING)
        detached(partial(proven, check), job)
        job.report(fraction, stage)
    return proven(check)


def require(check: Check, job: Job | None = None) -> None:
    """`load`, for kernels that have no stand-in."""
    if not load(check, job):
        raise CompilerError(
            "The code compiled for this processor failed its self-check, so it was not used. "
            "Set the environment variable NUMBA_CPU_NAME to generic, and try again."
        )


def is_loaded(check: Check) -> bool:
    """Whether `load` would return at once."""
    return check in _verdicts


def _passes(check: Check) -> bool:
    name = f"{check.__module__}.{getattr(check, '__name__', 'check')}"
    try:
        passed = bool(check())
    except (CancelledError, MemoryError):
        raise
    except Exception:
        _log.info("The check %s could not be run.", name, exc_info=True)
        return False
    _log.info("The check %s %s.", name, "passed" if passed else "met a wrong answer")
    return passed
