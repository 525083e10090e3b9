"""A table's lines to its rows: a label that wraps is joined, whichever of its lines has the figures."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from insightrank.read.layout.row_labels import parse_label
from insightrank.read.placed.columns import Columns
from insightrank.read.placed.line_kinds import is_rest_of
from insightrank.read.placed.page import INTERLEAVED, LINE_DROP, Line, Piece
from insightrank.read.placed.paragraphs import Typography

# In sizes of type:
NOTICEABLE = 0.08  # a difference between two drops
UNPADDED = 1.3  # rows closer than this are as close as the lines of one cell
MOST_SPARE = 8  # the room between the labels' column and the figures


@dataclass(slots=True)
class Row:
    line: Line  # the one with its figures
    label: Piece | None
    values: list[Piece]
    last: Line  # of its label

    @property
    def is_header(self) -> bool:
        return bool(self.values) and not self.line.figures and self.label is None


class Spacing(NamedTuple):
    """How a table's rows are set."""

    pitch: float  # the usual drop from one row to the next
    is_padded: bool  # the lines of a cell are closer than that
    edge: float  # where labels wrap
    start: float  # of the figures


def whole_rows(lines: Sequence[Line], columns: Columns, style: Typography) -> list[Row]:
    rows = _with_wrapped_words([Row(line, *columns.split(line), line) for line in lines], columns)
    spacing = _spacing(rows, columns)
    whole = rows[:1]
    for place, row in enumerate(rows[1:], 1):
        last = whole[-1]
        if not _is_one_row(last, row, rows[place + 1].line.drop if place + 1 < len(rows) else 9, spacing):
            whole.append(row)
            continue
        if last.label and row.label:
            text, words = style.join(last.label.text, row.label.text), [*last.label.words, *row.label.words]
            last.label = last.label._replace(text=text, right=row.label.right, words=words)
        last.label, last.last = last.label or row.label, row.line
        if row.values:
            last.line, last.values = row.line, row.values
    return whole


def _spacing(rows: Sequence[Row], columns: Columns) -> Spacing:
    drops = [b.line.drop for a, b in pairwise(rows) if a.line.figures and b.line.figures]
    pitch, start = median(drops) if drops else LINE_DROP, columns.start
    # Figures that are centred on two lines halve the drop between them.
    within = (row.line.drop * (1 + (row.line.drop < INTERLEAVED)) for row in rows[1:])
    ends = [row.label.right for row in rows if row.label and row.label.right < start]
    edge = max([*ends, start - MOST_SPARE * rows[0].line.size])
    return Spacing(pitch, any(0 < drop < pitch - 2 * NOTICEABLE for drop in within), edge, start)


def _with_wrapped_words(rows: list[Row], columns: Columns) -> list[Row]:
    """The further lines of a column of words go to the nearest row of figures."""
    numbered = [place for place, row in enumerate(rows) if row.line.figures]
    for place, row in enumerate(rows):
        spans = [range(*columns.under(piece)) for piece in row.values]
        if spans and not row.line.figures and all(map(columns.of_figures.isdisjoint, spans)):
            after, line = bisect_left(numbered, place), row.line
            near = [rows[own] for own in numbered[max(after - 1, 0) : after + 1]]
            own = min(near, key=lambda other: (other.line.page != line.page, abs(other.line.y - line.y)))
            own.values = sorted(own.values + row.values, key=lambda piece: (columns.under(piece)[0], piece.y))
            row.values = []
    return [row for row in rows if row.label or row.values]


def _is_one_row(last: Row, row: Row, next_drop: float, spacing: Spacing) -> bool:
    """Whether `row` is more of the row that `last` began."""
    drop = row.line.drop
    if (last.values and row.values) or last.is_header or row.is_header:
        return False
    if drop > LINE_DROP or (spacing.is_padded and drop > spacing.pitch - 0.03):
        return False
    if drop < INTERLEAVED and not row.line.opens_page:
        return True
    if last.label is None or last.label.text[-1] == ":":
        return False
    if row.label is None:
        return not last.values
    is_next_nearer = next_drop < drop - NOTICEABLE
    if last.values and last.label.runs_into(row.label) and not is_next_nearer:
        return _needs(last.label, row.label) > spacing.edge or is_rest_of(last.label.text, row.label.text)
    if any(rule.left < last.label.left + last.label.size for rule in last.last.rules):
        return False
    is_rest = is_rest_of(last.label.text, row.label.text)
    if not last.values:
        return is_rest or _has_wrapped(last.label, row.label, row.line, spacing)
    # The figures stand on the label's first line, or on a middle one.
    if is_rest:
        return not is_next_nearer
    is_closer = drop < min(next_drop, spacing.pitch) - NOTICEABLE and row.label.text[-1] != ":"
    return is_closer and _has_wrapped(last.label, row.label, row.line, spacing)


def _has_wrapped(label: Piece, rest: Piece, line: Line, spacing: Spacing) -> bool:
    """Whether the first word of `rest`, on `line`, had no room after the label, which is no heading."""
    size, needed = label.size, _needs(label, rest)
    is_heading = parse_label(label.text).dated or (label.text.isupper() and rest.text != rest.text.upper())
    if needed < spacing.edge or is_heading or label.bold != rest.bold or rest.left < label.left - size / 2:
        return False
    if line.drop < spacing.pitch - NOTICEABLE and not line.opens_page:
        return True
    is_long = label.right > spacing.edge - 3 * size and len(label.words) > 4 and spacing.pitch < UNPADDED
    is_item = rest.left > label.left + size / 4 and rest.text[0].isupper()
    return is_long or (label.runs_into(rest) and not is_item and needed > spacing.start - size)


def _needs(label: Piece, rest: Piece) -> float:
    """Where the label would end with the first word of `rest` after it."""
    word = rest.words[0]
    return label.right + label.size + word.right - word.left
