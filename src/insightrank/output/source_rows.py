"""The parts of the source tables that an item comes from, with its cells marked."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from insightrank.brief.items import Brief, Item
from insightrank.document import Grid
from insightrank.output.scales import measures_in_words
from insightrank.parse.labels import tidy

MAX_COLUMNS, MAX_CELLS = 80, 800  # a table of few rows may have more columns

Place = tuple[int, int]  # row, column


class SourceCell(NamedTuple):
    text: str
    span: int = 1
    mark: str = ""  # "focus", "member compared" for what the focus is set against, "member" or ""
    indent: bool = False
    bold: bool = False


class SourceRow(NamedTuple):
    cells: list[SourceCell]  # none where rows are left out
    is_header: bool = False


class Source(NamedTuple):
    name: str
    caption: str
    rows: list[SourceRow]


class Sources:
    """The source tables of one brief's items. They show the rows within `around` of a marked cell."""

    def __init__(self, brief: Brief, around: int) -> None:
        self.brief, self.document, self.around = brief, brief.document, around

    def of(self, item: Item, compared: list[int]) -> list[Source]:
        """One for each table that holds some of the item's cells. It opens on those that are `compared`."""
        marks = dict.fromkeys(item.cells, "member") | dict.fromkeys(compared, "member compared")
        marks = {item.insight.focus: ""} | marks | {item.insight.focus: "focus"}
        tables: dict[int, list[dict[str, Any]]] = {}
        cells = self.document.cells.select(["table", "row", "column", "scale", "unit", "page"]).take(
            list(marks)
        )
        for cell, mark in zip(cells.to_pylist(), marks.values(), strict=True):
            tables.setdefault(cell["table"], []).append(cell | {"mark": mark})
        return [
            Source(self._name(table), self._caption(table, own), self._rows(table, own))
            for table, own in tables.items()
            if table < len(self.document.grids)
        ]

    def _name(self, table: int) -> str:
        name = self.brief.table_name(table)
        return tidy(name) if name.isupper() else name

    def _caption(self, table: int, cells: list[dict[str, Any]]) -> str:
        """What the figures are in, and where the table stands."""
        if self.brief.is_records(table):
            return "Worked out from the records, and shown in full"
        own = self.document.cells.filter(self._tables == table)
        measures = list(zip(own["scale"].to_pylist(), own["unit"].to_pylist(), strict=True))
        parts = [measures_in_words(measures, [(cell["scale"], cell["unit"]) for cell in cells])]
        parts = [] if self.document.kind == "game" else parts
        page = cells[0]["page"] and f"page {cells[0]['page']}"
        return " · ".join(filter(None, [*parts, self.brief.table(table).section, page]))

    def _rows(self, table: int, cells: list[dict[str, Any]]) -> list[SourceRow]:
        grid, marks = self.document.grids[table], {(at["row"], at["column"]): at["mark"] for at in cells}
        if not self.brief.is_records(table):
            return _window(grid, marks, self.around)
        row = cells[0]["row"]  # each insight's aggregates are a row under a header of their own
        pair = Grid(grid.rows[row - 1 : row + 1], header_rows=1)
        return _window(pair, {(1, column): mark for (_, column), mark in marks.items()}, 1)

    @cached_property
    def _tables(self) -> np.ndarray:
        return self.document.cells["table"].to_numpy()


def _window(grid: Grid, marks: dict[Place, str], around: int) -> list[SourceRow]:
    """The header, the rows near the first mark, and the rows of all that are compared."""
    header_rows, (focus, *_) = grid.header_rows or 0, marks
    compared = [place for place, mark in marks.items() if mark != "member"]
    near = range(max(header_rows, focus[0] - around), min(len(grid.rows), focus[0] + around + 1))
    body = sorted({*near, *(row for row, _ in compared if row >= header_rows)})
    shown = [row for row in (*range(header_rows), *body) if grid.rows[row]]
    starts = sorted({box.column for row in shown for box in grid.rows[row]})
    most = max(MAX_COLUMNS, MAX_CELLS // len(shown))
    first = max(0, starts.index(focus[1]) - most + 2) if focus[1] in starts else 0
    starts = sorted({*starts[:1], *starts[first + 1 : first + most], *(at[1] for at in compared)})
    margin = min((grid.rows[row][0].indent for row in body if grid.rows[row]), default=0)

    rows, following = [], 0
    for row in shown:
        rows += [SourceRow([])] * any(grid.rows[following:row])
        rows.append(SourceRow(_cells(grid, row, starts, marks, margin), row < header_rows))
        following = row + 1
    return rows + [SourceRow([])] * any(grid.rows[following:])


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
