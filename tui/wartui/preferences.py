"""The one choice that is remembered between launches: a dark or a light theme."""

from contextlib import suppress
from pathlib import Path

import platformdirs

from wartui_engine.errors import InputError
from wartui_engine.files import write_atomically
from wartui_engine.platforms import folder_advice


def remembered_theme() -> str:
    with suppress(OSError):
        if _theme_file().read_bytes().strip() == b"light":
            return "light"
    return "dark"


def remember_theme(name: str) -> None:
    """Raises InputError where the choice cannot be kept."""
    path = _theme_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        advice = folder_advice("XDG_CONFIG_HOME")
        raise InputError(f"Cannot create {path.parent}. {advice}") from error
    write_atomically(path, f"{name}\n")


def _theme_file() -> Path:
    return platformdirs.user_config_path("wartui") / "theme"
