"""Dates rolled up to whole periods."""

import math
from datetime import date
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from insightrank.errors import InputError
from insightrank.parse.dates import MONTHS_IN, Grain, Span
from insightrank.read.records.categories import figure_labels
from insightrank.read.records.columns import EPOCH_ORDINAL, Column
from insightrank.read.records.date_columns import is_yearless
from insightrank.read.records.table import Timeline
from insightrank.read.sheets.limits import MAX_PERIODS

Days = NDArray[np.int64]

DAYS: dict[Grain, float] = {"day": 1, "week": 7, "month": 30.4, "quarter": 91.3, "year": 365.25}
FIRST_DAY, LAST_DAY = 1 - EPOCH_ORDINAL, date(9998, 12, 31).toordinal() - EPOCH_ORDINAL
MAX_DAYS = 4_000
UNFINISHED_FIGURES = 0.7  # of the figures of the period before: with less, a period may not be over
UNFINISHED_RECORDS = 0.7  # the same, of the records that a whole period would have
MONDAY = 4  # the first one of 1970, in days
TO_THURSDAY = 3
CYCLES = {"day": 7, "month": 12, "quarter": 4}
BUSY_DAY = 5  # records; with fewer, a day without any is chance, not a closed day


def build_timeline(
    column: Column, grain: Grain | None, notes: list[str], most: int = MAX_PERIODS, counted: bool = False
) -> Timeline | None:
    """The column's whole periods, or None when there are fewer than two.

    Where the records are `counted` or summed, a first or last period with far fewer of them is not whole.
    """
    if column.grain == "period":
        return numbered_timeline(column)
    dated = (column.values >= FIRST_DAY) & (column.values <= LAST_DAY)
    if not dated.any():
        return None
    origin = int(column.values[dated].min())
    offsets = np.where(dated, column.values - origin + 1, 0).astype(np.int32)  # 0 for no date
    counts = np.bincount(offsets)
    days = np.flatnonzero(counts[1:]) + origin
    if column.grain != "year":
        days = _without_strays(days, counts[days - origin + 1], column.name, notes)
    rows = counts[days - origin + 1]

    native = native_grain(days, column.grain)
    grain = grain or _rolled_up(native, days, int(rows.sum()))
    if DAYS[grain] < DAYS[native]:
        raise InputError(f"column {column.name!r} holds {native}s, which cannot be split into {grain}s")
    if column.grain == "week" and grain != "week":  # a numbered week is of its Thursday's month and year
        days, origin = days + TO_THURSDAY, origin + TO_THURSDAY
    anchor = int(days[0]) % 7 if native == "week" else MONDAY
    day_steps = _steps(days, grain, anchor)
    steps = np.unique(day_steps)
    if len(steps) > most:
        raise InputError(f"column {column.name!r} spans over {most:,} {grain}s; choose a longer --grain")
    starts, stops = _start(steps, grain, anchor), _start(steps + 1, grain, anchor)
    yearless = is_yearless(column)
    labels = [
        column.period_names.get(start) or Span(date.fromordinal(max(1, start + EPOCH_ORDINAL)), grain).label
        for start in starts.tolist()
    ]

    whole = np.ones(len(steps), dtype=bool)
    if grain != native and len(days) > 1:
        usual_gap = np.quantile(np.diff(days), 0.95)
        whole[0] &= days[0] - starts[0] < usual_gap + (native == "day")  # a month may open with a holiday
        shortfall = stops - days[day_steps.searchsorted(steps, side="right") - 1]  # of each period's last day
        usual_shortfall = np.quantile(shortfall[:-1], 0.75) if len(steps) > 2 else 0
        whole[-1] &= shortfall[-1] <= max(usual_gap + 3 * (native in MONTHS_IN), usual_shortfall)
    place = steps.searchsorted(day_steps)
    if counted and len(steps) > 2:
        in_period = np.bincount(place, rows)
        whole[0] &= not _is_short(in_period, CYCLES.get(grain, 0))
        whole[-1] &= not _is_short(in_period[::-1], CYCLES.get(grain, 0))
    notes += [
        f"{labels[period]} is incomplete, so it is left out of comparisons over time"
        for period in np.flatnonzero(~whole)
    ]
    if whole.sum() < 2:
        return None
    codes = np.full(len(counts), -1, np.int32)
    codes[days - origin + 1] = np.where(whole, whole.cumsum() - 1, -1)[place]
    exposure = _exposure(np.bincount(place, rows), np.bincount(place), stops - starts, whole, rows)
    kept = np.flatnonzero(whole).tolist()
    fiscal = yearless or column.is_fiscal
    ends = [None if fiscal else date.fromordinal(int(stops[period]) - 1 + EPOCH_ORDINAL) for period in kept]
    edges = [Span(date.fromordinal(max(1, int(day) + EPOCH_ORDINAL)), "day").label for day in days[[0, -1]]]
    span = " to ".join(edges if grain == "week" else (labels[0], labels[-1]))
    footnoted = frozenset(n for n, period in enumerate(kept) if int(starts[period]) in column.footnoted)
    shown = [labels[period] for period in kept]
    return Timeline(column.name, grain, span, shown, ends, steps[whole], exposure, codes[offsets], footnoted)


def includes_today(end: date, days: float) -> bool:
    """Whether the period of so many `days` that ends on `end` has begun and is not over."""
    return 0 <= (end - date.today()).days < math.ceil(days)


