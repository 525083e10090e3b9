"""Dates that are held as numbers, or spread over a year, a month and a day column."""

import re
from dataclasses import replace
from datetime import date

import numpy as np
from numpy.typing import NDArray

from insightrank.parse.dates import DAY_AND_MONTH, LONGEST, NO_YEAR, Grain, Span, unmarked
from insightrank.parse.periods import YEAR, full_year, month_number
from insightrank.read.records import column_names as names
from insightrank.read.records.columns import EPOCH_ORDINAL, Column
from insightrank.read.sheets.limits import MAX_PERIODS

Floats = NDArray[np.float64]

SERIAL_1970 = 25_569  # a spreadsheet's number for 1 January 1970
SECONDS_A_DAY = 86_400
LAST_YEARLESS_DAY = 366 * NO_YEAR - EPOCH_ORDINAL

WORDS, DIGITS = re.compile(r"[^\W\d_]+"), re.compile(r"\d+")
YEAR_IN_LABEL = re.compile(rf"{YEAR.pattern}|(?:(?<=^[HS][12] )|(?<=^[HS][12] ['’]))\d\d$")  # "H2 16" too


def as_dates(column: Column, insist: bool = False) -> Column:
    """A column of figures as dates, where they are years, or its name says that they are dates."""
    if column.kind == "labels":
        return _days_of_no_year(column) or _in_their_order(column)
    if column.kind != "figures" or np.isnan(column.values).all():
        return column
    values, name = column.values, column.name
    low, high = np.nanmin(values), np.nanmax(values)
    named = insist or (names.mentions(name, names.DATES) and not names.mentions(name, names.AMOUNTS))
    is_day = insist or names.name_words(name)[-1:] in (("date",), ("day",), ("timestamp",), ("period",))
    if _holds_years(column, low, high, insist):
        return _dated(column, _days(values, 1, 1), "year")
    if named and low >= 1700 and high <= 2100 and _between(np.round(values * 12, 1), 0, np.inf):  # 1945.25
        months = np.round(values * 12)
        steps = np.nan_to_num(months % 12)
        grain: Grain = "month" if (steps % 3).any() else "quarter" if steps.any() else "year"
        return _dated(column, _days(months // 12, months % 12 + 1, 1), grain)
    if named and low >= 190001 and high <= 210012 and _between(values % 100, 1, 12):
        return _dated(column, _days(values // 100, values % 100, 1), "month")
    if (
        low >= 19000101
        and high <= 21001231
        and _between(values // 100 % 100, 1, 12)
        and _between(values % 100, 1, 31)
    ):
        return _dated(column, _days(values // 10000, values // 100 % 100, values % 100), "day")
    if (is_day or names.is_only(name, names.DATES - {"time"})) and low >= 10_000 and high <= 75_000:
        return _dated(column, np.floor(values) - SERIAL_1970, "day")
    for ticks in (1, 1000):
        if named and low >= 5e8 * ticks and high <= 4e9 * ticks:
            return _dated(column, values // (ticks * SECONDS_A_DAY), "day")
    return column


def join_date_parts(columns: list[Column]) -> list[Column]:
    """`columns`, with a year column and its month (and day) or quarter column made one."""
    year = next((column for column in columns if column.kind == "dates" and column.grain == "year"), None)
    if year is None:
        return [_from_its_first_month(column) if is_yearless(column) else column for column in columns]
    years = 1970 + np.round(year.values / 365.25)
    month, quarter = _part(columns, "month", 12), _part(columns, "quarter", 4)
    day = _part(columns, "day", 31)
    grain: Grain
    if month and day:
        parts, days, grain = [month[0], day[0]], _days(years, month[1], day[1]), "day"
    elif month:
        parts, days, grain = [month[0]], _days(years, month[1], 1), "month"
    elif quarter:
        parts, days, grain = [quarter[0]], _days(years, 3 * quarter[1] - 2, 1), "quarter"
    else:
        return columns
    is_fiscal = year.is_fiscal or names.mentions(year.name, frozenset({"fy", "fiscal"}))
    if is_fiscal and grain != "quarter":  # a fiscal year's months do not run from January
        return columns
    joined = replace(_dated(year, days, grain), name=" + ".join(part.name for part in (year, *parts)))
    return [joined if column is year else column for column in columns if all(column is not p for p in parts)]


def counts_periods(column: Column) -> bool:
    """Whether a column holds the numbers of periods, such as months 1 to 36."""
    return (
        column.kind == "figures"
        and _between(column.values, 0, MAX_PERIODS - 1)
        and bool((column.values > 1).any())
    )


def counts_steps(column: Column) -> bool:
    """Whether a column counts evenly spaced steps that all have as many rows, as a study's days do."""
    if not counts_periods(column):
        return False
    steps, uses = np.unique(column.values, return_counts=True)
    return len(steps) > 5 and np.ptp(np.diff(steps)) == 0 and np.ptp(uses) == 0


def is_yearless(column: Column) -> bool:
    """Whether it holds months or quarters that name no year. An empty column of dates does not."""
    latest = np.nanmax(column.values, initial=-np.inf)
    return column.kind == "dates" and bool(-np.inf < latest <= LAST_YEARLESS_DAY)


def _in_their_order(column: Column) -> Column:
    """Labels of one form that each name a year, and run one way, as periods: "H1 2020", "2010-2015"."""
    labels = column.labels
    if not 2 < len(labels) <= MAX_PERIODS or len(labels[0]) > LONGEST or len({*map(_form, labels)}) > 1:
        return column
    if not all(map(YEAR_IN_LABEL.search, labels)):
        return column
    codes, first = np.unique(column.codes, return_index=True)
    order = [code for code in codes[first.argsort()].tolist() if code >= 0]
    years = [full_year(found[0]) for code in order if (found := YEAR_IN_LABEL.search(labels[code]))]
    if years[0] > years[-1]:
        order, years = order[::-1], years[::-1]
    if years != sorted(years) or years[0] == years[-1] or not _names_only_periods(labels):
        return column
    numbers = np.full(len(labels) + 1, np.nan)
    numbers[order] = np.arange(len(order))
    return _numbered(column, numbers[column.codes], [labels[code] for code in order])


def _days_of_no_year(column: Column) -> Column | None:
    """Days such as "Dec 21", each once and in order, across the turn of a year too."""
    labels = column.labels
    if not (2 < len(labels) == len(column.codes) <= 366 and DAY_AND_MONTH.fullmatch(labels[-1])):
        return None
    listed = [labels[code] for code in column.codes.tolist()]
    known = [own for own in listed if DAY_AND_MONTH.fullmatch(own)]
    if len(known) < 0.95 * len(listed):
        return None
    days = [31 * month_number(WORDS.findall(own)[0]) + int(DIGITS.findall(own)[0]) for own in known]
    steps = np.diff(days) % (12 * 31)
    if not ((steps < 60).all() or (steps > 310).all()):
        return None
    way = 1 if steps[0] < 60 else -1
    return _numbered(column, np.arange(len(listed), dtype=float)[::way], listed[::way])


def _form(label: str) -> str:
    return DIGITS.sub("0", WORDS.sub("a", unmarked(label)))


def _names_only_periods(labels: list[str]) -> bool:
    """Whether their words repeat, as seasons do and the titles of films do not."""
    words = {tuple(WORDS.findall(label)) for label in labels}
    return len(words) <= max(1, len(labels) // 2)


def _from_its_first_month(column: Column) -> Column:
    """Months or quarters that name no year, in the order that they run: October to March."""
    days, first = np.unique(column.values, return_index=True)
    days, first = days[~np.isnan(days)], first[~np.isnan(days)]
    gaps = np.diff(days, prepend=days[-1] - 365)
    start = int(gaps.argmax() if gaps.max() > 1.5 * gaps.min() else first.argmin())
    in_turn = gaps.max() > 1.5 * gaps.min() or (np.diff(np.roll(first, -start)) > 0).all()
    if not (start and in_turn) or column.grain == "period":
        return column
    labels = [
        Span(date.fromordinal(int(day) + EPOCH_ORDINAL), column.grain).label for day in np.roll(days, -start)
    ]
    numbers = (days.searchsorted(column.values) - start) % len(days)
    return _numbered(column, np.where(np.isnan(column.values), np.nan, numbers), labels)


def _numbered(column: Column, numbers: Floats, labels: list[str]) -> Column:
    footnoted = {number for number, label in enumerate(labels) if unmarked(label) != label}
    own = dict(enumerate(labels))
    return replace(
        column, kind="dates", values=numbers, grain="period", period_names=own, footnoted=footnoted
    )


def _part(columns: list[Column], word: str, most: int) -> tuple[Column, Floats] | None:
    """The column that holds the month, quarter or day, and its numbers."""
    for column in columns:
        if is_yearless(column) and column.grain == word:
            return column, np.round((column.values + EPOCH_ORDINAL - 1) / (365 / most)) + 1
        is_named = "_".join(names.name_words(column.name)) in (
            word,
            f"{word}_number",
            f"{word}_num",
            f"{word}_no",
        )
        is_named |= word == "day" and names.name_words(column.name)[1:] == ("of", "month")
        if column.kind == "figures" and is_named and _between(column.values, 1, most):
            return column, column.values
    return None


def _holds_years(column: Column, low: float, high: float, insist: bool) -> bool:
    if insist or names.mentions(column.name, names.YEARS) or "year" in column.name.lower():
        return low >= 1000 and high <= 2200 and _between(column.values, low, high)
    plausible = low >= 1900 and high <= 2100 and not column.units and not names.names_a_code(column.name)
    return plausible and not names.names_a_measure(column.name) and _between(column.values, low, high)


def _between(values: Floats, low: float, high: float) -> bool:
    """Whether all are whole numbers from `low` to `high`, or blank."""
    return not ((values < low) | (values > high) | (values % 1 > 0)).any()


def _days(year: Floats, month: Floats | int, day: Floats | int) -> Floats:
    months = 12 * (year - 1970) + month - 1
    first = np.nan_to_num(months).astype(np.int64).astype("datetime64[M]").astype("datetime64[D]")
    return np.where(np.isnan(months), np.nan, first.astype(np.int64) + day - 1)


def _dated(column: Column, days: Floats, grain: Grain) -> Column:
    return replace(column, kind="dates", values=days, grain=grain, period_names={}, footnoted=set())
