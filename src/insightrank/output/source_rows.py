"""The part of a source table that an item comes from, with its cells marked."""

from typing import NamedTuple

from insightrank.brief.items import Brief, Item
from insightrank.document import Grid

MAX_COLUMNS = 80

Place = tuple[int, int]  # row, column


class SourceCell(NamedTuple):
    text: str
    span: int = 1
    mark: str = ""  # "focus", "member" or ""
    indent: bool = False
    bold: bool = False


class SourceRow(NamedTuple):
    cells: list[SourceCell]  # none where rows are left out
    is_header: bool = False


def source_rows(brief: Brief, item: Item, around: int) -> list[SourceRow]:
    """The header of the item's table, and the rows within `around` of its focus."""
    document, insight = brief.document, item.insight
    if insight.table >= len(document.grids):
        return []
    grid = document.grids[insight.table]
    places = document.cells.select(["table", "row", "column"]).take([insight.focus, *item.cells]).to_pylist()
    focus, *members = [(at["row"], at["column"]) for at in places if at["table"] == insight.table]
    marks = dict.fromkeys(members, "member") | {focus: "focus"}
    if brief.is_records(insight.table):  # each insight's aggregates are a row under a header of their own
        pair = Grid(grid.rows[focus[0] - 1 : focus[0] + 1], header_rows=1)
        return _window(pair, (1, focus[1]), {(1, column): mark for (_, column), mark in marks.items()}, 1)
    return _window(grid, focus, marks, around)


def _window(grid: Grid, focus: Place, marks: dict[Place, str], around: int) -> list[SourceRow]:
    header_rows = grid.header_rows or 0
    near = range(max(header_rows, focus[0] - around), min(len(grid.rows), focus[0] + around + 1))
    shown = [row for row in (*range(header_rows), *near) if grid.rows[row]]
    starts = sorted({box.column for row in shown for box in grid.rows[row]})
    first = max(0, starts.index(focus[1]) - MAX_COLUMNS + 2) if focus[1] in starts else 0
    starts = starts[:1] + starts[first + 1 : first + MAX_COLUMNS]
    margin = min((grid.rows[row][0].indent for row in near if grid.rows[row]), default=0)

    rows = [SourceRow(_cells(grid, row, starts, marks, margin), row < header_rows) for row in shown]
    if near.start > header_rows:
        rows.insert(sum(row.is_header for row in rows), SourceRow([]))
    return [*rows, SourceRow([])] if near.stop < len(grid.rows) else rows


def _cells(
    grid: Grid, row: int, starts: list[int], marks: dict[Place, str], margin: float
) -> list[SourceCell]:
    """One row, laid over only the columns in which some box starts: filings pad with empty ones."""
    boxes = {box.column: box for box in grid.rows[row]}
    cells: list[SourceCell] = []
    covered = -1
    for column in starts:
        if box := boxes.get(column):
            cells.append(SourceCell(box.text, 1, marks.get((row, column), ""), box.indent > margin, box.bold))
            covered = column + box.column_span
        elif column < covered:
            cells[-1] = cells[-1]._replace(span=cells[-1].span + 1)
        else:
            cells.append(SourceCell(""))
    return cells
