"""Which lines are tables: runs of rows whose figures stand under one another, and the header above."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from insightrank.finance.statements import STATEMENT
from insightrank.parse.periods import parse_period
from insightrank.parse.scales import without_scale
from insightrank.read.placed.figures import has_gap
from insightrank.read.placed.page import LINE_DROP, Line, Piece

MOST_BETWEEN = 16  # lines without figures between two rows
MOST_HEADER_LINES = 16
LONGEST_LABEL = 170  # characters
# In sizes of type:
BLANK_LINE = 2.2
FARTHEST_ROW = 7.0
FARTHEST_HEADER = 4.9
INTRODUCES = ("follows:", "following:", "below:", "follow:")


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
            elif _is_prose(line, columns.start) and not _is_long_label(lines, number, columns):
                break
        end = _end(lines, figures, last, columns.start)
        yield Span(
            _top(lines, first, floor, columns.start, max(line.right for line in lines[first:end])), first, end
        )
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
        self.start = figures[0].left
        self.extents: dict[int, tuple[float, float]] = {}
        self.add(figures)

    def add(self, figures: Sequence[Piece]) -> None:
        self.start = min(self.start, figures[0].left)
        for piece in figures:
            self.extents.setdefault(round(piece.right), (piece.left, piece.right))

    def hold(self, figures: Sequence[Piece]) -> bool:
        """Whether most of the figures stand under one above, and none under two."""
        counts = []
        for piece in figures:
            over = [own for own in self.extents.values() if own[0] < piece.right and piece.left < own[1]]
            counts.append(0 if not over else 1 if max(over)[0] < min(right for _, right in over) else 2)
        return 2 not in counts and 2 * sum(counts) >= len(counts)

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


def _is_over(line: Line, start: float) -> bool:
    """Whether the line has text over the figures, apart from any label."""
    last = line.pieces[-1]
    left = line.margins[0]
    return last.right > start - line.size and (
        last.left > left + 0.45 * (start - left)
        or (len(line.pieces) > 1 and last.left > left + 5 * line.size)
    )


def _is_prose(line: Line, start: float) -> bool:
    pieces = line.pieces
    if len(pieces) > 1 and len(pieces[0].text) < 5 and len(pieces[1].words) > 5:  # a bullet or a footnote
        pieces = pieces[1:]
    left, right = line.margins
    if has_gap(pieces):
        return False
    if pieces[0].left > left + max(0.45 * (start - left), 5 * line.size) or is_note(line.text):
        return False
    reach = max(start + 4 * line.size, left + 0.7 * (right - left))
    return line.right > reach or _introduces(line.text)


def _is_in_prose(lines: Sequence[Line], number: int, start: float) -> bool:
    """A paragraph's last line may be short."""
    line, above = lines[number], lines[max(number - 1, 0)]
    is_rest = len(line.pieces) == 1 and line.drop < LINE_DROP and line.left < above.left + line.size
    return _is_prose(line, start) or (
        is_rest
        and line.text[-1] in ".:"
        and above.text[-1] not in ".:"
        and not above.figures
        and _is_prose(above, start)
    )


def _introduces(text: str) -> bool:
    return text.endswith(INTRODUCES) or (text[-1] in ":." and (" follow" in text or " below" in text))


def is_note(text: str) -> bool:
    """Whether it is only a remark in brackets, such as a scale."""
    return text[0] == "(" and text[-1] == ")" and not without_scale(text)


def _is_long_label(lines: Sequence[Line], number: int, columns: _Columns) -> bool:
    """A heading in the table may run under the columns. It is no sentence, and a row follows at once."""
    line, near = lines[number], lines[number : number + 3]
    count = next((place for place, own in enumerate(near) if own.figures), 0)
    if not count or line.drop > 3 or any(own.drop > BLANK_LINE for own in near[1 : count + 1]):
        return False
    if any(len(own.pieces) > 1 or own.left > line.left + 4 * line.size for own in near[:count]):
        return False
    if _introduces(line.text):
        return line.drop < BLANK_LINE and len(near[count].figures) > 1 and columns.fit(near[count].figures)
    return line.text[-1] != "." and len(line.text) < LONGEST_LABEL


