"""Where a table starts, above its first row of figures."""

from collections.abc import Sequence

from insightrank.parse.periods import NO_TIME, parse_period
from insightrank.read.placed.line_kinds import is_in_prose, is_over, is_title
from insightrank.read.placed.page import BLANK_LINE, INTERLEAVED, LINE_DROP, Line

MOST_HEADER_LINES = 16
MOST_HEADINGS = 2  # lines, of a table with no header
FARTHEST_HEADER = 4.9  # in sizes of type


def table_top(lines: Sequence[Line], first: int, floor: int, start: float, reach: float) -> int:
    """The header's first line, not above `floor`. The figures run from `start` to `reach` across the page."""
    top, headed = first, False
    for number in range(first - 1, max(floor, first - MOST_HEADER_LINES) - 1, -1):
        line, below = lines[number], lines[number + 1]
        if below.drop > FARTHEST_HEADER or _is_outside(lines, number, start):
            break
        if headed and below.opens_page and not (line.rules or parse_period(line.text)[0].months):
            break
        is_wrapped = 0 < line.drop < LINE_DROP and len(lines[number - 1].pieces) > 2
        is_header = is_over(line, start) and (
            is_wrapped or not _is_centred_on_page(line, below, start, reach)
        )
        if is_header or (headed and _is_in_corner(lines, number, floor, start)):
            top, headed = number, True
        elif headed or (line.right > start and line.left > line.margins[0] + 6 * line.size):
            break
    # Without a header, only the headings that touch the first row are the table's.
    while not headed and top > max(floor, first - MOST_HEADINGS):
        line = lines[top - 1]
        is_heading = len(line.pieces) == 1 and line.right <= start and line.text[-1] != "."
        if not is_heading or lines[top].drop > BLANK_LINE or _is_outside(lines, top - 1, start):
            break
        top -= 1
    return top


def _is_outside(lines: Sequence[Line], number: int, start: float) -> bool:
    return lines[number + 1].opens_block or is_in_prose(lines, number, start) or is_title(lines[number])


def _is_centred_on_page(line: Line, below: Line, start: float, reach: float) -> bool:
    """Whether a line is a title or a caption, and not the header of a column in the middle of the page."""
    (left, right), piece = line.margins, line.pieces[0]
    if len(line.pieces) > 1 or any(
        rule.left > left + 5 * line.size and rule.y < line.y + line.size for rule in line.rules
    ):
        return False
    if below.drop < INTERLEAVED and not below.opens_page:
        return False
    period, width = parse_period(piece.text)[0], piece.right - piece.left
    juts_out = 0 < reach < piece.right - max(4 * line.size, width / 3)
    is_banner = (
        piece.text.isupper() and period is NO_TIME and ")" not in piece.text and width > 0.35 * (right - left)
    )
    if period.several or (len(piece.words) > 3 and (juts_out or is_banner)):
        return True
    off_centre = min(abs(piece.middle - (left + edge) / 2) for edge in (right, max(right, reach))) / line.size
    is_stacked = (
        (len(below.pieces) > 1 or below.rules)
        and below.drop < LINE_DROP
        and len(piece.words) < 4
        and any(abs(own.middle - piece.middle) < line.size for own in below.pieces)
    )
    return not is_stacked and off_centre < (1.5 if line.left < start else 0.5)


def _is_in_corner(lines: Sequence[Line], number: int, floor: int, start: float) -> bool:
    """Whether a line above the labels is the header's: the start of a wrapped text, or between its lines."""
    line, below = lines[number], lines[number + 1]
    if line.right > start:
        return False
    if below.drop < INTERLEAVED or (below.drop < LINE_DROP and below.text[0].islower()):
        return True
    for place in range(number, max(number - 3, floor), -1):
        own, above = lines[place], lines[place - 1]
        if own.opens_page or own.right > start or max(own.drop, lines[place + 1].drop) > 1.1 * LINE_DROP:
            return False
        if is_over(above, start):
            return not _is_centred_on_page(above, own, start, 0)
    return False
