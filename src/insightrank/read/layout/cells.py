"""Grids to cells: each figure with its labels, scale, unit and period."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from insightrank.document import CELLS, TABLES, Grid
from insightrank.parse.numbers import CURRENCIES
from insightrank.parse.periods import NO_TIME
from insightrank.parse.scales import NO_SCALE, Scale, without_scale
from insightrank.read.columns import from_records, to_array
from insightrank.read.layout.fiscal import Calendar
from insightrank.read.layout.recurring_scales import settle_scales
from insightrank.read.layout.rows import Row, read_rows
from insightrank.read.layout.timing import Timing
from insightrank.read.layout.units import Units

_AMOUNT_UNITS = {None, *CURRENCIES.values()}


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
    annual: bool | None = None,
) -> Extracted:
    """The numeric cells of `grids`; a table's number is its place in the list.

    `period_end` is the report's own, and `annual` says that it ends a fiscal year. Without them a bare
    year has a `period_label` and no date, unless other columns show when years end.
    """
    contexts = contexts or [Context()] * len(grids)
    bodies = [read_rows(grid) for grid in grids]
    phrases = ([header.phrase for header in rows[0].headers] for rows in bodies if rows)
    calendar = Calendar.learn(phrases, period_end, annual)
    found = _Found()
    stated = np.zeros(len(grids), bool)
    units = None
    for table, (grid, context, rows) in enumerate(zip(grids, contexts, bodies, strict=True)):
        if rows:
            _name_future_columns(rows, calendar)
            captions = (grid.title, *context.lead_in)
            standing = units.table if units and context.follows else context.scale
            units = Units(rows, captions, standing, units.currency if units else None)
            stated[table] = units.stated is not NO_SCALE
            found.add(table, rows, units, Timing(rows, captions, calendar))
    tables = [
        (table, grid.title, context.section, context.paragraph)
        for table, (grid, context) in enumerate(zip(grids, contexts, strict=True))
    ]
    return Extracted(from_records(tables, TABLES), found.table(stated), calendar.period_end or found.latest())


def _name_future_columns(rows: list[Row], calendar: Calendar) -> None:
    """In a schedule of payments, a coming year is what the column is about, not when it was measured."""
    for headers in {id(row.headers): row.headers for row in rows}.values():
        for column, header in enumerate(headers):
            if calendar.is_future(header.phrase):
                headers[column] = header._replace(series=without_scale(header.label), phrase=NO_TIME)


def _fields(*names: str) -> pa.Schema:
    return pa.schema([CELLS.field(name) for name in names])


class _Found:
    """Cells as they are found. What a row's or a column's cells share is held once, and repeated by Arrow."""

    ROWS = _fields("table", "row", "row_label", "row_path", "indent", "bold")
    COLUMNS = _fields(
        "column", "column_label", "column_path", "series", "basis", "derived",
        "period_end", "period_months", "period_label",
    )  # fmt: skip

    def __init__(self) -> None:
        self.rows: list[tuple[Any, ...]] = []
        self.columns: list[tuple[Any, ...]] = []
        self.cells: list[tuple[int, int, str, float, float | None, str | None, bool]] = []

    def add(self, table: int, rows: list[Row], units: Units, timing: Timing) -> None:
        places: dict[int, dict[int, int]] = {}  # for each list of periods, its columns' places in `columns`
        for row in rows:
            label, headers, row_place = row.label.text, row.headers, len(self.rows)
            path = [heading.text for heading in row.headings if not heading.dated]
            self.rows.append((table, row.number, label, [*path, label], len(path), row.bold))
            total = row.label.total or (not label and row is not rows[0])
            periods = timing.of_row(row)
            known = places.setdefault(id(periods), {})
            for box, value, scale, unit in units.of_row(row):
                key = column = box.column
                header = headers[column]
                # "2023" over both an amount and its share of the total
                if header.unlabelled and unit == "percent" and "%" not in row.boxes[0].text:
                    key, header = -column, header._replace(series=f"{header.series} %".lstrip(), derived=True)
                if key not in known:
                    known[key] = len(self.columns)
                    self.columns.append(
                        (
                            column,
                            header.label,
                            header.path,
                            header.series,
                            header.basis,
                            header.derived,
                            *periods[column],
                        )
                    )
                self.cells.append(
                    (row_place, known[key], box.text, value, scale, unit, total or header.total)
                )

    def latest(self) -> date | None:
        place = self.COLUMNS.get_field_index("period_end")
        return max((column[place] for column in self.columns if column[place]), default=None)

    def table(self, stated: NDArray[np.bool_]) -> pa.Table:
        """The cells as CELLS, with every scale settled and applied."""
        if not self.cells:
            return from_records([], CELLS)
        row, column, text, values, scales, unit, total = zip(*self.cells, strict=True)
        printed, scale = np.array(values), np.array(scales, float)
        amount = (
            np.fromiter(map(_AMOUNT_UNITS.__contains__, unit), bool)
            & (scale != 1)
            & (printed.round(1) == printed)
        )
        table = np.array([record[0] for record in self.rows])[np.array(row)]
        scale = settle_scales(table, printed, scale, amount, stated)
        value = np.where(scale > 1, np.round(printed * scale, 3), printed)
        own: dict[str, Any] = {"text": text, "value": value, "scale": scale, "unit": unit, "total": total}
        arrays = {name: to_array(values, CELLS.field(name).type) for name, values in own.items()}
        for records, schema, places in ((self.rows, self.ROWS, row), (self.columns, self.COLUMNS, column)):
            repeated = from_records(records, schema).take(to_array(places, pa.int32()))
            arrays.update(zip(schema.names, repeated.columns, strict=True))
        return pa.Table.from_arrays([arrays[name] for name in CELLS.names], schema=CELLS)
