"""Text that is placed by coordinates, as PDF converters write it, as pages."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from selectolax.lexbor import LexborNode

from insightrank.read.placed.page import Page, Piece, Word

ABSOLUTE = '[style*="absolute" i]'
COORDINATE = re.compile(r"(?:^|[;\s])(top|left|font-size)\s*:\s*(-?\d{1,6}(?:\.\d+)?)(px|pt)")

LEAST_PIECES = 8  # on one page; fewer are a logo, a footer or a mark in the margin
FIRST_PAGES = 1 << 17  # bytes
LONGEST_TAG = 120  # bytes on either side of the word
USUAL_SIZE = 10.0  # of type, in points
CHARACTER = 0.45  # a character's width, in sizes of type


def may_be_positioned(data: bytes) -> bool:
    """A quick look. Many filings place only their page numbers, and by the bottom."""
    place, found = max(data.find(b"<body", 0, len(data) // 2), 0), 0
    end = place + FIRST_PAGES
    while found < LEAST_PIECES and (place := data.find(b"absolute", place, end) + 1):
        tag = data[max(place - LONGEST_TAG, 0) : place + LONGEST_TAG]
        found += b"top:" in tag and b"left:" in tag
    return found == LEAST_PIECES


def positioned_pages(
    body: LexborNode, clean: Callable[[str], str]
) -> Iterator[tuple[list[LexborNode], Page]]:
    """For each element whose children are placed by coordinates: those children, and their text as a page."""
    pages = defaultdict(list)
    for node in body.css(ABSOLUTE):
        lengths = {
            name: float(number) * (0.75 if unit == "px" else 1)
            for name, number, unit in COORDINATE.findall((node.attrs.get("style") or "").lower())
        }
        if "top" in lengths and "left" in lengths and len(node.css(f"table,{ABSOLUTE}")) == 1:
            size = max(lengths.get("font-size", USUAL_SIZE), 1)
            if node.parent and (words := clean(node.text()).split()):
                piece = _piece(words, lengths["left"], lengths["top"] + size, size, CHARACTER * size)
                pages[node.parent.mem_id].append((node, piece))
    for page in pages.values():
        if len(page) >= LEAST_PIECES:
            yield [node for node, _ in page], Page(None, _fitted([piece for _, piece in page]), [], [])


def _piece(texts: Sequence[str], left: float, y: float, size: float, character: float) -> Piece:
    words = []
    for text in texts:
        words.append(Word(left, left + len(text) * character, text))
        left += (len(text) + 1) * character
    return Piece.of(words, y, size)


def _fitted(pieces: list[Piece]) -> list[Piece]:
    """Widths are estimates, so a piece is narrowed until a space is left before the next on its line."""
    pieces = sorted(pieces, key=lambda piece: (piece.y, piece.left))
    for place, (piece, after) in enumerate(pairwise(pieces)):
        room = (after.left - piece.left) / (len(piece.text) + 1)
        if after.y == piece.y and 0 < room < CHARACTER * piece.size:
            pieces[place] = _piece(piece.text.split(), piece.left, piece.y, piece.size, room)
    return pieces
