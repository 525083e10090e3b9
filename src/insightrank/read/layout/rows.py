"""A table's body: each row's label, the headings above it, and the column headers in force."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from insightrank.document import Box, Grid
from insightrank.parse.labels import MAX_NAME_WORDS
from insightrank.parse.numbers import is_year, parse_number
from insightrank.parse.periods import NO_TIME, Phrase, parse_period
from insightrank.parse.scales import NO_SCALE
from insightrank.read.layout.header_rows import (
    MOST_HEADER_ROWS,
    count_header_rows,
    has_figures,
    read_header,
    restarted,
)
from insightrank.read.layout.headers import Header
from insightrank.read.layout.row_labels import Label, parse_label
from insightrank.read.layout.row_tree import RowTree


@dataclass(slots=True)
class Row:
    number: int
    label: Label
    headings: tuple[Label, ...]
    boxes: list[Box]  # those to the right of the label
    headers: list[Header]  # by column
    corner: tuple[str, ...]  # header texts that are about all the columns, lowest first
    bold: bool
    page: int | None = None
    phrase: Phrase = NO_TIME  # a period that the row's place in the table gives it
    moves: bool = False  # it lies between an opening and a closing balance


def read_rows(grid: Grid, is_accounts: bool) -> list[Row]:
    """The rows that hold figures."""
    if grid.header_rows is None:
        grid.header_rows = count_header_rows(grid.rows)
    width, body = grid.width, grid.rows[grid.header_rows :]
    stub = _stub_width(body)
    headers, corner = read_header(grid.rows[: grid.header_rows], width, stub)
    _mark_references(headers, body, stub)
    rows: list[Row] = []
    tree = RowTree(grid.rows, is_accounts)
    restart: list[list[Box]] = []
    spanning: list[tuple[int, Box]] = []
    for number, boxes in enumerate(body, grid.header_rows):
        if not boxes:
            continue
        split = 0
        while split < len(boxes) and boxes[split].column < stub:
            split += 1
        labels, values = boxes[:split], boxes[split:]
        if values and not _holds_data(boxes, values):
            if _is_header(values, bool(labels), headers):
                restart.append(boxes)
            continue
        if restart and values:
            restated, new_corner = read_header(restart, width, stub)
            headers, corner = restarted(headers, restated), (new_corner + corner)[:MOST_HEADER_ROWS]
            tree.restart()
            restart = []
        if not values:
            tree.heading(labels[0], number)
            continue
        outer: tuple[Label, ...] = ()
        if stub > 1:
            spanning = [(end, box) for end, box in spanning if end > number]
            above = [box for _, box in spanning]
            spanning += [(number + box.row_span, box) for box in labels if box.row_span > 1]
            labels = sorted(above + labels)
            if len(labels) > 1 and len(labels[0].text) < 4 and not labels[0].text[0].isalpha():
                labels = labels[1:]  # a rank or a bullet
            elif len(labels) > 1 and labels[0].row_span > 1:
                outer, labels = (parse_label(labels[0].text),), labels[1:]
        label, headings = tree.item(labels[0] if labels else None, number)
        page = grid.pages[number] if grid.pages else None
        rows.append(Row(number, label, headings + outer, values, headers, corner, boxes[0].bold, page))
    _head_first_block(rows)
    return _side_by_side(rows)


def _head_first_block(rows: list[Row]) -> None:
    """Where a later heading has the same rows again, the first rows' own heading is the one in the corner."""
    first = list(takewhile(lambda row: not row.headings, rows))
    if not (first and first[0].corner and len(first) < len(rows)):
        return
    heading, again = parse_label(first[0].corner[0]), rows[len(first)]
    is_a_name = heading.text[:1].isupper() and heading.text.count(" ") < MAX_NAME_WORDS
    if is_a_name and (heading.phrase, heading.scale) == (NO_TIME, NO_SCALE) and not heading.measure:
        for row in first if again.label.text == first[0].label.text else ():
            row.headings = (heading,)


def _mark_references(headers: list[Header], body: Sequence[Sequence[Box]], stub: int) -> None:
    """A column with no header of its own holds no figures if it has only note numbers or dashes."""
    if not any(header.path for header in headers):
        return
    for column, header in enumerate(headers):
        if column > stub and (
            header.unlabelled or not header.path or header.path == headers[column - 1].path
        ):
            texts = [box.text for row in body for box in row if box.column == column]
            if all(len(text.strip("()")) == 1 for text in texts):
                headers[column] = header._replace(reference=True)


def _side_by_side(rows: list[Row]) -> list[Row]:
    """A long list printed in panels across the page: each panel's figures take its own labels."""
    if len(rows) < 4 or not all(len(row.boxes) > 2 for row in rows[:4]):
        return rows
    labelled = set.intersection(
        *({box.column for box in row.boxes[1:-1] if box.text[:3].isalpha()} for row in rows[:4])
    )
    first = rows[0]
    starts = {column for column in labelled if first.headers[column].label in ("", *first.corner)}
    if not starts:
        return rows
    panels = []
    for row in rows:
        panels.append(replace(row, boxes=[]))
        for box in row.boxes:
            if box.column in starts:
                panels.append(replace(row, label=parse_label(box.text), boxes=[]))
            else:
                panels[-1].boxes.append(box)
    return [row for row in panels if row.boxes]


def _stub_width(body: Sequence[Sequence[Box]]) -> int:
    """How many columns hold labels: those to the left of the first figures."""
    first = [row[0].text for row in body if len(row) > 1 and row[0].column == 0]
    if first and all(parse_number(text) and not text.isdigit() for text in first):
        return 0
    stub = 1 << 30
    for row in body:
        for box in row:
            if box.column >= stub:
                break
            if box.column and parse_number(box.text) and not is_year(box.text):
                stub = box.column
        if stub == 1:
            break
    return stub if stub < 1 << 30 else 1


def _holds_data(boxes: Sequence[Box], values: Sequence[Box]) -> bool:
    if has_figures(boxes):
        return True
    figures = [box.text for box in values if parse_number(box.text)]
    if len(values) == len(boxes) or not figures:
        return False
    years = [int(text[:4]) for text in figures if is_year(text)]
    in_order = len(years) > 1 and all(abs(a - b) < 3 for a, b in pairwise(years))
    return not in_order and len(years) < len(figures)


def _is_header(values: Sequence[Box], labelled: bool, headers: list[Header]) -> bool:
    """Whether a row of words in the body starts new columns, and is not an item whose values are words."""
    phrases = [parse_period(box.text) for box in values]
    if labelled:
        return (
            (
                len(values) > 2
                and [box.text for box in values]
                == [header.path[-1] for header in headers[-len(values) :] if header.path]
            )
            or all(phrase.year and not phrase.month and len(rest) < 12 for phrase, rest in phrases)
            or any(phrase.months or box.bold for (phrase, _), box in zip(phrases, values, strict=True))
        )
    return any(len(box.text) > 3 and not box.text[0].islower() for box in values) or len(values) == 1
