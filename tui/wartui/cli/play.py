"""`wartui play`."""

from wartui_engine.errors import InputError

EXAMPLES = ("wartui play",)


def play() -> None:
    """Not built yet."""
    raise InputError("This command is not built yet.")
