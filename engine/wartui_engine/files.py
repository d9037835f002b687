"""Writing files so that a failure never costs what was there before."""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wartui_engine.errors import InputError

Text = str | Iterable[str]
"""A whole text, or its pieces in order, so that a long one need never be in memory."""

_FIXES: dict[int | None, str] = {
    errno.ENOSPC: "Free some space, or choose another disk.",
    errno.EDQUOT: "Free some space, or choose another disk.",
    errno.ENOENT: "Create its folder first, or choose another.",
    errno.EISDIR: "Add a file name.",
    errno.ENAMETOOLONG: "Choose a shorter name.",
}


class AlreadyExistsError(InputError):
    """A file stands where a new one was to be created."""


def write_atomically(path: Path, text: Text) -> None:
    """Replace the file in one step: after a crash it holds the old text or the new, never part."""
    with _explaining_failure(path):
        if path.exists() and not path.is_file():
            # Renaming would replace a pipe or a device such as /dev/null with a plain file.
            with path.open("w", encoding="utf-8", newline="") as stream:
                stream.writelines(pieces_of(text))
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".wartui-{os.urandom(6).hex()}.tmp")
        _write_new(draft, text)
        try:
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def create(path: Path, text: Text) -> None:
    """Write a file that does not exist yet. Of two writers racing for one name, one is refused."""
    with _explaining_failure(path):
        _write_new(path, text)


def pieces_of(text: Text) -> Iterable[str]:
    return [text] if isinstance(text, str) else text


def _write_new(path: Path, text: Text) -> None:
    file = path.open("x", encoding="utf-8", newline="")
    try:
        with file:
            file.writelines(pieces_of(text))
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        path.unlink(missing_ok=True)
        raise


@contextmanager
def _explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Add a file name.") from None
        raise AlreadyExistsError(f"{path} already exists. Choose another name.") from None
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        fix = _FIXES.get(error.errno, "Choose a folder that you can write to.")
        raise InputError(f"Cannot write {path}: {cause}. {fix}") from error
