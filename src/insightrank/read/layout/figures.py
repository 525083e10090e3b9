"""A document's figures as arrays, which the later steps correct, and then write out as cells."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from insightrank.document import CELLS, Tag, from_records
from insightrank.read.layout.fiscal import Period
from insightrank.read.layout.headers import Header
from insightrank.read.layout.rows import Row
from insightrank.read.layout.timing import Readings
from insightrank.read.layout.units import Figure

Codes = NDArray[np.intp]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Objects = NDArray[np.object_]


class Column(NamedTuple):
    """A column, for those of its rows that share their periods."""

    number: int
    header: Header  # with the series that its cells are to have
    readings: Readings


def _fields(*names: str) -> pa.Schema:
    return pa.schema([CELLS.field(name) for name in names])


_ROWS = _fields("table", "row", "row_label", "row_path", "indent", "bold", "total_row", "page")
_COLUMNS = _fields("column", "column_label", "column_path", "series", "basis", "derived", "total_column")
_PERIODS = _fields(
    "period_end", "period_months", "period_label", "period_form", "period_year", "period_order"
)


@dataclass(slots=True)
class Found:
    """Figures as they are found. What a row's or a column's figures share is held once."""

    rows: list[Row] = field(default_factory=list)
    tables: list[int] = field(default_factory=list)  # of each row
    columns: list[Column] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    row: list[int] = field(default_factory=list)  # of each figure, as a place in `rows`
    column: list[int] = field(default_factory=list)


class Figures:
    """Each array has an entry for each figure, in document order."""

    def __init__(self, found: Found) -> None:
        self.rows, self.columns, self.row_tables = found.rows, found.columns, found.tables
        self.row: Codes = np.array(found.row)
        self.column: Codes = np.array(found.column)
        self.table: Codes = np.array(found.tables)[self.row]
        names: dict[str, int] = {}
        series = [names.setdefault(own.header.series, len(names)) for own in found.columns]
        self.series: Codes = np.array(series)[self.column]
        boxes, numbers, scales, units, notes, stated = zip(*found.figures, strict=True)
        self.text: Sequence[str] = [box.text for box in boxes]
        self.tags: Sequence[Tag | None] = [box.tag for box in boxes]
        printed, marks, _, money, decimals = zip(*numbers, strict=True)
        self.printed: Floats = np.array(printed)
        self.decimals: Codes = np.array(decimals)
        self.has_sign: Flags = np.array(money)  # of a currency
        self.has_mark: Flags = np.array(marks, bool) & ~self.has_sign  # "%", "years" or another unit
        self.scale: Floats = np.array(scales, float)  # NaN when unknown
        self.unit: Objects = np.array(units, object)
        self.is_stated: Flags = np.array(stated)  # its scale stands in or above its own table
        self.noted_amounts: Floats = np.array([note.amounts for note in notes], float)  # by the nearest note
        self.noted_shares: Floats = np.array([note.shares for note in notes], float)
        # Column `c` has its period as a flow at 2c, and as a balance at 2c + 1. Tags append others.
        self.periods: list[Period] = [own for column in self.columns for own in column.readings[:2]]
        is_flow = np.array([column.readings.is_flow for column in self.columns])
        self.period: Codes = 2 * self.column + ~is_flow[self.column]  # a place in `periods`, or -1 for none
        self.concept: Objects = np.full(len(boxes), None)
        self.line: Objects = np.full(len(boxes), None)
        self.is_tagged: Flags = np.zeros(len(boxes), bool)
        self.owner: Objects = np.full(len(boxes), None)
        self.is_part: Flags = np.zeros(len(boxes), bool)
        self.is_negated: Flags = np.zeros(len(boxes), bool)
        self.is_doubtful: Flags = np.zeros(len(boxes), bool)

    def __len__(self) -> int:
        return len(self.row)

    @property
    def value(self) -> Floats:
        return np.where(abs(self.scale - 1) > 0, np.round(self.printed * self.scale, 6), self.printed)

    def add_period(self, period: Period) -> int:
        self.periods.append(period)
        return len(self.periods) - 1

    def is_line(self, *lines: str) -> Flags:
        return np.logical_or.reduce([self.line == line for line in lines])

    def of_periods(self, name: str) -> Codes:
        """Each figure's "order" or "months", and 0 where it has none."""
        place = Period._fields.index(name)
        return np.array([period[place] or 0 for period in (*self.periods, Period())])[self.period]

    def is_total_row(self) -> list[bool]:
        """By row. One with no label is a total, unless it comes first."""
        firsts = np.diff(self.row_tables, prepend=-1).tolist()
        return [
            row.label.total or not (row.label.text or first)
            for row, first in zip(self.rows, firsts, strict=True)
        ]

    def cells(self) -> pa.Table:
        """The figures as CELLS."""
        own: dict[str, Any] = {
            "text": self.text,
            "value": self.value,
            "scale": pa.array(self.scale, from_pandas=True),
            "unit": self.unit,
            "concept": self.concept,
            "line": self.line,
            "owner": self.owner,
            "part": self.is_part,
            "negated": self.is_negated,
            "doubtful": self.is_doubtful,
        }
        own |= {name: own[name].tolist() for name in ("unit", "concept", "line", "owner")}
        arrays = {name: pa.array(values, CELLS.field(name).type) for name, values in own.items()}
        rows = []
        for table, row, total in zip(self.row_tables, self.rows, self.is_total_row(), strict=True):
            label, path = row.label.text, [heading.text for heading in row.headings if not heading.dated]
            rows.append((table, row.number, label, [*path, label], len(path), row.bold, total, row.page))
        columns = [
            (number, own.label, own.path, own.series, own.basis, own.derived, own.total)
            for number, own, _ in self.columns
        ]
        distinct: dict[Period, int] = {}
        period = np.array([distinct.setdefault(own, len(distinct)) for own in (*self.periods, Period())])[
            self.period
        ]
        shared = (rows, _ROWS, self.row), (columns, _COLUMNS, self.column), (list(distinct), _PERIODS, period)
        for records, schema, places in shared:
            arrays.update(zip(schema.names, from_records(records, schema).take(places).columns, strict=True))
        arrays["total"] = pc.or_(arrays["total_row"], arrays["total_column"])
        return pa.Table.from_arrays([arrays[name] for name in CELLS.names], schema=CELLS)
