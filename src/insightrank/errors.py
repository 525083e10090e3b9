"""The error that users see."""


class InputError(ValueError):
    """A file, option or parameter that cannot be used. The message is one line: the cause, then the remedy."""
