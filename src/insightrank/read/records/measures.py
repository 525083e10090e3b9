"""How each measure adds up, by the evidence of its values and the table's shape."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from insightrank.read.records import column_names as names
from insightrank.read.records.columns import Column
from insightrank.read.records.roles import MEASURE_ROLES, Role
from insightrank.read.records.table import PROBE_ROWS, Dimension, Measure, Timeline, combined, count_distinct

Floats = NDArray[np.float64]

MISSING_CODES = (-99, -999, -9999, -99999, -999.9, -99.9, -99.99, 999, 9999, 99999, 999999, 9999999)
MAX_SCORE = 10
MIN_RUNNING = 6  # dates of a series that never falls, for that to be no accident
MANY_MEMBERS = 15
UNEVEN = 4  # times the median: the largest of many countries' totals is beyond it, and of their rates is not


@dataclass(frozen=True)
class Shape:
    dimensions: list[Dimension]
    time: Timeline | None
    dates: Column | None  # what `time` was made from
    exact: bool
    adding: set[int]  # the places of the columns that a total row adds up
    given: set[int]  # and of those that the user said to sum or average
    per_head: set[int]  # and of those that the table says are per head, outside their names

    @cached_property
    def runs(self) -> tuple[NDArray[np.intp], NDArray[np.bool_]] | None:
        return _runs(self)


def without_missing_codes(column: Column, notes: list[str]) -> Column:
    """The column with blanks for a pile of figures such as -999 that lies far from all the rest."""
    if column.kind != "figures" or np.isnan(column.values).all():
        return column
    for code in {float(np.nanmin(column.values)), float(np.nanmax(column.values))} & {*MISSING_CODES}:
        coded = column.values == code
        rest = column.values[~coded & ~np.isnan(column.values)]
        if not len(rest):
            continue
        gap, repeated = np.abs(rest - code).min(), coded.sum() > 1
        is_far = gap > 2 * np.ptp(rest) or (code < 0 <= rest.min() and repeated)
        if is_far and (repeated or (code < 0 and len(rest) >= MANY_MEMBERS)):
            notes.append(
                f"{column.name}: {code:g} is taken to mean missing, and counts as blank: {coded.sum():,}"
            )
            column = replace(column, values=np.where(coded, np.nan, column.values))
    return column


def settled_measures(by_role: dict[Role, list[Column]], shape: Shape) -> list[Measure]:
    columns = [(column, role) for role in MEASURE_ROLES for column in by_role[role]]
    if not any(names.mentions(own.name, names.SURE_AMOUNTS | names.QUANTITIES) for own, _ in columns):
        columns = [(own, "average" if _may_be_per_head(own, role, shape) else role) for own, role in columns]
    measures = [_measure(column, role, shape) for column, role in columns]
    measures.sort(key=lambda measure: measure.column)
    return [
        own if own.column in shape.given else replace(own, weights=_denominator(own, measures, shape))
        for own in measures
    ]


def _may_be_per_head(column: Column, role: Role, shape: Shape) -> bool:
    """Whether countries' figures are too alike to be their totals."""
    members = next((own for own in shape.dimensions if names.is_only(own.name, names.TERRITORIES)), None)
    if role not in ("sum", "amount") or not (shape.exact and members) or column.place in shape.given:
        return False
    known = ~np.isnan(column.values) & (members.codes >= 0)
    if shape.time and known.any():  # growth over the years is no difference in size
        known &= shape.time.codes == np.bincount(shape.time.codes[known] + 1).argmax() - 1
    sizes = np.bincount(members.codes[known], np.abs(column.values[known]))
    sizes = sizes[sizes > 0]
    return len(sizes) > 2 and bool(sizes.max() <= UNEVEN * np.median(sizes))


def _measure(column: Column, role: Role, shape: Shape) -> Measure:
    plain = Measure(column.name, column.place, column.values, role == "sum", column.unit)
    plain = replace(plain, unread=sum(any(map(str.isdigit, text)) for text in column.strays.values()))
    if column.place in shape.given:
        return plain
    if (role == "average" or column.place in shape.per_head) and column.place not in shape.adding:
        return replace(plain, summed=False)
    if column.place not in shape.adding and not _adds_up(column, role, shape):
        return replace(plain, summed=False)
    run = shape.runs if shape.dates and (role == "level" or _may_never_fall(column, shape)) else None
    never_falls = run is not None and _never_falls(column.values, *run)
    if role != "level" and not never_falls:
        return replace(plain, summed=True)
    if shape.time and run is None:  # several rows of one date: balances of different things, perhaps
        return replace(plain, summed=False, level=True)
    is_daily = shape.dates is not None and shape.dates.grain == "day" and not shape.exact
    running = never_falls and (is_daily or names.mentions(column.name, names.RUNNING - {"total"}))
    closing = _closing(shape.time, *run) if run and shape.time and not shape.exact else None
    return replace(plain, summed=True, level=True, running=running, closing=closing)


