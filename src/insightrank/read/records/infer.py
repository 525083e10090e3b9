"""Typed columns to a table of records, with notes on all that was inferred."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from insightrank.errors import InputError
from insightrank.parse.currencies import is_money
from insightrank.read.options import NO_TIME, TableOptions
from insightrank.read.records import column_names as names
from insightrank.read.records.columns import Column
from insightrank.read.records.date_columns import (
    as_dates,
    counts_periods,
    counts_steps,
    join_date_parts,
)
from insightrank.read.records.dimensions import (
    as_dimension,
    beside_time,
    distinct_dimensions,
    holds_currencies,
    is_exact,
    names_kinds,
    numbers_groups,
)
from insightrank.read.records.measures import Shape, duration, settled_measures, without_missing_codes
from insightrank.read.records.panels import are_complements, counts_the_periods, is_sparse_panel
from insightrank.read.records.per_head import per_head_columns
from insightrank.read.records.roles import MEASURE_ROLES, Role, aggregation, infer_role, is_score
from insightrank.read.records.row_words import row_names, row_noun
from insightrank.read.records.table import Dimension, Measure, Records, Timeline, Whole
from insightrank.read.records.time_choice import time_columns, timeline_of
from insightrank.read.records.timeline import finer_timeline
from insightrank.read.records.total_rows import lists_records_again, total_rows
from insightrank.read.sheets.limits import MAX_LISTED_CELLS
from insightrank.read.sheets.sheet import Block

MAX_CROSS_TABLE = 30  # rows


def infer_records(table: int, block: Block, columns: list[Column], options: TableOptions) -> Records:
    notes: list[str] = []
    columns = [without_missing_codes(column, notes) for column in columns]
    totals = total_rows(columns, block.height)
    if totals.rows.any():
        named = f" ({', '.join(totals.labels[:3])}{' ...' * (len(totals.labels) > 3)})" * bool(totals.labels)
        notes.append(f"total rows left out, so as not to count them twice: {totals.rows.sum():,}{named}")
    source = block if block.height * len(block.body) <= MAX_LISTED_CELLS else None
    per_head = per_head_columns(block, columns)

    def of_rows(kept: NDArray[np.bool_], notes: list[str]) -> Records:
        own = columns if kept.all() else [column.keep(kept) for column in columns]
        places = len(block.header) + np.flatnonzero(kept)
        return replace(_records(table, own, places, totals.adding, per_head, options, notes), source=source)

    records = of_rows(~totals.rows if not totals.rows.all() else totals.rows, notes)
    if totals.whole and records.time:
        column, code = totals.whole
        whole = of_rows(column.codes == code, [])
        if whole.exact and whole.time:
            return replace(records, whole=Whole(column.name, column.labels[code], whole))
    return records


def _records(
    table: int,
    columns: list[Column],
    places: NDArray[np.int64],
    adding: set[int],
    per_head: set[int],
    options: TableOptions,
    notes: list[str],
) -> Records:
    rows, skipped = len(places), dict[str, str]()
    by_role = _by_role(columns, rows, options, notes, skipped)
    if not (options.columns or any(map(by_role.get, MEASURE_ROLES))):  # then scores are what it measures
        by_role["average"] = [column for column in by_role["dimension"] if is_score(column)]
        by_role["dimension"] = [column for column in by_role["dimension"] if not is_score(column)]
    if options.dimensions:
        dimensions = [as_dimension(column) for column in by_role["dimension"]]
    else:
        dimensions = distinct_dimensions(by_role["dimension"], skipped)
    dimensions = _in_one_currency(by_role, dimensions, skipped)
    if not options.columns:
        by_role["average"] = [
            own for own in by_role["average"] if not numbers_groups(own, dimensions, skipped)
        ]

    dated = time_columns(by_role["time"], dimensions, rows, options, skipped)
    dates, time, counted = next(iter(dated), None), None, False
    if dates:
        counted = bool(by_role["sum"] or dates.grain == "day" or not any(map(by_role.get, MEASURE_ROLES)))
        time = timeline_of(dates, dimensions, options, notes, counted)
    if dates and not time:
        skipped[dates.name], dates = "under two whole periods", None
    if time and not options.dimensions:
        dimensions = beside_time(dimensions, time, rows, skipped)
    if time and not options.columns:
        _skip_counters(by_role, dimensions, time, skipped)

    exact = is_exact(dimensions, time, rows) and any(map(by_role.get, MEASURE_ROLES))
    is_listed = any(len(own.labels) > 0.9 * rows for own in dimensions)
    if not (time or is_listed or by_role["sum"] or rows <= MAX_CROSS_TABLE):
        exact = False  # each subject under each condition: measurements, with their noise
    if time and any(names.is_only(own.name, names.CALENDAR) for own in dimensions):
        exact = False  # the days of each month are no members of a panel
    chosen = {name.casefold() for name in (*options.sums, *options.averages)}
    given = {column.place for column in columns if column.name.casefold() in chosen}
    measures = settled_measures(by_role, Shape(dimensions, time, dates, exact, adding, given, per_head))
    if dates and not (exact or options.measures) and (lasted := duration(dates, dated[1:])):
        measures.append(lasted)
        del skipped[lasted.sources[1]]
    # Beside measures with names of their own, a "metric" or "scenario" only says what a record is about.
    if not (exact or (len(measures) == 1 and names.mentions(measures[0].name, names.ANY_FIGURE))):
        dimensions = [replace(own, apart=own.apart and not names_kinds(own)) for own in dimensions]
    if not exact:
        relisting = {own.place for own in by_role["dimension"] if lists_records_again(own, columns)}
        dimensions = [replace(own, apart=own.apart or own.column in relisting) for own in dimensions]
    if dates and measures and not exact:
        dimensions = [
            replace(own, apart=own.apart or are_complements(own, measures[0], dates)) for own in dimensions
        ]

    records = Records(table, rows, places, dimensions, time, None, measures, exact, notes, None)
    records = replace(records, noun=row_noun(columns, skipped), row_names=row_names(columns, skipped))
    if dates and time and not exact and dates.grain != "day":
        records = replace(records, sparse_panel=is_sparse_panel(dimensions, time))
    if dates and time and dates.kind == "dates" and not (options.grain or exact):
        records = replace(
            records,
            days=finer_timeline(dates, "day", counted) if time.grain != "day" else None,
            months=finer_timeline(dates, "month", counted) if time.grain in ("quarter", "year") else None,
            dates=dates.values if dates.grain == "day" else None,
        )
    notes.insert(0, _summary(records))
    if skipped:
        notes.append("skipped: " + ", ".join(f"{name} ({reason})" for name, reason in skipped.items()))
    return records


def _skip_counters(
    by_role: dict[Role, list[Column]], dimensions: list[Dimension], time: Timeline, skipped: dict[str, str]
) -> None:
    counters = [own.name for own in by_role["average"] if counts_the_periods(own, dimensions, time)]
    if len(counters) < sum(len(by_role[role]) for role in MEASURE_ROLES):
        skipped |= dict.fromkeys(counters, f"rises by one each {time.grain}")
        by_role["average"] = [own for own in by_role["average"] if own.name not in counters]


def _in_one_currency(
    by_role: dict[Role, list[Column]], dimensions: list[Dimension], skipped: dict[str, str]
) -> list[Dimension]:
    """Where an amount is given both in each row's currency and in one for all, only the second is kept."""
    currency = next((own for own in dimensions if holds_currencies(own.name, own.labels)), None)
    measures = [column for role in MEASURE_ROLES for column in by_role[role]]
    converted = [{*names.name_words(own.name)} for own in measures if is_money(own.unit)]
    local = {
        own.name for own in measures if any({*names.name_words(own.name)} < words for words in converted)
    }
    if not (currency and local):
        return dimensions
    skipped |= dict.fromkeys(local, "in several currencies") | {currency.name: "converted already"}
    for role in MEASURE_ROLES:
        by_role[role] = [column for column in by_role[role] if column.name not in local]
    return [own for own in dimensions if own is not currency]


