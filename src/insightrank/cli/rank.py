"""`insightrank rank`."""


def rank() -> None:
    raise NotImplementedError
