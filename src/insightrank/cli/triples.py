"""`insightrank triples` and `insightrank sheet`."""


def triples() -> None:
    raise NotImplementedError


def sheet() -> None:
    raise NotImplementedError
