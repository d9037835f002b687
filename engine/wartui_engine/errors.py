"""The errors that a user can cause and mend."""


class InputError(ValueError):
    """Input that cannot be used. The message is one line that names the cause and the fix."""


class LimitError(InputError):
    """Well-formed input that is past a stated limit."""
