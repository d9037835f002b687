"""The errors that a user can cause and mend."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Input that cannot be used. The message is one line that names the cause and the fix."""


class LimitError(InputError):
    """Well-formed input that is past a stated limit."""


def quoted(text: str) -> str:
    """A user's text as it goes into a message: short, on one line, and free of control codes."""
    return repr(text if len(text) <= 24 else text[:23] + "…")


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Starts the message of any `InputError` raised inside with the place of the mistake."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None
