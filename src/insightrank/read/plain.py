"""Plain-text filings to blocks."""

from insightrank.read.flow import Block


def text_blocks(data: bytes) -> list[Block]:
    return [" ".join(words) for part in data.decode(errors="replace").split("\n\n") if (words := part.split())]
