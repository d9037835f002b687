"""Machine code kept on disk. Whatever goes wrong here costs a compilation, and nothing else.

numba's own cache watches only the file that holds a function, so an edit to a callee or a constant
in another file silently runs old code. Here a file's name is a hash of every source file in the
kernel's folder. A kernel may therefore call and read anything in its folder, and nothing outside.

A file starts with a checksum of the rest, so one that is cut short or damaged is never run.
"""

import hashlib
import inspect
import os
import pickle
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import platformdirs

Write = Callable[[], None]

_UNUSED_FOR_SECONDS = 30 * 24 * 3600
_CHECKSUM_BYTES = hashlib.sha256().digest_size

_held: list[Write] | None = None
"""The writes that wait for a verdict, while there is one to wait for."""


@contextmanager
def holding_writes() -> Iterator[list[Write]]:
    """Collect the writes of all threads, for one caller at a time to make or to drop."""
    global _held
    outer, _held = _held, []
    try:
        yield _held
    finally:
        _held = outer


class KernelCache:
    """One kernel's files, one for each signature and processor, in the shape that numba expects."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._name = f"{function.__module__.removeprefix('wartui_engine.')}.{function.__name__}"
        source = Path(inspect.getfile(function))
        folder = next((each for each in source.parents if each.name == "kernels"), source.parent)
        self._sources = _hash_of_sources(folder)

    @property
    def cache_path(self) -> Path:
        chosen = os.environ.get("NUMBA_CACHE_DIR")
        return Path(chosen or platformdirs.user_cache_path("wartui")) / "wartui-kernels"

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The compiled kernel, or None if it has to be compiled."""
        context.refresh()
        with suppress(Exception):
            from numba.core.compiler import CompileResult

            path = self._path(signature, context.codegen())
            stored = path.read_bytes()
            checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if hashlib.sha256(code).digest() == checksum:
                with suppress(OSError):
                    path.touch()
                return CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            from numba.core.serialize import dumps

            # Such code holds addresses that mean nothing to another process.
            if compiled.library.has_dynamic_globals:
                return
            path = self._path(signature, compiled.codegen)
            write = partial(self._write, path, dumps(compiled._reduce()))
            if (held := _held) is None:
                write()
            else:
                held.append(write)

    def _write(self, path: Path, code: bytes) -> None:
        with suppress(OSError):
            for other in path.parent.glob(f"{self._name}-*"):
                if time.time() - other.stat().st_mtime > _UNUSED_FOR_SECONDS:
                    other.unlink()
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            path.write_bytes(hashlib.sha256(code).digest() + code)

    def _path(self, signature: Any, codegen: Any) -> Path:
        from numba.core.serialize import dumps

        captured = [cell.cell_contents for cell in self._function.__closure__ or ()]
        facts = (
            self._sources,
            self._function.__qualname__,
            self._function.__code__.co_firstlineno,
            dumps(captured),
            str(signature),
            codegen.magic_tuple(),  # The system, the processor and its features.
            sys.implementation.cache_tag,
            [sys.modules[library].__version__ for library in ("numba", "llvmlite", "numpy")],
        )
        key = hashlib.sha256(repr(facts).encode()).hexdigest()[:20]
        return self.cache_path / f"{self._name}-{key}"


@cache
def _hash_of_sources(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in [*sorted(Path(__file__).parent.glob("*.py")), *sorted(folder.rglob("*.py"))]:
        digest.update(path.read_bytes())
    return digest.hexdigest()
