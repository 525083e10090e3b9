"""A printed table's columns as a reader sees them: no spacer columns, and each figure whole in one box."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import itemgetter

from insightrank.document import Box, Grid, new_box
from insightrank.parse.currencies import CODES, CURRENCIES
from insightrank.parse.numbers import is_year, parse_number
from insightrank.read.layout.header_rows import count_header_rows
from insightrank.read.limits import check_table

OPENERS = {"(", "$(", "($", "$ (", *CURRENCIES, *map(str.upper, CURRENCIES), *map(str.title, CURRENCIES)}
OPENERS -= {code.title() for code in CODES}
CLOSERS = {
    ")",
    "%",
    ")%",
    "%)",
    ") %",
    "% )",
    "x",
    "¢",
    ")¢",
    "pts",
    "pts.",
    "pt",
    "bps",
    ")bps",
    ")pts",
    ") pts",
}
CLOSERS |= {"million", "billion", "years", "*", "**"}
_SYMBOLS = OPENERS | CLOSERS


def align(rows: Sequence[Sequence[Box]], title: str = "") -> Grid:
    """The grid of `rows`, whose positions may be a layout's columns or a line's characters."""
    joined = [_join_symbols(row) if len(row) > 1 else list(row) for row in rows]
    header_rows = count_header_rows(joined)
    body = [row for row in joined[header_rows:] if row]
    stub_end = min((row[1].column for row in body if len(row) > 1), default=0)
    stub_end = min([stub_end, *(row[0].column for row in body if row[0].column and _is_amount(row[0].text))])
    columns = _columns(joined[:header_rows], body, stub_end)
    places: dict[tuple[int, int], tuple[int, int]] = {}
    aligned = []
    for number, row in enumerate(joined):
        boxes: list[Box] = []
        free = 0
        for start, text, span, row_span, indent, bold, tag in row:
            place = places.get((start, span))
            if place is None:
                place = places[start, span] = _place(start, start + span, columns)
            first, end = place
            if start < stub_end and not boxes and (number >= header_rows or start + span <= stub_end):
                first, end, indent = 0, 1 if len(row) > 1 else end, indent + 12 * start
            elif first == 0 and end > 1 and 0 < stub_end <= 2 * start:  # a header that overhangs the labels
                first = 1
            if first < free:
                last = boxes[-1]
                if last.column < first:
                    boxes[-1] = last._replace(column_span=first - last.column)
                elif end > free:
                    first = free
                else:
                    boxes[-1] = last._replace(text=f"{last.text} {text}")
                    continue
            boxes.append(new_box((first, text, end - first, row_span, indent, bold, tag)))
            free = end
        aligned.append(boxes)
    return Grid(aligned, title, header_rows)


def _is_amount(text: str) -> bool:
    return ("," in text or "$" in text) and parse_number(text) is not None


def _join_symbols(row: Sequence[Box]) -> list[Box]:
    """Put `$`, `)`, `%` and footnote marks that have cells of their own back on their figures."""
    boxes: list[Box] = []
    opener = None
    for box in row:
        text = box.text
        if opener is not None:
            if text == "(" or (text not in _SYMBOLS and parse_number(text)):
                boxes.pop()
                span = box.column + box.column_span - opener.column
                text = opener.text + text
                box = new_box((opener.column, text, span, box.row_span, opener.indent, opener.bold, box.tag))
            opener = None
        if text in OPENERS and (boxes or not text.isalpha()):  # a row may be labelled "EUR"
            opener = box
        elif boxes and (text in CLOSERS or text[0] in ")%" or (text[0] == "(" and _is_mark(text, boxes[-1]))):
            last = boxes[-1]
            whole = last.text + (" " + text if text[0].isalpha() and len(text) > 1 else text)
            if (parse_number(whole) and not is_year(last.text)) or (text[0] == ")" and "(" in last.text):
                boxes[-1] = Box(last.column, whole, *last[2:])
                continue
        boxes.append(box)
    return boxes


def _is_mark(text: str, last: Box) -> bool:
    return text[-1] == ")" and len(text) == 3 and text[1].isalpha() and last.column > 0


def _columns(header: list[list[Box]], body: list[list[Box]], stub_end: int) -> list[tuple[int, int]]:
    """Each column's extent. A narrow cell starts a column; a wider one that overlaps just one extends it."""
    extents = {(box.column_span, box.column) for row in body for box in row if box.column >= stub_end}
    check_table(len(header) + len(body), len({start for _, start in extents}))
    columns = [(0, stub_end)] if stub_end else []
    for span, start in sorted(extents):
        first, end = _place(start, start + span, columns)
        if first == end:
            columns.insert(first, (start, start + span))
        elif end - first == 1:
            left, right = columns[first]
            columns[first] = min(left, start), max(right, start + span)
    for span, start in sorted({(box.column_span, box.column) for row in header for box in row}):
        first, end = _place(start, start + span, columns)
        if first == end:
            columns.insert(first, (start, start + span))
    check_table(len(header) + len(body), len(columns))
    return columns


def _place(start: int, end: int, columns: list[tuple[int, int]]) -> tuple[int, int]:
    """The range of columns that an extent overlaps; if it is empty, where a new column would go."""
    return bisect_right(columns, start, key=itemgetter(1)), bisect_left(columns, end, key=itemgetter(0))