def falls_short(last: np.ndarray, before: np.ndarray) -> bool:
    """Whether a period's figures are so far below those of the one before as to be of a part of it."""
    last, before = (np.abs(own[~np.isnan(own)]) for own in (last, before))
    return bool(len(last) and len(before) and last.mean() < UNFINISHED_FIGURES * before.mean())


def unfinished_note(label: str, surely: bool = True) -> str:
    return f"{label} {'is not' if surely else 'may not be'} over, so it is left out of comparisons over time"


def _is_short(records: np.ndarray, cycle: int) -> bool:
    """Whether the first period has far fewer records than its neighbours, its season and chance explain."""
    expected = min(records[1], records[1] ** 2 / records[2], *records[cycle : cycle + 1 if cycle else 0])
    return bool(records[0] < UNFINISHED_RECORDS * expected and records[0] < expected - 4 * np.sqrt(expected))


def finer_timeline(column: Column, grain: Literal["day", "month"], counted: bool) -> Timeline | None:
    """The column by day or by month, if its dates are that fine and not too many."""
    if column.kind != "dates" or column.grain not in ("day", grain):
        return None
    try:
        finer = build_timeline(column, grain, [], MAX_DAYS, counted)
    except InputError:
        return None
    return finer if finer and np.median(np.diff(finer.steps)) == 1 else None


def numbered_timeline(column: Column) -> Timeline | None:
    """Periods that have an order and no dates: "week 1", "week 2"; "H1 2020", "H2 2020"."""
    numbers, codes = figure_labels(column.values)
    if len(numbers) < 2:
        return None
    steps = np.array(numbers, dtype=np.int64)
    labels = [column.period_names.get(step, f"{column.name} {step}") for step in steps.tolist()]
    span, ends = f"{labels[0]} to {labels[-1]}", [None] * len(steps)
    footnoted = frozenset(np.flatnonzero(np.isin(steps, [*column.footnoted])).tolist())
    return Timeline(
        column.name, "period", span, labels, [*ends], steps, np.ones(len(steps)), codes, footnoted
    )


def _without_strays(days: Days, rows: Days, name: str, notes: list[str]) -> Days:
    """Drop the few dates, such as 1900-01-01 for "unknown", that lie far outside all the others."""
    share = rows.cumsum() / rows.sum()
    early, late = days[share.searchsorted([0.02, 0.98])]
    reach = max(2 * (late - early), 366)
    near = (days >= early - reach) & (days <= late + reach)
    if not near.all():
        example = date.fromordinal(int(days[~near][0]) + EPOCH_ORDINAL)
        notes.append(
            f"{name}: {rows[~near].sum():,} dates far from the rest, such as {example}, count as blank"
        )
    return days[near]


def native_grain(days: Days, typed: Grain) -> Grain:
    """The longest period that no two dates share, provided that they fall at its regular intervals."""
    if len(days) < 2:
        return typed
    shortest = np.diff(days).min()
    if shortest < 26:
        return "week" if not (np.diff(days) % 7).any() else typed
    grain: Grain = "year" if shortest >= 360 else "quarter" if shortest >= 86 else "month"
    if typed == "day" and np.diff(days).max() > 4 * shortest and np.ptp(_steps(days, "month", MONDAY) % 3):
        grain = "month"  # the dates of events, which stand for no longer period
    if len(np.unique(_steps(days, grain, MONDAY))) < len(days):
        return "week" if not (np.diff(days) % 7).any() else typed
    return typed if typed in MONTHS_IN else grain


def _rolled_up(native: Grain, days: Days, rows: int) -> Grain:
    span = int(days[-1] - days[0]) + 1
    if native == "week" and len(days) <= 160:
        return native
    if native in MONTHS_IN:
        return native if len(days) <= (MAX_PERIODS if rows <= 100 * len(days) else 240) else "year"
    if span < 170:
        return "day" if span < 56 else "week"
    for grain in ("month", "quarter"):
        periods = span / DAYS[grain]
        if periods <= 100 and (rows / periods >= 8 or periods < 18):
            return grain
    return "year"


def _steps(days: Days, grain: Grain, anchor: int) -> Days:
    if grain in MONTHS_IN:
        return days.astype("datetime64[D]").astype("datetime64[M]").astype(np.int64) // MONTHS_IN[grain]
    return days if grain == "day" else (days - anchor) // 7


def _start(steps: Days, grain: Grain, anchor: int) -> Days:
    if grain in MONTHS_IN:
        return (steps * MONTHS_IN[grain]).astype("datetime64[M]").astype("datetime64[D]").astype(np.int64)
    return steps if grain == "day" else steps * 7 + anchor


def _exposure(
    records: np.ndarray, open_days: Days, calendar_days: Days, whole: NDArray[np.bool_], rows: Days
) -> NDArray[np.float64]:
    """Whichever length best explains the periods' numbers of records, so that a short February is no drop."""
    lengths = [np.ones(len(records)), calendar_days]
    if rows.mean() >= BUSY_DAY or rows.min() == rows.max():
        lengths.append(open_days)
    # Differences between neighbours, so that a trend does not decide.

    def roughness(length: np.ndarray) -> float:
        logs: np.ndarray = np.log(records / length)[whole]
        return float(np.abs(np.diff(logs)).sum())

    best = min(lengths, key=roughness)
    return best[whole] / best[whole].mean()
