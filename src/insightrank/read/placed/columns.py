"""A table's columns, from where its figures stand."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from operator import itemgetter
from statistics import median_low

from insightrank.read.placed.figures import is_figure
from insightrank.read.placed.page import Line, Piece

DIGIT = re.compile(r"\d")
LEAST_ROWS = 4
APART = 1.5  # in sizes of type: the least gap between a label and a column of words
HALVES, DASHES = 0.6, 2.5  # the widest gap inside a column, between digits and beside dashes

Range = tuple[int, int]  # of columns, from the first to just past the last


class Columns:
    """The columns to the right of the labels, numbered from 0."""

    def __init__(self, body: Sequence[Line]) -> None:
        _return_to_labels([line for line in body if line.figures])
        rows = [(line, line.figures) for line in body if line.figures]
        self.extents: list[tuple[float, float]] = []
        every = [piece for _, figures in rows for piece in figures]
        self._add([piece for piece in every if DIGIT.search(piece.text)])
        self._add([piece for piece in every if not DIGIT.search(piece.text)])
        self._merge_halves([figures for _, figures in rows])
        self.start = self.extents[0][0]
        self.margin = min(line.left for line, _ in rows)
        others = [piece for line, figures in rows for piece in line.pieces[1:] if piece not in figures]
        self._add([piece for piece in others if piece.right >= self.start], may_widen=False)
        self._add(_inner_columns([line for line, _ in rows], self.start))
        self.start = self.extents[0][0]
        self.of_figures = {self.under(piece)[1] - 1 for _, figures in rows for piece in figures}
        self.are_flush_left = all(map(self._is_flush_left, every)) and not all(
            map(self._is_flush_right, every)
        )
        self.has_room = self.margin < self.start  # for labels

    def _add(self, pieces: Sequence[Piece], may_widen: bool = True) -> None:
        """Each narrow piece starts a column. A wider one that overlaps just one column extends it."""
        for _, left, right in sorted(
            {(piece.right - piece.left, piece.left, piece.right) for piece in pieces}
        ):
            first, end = self.overlapped(left, right)
            if first >= end:
                self.extents.insert(first, (left, right))
            elif end - first == 1 and may_widen:
                self.widen(first, left, right)

    def _merge_halves(self, rows: Sequence[Sequence[Piece]]) -> None:
        """Close neighbours that no row fills both of are one column, as when its dashes are centred."""
        filled: list[set[int]] = [set() for _ in self.extents]
        bridged: set[int] = set()  # a figure runs into these from the column before
        has_digits = [False] * len(self.extents)
        for number, row in enumerate(rows):
            for piece in row:
                column, end = self.under(piece)
                bridged.update(range(column + 1, end))
                if end == column + 1:
                    filled[column].add(number)
                    has_digits[column] |= DIGIT.search(piece.text) is not None
        size = rows[0][0].size
        for column in reversed(range(1, len(self.extents))):
            gap = (self.extents[column][0] - self.extents[column - 1][1]) / size
            reach = HALVES if has_digits[column] and has_digits[column - 1] else DASHES
            if (gap < reach or column in bridged) and filled[column].isdisjoint(filled[column - 1]):
                self.widen(column - 1, *self.extents.pop(column))
                filled[column - 1] |= filled[column]
                has_digits[column - 1] |= has_digits[column]

    def widen(self, column: int, left: float, right: float) -> None:
        low, high = self.extents[column]
        self.extents[column] = min(low, left), max(high, right)

    def overlapped(self, left: float, right: float) -> Range:
        """If the range is empty, it is where a new column would go."""
        extents = self.extents
        return bisect_right(extents, left + 0.01, key=itemgetter(1)), bisect_left(
            extents, right - 0.01, key=itemgetter(0)
        )

    def under(self, piece: Piece) -> Range:
        """The columns that a piece overlaps, or else the next one, since figures are set to the right."""
        first, end = self.overlapped(piece.left, piece.right)
        first = min(first, len(self.extents) - 1)
        return first, max(end, first + 1)

    def nearest(self, piece: Piece) -> Range:
        """The same, less a column at either end that it barely reaches."""
        first, end = self.under(piece)
        first += end - first > 1 and self.extents[first][1] < piece.left + piece.size
        end -= end - first > 1 and self.extents[end - 1][0] > piece.right - piece.size
        return first, end

    def include(self, header: Piece, span: Range) -> None:
        """A header of one column shows more of its width."""
        if span[1] - span[0] == 1:
            left, right = self.extents[span[0]]
            if self.overlapped(min(left, header.left), max(right, header.right)) == span:
                self.widen(span[0], header.left, header.right)

    def is_full(self, line: Piece, rest: Piece) -> bool:
        """Whether the next word would have run from `line` into the next column."""
        end, word = self.under(line)[1], rest.words[0]
        return (
            end < len(self.extents) and line.right + word.right - word.left > self.extents[end][0] - line.size
        )

    def _is_flush_left(self, piece: Piece) -> bool:
        return (
            piece.words[0].place >= 0
            and piece.left - self.extents[self.under(piece)[0]][0] < 0.1 * piece.size
        )

    def _is_flush_right(self, piece: Piece) -> bool:
        return self.extents[self.under(piece)[0]][1] - piece.right < 0.4 * piece.size

    def split(self, line: Line) -> tuple[Piece | None, list[Piece]]:
        """A line's label, whole, and the pieces that stand in the columns."""
        pieces, first = line.pieces, line.pieces[0]
        inside = (
            n for n, word in enumerate(first.words) if word.is_apart and word.left > self.start - line.size
        )
        if not line.figures and first.left < self.start - 2 * line.size and (cut := next(inside, 0)):
            pieces, first = [first.part(0, cut), first.part(cut), *pieces[1:]], first.part(0, cut)
        if line.figures:
            count = int(first is not line.figures[0] and first.left < self.start - line.size)
        else:
            is_short_of_them = len(pieces) == 1 and first.right < self.start - 3 * line.size
            count = int(self.has_room and (first.left < (self.margin + self.start) / 2 or is_short_of_them))
        while 0 < count < len(pieces) and pieces[count].right < self.start:
            if not line.figures and pieces[count].left - pieces[count - 1].right > APART * line.size:
                break
            count += 1
        if count < 2:
            return pieces[0] if count else None, pieces[count:]
        words = [word for piece in pieces[:count] for word in piece.words]
        return Piece.of(words, line.y, line.size, pieces[0].bold), pieces[count:]


