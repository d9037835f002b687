"""Kernels, behind a disk cache that cannot go stale.

numba's own cache watches only the file that holds a function, so an edit to a callee or a constant
in another file silently runs old code. Here the cache is keyed on every source file in the
kernel's folder. A kernel may therefore call and read anything in its folder, and nothing outside.
"""

import hashlib
import inspect
import shutil
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])

_STALE_AFTER_SECONDS = 30 * 24 * 3600
_numba_config_lock = threading.Lock()


def kernel(function: Function) -> Function:
    """Compile an entry point on first use. It releases the GIL, and its code is cached on disk."""
    dispatcher = numba.njit(function, nogil=True, error_model="numpy")
    with _numba_config_lock:
        configured = numba.config.CACHE_DIR
        root = Path(configured) if configured else platformdirs.user_cache_path("wartui")
        source = Path(inspect.getfile(function))
        sources = next((each for each in source.parents if each.name == "kernels"), source.parent)
        numba.config.CACHE_DIR = str(_cache_folder(root / "wartui-kernels", sources))
        # With no writable folder numba raises RuntimeError, and each launch compiles afresh.
        with suppress(RuntimeError):
            dispatcher.enable_caching()
        numba.config.CACHE_DIR = configured
    return cast(Function, dispatcher)


@cache
def _cache_folder(root: Path, sources: Path) -> Path:
    """The folder for this version of `sources`. Versions a month old are cleared away."""
    digest = hashlib.sha256()
    for path in [*sorted(Path(__file__).parent.glob("*.py")), *sorted(sources.rglob("*.py"))]:
        digest.update(path.read_bytes())
    folder = root / digest.hexdigest()[:16]
    with suppress(OSError):
        for other in root.iterdir():
            if other != folder and time.time() - other.stat().st_mtime > _STALE_AFTER_SECONDS:
                shutil.rmtree(other)
    return folder
