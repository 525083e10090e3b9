"""Grids to cells: each figure with its labels, scale, unit and period."""

from collections.abc import Mapping, Sequence
from datetime import date
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from insightrank.document import CELLS, TABLES, Grid, from_records
from insightrank.finance.line_items import names_statement_lines
from insightrank.finance.statements import read_titles
from insightrank.parse.currencies import CODES
from insightrank.parse.dates import DateOrder
from insightrank.parse.periods import NO_TIME
from insightrank.parse.scales import NO_SCALE, Scale, without_scale
from insightrank.read.layout.fiscal import Calendar, Period
from insightrank.read.layout.headers import Header, parse_header
from insightrank.read.layout.recurring_scales import settle_scales
from insightrank.read.layout.row_labels import parse_label
from insightrank.read.layout.rows import Row, read_rows
from insightrank.read.layout.timing import Timing
from insightrank.read.layout.totals import with_summed_totals
from insightrank.read.layout.typed_periods import Typed, typed_periods
from insightrank.read.layout.units import Units

MAX_STATEMENT_ROWS = 300
_AMOUNT_UNITS = {None, *CODES}


class Context(NamedTuple):
    """What the text around a table says about it."""

    section: str = ""
    paragraph: int = 0  # how many paragraphs come before it
    lead_in: tuple[str, ...] = ()  # the lines just above it, nearest first
    scale: Scale = NO_SCALE  # stated for all the tables of its part of the document
    follows: bool = False  # it comes straight after the table before, under the same introduction
    row_paths: Mapping[int, list[str]] = MappingProxyType({})  # by row, where several columns hold labels


class Extracted(NamedTuple):
    tables: pa.Table  # TABLES
    cells: pa.Table  # CELLS
    is_accounts: bool  # as given, or else because its rows are the lines of a financial statement
    period_end: date | None  # as given, or else the latest date that the columns commonly show


