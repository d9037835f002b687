"""Writing files so that a failure never costs what was there before."""

import errno
import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wartui_engine.errors import InputError

Contents = str | bytes | Iterable[str | bytes]
"""A whole file, or its pieces in order, so that it need never be in memory. Text is UTF-8."""

_PAUSES_SECONDS = (0.01, 0.03, 0.06)

_FIXES: dict[int | None, str] = {
    errno.ENOSPC: "Free some space, or choose another disk.",
    errno.EDQUOT: "Free some space, or choose another disk.",
    errno.ENOENT: "Create its folder first, or choose another.",
    errno.EINVAL: 'Choose a name without any of < > : " | ? *.',
    errno.ENAMETOOLONG: "Choose a shorter name.",
}


class AlreadyExistsError(InputError):
    """A file stands where a new one was to be created."""


def write_atomically(path: Path, contents: Contents) -> None:
    """Replace the file in one step: after a crash it holds the old text or the new, never part."""
    with _explaining_failure(path):
        if path.exists() and not path.is_file():
            # Renaming would replace a pipe or a device such as /dev/null with a plain file.
            with path.open("wb") as stream:
                stream.writelines(_encoded(contents))
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".wartui-{os.urandom(6).hex()}.tmp")
        _write_new(draft, contents)
        try:
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            if not _renamed(draft, target):
                _copy_over(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()
        _sync_folder(target.parent)


def create(path: Path, contents: Contents) -> None:
    """Write a file that does not exist yet. Of two writers racing for one name, one is refused."""
    with _explaining_failure(path):
        _write_new(path, contents)
        _sync_folder(path.parent)


def _encoded(contents: Contents) -> Iterator[bytes]:
    for piece in [contents] if isinstance(contents, str | bytes) else contents:
        yield piece.encode() if isinstance(piece, str) else piece


def _write_new(path: Path, contents: Contents) -> None:
    file = path.open("xb")
    try:
        with file:
            file.writelines(_encoded(contents))
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        path.unlink(missing_ok=True)
        raise


def _renamed(draft: Path, target: Path) -> bool:
    """Windows refuses while any program has the target open, which is usually for a moment."""
    for pause in _PAUSES_SECONDS:
        try:
            draft.replace(target)
            return True
        except PermissionError:
            if sys.platform != "win32":
                raise
            time.sleep(pause)
    return False


def _copy_over(draft: Path, target: Path) -> None:
    """The one way to change a file that is being held open. A whole copy outlives any failure."""
    try:
        file = target.open("r+b")
    except PermissionError:
        if not os.access(target, os.W_OK):
            raise
        raise InputError(
            f"Cannot write {target}: another program has it open. "
            "Close it there, or choose another name."
        ) from None
    with file:
        whole = draft.rename(target.with_name(f"{target.stem}-{draft.stem[-6:]}{target.suffix}"))
        with whole.open("rb") as source:
            shutil.copyfileobj(source, file)
        file.truncate()
        file.flush()
        os.fsync(file.fileno())
    whole.unlink()


def _sync_folder(folder: Path) -> None:
    """A new name is safe from a power cut only once its folder is. Not all systems can do this."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises if the name is too long)
            raise InputError(f"{path} is a folder. Add a file name.") from None
        if isinstance(error, FileExistsError):
            raise AlreadyExistsError(f"{path} already exists. Choose another name.") from None
        cause = (error.strerror or str(error)).lower()
        fix = _FIXES.get(error.errno, "Choose a folder that you can write to.")
        raise InputError(f"Cannot write {path}: {cause}. {fix}") from error