def with_labels_first(lines: Sequence[Line]) -> Sequence[Line]:
    """Labels that are printed between two groups of figures, moved to the left of them all."""
    rows = [line for line in lines if line.figures]
    labels = [
        words[0]
        for line in rows
        if len(words := [piece for piece in line.pieces if not is_figure(piece)]) == 1
        and line.pieces[0].left < words[0].left < line.pieces[-1].left
        and not line.pieces[0].text.isdecimal()
        and not DIGIT.search(words[0].text[-4:])
    ]
    if len(labels) < max(LEAST_ROWS, 0.7 * len(rows)):
        return lines
    start, end = min(piece.left for piece in labels), max(piece.right for piece in labels)
    shift = end - min(line.left for line in lines) + 10 * labels[0].size
    moved = []
    for line in lines:
        own = [
            piece for piece in line.pieces if start - piece.size < piece.left < end and not is_figure(piece)
        ]
        rest = [piece for piece in line.pieces if piece not in own]
        own = [
            Piece.of([w._replace(left=w.left - shift, right=w.right - shift) for w in p.words], *p[2:5])
            for p in own
        ]
        figures = [piece for piece in rest if line.figures and is_figure(piece)]
        moved.append(replace(line, pieces=own + rest, figures=figures))
    return moved


def _return_to_labels(rows: Sequence[Line]) -> None:
    """A figure that stands where other rows have their labels is a word of its own label."""
    ends = sorted(line.pieces[0].right for line in rows if line.pieces[0] is not line.figures[0])
    usual = median_low([line.figures[0].left for line in rows])
    for line in rows if len(rows) > 2 and ends else ():
        first = line.figures[0]
        before = line.pieces[max(line.pieces.index(first) - 1, 0)]
        reach = ends[-1] if before is first or first.left - before.right > APART * line.size else usual
        line.figures = [own for own in line.figures if own.right > usual - line.size or own.middle > reach]


def _inner_columns(rows: Sequence[Line], start: float) -> list[Piece]:
    """Dates or names between the labels and the figures. They line up, as wide spaces in labels do not."""
    pieces = [
        piece
        for line in rows
        for before, piece in pairwise(line.pieces)
        if piece.right < start and piece.left - before.right > APART * line.size
    ]
    places = [
        (("left", round(p.left)), ("middle", round(p.middle)), ("right", round(p.right))) for p in pieces
    ]
    counts = Counter(place for own in places for place in own)
    least = min(2, len(rows))
    return [
        piece for piece, own in zip(pieces, places, strict=True) if max(map(counts.__getitem__, own)) >= least
    ]