def grid_cells(
    grids: Sequence[Grid],
    contexts: Sequence[Context] | None = None,
    period_end: date | None = None,
    annual: bool | None = None,
    is_filing: bool = False,
    date_order: DateOrder | None = None,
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
            for row in rows if context.row_paths else ():
                if path := [*map(parse_label, context.row_paths.get(row.number, ()))]:
                    row.headings = tuple(path[:-1])
                    row.label = path[-1]._replace(total=any(label.total for label in path))
            _name_future_columns(rows, calendar)
            captions = (grid.title, *context.lead_in)
            standing = units.table if units and context.follows else context.scale
            units = Units(rows, captions, standing, units.currency if units else None)
            stated[table] = units.stated is not NO_SCALE
            timing = Timing(rows, captions, calendar)
            found.add(table, rows, units, timing, _typed(rows, timing, is_filing, date_order))
    titles = read_titles([grid.title for grid in grids], [context.section for context in contexts])
    tables = [
        (table, grid.title, context.section, context.paragraph, title.statement, title.scope)
        for table, (grid, context, title) in enumerate(zip(grids, contexts, titles, strict=True))
    ]
    cells = found.table(stated)
    is_accounts = is_filing or _are_accounts(cells)
    cells = cells if is_accounts else with_summed_totals(_without_unnamed_shares(cells))
    return Extracted(from_records(tables, TABLES), cells, is_accounts, calendar.period_end or found.latest())


def _typed(rows: list[Row], timing: Timing, is_filing: bool, order: DateOrder | None) -> dict[int, Typed]:
    """The columns that are headed by typed periods. A filing prints its own in full, month first."""
    if not is_filing:
        return typed_periods(rows[0].headers, order)
    if any(period.label for row in (rows[0], rows[-1]) for period in timing.of_row(row)):
        return {}
    return {column: own for column, own in typed_periods(rows[0].headers, "mdy").items() if own.period.end}


def _without_unnamed_shares(cells: pa.Table) -> pa.Table:
    """Outside accounts, "units" and "options" are things sold or chosen."""
    words = pc.binary_join_element_wise(pc.binary_join(cells["row_path"], " "), cells["column_label"], " ")
    unnamed = pc.and_not(
        pc.equal(cells["unit"], "shares"), pc.match_substring(words, "share", ignore_case=True)
    )
    return cells.set_column(CELLS.get_field_index("unit"), "unit", pc.if_else(unnamed, None, cells["unit"]))


def _are_accounts(cells: pa.Table) -> bool:
    labels = cells["row_label"].filter(cells["period_label"].is_valid()).unique()
    return names_statement_lines(labels[:MAX_STATEMENT_ROWS].to_pylist())


def _name_future_columns(rows: list[Row], calendar: Calendar) -> None:
    """In a schedule of payments, a coming year is what the column is about, not when it was measured."""
    for headers in {id(row.headers): row.headers for row in rows}.values():
        for column, header in enumerate(headers):
            if calendar.is_future(header.phrase):
                headers[column] = header._replace(series=without_scale(header.label), phrase=NO_TIME)


def _is_read_in_full(header: Header, period: Period, typed: Period) -> bool:
    """Whether the header needs no second reading, and keeps what its row and the calendar make of it."""
    phrase, end = header.phrase, typed.end
    if typed.form == "day" and end:
        return (phrase.year, phrase.month, phrase.day) == (end.year, end.month, end.day)
    return bool(period.end and (phrase.quarter or (period.months and phrase.year and phrase.month)))


def _fields(*names: str) -> pa.Schema:
    return pa.schema([CELLS.field(name) for name in names])


class _Found:
    """Cells as they are found. What a row's or a column's cells share is held once, and repeated by Arrow."""

    ROWS = _fields("table", "row", "row_label", "row_path", "indent", "bold", "total_row")
    COLUMNS = _fields(
        "column", "column_label", "column_path", "series", "basis", "derived", "total_column",
        "period_end", "period_months", "period_label", "period_form", "period_year", "period_order",
    )  # fmt: skip

    def __init__(self) -> None:
        self.rows: list[tuple[Any, ...]] = []
        self.columns: list[tuple[Any, ...]] = []
        self.cells: list[tuple[int, int, str, float, float | None, str | None]] = []

    def add(self, table: int, rows: list[Row], units: Units, timing: Timing, typed: dict[int, Typed]) -> None:
        places: dict[int, dict[int, int]] = {}  # for each list of periods, its columns' places in `columns`
        for row in rows:
            label, headers, row_place = row.label.text, row.headers, len(self.rows)
            path = [heading.text for heading in row.headings if not heading.dated]
            total = row.label.total or (not label and row is not rows[0])
            self.rows.append((table, row.number, label, [*path, label], len(path), row.bold, total))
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
                    series, period, derived = header.series, periods[column], header.derived
                    own = typed.get(column) if headers is rows[0].headers else None
                    if own and not _is_read_in_full(header, period, own.period):
                        series, period = own
                        derived = parse_header((series,)).derived  # "Dec" is a month here, not a decrease
                    about = header.label, header.path, series, header.basis, derived, header.total
                    self.columns.append((column, *about, *period))
                self.cells.append((row_place, known[key], box.text, value, scale, unit))

    def latest(self) -> date | None:
        place = self.COLUMNS.get_field_index("period_end")
        return max((column[place] for column in self.columns if column[place]), default=None)

    def table(self, stated: NDArray[np.bool_]) -> pa.Table:
        """The cells as CELLS, with every scale settled and applied."""
        if not self.cells:
            return from_records([], CELLS)
        row, column, text, values, scales, unit = zip(*self.cells, strict=True)
        printed, scale = np.array(values), np.array(scales, float)
        amount = (
            np.fromiter(map(_AMOUNT_UNITS.__contains__, unit), bool)
            & (scale != 1)
            & (printed.round(1) == printed)
        )
        table = np.array([record[0] for record in self.rows])[np.array(row)]
        scale = settle_scales(table, printed, scale, amount, stated)
        value = np.where(scale > 1, np.round(printed * scale, 3), printed)
        own: dict[str, Any] = {
            "text": text,
            "value": value,
            "scale": np.ma.masked_invalid(scale),
            "unit": unit,
        }
        arrays = {name: pa.array(values, CELLS.field(name).type) for name, values in own.items()}
        for records, schema, places in ((self.rows, self.ROWS, row), (self.columns, self.COLUMNS, column)):
            repeated = from_records(records, schema).take(pa.array(places, pa.int32()))
            arrays.update(zip(schema.names, repeated.columns, strict=True))
        arrays["total"] = pc.or_(arrays["total_row"], arrays["total_column"])
        return pa.Table.from_arrays([arrays[name] for name in CELLS.names], schema=CELLS)
