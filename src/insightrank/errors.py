"""The error that users see."""


class InputError(ValueError):
    """A file, option or parameter that cannot be used. The message is one line: cause, then remedy."""


def require(condition: bool, message: str) -> None:
    if not condition:
        raise InputError(message)
