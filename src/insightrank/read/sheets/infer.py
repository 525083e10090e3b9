"""Typed columns to a table of records, with notes on all that was inferred."""

import math
from dataclasses import replace

import numpy as np

from insightrank.errors import InputError
from insightrank.read.sheets import names
from insightrank.read.sheets.calendars import as_dates, is_yearless, join_date_parts
from insightrank.read.sheets.columns import Column
from insightrank.read.sheets.labels import figure_labels
from insightrank.read.sheets.limits import MAX_LISTED_CELLS
from insightrank.read.sheets.options import NO_TIME, TableOptions
from insightrank.read.sheets.records import Dimension, Measure, Records, Timeline, implies
from insightrank.read.sheets.roles import Role, aggregation, infer_role
from insightrank.read.sheets.sheet import Block
from insightrank.read.sheets.timeline import build_timeline
from insightrank.read.sheets.totals import total_rows

MIN_FILLED = 0.5  # of all combinations, for rows that never repeat one to be a summary and not sparse records
MAX_KINDS = 50


def infer_records(table: int, block: Block, columns: list[Column], options: TableOptions) -> Records:
    notes: list[str] = []
    rows = block.height
    totals = total_rows(columns, rows)
    if totals.any():
        columns, rows = [column.keep(~totals) for column in columns], int((~totals).sum())
        notes.append(f"total rows left out, so as not to count them twice: {totals.sum():,}")
    given = _given_roles(columns, options)
    columns = [
        as_dates(c, given.get(c.place) == "time") if given.get(c.place, "time") == "time" else c
        for c in columns
    ]
    columns = (
        join_date_parts(columns)
        if not any(c.place in given and c.kind == "dates" and given[c.place] != "time" for c in columns)
        else columns
    )

    by_role: dict[Role, list[Column]] = {}
    skipped: dict[str, str] = {}
    for column in columns:
        role, reason = (
            (given[column.place], "") if column.place in given else _inferred(column, rows, options)
        )
        by_role.setdefault(role, []).append(column)
        if reason:
            skipped[column.name] = reason
        if column.strays and reason in ("", "empty"):
            notes.append(_strays_note(column))

    dimensions = _dimensions(by_role.get("dimension", []), bool(options.dimensions), skipped)
    time = _time(by_role.get("time", []), dimensions, rows, options, notes, skipped)
    if time and not options.dimensions:
        dimensions = _beside_time(dimensions, time, rows, skipped)
    exact = _is_exact(dimensions, time, rows)
    measures = [
        Measure(
            c.name,
            c.place,
            c.values,
            role == "sum" or (role == "level" and (exact or not time)),
            next(iter(c.units), None),
            role == "level",
        )
        for role in ("sum", "level", "average")
        for c in by_role.get(role, [])
    ]
    measures.sort(key=lambda measure: measure.column)
    places = len(block.header) + np.flatnonzero(~totals)
    source = block if block.height * len(block.body) <= MAX_LISTED_CELLS else None
    exact = exact and bool(measures)
    records = Records(table, rows, places, dimensions, time, measures, exact, notes, source)
    notes.insert(0, _summary(records))
    if skipped:
        notes.append("skipped: " + ", ".join(f"{name} ({reason})" for name, reason in skipped.items()))
    return records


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
            if role == "time" and as_dates(column, insist=True).kind != "dates":
                raise InputError(f"column {column.name!r} holds no dates or years, so it cannot be the time")
            if role not in ("time", "dimension") and column.kind != "figures":
                raise InputError(f"column {column.name!r} holds no figures, so it cannot be a measure")
    return roles


def _inferred(column: Column, rows: int, options: TableOptions) -> tuple[Role, str]:
    role, reason = infer_role(column, rows)
    chosen = {"dimension": options.dimensions, "time": options.time, "skip": None}.get(role, options.measures)
    return ("skip", "not chosen") if chosen else (role, reason)


def _dimensions(columns: list[Column], chosen: bool, skipped: dict[str, str]) -> list[Dimension]:
    """Of two columns that name the same groups, such as a country and its code, the wordier is kept."""
    dimensions = sorted(
        map(_dimension, columns), key=lambda d: -sum(map(str.isalpha, "".join(d.labels[:20])))
    )
    kept: list[Dimension] = []
    for dimension in dimensions:
        same_size = (other for other in kept if len(other.labels) == len(dimension.labels) and not chosen)
        twin = next((o for o in same_size if implies(o, dimension) and implies(dimension, o)), None)
        if twin:
            skipped[dimension.name] = f"the same groups as {twin.name}"
            kept[[other is twin for other in kept].index(True)] = replace(
                twin, apart=twin.apart or dimension.apart
            )
        else:
            kept.append(dimension)
    order = [column.name for column in columns]
    return sorted(kept, key=lambda dimension: order.index(dimension.name))


def _dimension(column: Column) -> Dimension:
    labels, codes = (column.labels, column.codes) if column.kind == "labels" else figure_labels(column.values)
    if column.kind == "dates":
        labels = [str(np.datetime64(int(day), "D"))[: 4 if column.grain == "year" else 10] for day in labels]
    apart = names.is_only(column.name, names.KINDS | {"name"}) and names.mentions(column.name, names.KINDS)
    return Dimension(column.name, labels, codes, apart and len(labels) <= MAX_KINDS)


def _time(
    columns: list[Column],
    dimensions: list[Dimension],
    rows: int,
    options: TableOptions,
    notes: list[str],
    skipped: dict[str, str],
) -> Timeline | None:
    """The timeline of the first column of dates that is well filled, the finest first."""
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


def _beside_time(
    dimensions: list[Dimension], time: Timeline, rows: int, skipped: dict[str, str]
) -> list[Dimension]:
    """Without the dimensions that only name the row or its period."""
    periods = Dimension(time.name, time.labels, time.codes)
    kept = []
    for dimension in dimensions:
        if len(dimension.labels) > 0.9 * rows and rows > len(time.labels):
            skipped[dimension.name] = "an id"
        elif implies(periods, dimension) and len(time.labels) > 2:
            skipped[dimension.name] = f"follows from {time.name}"
        else:
            kept.append(dimension)
    return kept


def _is_exact(dimensions: list[Dimension], time: Timeline | None, rows: int) -> bool:
    """Whether each row has its own combination of dimensions and period, and most combinations occur."""
    axes = [Dimension(time.name, time.labels, time.codes)] if time else []
    for dimension in sorted(dimensions, key=lambda dimension: -len(dimension.labels)):
        if math.prod(len(axis.labels) for axis in axes) > rows / MIN_FILLED:
            return False
        if not any(implies(axis, dimension) for axis in axes):
            axes.append(dimension)
    combinations = math.prod(len(axis.labels) for axis in axes)
    if not axes or not rows / 1.1 <= combinations <= rows / MIN_FILLED:
        return False
    key = np.zeros(rows, dtype=np.int64)
    for axis in axes:
        key = key * (len(axis.labels) + 1) + axis.codes + 1
    key = key[time.codes >= 0] if time else key
    return len(np.unique(key)) == len(key)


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
