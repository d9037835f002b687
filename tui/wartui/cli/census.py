"""`wartui census`."""

from wartui_engine.errors import InputError

EXAMPLES = ("wartui census",)


def census() -> None:
    """Not built yet."""
    raise InputError("This command is not built yet.")
