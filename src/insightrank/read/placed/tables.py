"""Which lines are tables: runs of rows whose figures stand under one another, and the header above."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from insightrank.parse.periods import YEAR
from insightrank.read.placed.line_kinds import introduces, is_over, is_prose, is_rest_of, is_title
from insightrank.read.placed.page import BLANK_LINE, INTERLEAVED, LINE_DROP, Line, Piece
from insightrank.read.placed.table_top import table_top

PLACEHOLDER = re.compile(r"\*+|n[/.]?[am]\.?|\.+|[xF]", re.IGNORECASE)  # in place of a figure
MOST_BETWEEN = 16  # lines without figures between two rows
LONGEST_LABEL = 170  # characters
FARTHEST_ROW = 7.0  # in sizes of type


class Span(NamedTuple):
    """A table's place among the lines."""

    top: int
    first: int  # its first row of figures
    end: int


def find_tables(lines: Sequence[Line]) -> Iterator[Span]:
    figures = [line.figures for line in lines]
    floor = first = 0
    while first < len(lines):
        if not figures[first] or len(lines[first].text) < 5 or _is_in_header(lines, first):
            first += 1
            continue
        last, columns = first, _Columns(figures[first])
        for number in range(first + 1, len(lines)):
            line = lines[number]
            if line.opens_block or number - last > MOST_BETWEEN or line.drop > FARTHEST_ROW:
                break
            if figures[number]:
                if _is_new_table(lines[last + 1 : number + 1], figures[number], columns):
                    break
                last = number
                columns.add(figures[number])
            elif is_prose(line, columns.start) and not _is_long_label(lines, number, columns):
                break
        end = _end(lines, last, columns.start)
        reach = max(line.right for line in lines[first:end])
        yield Span(table_top(lines, first, floor, columns.start, reach), first, end)
        floor = first = end


def _is_in_header(lines: Sequence[Line], number: int) -> bool:
    """Whether its figures are words of a header that goes on below it, as in "Par value $0.01"."""
    line = lines[number]
    if 2 * len(line.figures) > len(line.pieces) + 1 or line.left < line.margins[0] + 5 * line.size:
        return False
    for below in lines[number + 1 : number + 8]:
        if below.drop > LINE_DROP or len(below.figures) > 1:
            return False
        if not below.figures and len(below.pieces) > max(len(line.figures), 2):
            return True
    return False


class _Columns:
    """Where a table's figures have stood so far."""

    def __init__(self, figures: Sequence[Piece]) -> None:
        self.start = figures[-1].left
        self.extents: dict[int, tuple[float, float]] = {}
        self.add(figures)

    def add(self, figures: Sequence[Piece]) -> None:
        may_be_mark = len(figures) > 1 and figures[0].text[0] == "(" and len(figures[0].text) == 3
        self.start = min(self.start, figures[may_be_mark].left)
        for piece in figures:
            self.extents.setdefault(round(piece.right), (piece.left, piece.right))

    def hold(self, figures: Sequence[Piece]) -> bool:
        """Whether most of the figures stand under one above, and few under two."""
        counts = []
        for piece in figures:
            over = [own for own in self.extents.values() if own[0] < piece.right and piece.left < own[1]]
            counts.append(0 if not over else 1 if max(over)[0] < min(right for _, right in over) else 2)
        return 2 * counts.count(1) >= len(counts) > 3 * counts.count(2)

    def fit(self, figures: Sequence[Piece]) -> bool:
        """Whether each figure shares an edge or its middle with one above it."""
        return all(
            any(
                min(abs(piece.right - right), abs(piece.left - left), abs(piece.middle - (left + right) / 2))
                < 0.7 * piece.size
                for left, right in self.extents.values()
            )
            for piece in figures
        )


def _is_long_label(lines: Sequence[Line], number: int, columns: _Columns) -> bool:
    """A heading in the table may run under the columns. It is no sentence, and a row follows at once."""
    line, near = lines[number], lines[number : number + 3]
    count = next((place for place, own in enumerate(near) if own.figures), 0)
    if not count or line.drop > 3 or any(own.drop > BLANK_LINE for own in near[1 : count + 1]):
        return False
    if any(len(own.pieces) > 1 or own.left > line.left + 4 * line.size for own in near[:count]):
        return False
    if introduces(line.text):
        return line.drop < BLANK_LINE and len(near[count].figures) > 1 and columns.fit(near[count].figures)
    return line.text[-1] != "." and len(line.text) < LONGEST_LABEL


def _is_new_table(lines: Sequence[Line], figures: Sequence[Piece], columns: _Columns) -> bool:
    """`lines` run from below the last row to the next, whose `figures` these are."""
    between = lines[:-1]
    if any(map(is_title, between)) or any(map(_is_lead_in, between, lines[1:], strict=False)):
        return True
    is_apart = any(own.opens_page or own.drop > BLANK_LINE for own in lines)
    headers = [own for own in between if is_over(own, min(columns.start, figures[0].left))]
    headers = [own for own in headers if not PLACEHOLDER.fullmatch(own.pieces[-1].text)]
    if not headers:
        return is_apart and not columns.hold(figures)
    if not columns.fit(figures):
        return True
    named = max(sum(piece.right > columns.start for piece in own.pieces) for own in headers)
    is_apart = any(own.opens_page or own.drop > BLANK_LINE for own in between)
    if len(headers) > 1:  # a whole header, unless these are the lines of a row of words
        return named >= min(len(figures), 2) and (is_apart or len(headers[0].pieces) == 1 < named)
    return is_apart and named >= min(len(figures), 2) and (len(between) > 2 or headers[0] is not between[0])


def _is_lead_in(line: Line, below: Line) -> bool:
    """A long, dated line before a colon, with space on both sides, introduces a table of its own."""
    is_alone = all(own.opens_page or own.drop > 0.9 * BLANK_LINE for own in (line, below))
    return (
        is_alone and line.text[-1] == ":" and len(line.pieces[0].words) > 7 and bool(YEAR.search(line.text))
    )


def _end(lines: Sequence[Line], last: int, start: float) -> int:
    """The last row's label may go on below its figures."""
    end = last + 1
    while end < len(lines) and end - last < 4 and not lines[end].figures:
        line = lines[end]
        is_rest = (
            is_rest_of(lines[end - 1].pieces[0].text, line.text)
            or min(line.drop, lines[end - 1].drop) < INTERLEAVED
        )
        if not is_rest or line.opens_page or line.drop > 1.35 or line.right > start:
            break
        end += 1
    return end
