"""`wartui solve`."""

from wartui_engine.errors import InputError

EXAMPLES = ("wartui solve",)


def solve() -> None:
    """Not built yet."""
    raise InputError("This command is not built yet.")
