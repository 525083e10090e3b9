"""Which column of dates is the time of a table of records."""

import numpy as np

from insightrank.read.options import TableOptions
from insightrank.read.records import column_names as names
from insightrank.read.records.columns import Column
from insightrank.read.records.date_columns import is_yearless
from insightrank.read.records.dimensions import is_exact
from insightrank.read.records.table import Dimension, Timeline
from insightrank.read.records.timeline import build_timeline, numbered_timeline


def time_columns(
    columns: list[Column],
    dimensions: list[Dimension],
    rows: int,
    options: TableOptions,
    skipped: dict[str, str],
) -> list[Column]:
    """The columns of dates, with the one to take first: well filled, the finest, a start and not an end."""
    if columns and columns[0].kind == "figures":
        return columns[:1]
    if any(len(dimension.labels) > 0.9 * rows for dimension in dimensions) and not options.time:
        # In a list of companies, the year that each was founded is no time series.
        years = [c for c in columns if c.grain == "year" and len(np.unique(c.values)) < rows]
        years += [c for c in columns if c.grain == "year" and not names.is_only(c.name, names.YEARS)]
        skipped |= {c.name: "a year, not a measure" for c in years}
        columns = [column for column in columns if column.name not in skipped]
    if not options.time:
        skipped |= {c.name: "a year, not a measure" for c in columns if _is_year_of_origin(c)}
        columns = [column for column in columns if column.name not in skipped]
    in_utc = {c.place for c in columns if any(_is_local_day(other, c) for other in columns)}
    columns = sorted(
        columns,
        key=lambda c: (
            is_yearless(c),
            names.mentions(c.name, names.BIRTHS | names.UPDATES),
            round(float(np.isnan(c.values).mean()), 1),
            c.grain == "year",
            c.place in in_utc,
            not names.is_only(c.name, names.DATES | names.YEARS),
            names.mentions(c.name, names.ENDS),
            not names.mentions(c.name, names.STARTS),
        ),
    )
    skipped |= {column.name: "another date; choose it with --time" for column in columns[1:]}
    return columns


def _is_local_day(column: Column, stamps: Column) -> bool:
    """Whether a column called only "date" or the like is never over a day from `stamps`, which are in UTC."""
    if not stamps.is_utc or column.is_utc or column.grain != "day":
        return False
    return names.is_only(column.name, names.DATES) and not (np.abs(column.values - stamps.values) > 1).any()


def _is_year_of_origin(column: Column) -> bool:
    """Whether it says when each thing began. Cohorts, with as many rows each, are a series."""
    if column.grain != "year" or not names.mentions(column.name, names.BIRTHS):
        return False
    return bool(np.ptp(np.unique(column.values, return_counts=True)[1]))


def timeline_of(
    dates: Column, dimensions: list[Dimension], options: TableOptions, notes: list[str], counted: bool
) -> Timeline | None:
    if dates.kind == "figures":
        return numbered_timeline(dates)
    own_notes: list[str] = []
    time = build_timeline(dates, options.grain, own_notes, counted=counted)
    if own_notes and counted and dates.grain != "day":  # a panel's last year may have fewer members
        in_full = build_timeline(dates, options.grain, [])
        if is_exact(dimensions, in_full, len(dates.values)):
            return in_full
    notes += own_notes
    return time
