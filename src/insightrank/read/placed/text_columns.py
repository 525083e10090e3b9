"""A page that is set in two or more columns of text, as its parts in reading order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from insightrank.parse.numbers import parse_number
from insightrank.read.placed.page import Piece

LEAST_LINES = 3  # of running text, to show a column
LEAST_WORDS = 5  # of such a line
MIDDLE = 0.28, 0.72  # of the text's width: where a second column can start
CLEAR = 1.7  # in sizes of type: a drop that leaves a clear strip across the page
SLACK = 2.0  # points


def text_columns(pieces: list[Piece], usual: float | None = None, depth: int = 2) -> list[list[Piece]]:
    """`usual` is where the document's other pages start their second column."""
    starts = [start for start in (usual, second_column(pieces)) if start and depth]
    return max((_split(pieces, start, start == usual, depth) for start in starts), key=len, default=[pieces])


def _split(pieces: list[Piece], start: float, is_usual: bool, depth: int) -> list[list[Piece]]:
    parts: list[list[Piece]] = [[]]
    strips = _strips(sorted(pieces, key=attrgetter("y")))
    for is_across, run in groupby(strips, lambda strip: _is_across(strip, start)):
        band = list(run)
        below: list[Piece] = []  # the header of a table that follows
        while band and not is_across and not any(map(is_running_text, band[-1])) and not _has_rows(band[-1]):
            below = band.pop() + below
        own = [piece for strip in band for piece in strip]
        left, right = [p for p in own if p.left < start - SLACK], [p for p in own if p.left >= start - SLACK]
        if not is_across and (
            _are_columns(left, right, start) or (is_usual and _are_tables(left, right, start))
        ):
            parts += [*text_columns(left, None, depth - 1), *text_columns(right, None, depth - 1), below]
        else:
            parts[-1] += own + below
    return [part for part in parts if part]


def second_column(pieces: Sequence[Piece]) -> float | None:
    """The left edge, in the middle of the page, that most lines of running text share."""
    left, right = min(piece.left for piece in pieces), max(piece.right for piece in pieces)
    low, high = (left + share * (right - left) for share in MIDDLE)
    starts = Counter(round(p.left) for p in pieces if low < p.left < high and is_running_text(p))
    common = [start for start, count in starts.items() if count + starts[start + 1] >= LEAST_LINES]
    return min(common, default=None)


def is_running_text(piece: Piece) -> bool:
    words = piece.words
    return len(words) >= LEAST_WORDS and 2 * sum(word.text.islower() for word in words) >= len(words)


def _crosses(piece: Piece, start: float) -> bool:
    return piece.left < start - SLACK < piece.right + SLACK


def _strips(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """The pieces, which are listed from the top, cut wherever a clear strip runs across the page."""
    strip: list[Piece] = []
    for piece in pieces:
        if strip and piece.y - strip[-1].y > CLEAR * piece.size:
            yield strip
            strip = []
        strip.append(piece)
    yield strip


def _has_rows(strip: list[Piece]) -> bool:
    return sum("," in piece.text and parse_number(piece.text) is not None for piece in strip) > 1


def _is_across(strip: list[Piece], start: float) -> bool:
    """Whether text runs over the gutter, or the figures on its right have no labels on that side."""
    if any(_crosses(piece, start) for piece in strip):
        return True
    right = [piece for piece in strip if piece.left >= start - SLACK]
    figures = [piece for piece in right if parse_number(piece.text)]
    labels = [p for p in right if p.left < start + 3 * p.size and any(map(str.isalpha, p.text[:3]))]
    rows = {round(piece.y) for piece in figures}
    return len(rows) > 2 * len(labels)


def _are_columns(left: list[Piece], right: list[Piece], start: float) -> bool:
    if not left or not right:
        return False
    width = start - min(piece.left for piece in left)
    reaching = [piece for piece in left if piece.right > start - 0.35 * width]
    starting = [piece for piece in right if piece.left < start + 3 * piece.size]
    running = max(sum(map(is_running_text, side)) for side in (reaching, starting))
    return running >= LEAST_LINES - 1 and len(reaching) >= LEAST_LINES - 1 and bool(starting)


def _are_tables(left: list[Piece], right: list[Piece], start: float) -> bool:
    """Whether each side has figures, and the right one labels of its own."""
    labels = {p.text for p in right if p.left < start + 3 * p.size and p.text[:3].isalpha()}
    return len(labels) >= LEAST_LINES and _has_rows(left) and _has_rows(right)
