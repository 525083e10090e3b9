"""`insightrank tables`."""


def tables() -> None:
    raise NotImplementedError