def _is_new_table(lines: Sequence[Line], figures: Sequence[Piece], columns: _Columns) -> bool:
    """`lines` run from below the last row to the next, whose `figures` these are."""
    *between, row = lines
    if any(len(own.pieces) == 1 and _is_title(own) for own in between):
        return True
    is_apart = any(own.opens_page or own.drop > BLANK_LINE for own in lines)
    headers = [own for own in between if _is_over(own, min(columns.start, figures[0].left))]
    if not (is_apart or headers):
        return False
    if not headers:
        return not columns.hold(figures)
    if not columns.fit(figures):
        return True
    named = max(sum(piece.right > columns.start for piece in own.pieces) for own in headers)
    is_apart = any(own.opens_page or own.drop > BLANK_LINE for own in between)
    if len(headers) > 1:  # a whole header, unless these are the lines of a row of words
        return named >= min(len(figures), 2) and (is_apart or len(headers[0].pieces) == 1 < named)
    return is_apart and named >= min(len(figures), 2) and (len(between) > 2 or headers[0] is not between[0])


def _is_title(line: Line) -> bool:
    text = line.pieces[0].text
    is_centred = abs(line.pieces[0].middle - sum(line.margins) / 2) < 3 * line.size
    is_flush = line.left < line.margins[0] + line.size
    return (is_centred or (is_flush and (line.opens_page or text.isupper()))) and STATEMENT.match(
        text
    ) is not None


def _end(lines: Sequence[Line], figures: Sequence[list[Piece]], last: int, start: float) -> int:
    """The last row's label may go on below its figures."""
    end = last + 1
    while end < len(lines) and end - last < 4 and not figures[end]:
        line = lines[end]
        is_rest = line.text[0].islower() or line.drop < 0.8 or (end - last == 1 and lines[last].drop < 0.8)
        if not is_rest or line.opens_page or line.drop > 1.35 or line.right > start:
            break
        end += 1
    return end


def _top(lines: Sequence[Line], first: int, floor: int, start: float, reach: float) -> int:
    top, headed = first, False
    for number in range(first - 1, max(floor, first - MOST_HEADER_LINES) - 1, -1):
        line, below = lines[number], lines[number + 1]
        if below.opens_block or below.drop > FARTHEST_HEADER or _is_in_prose(lines, number, start):
            break
        if len(line.pieces) == 1 and _is_title(line):
            break
        if _is_over(line, start) and not _is_centred_on_page(line, below, start, reach):
            top, headed = number, True
        elif (headed and not (_is_beside_header(lines, number, floor, start) or below.drop < 0.8)) or (
            not headed and line.right > start and line.left > line.margins[0] + 6 * line.size
        ):
            break
    while not headed and top > max(floor, first - 2) and not lines[top].opens_block:
        line = lines[top - 1]  # without a header, only the headings that touch the first row are the table's
        if (
            len(line.pieces) > 1
            or line.right > start
            or lines[top].drop > BLANK_LINE
            or _is_in_prose(lines, top - 1, start)
        ):
            break
        if line.text[-1] == "." or _is_title(line):
            break
        top -= 1
    return top


def _is_centred_on_page(line: Line, below: Line, start: float, reach: float) -> bool:
    """Whether a line is a title or a caption, and not the header of a column in the middle of the page."""
    (left, right), piece = line.margins, line.pieces[0]
    if len(line.pieces) > 1 or any(
        rule.left > left + 5 * line.size and rule.y < line.y + line.size for rule in line.rules
    ):
        return False
    if parse_period(piece.text)[0].several:
        return True
    if reach and piece.right > reach + 4 * line.size and len(piece.words) > 3:  # it juts out of the table
        return True
    off_centre = min(abs(piece.middle - (left + edge) / 2) for edge in (right, max(right, reach))) / line.size
    is_stacked = (
        (len(below.pieces) > 1 or below.rules)
        and below.drop < LINE_DROP
        and len(piece.words) < 4
        and any(abs(own.middle - piece.middle) < line.size for own in below.pieces)
    )
    return not is_stacked and off_centre < (1.5 if line.left < start else 0.5)


def _is_beside_header(lines: Sequence[Line], number: int, floor: int, start: float) -> bool:
    """A line of the corner's text, between two lines of the header."""
    if number <= floor or lines[number].right > start:
        return False
    above = lines[number - 1]
    is_close = lines[number].drop + lines[number + 1].drop < 3.2 and not lines[number].opens_page
    return is_close and _is_over(above, start) and not _is_centred_on_page(above, lines[number], start, 0)
