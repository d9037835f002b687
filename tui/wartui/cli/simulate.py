"""`wartui simulate`."""

from wartui_engine.errors import InputError

EXAMPLES = ("wartui simulate",)


def simulate() -> None:
    """Not built yet."""
    raise InputError("This command is not built yet.")
