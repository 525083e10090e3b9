"""Grids to cells: each figure with its labels, scale, unit and period."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from insightrank.document import CELLS, TABLES, Grid, from_records
from insightrank.finance.line_items import names_statement_lines
from insightrank.finance.statements import Title, read_titles
from insightrank.parse.dates import DateOrder
from insightrank.parse.labels import MAX_NAME_WORDS, tidy
from insightrank.parse.periods import NO_TIME, parse_period
from insightrank.parse.scales import without_scale
from insightrank.read.accounts.settle import settle_accounts
from insightrank.read.arrow import with_columns
from insightrank.read.layout.context import Context, Table
from insightrank.read.layout.figures import Column, Figures, Found
from insightrank.read.layout.fiscal import Calendar, Period
from insightrank.read.layout.headers import Header, parse_header
from insightrank.read.layout.own_dollar import name_the_dollar
from insightrank.read.layout.recurring_scales import settle_scales
from insightrank.read.layout.row_labels import parse_label
from insightrank.read.layout.rows import Row, read_rows
from insightrank.read.layout.timing import Readings, Shared, Timing
from insightrank.read.layout.totals import with_summed_totals
from insightrank.read.layout.typed_periods import Typed, typed_periods
from insightrank.read.layout.units import Units

MAX_STATEMENT_ROWS = 300
VINTAGE = re.compile(
    r"(?:year|period) of originat|origination year|vintage|(?:accident|policy|underwriting) year"
    r"|^(?:and )?(?:prior|earlier)(?: to)?$",
    re.IGNORECASE,
)


class LaidOut(NamedTuple):
    """What the layout alone shows."""

    tables: list[Table]
    figures: Figures | None
    calendar: Calendar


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
    currency: str | None = None,
) -> Extracted:
    """The numeric cells of `grids`; a table's number is its place in the list.

    `period_end` is the report's own, and `annual` says that it ends a fiscal year. Without them a bare
    year has a `period_label` and no date, unless other columns show when years end. `currency` is the one
    that the text names for the whole report.
    """
    tables, figures, calendar = lay_out(grids, contexts, period_end, annual, is_filing, date_order)
    listed = [
        (number, title, context.section, context.paragraph, meaning.statement, meaning.scope)
        for number, (title, meaning, context, _) in enumerate(tables)
    ]
    if figures is None:
        return Extracted(
            from_records(listed, TABLES), from_records([], CELLS), is_filing, calendar.period_end
        )
    is_accounts = is_filing or any(figures.tags) or _are_accounts(figures)
    if is_accounts:
        settle_accounts(figures, tables, calendar)
    else:
        settle_scales(figures)
    name_the_dollar(figures, tables, currency)
    cells = figures.cells() if is_accounts else with_summed_totals(_without_unnamed_shares(figures))
    latest = calendar.period_end or pc.max(cells["period_end"]).as_py()
    return Extracted(from_records(listed, TABLES), cells, is_accounts, latest)


def lay_out(
    grids: Sequence[Grid],
    contexts: Sequence[Context] | None,
    period_end: date | None,
    annual: bool | None,
    is_filing: bool,
    date_order: DateOrder | None = None,
) -> LaidOut:
    contexts = contexts or [Context()] * len(grids)
    bodies = [read_rows(grid, is_filing) for grid in grids]
    phrases = ([header.phrase for header in rows[0].headers] for rows in bodies if rows)
    calendar = Calendar.learn(phrases, period_end, annual)
    meanings = read_titles([grid.title for grid in grids], [context.section for context in contexts])
    meanings = _told_apart(meanings, bodies)
    tables = [*map(Table, (grid.title for grid in grids), meanings, contexts, strict=True)]
    found, units, shared = Found(), None, Shared()
    for table, (grid, context, rows) in enumerate(zip(grids, contexts, bodies, strict=True)):
        if rows:
            for row in rows if context.row_paths else ():
                if path := [*map(parse_label, context.row_paths.get(row.number, ()))]:
                    row.headings = tuple(path[:-1])
                    row.label = path[-1]._replace(total=any(label.total for label in path))
            captions = (grid.title, *context.lead_in)
            _name_other_years(rows, captions, calendar)
            standing = units.table if units and context.follows else context.scale
            units = Units(rows, captions, context.notes, standing, units.currency if units else None)
            tables[table] = tables[table]._replace(scale=units.table)
            timing = Timing(rows, captions, calendar, shared)
            _add(found, table, rows, units, timing, _typed(rows, timing, is_filing, date_order))
    return LaidOut(tables, Figures(found) if found.figures else None, calendar)


def _told_apart(meanings: list[Title], bodies: Sequence[list[Row]]) -> list[Title]:
    """Of tables with the same rows, each is about what its corner names: a class, a segment."""
    alike: dict[tuple[str, ...], dict[int, str]] = defaultdict(dict)
    for table, (meaning, rows) in enumerate(zip(meanings, bodies, strict=True)):
        if len(rows) > 2 and rows[0].corner and not meaning.is_primary:
            subject = tidy(parse_period(without_scale(rows[0].corner[0]))[1])
            alike[tuple(row.label.text for row in rows[:3])][table] = subject
    meanings = meanings.copy()
    for subjects in alike.values():
        for table, subject in subjects.items() if len(set(subjects.values())) > 1 else ():
            scope = meanings[table].scope
            if subject[:1].isupper() and subject.count(" ") < MAX_NAME_WORDS and subject != scope:
                meanings[table] = meanings[table]._replace(scope=f"{scope}, {subject}" if scope else subject)
    return meanings


def _add(
    found: Found, table: int, rows: list[Row], units: Units, timing: Timing, typed: dict[int, Typed]
) -> None:
    places: dict[int, dict[int, int]] = {}  # for each list of periods, its columns' places in `found.columns`
    for row in rows:
        headers, periods, figures = row.headers, timing.of_row(row), units.of_row(row)
        known = places.setdefault(id(periods), {})
        for box, _, _, unit, _, _ in figures:
            key = column = box.column
            header = headers[column]
            # "2023" over both an amount and its share of the total
            if header.unlabelled and unit == "percent" and "%" not in row.boxes[0].text:
                key, header = -column, header._replace(series=f"{header.series} %".lstrip(), derived=True)
            if key not in known:
                known[key], readings = len(found.columns), periods[column]
                own = typed.get(column) if headers is rows[0].headers else None
                if own and not _is_read_in_full(header, readings.flow, own.period):
                    derived = parse_header((own.series,)).derived  # "Dec" is a month here, not a decrease
                    header = header._replace(series=own.series, derived=derived)
                    readings = Readings.settled(own.period)
                found.columns.append(Column(column, header, readings))
            found.column.append(known[key])
        found.figures += figures
        found.row += [len(found.rows)] * len(figures)
        found.rows.append(row)
        found.tables.append(table)


def _typed(rows: list[Row], timing: Timing, is_filing: bool, order: DateOrder | None) -> dict[int, Typed]:
    """The columns that are headed by typed periods. A filing prints its own in full, month first."""
    if not is_filing:
        return typed_periods(rows[0].headers, order)
    if any(own.flow.label for row in (rows[0], rows[-1]) for own in timing.of_row(row)):
        return {}
    return {column: own for column, own in typed_periods(rows[0].headers, "mdy").items() if own.period.end}


def _without_unnamed_shares(figures: Figures) -> pa.Table:
    """Outside accounts, "units" and "options" are things sold or chosen, and a price is not a share's."""
    cells, corners = figures.cells(), pa.array([" ".join(row.corner) for row in figures.rows])
    labels = pc.binary_join(cells["row_path"], " "), cells["column_label"], corners.take(figures.row)
    words = pc.binary_join_element_wise(*labels, " ")
    named = pc.match_substring_regex(words, r"(?i)share|\beps\b")
    plain = pc.replace_substring(cells["unit"], "/share", "")
    unit = pc.if_else(named, cells["unit"], pc.if_else(pc.equal(plain, "shares"), None, plain))
    return with_columns(cells, unit=unit)


