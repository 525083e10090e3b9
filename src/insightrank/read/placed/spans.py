"""Which columns each text of a header stands over: by the rule under it, or else by where it is centred."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from insightrank.document import Box
from insightrank.parse.numbers import is_year
from insightrank.parse.periods import NO_TIME, parse_period
from insightrank.read.placed.columns import Columns, Range
from insightrank.read.placed.page import Line, Piece, Rule
from insightrank.read.placed.paragraphs import Typography
from insightrank.read.placed.tables import is_note

# In sizes of type:
RULE_REACH = 1.6  # below a baseline
LINE_DROP = 1.5  # the most between two lines of one cell
OFF_CENTRE = 1.2
WIDE_SPACE = 0.4


@dataclass(slots=True)
class _Cell:
    piece: Piece  # its top line
    text: str
    columns: Range
    row: int  # of its last line
    is_ruled: bool


def header_rows(lines: Sequence[Line], columns: Columns, style: Typography) -> list[list[Box]]:
    """Header lines as rows of boxes. The lines of one cell are joined, from the lowest up."""
    cells: list[_Cell] = []
    rows: list[list[Box]] = [[] for _ in lines]
    tops: dict[int, _Cell] = {}  # by column, the highest so far
    # A note of scale under the headers is placed last, since they show its columns.
    for number in sorted(range(len(lines)), key=lambda n: (is_note(lines[n].pieces[-1].text), -n)):
        line = lines[number]
        corner, pieces = columns.split(line)
        if corner:
            rows[number].append(Box(0, corner.text, bold=corner.bold))
        rules = _rules_under(lines[number:])
        pieces = [part for piece in pieces for part in _parts(piece, rules, columns, tops)]
        free = 0
        for place, piece in enumerate(pieces):
            limit = columns.under(pieces[place + 1])[0] if place + 1 < len(pieces) else len(columns.extents)
            under = [rule for rule in rules if _shared(rule, piece) > 0.7 * (piece.right - piece.left)]
            below = tops.get(columns.under(piece)[0])
            # "Year ended" may be centred over the middle one of three years.
            is_banner = (
                below
                and is_year(below.text)
                and not below.is_ruled
                and len(pieces) < len(lines[below.row].pieces) - bool(columns.split(lines[below.row])[0])
            )
            if below and not under and not is_banner and _is_line_of(piece, below, columns):
                below.piece, below.text = piece, style.join(piece.text, below.text)
                free = below.columns[1]
                continue
            ruled = _ruled(piece, under, pieces, columns)
            span = ruled or _centred(piece, len(pieces), (free, limit), columns, tops)
            if span[0] >= span[1]:
                continue
            cells.append(cell := _Cell(piece, piece.text, span, number, bool(ruled)))
            free = span[1]
        for cell in cells:
            if cell.row == number:
                tops |= dict.fromkeys(range(*cell.columns), cell)
                _widen(cell, columns)
    for cell in cells:
        (first, end), row = cell.columns, rows[cell.row]
        if row and first + 1 < row[-1].column + row[-1].column_span:
            row[-1] = row[-1]._replace(text=f"{row[-1].text} {cell.text}")
        else:
            row.append(Box(first + 1, cell.text, end - first))
    return [row for row in rows if row]


def _rules_under(lines: Sequence[Line]) -> list[Rule]:
    """The rules under the first line, with no other text between."""
    line, rules = lines[0], list(lines[0].rules)
    for place, below in enumerate(lines[1:3], 1):
        between = [piece for own in lines[1 : place + 1] for piece in own.pieces]
        if below.page == line.page:
            rules += [rule for rule in below.rules if all(_shared(rule, piece) <= 0 for piece in between)]
    return [rule for rule in rules if rule.y < line.y + RULE_REACH * line.size]


def _shared(rule: Rule, piece: Piece) -> float:
    return min(rule.right, piece.right) - max(rule.left, piece.left)


def _widen(cell: _Cell, columns: Columns) -> None:
    first, end = cell.columns
    left, right = columns.extents[first]
    if (
        end - first == 1
        and columns.overlapped(min(left, cell.piece.left), max(right, cell.piece.right)) == cell.columns
    ):
        columns.widen(first, cell.piece.left, cell.piece.right)


def _parts(piece: Piece, rules: Sequence[Rule], columns: Columns, tops: dict[int, _Cell]) -> list[Piece]:
    """The headers of neighbouring columns may stand a mere space apart."""
    first, end = columns.overlapped(piece.left, piece.right)
    if end - first < 2:
        return [piece]
    gaps = [b.left - a.right for a, b in pairwise(piece.words)]
    cuts = [0]
    for place, (before, word) in enumerate(pairwise(piece.words), 1):
        head = piece.part(cuts[-1], place)
        own = next((rule for rule in rules if rule.left < before.right - 1 < rule.right), None)
        is_past_rule = (
            own is not None
            and own.right < word.left + 1
            and any(rule.left < word.left + 2 < rule.right for rule in rules)
        )
        column, next_column = _nearest(head, columns), _nearest(piece.part(place, place + 1), columns)
        is_between = column[1] <= next_column[0] and column[1] - column[0] == 1
        is_wide = gaps[place - 1] > WIDE_SPACE * piece.size and gaps[place - 1] > 1.3 * min(gaps)
        repeats = word.text == head.words[0].text  # "Months Ended Months Ended"
        is_lowest = column[0] not in tops and (
            own is None or own.right - own.left > 2.5 * (piece.right - piece.left)
        )
        is_flush = abs(before.right - columns.extents[column[0]][1]) < 0.7 * piece.size
        halves = (head, tops.get(column[0])), (piece.part(place), tops.get(next_column[0]))
        is_line = (
            not own
            and halves[0][1] is not halves[1][1]
            and all(cell and cell.piece.y - half.y < LINE_DROP * half.size for half, cell in halves)
            and halves[0][1] is not None
            and _is_line_of(head, halves[0][1], columns)
            and not any(cell and is_year(cell.text) for _, cell in halves)
        )
        is_between = (
            is_between and not word.text[0].islower() and head.text.count("(") == head.text.count(")")
        )
        if is_past_rule or (is_between and (is_wide or repeats or is_line or (is_lowest and is_flush))):
            cuts.append(place)
    return [piece.part(start, stop) for start, stop in pairwise([*cuts, len(piece.words)])]


def _nearest(piece: Piece, columns: Columns) -> Range:
    """The columns under a piece, less one at either end that it barely reaches."""
    first, end = columns.under(piece)
    first += end - first > 1 and columns.extents[first][1] < piece.left + piece.size
    end -= end - first > 1 and columns.extents[end - 1][0] > piece.right - piece.size
    return first, end


def _is_line_of(piece: Piece, cell: _Cell, columns: Columns) -> bool:
    """Whether `piece` is an earlier line of the cell's text."""
    below = cell.piece
    if is_note(piece.text):
        return False
    first, end = columns.under(piece)
    if not 0 < below.y - piece.y < LINE_DROP * piece.size or first < cell.columns[0] or end > cell.columns[1]:
        return False
    offsets = (piece.middle - below.middle, piece.right - below.right, piece.left - below.left)
    return min(map(abs, offsets)) < OFF_CENTRE * piece.size