def _adds_up(column: Column, role: Role, shape: Shape) -> bool:
    """Whether the values and the table allow, or for a doubtful name bear out, that a sum means something."""
    values = column.values[:: max(1, len(column.values) // PROBE_ROWS)]
    values = values[~np.isnan(values)]
    if column.units and role != "amount":
        return True
    if not len(values) or (role != "sum" and np.abs(values).max() <= 1 and (values % 1).any()):  # fractions
        return False
    is_score = not (values % 1).any() and values.min() >= 0 and values.max() <= MAX_SCORE
    if is_score and role != "sum" and len(values) >= MANY_MEMBERS and not shape.exact:
        return False
    members = max((len(own.labels) for own in shape.dimensions), default=0)
    if shape.exact and (members >= MANY_MEMBERS or (role != "sum" and not shape.time)):
        return bool(np.abs(values).max() > UNEVEN * np.median(np.abs(values)))
    if role != "amount":
        return True
    is_log = shape.dates is not None and shape.dates.grain == "day"
    return bool(shape.time and (shape.exact or is_log)) and not names.mentions(column.name, names.PAY)


def _may_never_fall(column: Column, shape: Shape) -> bool:
    """A quick look, so that a million records are sorted only if they have a row for each series and date."""
    assert shape.dates
    rows = min(len(column.values), PROBE_ROWS)
    heads = [replace(own, codes=own.codes[:rows]) for own in shape.dimensions]
    series, dates = combined(heads, rows), shape.dates.values[:rows]
    order = np.lexsort((dates, series))
    return not (np.diff(column.values[:rows][order])[np.diff(series[order]) == 0] < 0).any()


def _runs(shape: Shape) -> tuple[NDArray[np.intp], NDArray[np.bool_]] | None:
    """(the rows by series and date, whether each is followed by one of its series); None if dates repeat."""
    assert shape.dates
    series, dates = combined(shape.dimensions, len(shape.dates.values)), shape.dates.values
    if not shape.exact and 2 * count_distinct(series) > len(series) + (len(series) > 1):  # few recur
        return None
    order = np.lexsort((dates, series))
    goes_on = np.diff(series[order]) == 0
    repeats = (goes_on & (np.diff(dates[order]) == 0)).any()
    return (order, goes_on) if shape.exact or not repeats else None


def _never_falls(values: Floats, order: NDArray[np.intp], goes_on: NDArray[np.bool_]) -> bool:
    steps = np.diff(values[order])[goes_on]
    return not (steps < 0).any() and bool((steps > 0).sum() >= MIN_RUNNING * (1 + np.sum(~goes_on)) / 2 + 2)


def _closing(time: Timeline, order: NDArray[np.intp], goes_on: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Each series' last row of each period."""
    closing = np.empty(len(order), dtype=bool)
    closing[order] = np.append(~goes_on | (np.diff(time.codes[order]) != 0), True)
    return closing


def _denominator(rate: Measure, measures: list[Measure], shape: Shape) -> Measure | None:
    """The count that a rate is a share of: the one that makes whole numbers of it, or else the only one."""
    counts = [own for own in measures if own.summed and not own.unit and not (own.values < 0).any()]
    counts = [own for own in counts if (own.values[~np.isnan(rate.values)] > 0).all()]
    people = [own for own in counts if names.mentions(own.name, frozenset({"pop", "population"}))]
    if rate.summed or rate.level or not counts or not shape.dimensions:
        return None
    if not (rate.unit == "percent" or names.mentions(rate.name, names.SHARES)):
        is_per_head = names.mentions(rate.name, frozenset({"capita", "percap", "expectancy", "life"}))
        return people[0] if is_per_head and len(people) == 1 else None
    head = slice(PROBE_ROWS)
    for whole in counts:
        made = rate.values[head] * whole.values[head]
        for part, scale in ((part, scale) for part in counts if part is not whole for scale in (1, 100)):
            if np.mean(np.abs(made / scale - part.values[head]) <= 0.02 * part.values[head]) > 0.9:
                return whole
    return people[0] if len(people) == 1 else counts[0] if len(counts) == 1 else None


def duration(start: Column, others: list[Column]) -> Measure | None:
    """The days from `start` to the date that ends each record, if one of `others` is never before it."""
    for end in sorted(others, key=lambda own: not names.mentions(own.name, names.ENDS)):
        if end.grain != "day" or start.grain != "day" or names.mentions(end.name, names.UPDATES):
            continue
        days = end.values - start.values
        known = days[~np.isnan(days)]
        least = 0.8 if names.mentions(end.name, names.ENDS) else 0.98  # of them in order
        if len(known) > MIN_RUNNING and np.mean(known >= 0) >= least and np.ptp(known) > 1:
            name = f"days from {_event(start.name)} to {_event(end.name)}"
            return Measure(name, end.place, days, False, sources=(start.name, end.name))
    return None


def _event(name: str) -> str:
    """ "opened_at" is "opened"."""
    words = [word for word in names.name_words(name) if word not in names.DATES | {"at", "on"}]
    return " ".join(words) or name
