"""`wartui compare`."""

from wartui_engine.errors import InputError

EXAMPLES = ("wartui compare",)


def compare() -> None:
    """Not built yet."""
    raise InputError("This command is not built yet.")