def _ruled(piece: Piece, under: Sequence[Rule], pieces: Sequence[Piece], columns: Columns) -> Range | None:
    """The columns over the nearest rule that is this piece's alone, and is no mere underlining."""
    for rule in sorted(under)[:1]:
        is_shared = sum(rule.left < other.middle < rule.right for other in pieces) > 1
        is_underline = abs(rule.left - piece.left) + abs(rule.right - piece.right) < 0.5 * piece.size
        if is_shared or is_underline or rule.left < columns.margin + piece.size:
            return None
        inside = [
            column
            for column, (left, right) in enumerate(columns.extents)
            if min(right, rule.right) - max(left, rule.left) > 0.4 * min(right - left, rule.right - rule.left)
        ]
        return (inside[0], inside[-1] + 1) if inside else (0, 0)
    return None


def _centred(piece: Piece, count: int, room: Range, columns: Columns, tops: dict[int, _Cell]) -> Range:
    """The run of columns, within `room`, that a text with no rule is about."""
    extents = columns.extents
    first, end = columns.under(piece)
    low, high = room[0], max(room[1], min(end, first + 1))
    if first not in tops:  # the lowest header of its column
        if first < low:
            return (low, low + 1) if low < high else (first, end)
        if count > 1 or end - first > 1 or len(extents) == 1 or not _is_alone(tops):
            if count >= len(extents) or end - first > 1 or not _is_wide_period(piece):
                return first, min(end, max(high, first + 1))
    if group := _repeated_group(piece, count, columns, tops):
        return group
    touched = columns.overlapped(piece.left, piece.right)
    spans = [
        (start, stop)
        for start in range(max(low, first - 12), min(touched[0], first) + 1)
        for stop in range(max(touched[1], start + 1), min(high, end + 12) + 1)
        if _keeps_cells_whole(start, stop, tops)
    ]

    def off_centre(span: Range) -> float:
        return abs((extents[span[0]][0] + extents[span[1] - 1][1]) / 2 - piece.middle) / piece.size

    best = min(map(off_centre, spans), default=0.0)
    near = [span for span in spans if off_centre(span) <= best + OFF_CENTRE]
    return max(near, key=lambda span: span[1] - span[0], default=(first, end))


def _is_alone(tops: dict[int, _Cell]) -> bool:
    return not tops


def _is_wide_period(piece: Piece) -> bool:
    return parse_period(piece.text)[0] is not NO_TIME and not is_year(piece.text)


def _keeps_cells_whole(start: int, stop: int, tops: dict[int, _Cell]) -> bool:
    return (start not in tops or tops[start].columns[0] == start) and (
        stop - 1 not in tops or tops[stop - 1].columns[1] == stop
    )


def _repeated_group(piece: Piece, count: int, columns: Columns, tops: dict[int, _Cell]) -> Range | None:
    """Over "2023 2022 2023 2022", each of two texts takes a pair, wherever it is set."""
    texts = [tops[column].text if column in tops else "" for column in range(len(columns.extents))]
    width = len(texts) // count
    if count < 2 or width < 2 or texts != texts[:width] * count or len(set(texts)) < 2:
        return None
    start = columns.under(piece)[0] // width * width
    return start, start + width
