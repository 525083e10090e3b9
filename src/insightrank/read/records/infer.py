"""Typed columns to a table of records, with notes on all that was inferred."""

from collections import defaultdict

import numpy as np

from insightrank.errors import InputError
from insightrank.read.options import NO_TIME, TableOptions
from insightrank.read.records import column_names as names
from insightrank.read.records.columns import Column
from insightrank.read.records.date_columns import as_dates, counts_periods, is_yearless, join_date_parts
from insightrank.read.records.dimensions import as_dimension, beside_time, distinct_dimensions, is_exact
from insightrank.read.records.roles import Role, aggregation, infer_role
from insightrank.read.records.table import Dimension, Measure, Records, Timeline
from insightrank.read.records.timeline import build_timeline, daily_timeline, numbered_timeline
from insightrank.read.records.total_rows import total_rows
from insightrank.read.sheets.limits import MAX_LISTED_CELLS
from insightrank.read.sheets.sheet import Block


def infer_records(table: int, block: Block, columns: list[Column], options: TableOptions) -> Records:
    notes: list[str] = []
    skipped: dict[str, str] = {}
    totals = total_rows(columns, block.height)
    places = len(block.header) + np.flatnonzero(~totals)
    rows = len(places)
    if totals.any():
        columns = [column.keep(~totals) for column in columns]
        notes.append(f"total rows left out, so as not to count them twice: {totals.sum():,}")
    by_role = _by_role(columns, rows, options, notes, skipped)

    if options.dimensions:
        dimensions = [as_dimension(column) for column in by_role["dimension"]]
    else:
        dimensions = distinct_dimensions(by_role["dimension"], skipped)
    time = _time(by_role["time"], dimensions, rows, options, notes, skipped)
    if time and not options.dimensions:
        dimensions = beside_time(dimensions, time, rows, skipped)
    dates = next((column for column in by_role["time"] if time and column.name == time.name), None)
    days = daily_timeline(dates) if dates and time and time.grain != "day" and not options.grain else None
    exact = is_exact(dimensions, time, rows)
    summed: dict[Role, bool] = {"sum": True, "level": exact or not time, "average": False}
    measures = [
        Measure(c.name, c.place, c.values, summed[role], next(iter(c.units), None), role == "level")
        for role in summed
        for c in by_role[role]
    ]
    measures.sort(key=lambda measure: measure.column)

    source = block if block.height * len(block.body) <= MAX_LISTED_CELLS else None
    exact = exact and bool(measures)
    records = Records(table, rows, places, dimensions, time, days, measures, exact, notes, source)
    notes.insert(0, _summary(records))
    if skipped:
        notes.append("skipped: " + ", ".join(f"{name} ({reason})" for name, reason in skipped.items()))
    return records


def _by_role(
    columns: list[Column], rows: int, options: TableOptions, notes: list[str], skipped: dict[str, str]
) -> dict[Role, list[Column]]:
    given = _given_roles(columns, options)
    settled = [column for column in columns if given.get(column.place, "time") != "time"]
    others = [as_dates(c, insist=c.place in given) for c in columns if given.get(c.place, "time") == "time"]
    others = join_date_parts(others)
    if not options.time and not any(column.kind == "dates" for column in others):
        numbered = [c for c in others if names.is_only(c.name, names.PERIODS) and counts_periods(c)]
        given |= {column.place: "time" for column in numbered if len(numbered) == 1}

    by_role: dict[Role, list[Column]] = defaultdict(list)
    for column in sorted(settled + others, key=lambda column: column.place):
        role, reason = (
            (given[column.place], "") if column.place in given else _inferred(column, rows, options)
        )
        by_role[role].append(column)
        if reason:
            skipped[column.name] = reason
        if column.strays and reason in ("", "empty"):
            notes.append(_strays_note(column))
    return by_role


def _given_roles(columns: list[Column], options: TableOptions) -> dict[int, Role]:
    wanted: dict[str, Role | None] = dict.fromkeys(options.measures)
    wanted |= dict.fromkeys(options.dimensions, "dimension")
    wanted |= dict.fromkeys(options.sums, "sum")
    wanted |= dict.fromkeys(options.averages, "average")
    if options.time and options.time != NO_TIME:
        wanted[options.time] = "time"
    by_name = {column.name.casefold(): column for column in columns}
    roles = {}
    for name, role in wanted.items():
        if column := by_name.get(name.casefold()):
            roles[column.place] = role or aggregation(column)
            if (
                role == "time"
                and as_dates(column, insist=True).kind != "dates"
                and not counts_periods(column)
            ):
                raise InputError(f"column {column.name!r} holds no dates or years, so it cannot be the time")
            if role not in ("time", "dimension") and column.kind != "figures":
                raise InputError(f"column {column.name!r} holds no figures, so it cannot be a measure")
    return roles


def _inferred(column: Column, rows: int, options: TableOptions) -> tuple[Role, str]:
    role, reason = infer_role(column, rows)
    chosen = {"dimension": options.dimensions, "time": options.time, "skip": None}.get(role, options.measures)
    return ("skip", "not chosen") if chosen else (role, reason)


def _time(
    columns: list[Column],
    dimensions: list[Dimension],
    rows: int,
    options: TableOptions,
    notes: list[str],
    skipped: dict[str, str],
) -> Timeline | None:
    """The timeline of the first column of dates that is well filled, the finest first."""
    if columns and columns[0].kind == "figures":
        return numbered_timeline(columns[0])
    if any(len(dimension.labels) == rows for dimension in dimensions) and not options.time:
        # In a list of companies, the year that each was founded is no time series.
        skipped |= {c.name: "a year, not a measure" for c in columns if c.grain == "year"}
        columns = [column for column in columns if column.grain != "year"]
    columns = sorted(
        columns,
        key=lambda c: (
            is_yearless(c),
            names.mentions(c.name, names.BIRTHS),
            round(float(np.isnan(c.values).mean()), 1),
            c.grain == "year",
            not names.is_only(c.name, names.DATES | names.YEARS),
        ),
    )
    skipped |= {column.name: "another date; choose it with --time" for column in columns[1:]}
    time = build_timeline(columns[0], options.grain, notes) if columns else None
    if columns and not time:
        skipped[columns[0].name] = "under two whole periods"
    return time


def _strays_note(column: Column) -> str:
    example = next(iter(column.strays.values()))[:40]
    count = len(column.strays)
    return f"{column.name}: cells such as {example!r} are not {column.kind}, and count as blank: {count:,}"


def _summary(records: Records) -> str:
    time = records.time
    measures = [f"{m.name} ({'summed' if m.summed else 'averaged'})" for m in records.measures]
    dimensions = [f"{d.name} ({len(d.labels):,}{', kept apart' * d.apart})" for d in records.dimensions]
    parts = [
        f"{records.rows:,} {'rows, one for each combination' if records.exact else 'records'}",
        f"time: {time.name} by {time.grain}, {time.labels[0]} to {time.labels[-1]}" if time else "time: none",
        f"dimensions: {', '.join(dimensions) or 'none'}",
        f"measures: {', '.join(measures) or 'the number of rows'}",
    ]
    return "; ".join(parts)
