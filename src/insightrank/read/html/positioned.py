"""Text that is placed by coordinates, as PDF converters write it, as lines of fixed-width text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from insightrank.read.limits import MAX_COLUMNS

ABSOLUTE = '[style*="absolute" i]'
COORDINATE = re.compile(r"(?:^|[;\s])(top|left|font-size)\s*:\s*(-?\d{1,6}(?:\.\d+)?)(px|pt)")

LEAST_PIECES = 8  # on one page; fewer are a logo, a footer or a mark in the margin
FIRST_PAGES = 1 << 17  # bytes
LONGEST_TAG = 120  # bytes on either side of the word
USUAL_SIZE = 10.0  # of type, in points
CHARACTER = 0.45  # a character's width, in sizes of type
SAME_LINE, NEW_PARAGRAPH = 0.4, 1.9  # the distance between two tops, in sizes of type


class Piece(NamedTuple):
    """A run of text, and its top left corner and size in points."""

    top: float
    left: float
    size: float
    text: str


def may_be_positioned(data: bytes) -> bool:
    """A quick look. Many filings place only their page numbers, and by the bottom."""
    place, found = max(data.find(b"<body", 0, len(data) // 2), 0), 0
    end = place + FIRST_PAGES
    while found < LEAST_PIECES and (place := data.find(b"absolute", place, end) + 1):
        tag = data[max(place - LONGEST_TAG, 0) : place + LONGEST_TAG]
        found += b"top:" in tag and b"left:" in tag
    return found == LEAST_PIECES


def positioned_pages(body: LexborNode) -> Iterator[tuple[list[LexborNode], str]]:
    """For each element whose children are placed by coordinates: those children, and their text."""
    pages = defaultdict(list)
    for node in body.css(ABSOLUTE):
        lengths = {
            name: float(number) * (0.75 if unit == "px" else 1)
            for name, number, unit in COORDINATE.findall((node.attrs.get("style") or "").lower())
        }
        if "top" in lengths and "left" in lengths and len(node.css(f"table,{ABSOLUTE}")) == 1:
            size = max(lengths.get("font-size", USUAL_SIZE), 1)
            if node.parent and (text := " ".join(node.text().split())):
                pages[node.parent.mem_id].append((node, Piece(lengths["top"], lengths["left"], size, text)))
    for page in pages.values():
        if len(page) >= LEAST_PIECES:
            yield [node for node, _ in page], fixed_width([piece for _, piece in page])


def fixed_width(pieces: Sequence[Piece]) -> str:
    """The pieces in reading order, with at least two spaces between those that stand apart."""
    lines: list[list[Piece]] = []
    for piece in sorted(pieces):
        gap = (piece.top - lines[-1][0].top) / piece.size if lines else NEW_PARAGRAPH
        if gap >= SAME_LINE:
            lines += [[], []] if gap >= NEW_PARAGRAPH else [[]]
        lines[-1].append(piece)
    margin = min(piece.left for piece in pieces)
    width = CHARACTER * sorted(piece.size for piece in pieces)[len(pieces) // 2]
    return "\n".join(_line(line, margin, width) for line in lines)


def _line(pieces: list[Piece], margin: float, width: float) -> str:
    text = ""
    for piece in sorted(pieces, key=lambda piece: piece.left):
        spaces = min(round((piece.left - margin) / width), MAX_COLUMNS) - len(text)
        text += " " * max(spaces, bool(text)) + piece.text
    return text