def _are_accounts(figures: Figures) -> bool:
    dated = dict.fromkeys(figures.row[figures.of_periods("order") != 0].tolist())
    labels = dict.fromkeys(figures.rows[row].label.text for row in dated)
    return names_statement_lines(list(labels)[:MAX_STATEMENT_ROWS])


def _name_other_years(rows: list[Row], captions: Sequence[str], calendar: Calendar) -> None:
    """A year in which payments fall due, or loans were made, is what a column is about, not its period."""
    for headers in {id(row.headers): row.headers for row in rows}.values():
        words = [*captions[:2], *(header.series for header in headers)]
        by_vintage = (
            len(headers) > 5 and any(own.total for own in headers) and any(map(VINTAGE.search, words))
        )
        for column, header in enumerate(headers):
            phrase = header.phrase
            if calendar.is_future(phrase) or (by_vintage and phrase.year and not header.total):
                headers[column] = header._replace(series=without_scale(header.label), phrase=NO_TIME)


def _is_read_in_full(header: Header, period: Period, typed: Period) -> bool:
    """Whether the header needs no second reading, and keeps what its row and the calendar make of it."""
    phrase, end = header.phrase, typed.end
    if typed.form == "day" and end:
        return (phrase.year, phrase.month, phrase.day) == (end.year, end.month, end.day)
    return bool(period.end and (phrase.quarter or (period.months and phrase.year and phrase.month)))