def _by_role(
    columns: list[Column], rows: int, options: TableOptions, notes: list[str], skipped: dict[str, str]
) -> dict[Role, list[Column]]:
    given = _given_roles(columns, options)
    settled = [column for column in columns if given.get(column.place, "time") != "time"]
    others = [as_dates(c, insist=c.place in given) for c in columns if given.get(c.place, "time") == "time"]
    others = join_date_parts(others)
    if not options.time and not any(column.kind == "dates" for column in others):
        numbered = [c for c in others if names.is_only(c.name, names.PERIODS) and counts_periods(c)]
        numbered = numbered or [c for c in others if names.is_only(c.name, names.STEPS) and counts_steps(c)]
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


def _how(measure: Measure) -> str:
    if measure.level and measure.summed:
        return "a running total" if measure.running else "summed, but not over time"
    weighted = f", weighted by {measure.weights.name}" if measure.weights else ""
    return "summed" if measure.summed else f"averaged{weighted}"


def _strays_note(column: Column) -> str:
    example = next(iter(column.strays.values()))[:40]
    count = len(column.strays)
    return f"{column.name}: cells such as {example!r} are not {column.kind}, and count as blank: {count:,}"


def _summary(records: Records) -> str:
    time = records.time
    measures = [f"{m.name} ({_how(m)})" for m in records.measures]
    dimensions = [f"{d.name} ({len(d.labels):,}{', kept apart' * d.apart})" for d in records.dimensions]
    parts = [
        f"{records.rows:,} {'rows, one for each combination' if records.exact else 'records'}",
        f"time: {time.name} by {time.grain}, {time.labels[0]} to {time.labels[-1]}" if time else "time: none",
        f"dimensions: {', '.join(dimensions) or 'none'}",
        f"measures: {', '.join(measures) or 'the number of rows'}",
    ]
    return "; ".join(parts)
