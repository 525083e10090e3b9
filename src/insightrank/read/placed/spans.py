"""Which columns each cell of a header stands over: by the rule under it, or else by how it is aligned."""

from collections import Counter
from collections.abc import Sequence

from insightrank.document import Box
from insightrank.parse.numbers import is_year
from insightrank.parse.periods import NO_TIME, parse_period
from insightrank.read.placed.columns import Columns, Range
from insightrank.read.placed.header_cells import OFF_CENTRE, Cell, header_cells
from insightrank.read.placed.line_kinds import is_note
from insightrank.read.placed.page import LINE_DROP, Line, Piece, Rule
from insightrank.read.placed.paragraphs import Typography

WIDEST = 12  # columns on either side of a centred text


def header_rows(lines: Sequence[Line], columns: Columns, style: Typography) -> list[list[Box]]:
    cells = header_cells(lines, columns, style)
    tops: dict[int, Cell] = {}  # by column, the highest so far
    counts = Counter(cell.row for cell in cells)

    def is_banner(cell: Cell) -> bool:
        """A scale or a date under the headers is placed last, since they show its columns."""
        is_under_all = counts[cell.row - 1] == len(columns.extents) >= 2 * counts[cell.row]
        return is_note(cell.text) or (is_under_all and bool(parse_period(cell.text)[0].day))

    for cell in sorted(cells, key=lambda own: (is_banner(own), -own.row, own.top.left)):
        level = [own for own in cells if _is_level(own, cell, lines)]
        rule = cell.rule
        is_own = rule and sum(rule.left < own.widest.middle < rule.right for own in level) < 2
        cell.columns = _ruled(rule, columns) if rule and is_own else _aligned(cell, level, columns, tops)
        tops |= dict.fromkeys(range(*cell.columns), cell)
        columns.include(cell.widest, cell.columns)
    rows = _corners(lines, columns, style)
    for cell in sorted(cells, key=lambda own: (own.row, own.top.left)):
        (first, end), row = cell.columns, rows[cell.row]
        if row and first < end and first + 1 < row[-1].column + row[-1].column_span:
            row[-1] = row[-1]._replace(text=f"{row[-1].text} {cell.text}")
        elif first < end:
            row.append(Box(first + 1, cell.text, end - first))
    return [row for row in rows if row]


def _corners(lines: Sequence[Line], columns: Columns, style: Typography) -> list[list[Box]]:
    """For each line, its text above the labels. One that wraps goes whole to its last line."""
    rows: list[list[Box]] = [[] for _ in lines]
    above: tuple[int, Piece] | None = None
    for number, line in enumerate(lines):
        if corner := columns.split(line)[0]:
            text = corner.text
            if above and 0 < corner.y - above[1].y < LINE_DROP * corner.size:
                start = rows[above[0]][0].text
                if text[0].islower() or start.count("(") > start.count(")"):
                    text, rows[above[0]] = style.join(start, text), []
            rows[number], above = [Box(0, text, bold=corner.bold)], (number, corner)
    return rows


def _is_level(one: Cell, other: Cell, lines: Sequence[Line]) -> bool:
    slack = 0.7 * one.top.size
    is_beside = one.widest.right < other.widest.middle or other.widest.middle < one.widest.left
    return (
        (one is other or is_beside)
        and lines[one.row].page == lines[other.row].page
        and one.top.y - slack < other.foot
        and other.top.y - slack < one.foot
    )


def _ruled(rule: Rule, columns: Columns) -> Range:
    inside = [
        column
        for column, (left, right) in enumerate(columns.extents)
        if min(right, rule.right) - max(left, rule.left) > 0.4 * min(right - left, rule.right - rule.left)
    ]
    return (inside[0], inside[-1] + 1) if inside else (0, 0)


def _aligned(cell: Cell, level: Sequence[Cell], columns: Columns, tops: dict[int, Cell]) -> Range:
    """The columns of a cell with no rule. `level` are the cells at its height, itself among them."""
    piece = cell.widest
    first, end = columns.nearest(piece)
    left = [own.columns[1] or columns.nearest(own.widest)[1] for own in level if own.widest.left < piece.left]
    right = [columns.nearest(own.widest)[0] for own in level if own.widest.left > piece.left]
    low, high = max(left, default=0), max(min(right, default=len(columns.extents)), first + 1)
    is_lowest = first not in tops
    if is_lowest and first < low < min(right, default=len(columns.extents)):
        return low, low + 1
    if columns.are_flush_left and abs(piece.left - columns.extents[first][0]) < 0.2 * piece.size:
        return first, high
    is_banner = len(level) == 1 and parse_period(cell.text)[0] is not NO_TIME and not is_year(cell.text)
    if is_lowest and not (is_banner and not tops and end - first == 1):
        return first, min(end, high)
    return _repeated_group(first, len(level), len(columns.extents), tops) or _centred(
        piece, low, high, columns, tops
    )


def _centred(piece: Piece, low: int, high: int, columns: Columns, tops: dict[int, Cell]) -> Range:
    """The widest run of columns between `low` and `high` that the piece is about centred on."""
    extents, (first, end) = columns.extents, columns.nearest(piece)
    touched = columns.overlapped(piece.left, piece.right)
    off_centre = {
        (start, stop): abs((extents[start][0] + extents[stop - 1][1]) / 2 - piece.middle) / piece.size
        for start in range(max(low, first - WIDEST), first + 1)
        for stop in range(max(min(touched[1], end), start + 1), min(high, end + WIDEST) + 1)
        if (start not in tops or tops[start].columns[0] == start)
        and (stop - 1 not in tops or tops[stop - 1].columns[1] == stop)
    }
    best = min(off_centre.values(), default=0.0)
    near = [span for span, off in off_centre.items() if off <= best + OFF_CENTRE]
    return max(near, key=lambda span: span[1] - span[0], default=(first, end))


def _repeated_group(column: int, count: int, width: int, tops: dict[int, Cell]) -> Range | None:
    """Over "2023 2022 2023 2022", each of two texts takes a pair, wherever it is set."""
    texts = [tops[own].text if own in tops else "" for own in range(width)]
    each = width // count
    if count < 2 or each < 2 or texts != texts[:each] * count or len(set(texts)) < 2:
        return None
    return column // each * each, (column // each + 1) * each
