"""A block as a grid."""

import unicodedata
from dataclasses import replace

import numpy as np
import pyarrow as pa

from insightrank.document import Box, Grid
from insightrank.read.sheets.limits import MAX_GRID_CELLS, check_size
from insightrank.read.sheets.sheet import Block, Sheet, Style

SPACES_AN_INDENT = 2


def block_grid(block: Block, max_cells: int = MAX_GRID_CELLS) -> Grid:
    """The header and body, with merged cells as spans and leading spaces as indents."""
    check_size(block.height, len(block.body), max_cells)
    columns = [column.cast(pa.string()).fill_null("").to_pylist() for column in block.body]
    lines = [*block.header, *zip(*columns, strict=True)]
    stub = block.sheet.columns[block.places[0]].take(block.rows).to_pylist() if block.sheet.columns else []
    rows = []
    for row, line in enumerate(lines):
        boxes = [_box(block, row, column, text) for column, text in enumerate(line) if text]
        if stub and line[0] and (spaces := len(stub[row]) - len(stub[row].lstrip())) >= SPACES_AN_INDENT:
            boxes[0] = boxes[0]._replace(indent=boxes[0].indent + spaces / SPACES_AN_INDENT)
        rows.append(boxes)
    grid = Grid(rows, block.title, len(block.header))
    return replace(grid, rows=[*_spread_groups(grid, len(block.body)), *rows[len(block.header) :]])


def grid_block(grid: Grid) -> Block | None:
    """A printed table as a block, if it is plain: one row of names, and no headings or indents below."""
    body = grid.rows[1:]
    if not body or any(len(row) < 2 or row[0].indent != body[0][0].indent for row in grid.rows[1:]):
        return None
    header, *lines = grid.text()
    if not all(header[1:]) or len(set(header)) < len(header):
        return None
    columns = [pa.chunked_array([column], pa.string()) for column in zip(*lines, strict=True)]
    return Block(
        Sheet("", []),
        [grid.title] if grid.title else [],
        [header],
        columns,
        [],
        np.arange(len(grid.rows)),
        list(range(len(header))),
    )


def _box(block: Block, row: int, column: int, text: str) -> Box:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    top, left = int(block.rows[row]), block.places[column]
    style: Style | None = block.sheet.styles.get((top, left))
    if style is None:
        return Box(column, text)
    row_span = int(block.rows.searchsorted(top + style.row_span)) - row
    column_span = sum(left <= place < left + style.column_span for place in block.places)
    return Box(column, text, max(1, column_span), max(1, row_span), style.indent, style.bold)


def _spread_groups(grid: Grid, width: int) -> list[list[Box]]:
    """Header rows in which a group's name covers the empty cells to its right, as merges save to CSV."""
    header = grid.rows[: grid.header_rows]
    edges = {width}
    for depth, row in enumerate(header[:-1]):
        edges |= {box.column for box in row}
        header[depth] = [
            box._replace(column_span=min(edge for edge in edges if edge > box.column) - box.column)
            if box.column_span == box.row_span == 1 and box.column
            else box
            for box in row
        ]
    return header
