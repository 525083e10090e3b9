"""A table's columns, from where its figures stand."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import itemgetter
from statistics import median

from insightrank.read.placed.page import Line, Piece
from insightrank.read.placed.tables import figures_of, is_figure

Range = tuple[int, int]  # of columns, from the first to just past the last


class Columns:
    """The columns to the right of the labels, numbered from 0."""

    def __init__(self, body: Sequence[Line]) -> None:
        rows = [(line, figures) for line in body if (figures := figures_of(line))]
        self.extents: list[tuple[float, float]] = []
        self._add([piece for _, figures in rows for piece in figures])
        self.start = self.extents[0][0]
        labels = [line.pieces[0] for line, figures in rows if line.pieces[0] is not figures[0]]
        self.label_end = median([piece.right for piece in labels]) if labels else self.start
        self.margin = min((piece.left for piece in labels), default=self.start)
        words = [
            p for line, _ in rows for p in line.pieces[1:] if p.left > self.label_end and not is_figure(p)
        ]
        before = [piece for piece in words if piece.right < self.start]
        self._add([piece for piece in words if piece.right >= self.start], may_widen=False)
        if 2 * len(before) >= len(rows) > 1:  # a column of dates or names, and not labels with wide spaces
            self._add(before, may_widen=True)
            self.start = self.extents[0][0]
        self._add([p for line, _ in rows for p in line.pieces[1:] if p.left >= self.start and is_figure(p)])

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

    def split(self, line: Line) -> tuple[Piece | None, list[Piece]]:
        """A line's label, whole, and the pieces that stand in the columns."""
        pieces, count = line.pieces, 0
        middle = (self.margin + self.start) / 2
        for piece in pieces:
            is_label = piece.left < middle if not count else piece.right < self.start - line.size
            if not is_label or (
                count
                and piece.left > max(middle, self.label_end)
                and piece.left - pieces[count - 1].right > 2 * line.size
            ):
                break
            count += 1
        if count < 2:
            return pieces[0] if count else None, pieces[count:]
        words = [word for piece in pieces[:count] for word in piece.words]
        return Piece.of(words, line.y, line.size, pieces[0].bold), pieces[count:]
