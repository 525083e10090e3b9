"""Grids to cells: each figure with its labels, scale, unit and period."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

import pyarrow as pa

from insightrank.read.document import CELLS, TABLES
from insightrank.read.fiscal import Calendar
from insightrank.read.grid import Grid
from insightrank.read.numbers import parse_number
from insightrank.read.rows import Row, read_rows
from insightrank.read.scales import NO_SCALE, Scale
from insightrank.read.timing import Timing
from insightrank.read.units import Units


class Context(NamedTuple):
    """What the text around a table says about it."""

    section: str = ""
    paragraph: int = 0  # how many paragraphs come before it
    lead_in: tuple[str, ...] = ()  # the lines just above it, nearest first
    scale: Scale = NO_SCALE  # stated for all the tables of its part of the document


class Extracted(NamedTuple):
    tables: pa.Table  # TABLES
    cells: pa.Table  # CELLS
    period_end: date | None  # as given, or else the latest date that the columns commonly show


def grid_cells(
    grids: Sequence[Grid],
    contexts: Sequence[Context] | None = None,
    period_end: date | None = None,
    annual: bool = False,
) -> Extracted:
    """The numeric cells of `grids`; a table's number is its place in the list.

    `period_end` is the report's own, and `annual` says that it ends a fiscal year. Without them a bare
    year has a `period_label` and no date, unless other columns show when years end.
    """
    contexts = contexts or [Context()] * len(grids)
    bodies = [read_rows(grid) for grid in grids]
    phrases = ([header.phrase for header in rows[0].headers] for rows in bodies if rows)
    calendar = Calendar.learn(phrases, period_end, annual)
    records: list[tuple[Any, ...]] = []
    for table, (grid, context, rows) in enumerate(zip(grids, contexts, bodies, strict=True)):
        if rows:
            captions = (grid.title, *context.lead_in)
            _add_cells(records, table, rows, Units(rows, captions, context.scale), Timing(rows, captions, calendar))
    tables = [
        (table, grid.title, context.section, context.paragraph)
        for table, (grid, context) in enumerate(zip(grids, contexts, strict=True))
    ]
    return Extracted(from_records(tables, TABLES), from_records(records, CELLS), calendar.period_end)


def from_records(records: Sequence[tuple[Any, ...]], schema: pa.Schema) -> pa.Table:
    if not records:
        return schema.empty_table()
    columns = zip(*records, strict=True)
    return pa.table([pa.array(column, field.type) for column, field in zip(columns, schema, strict=True)], schema=schema)


def _add_cells(records: list[tuple[Any, ...]], table: int, rows: list[Row], units: Units, timing: Timing) -> None:
    for row in rows:
        label = row.label.text
        path = [heading.text for heading in row.headings if not heading.dated]
        depth = len(path)
        path.append(label)
        total = row.label.total or (not label and row is not rows[0])
        periods = timing.of_row(row)
        units.start_row(row)
        for box in row.boxes:
            number = parse_number(box.text)
            header = row.headers[box.column]
            if number is None or header.reference:
                continue
            scale, unit = units.of_cell(number, header, box.column)
            end, months, period_label, series = periods[box.column]
            records.append(
                (
                    table, row.number, box.column, label, path, header.label, header.path, series, box.text,
                    round(number.value * scale, 4) if scale and scale != 1 else number.value,
                    scale, unit, header.basis, end, months, period_label,
                    header.derived, total or header.total, depth, row.bold,
                )
            )  # fmt: skip
