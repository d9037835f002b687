"""What differs from one system to the next: its cores, its shell, and how a folder is moved."""

import math
import os
import re
import shlex
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

_PLAIN_ON_WINDOWS = re.compile(r"[A-Za-z0-9_=+:./-]+")


def command_line(words: Iterable[str]) -> str:
    """A command as the user would type it, quoted for the shells of this system."""
    if sys.platform == "win32":
        return " ".join(map(_quoted_for_windows, words))
    return shlex.join(words)


def _quoted_for_windows(word: str) -> str:
    """Double quotes suit cmd, PowerShell and Git Bash alike, except around $ and `."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    in_cmd = "PROMPT" in os.environ
    if not in_cmd and ("$" in word or "`" in word):
        return "'" + word.replace("'", "''") + "'"
    # Backslashes are doubled only where they come before a quote.
    return '"' + re.sub(r'(\\+)("|\Z)', r"\1\1\2", word).replace('"', '""') + '"'


def folder_advice(xdg_variable: str) -> str:
    """What to do when one of the program's own folders cannot be made."""
    if sys.platform in ("win32", "darwin"):
        return "Check that you can write to the folder above it."
    return f"Set {xdg_variable} to a folder that you can write to."


def available_cores() -> int:
    """The cores that this process may use, which on a shared server can be fewer than it has."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([cores or 1, *_quotas(Path("/"))])


@cache
def _quotas(root: Path) -> list[int]:
    """The cores' worth of time that each Linux control group around this process allows it."""
    quotas = []
    for group in _control_groups(root):
        for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):  # Versions 2 and 1.
            # No quota is written as "max" or -1.
            with suppress(OSError, ValueError):
                words = " ".join((group / name).read_text() for name in names).split()
                allowed, period = map(int, words)
                if allowed > 0:
                    quotas.append(math.ceil(allowed / period))
    return quotas


def _control_groups(root: Path) -> Iterator[Path]:
    """From the process's own group outwards. In a container, its own may be mounted as the top."""
    with suppress(OSError, ValueError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                own = PurePosixPath(name.lstrip("/"))
                for group in (own, *own.parents):
                    yield root / "sys/fs/cgroup" / ("cpu" if controllers else "") / group
