"""Grids to cells: each figure with its labels, scale, unit and period."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from insightrank.read.document import CELLS, TABLES
from insightrank.read.fiscal import Calendar
from insightrank.read.grid import Grid
from insightrank.read.numbers import CURRENCIES, parse_number
from insightrank.read.recurrence import settle_scales
from insightrank.read.rows import Row, read_rows
from insightrank.read.scales import NO_SCALE, Scale, without_scale
from insightrank.read.periods import NO_TIME
from insightrank.read.timing import Timing
from insightrank.read.units import Units


class Context(NamedTuple):
    """What the text around a table says about it."""

    section: str = ""
    paragraph: int = 0  # how many paragraphs come before it
    lead_in: tuple[str, ...] = ()  # the lines just above it, nearest first
    scale: Scale = NO_SCALE  # stated for all the tables of its part of the document
    follows: bool = False  # it comes straight after the table before, under the same introduction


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
    stated = np.zeros(len(grids), bool)
    units = None
    for table, (grid, context, rows) in enumerate(zip(grids, contexts, bodies, strict=True)):
        if rows:
            _name_future_columns(rows, calendar)
            captions = (grid.title, *context.lead_in)
            units = Units(rows, captions, units.table if units and context.follows else context.scale)
            stated[table] = units.stated is not NO_SCALE
            _add_cells(records, table, rows, units, Timing(rows, captions, calendar))
    tables = [
        (table, grid.title, context.section, context.paragraph)
        for table, (grid, context) in enumerate(zip(grids, contexts, strict=True))
    ]
    return Extracted(from_records(tables, TABLES), _scaled(from_records(records, CELLS), stated), calendar.period_end)


def from_records(records: Sequence[tuple[Any, ...]], schema: pa.Schema) -> pa.Table:
    if not records:
        return schema.empty_table()
    columns = zip(*records, strict=True)
    return pa.table([pa.array(column, field.type) for column, field in zip(columns, schema, strict=True)], schema=schema)


def _name_future_columns(rows: list[Row], calendar: Calendar) -> None:
    """In a schedule of payments, a coming year is what the column is about, not when it was measured."""
    for headers in {id(row.headers): row.headers for row in rows}.values():
        for column, header in enumerate(headers):
            if calendar.is_future(header.phrase):
                headers[column] = header._replace(series=without_scale(header.label), phrase=NO_TIME)


def _scaled(cells: pa.Table, stated: NDArray[np.bool_]) -> pa.Table:
    """`cells`, whose values are as printed, with every scale settled and applied."""
    table, printed, scale = (cells[name].to_numpy() for name in ("table", "value", "scale"))
    amount = pc.is_in(cells["unit"], pa.array([None, *CURRENCIES.values()])).to_numpy()
    if len(printed):
        scale = settle_scales(table, printed, scale, amount & (scale != 1) & (printed.round(1) == printed), stated)
    value = np.where(scale > 1, np.round(printed * scale, 3), printed)
    for name, column in (("value", pa.array(value)), ("scale", pa.array(scale, mask=np.isnan(scale)))):
        cells = cells.set_column(CELLS.get_field_index(name), name, column)
    return cells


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
            if header.unlabelled and unit == "percent" and not row.boxes[0].text.endswith(("%", "%)")):
                header = header._replace(series=f"{header.series} %".lstrip(), derived=True)
            end, months, period_label = periods[box.column]
            records.append(
                (
                    table, row.number, box.column, label, path, header.label, header.path, header.series,
                    box.text, number.value, scale, unit, header.basis, end, months, period_label,
                    header.derived, total or header.total, depth, row.bold,
                )
            )  # fmt: skip
