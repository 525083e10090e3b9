"""Which columns of a table of records are dimensions, time and measures, and how each measure adds up."""

import re
from typing import Literal

import numpy as np

from insightrank.parse.currencies import is_money
from insightrank.read.records import column_names as names
from insightrank.read.records.columns import Column

Role = Literal["dimension", "time", "sum", "level", "average", "skip"]

SAMPLE_ROWS = 50_000
FEW_VALUES = 6
MIN_ROWS_TO_JUDGE = 20  # in a shorter column, any figures can look like ids or groups
MAX_NAMED_ROWS = 300  # up to here a label for each row is what the table is about; beyond, it is an id
LONG_TEXT = 80

HAS_DIGITS = re.compile(r"\d\d")


def infer_role(column: Column, rows: int) -> tuple[Role, str]:
    """The column's role, with the reason when it is skipped. A level is summed over groups but not time."""
    if column.kind == "labels":
        return _label_role(column, rows)
    sample = column.values[:: max(1, rows // SAMPLE_ROWS)]
    sample = sample[~np.isnan(sample)]
    if not len(sample) and np.isnan(column.values).all():
        return "skip", "empty"
    if np.nanmin(column.values) == np.nanmax(column.values) and rows > 1:
        return "skip", "constant"
    if column.kind == "dates":
        return "time", ""
    if len(column.units) > 1:
        return "skip", f"mixes {column.units[0]} and {column.units[1]}"
    return _figure_role(column, sample)


def aggregation(column: Column) -> Role:
    """An average is never nonsense and a sum can be, so only known amounts and money are summed."""
    name, unit = column.name, next(iter(column.units), None)
    words = names.name_words(name)
    each = words[:1] == ("unit",) and len(words) > 1 and "sold" not in words
    if unit == "percent" or each or (names.mentions(name, names.RATES) and words[:1] != ("total",)):
        return "average"
    if names.mentions(name, names.LEVELS):
        is_ratio = not unit and np.nanmax(column.values) < 100 and (column.values % 1 > 0).any()
        return "average" if is_ratio else "level"  # such as months of inventory
    if names.mentions(name, names.AMOUNTS):
        return "sum"
    return "sum" if is_money(unit) and not names.mentions(name, names.QUALITIES) else "average"


def _label_role(column: Column, rows: int) -> tuple[Role, str]:
    distinct = len(column.labels)
    if distinct < 2:
        return "skip", "constant" if distinct else "empty"
    probe = column.labels[:: max(1, distinct // 50)]
    if sum(map(len, probe)) > LONG_TEXT * len(probe):
        return "skip", "free text"
    if distinct > 0.9 * rows and rows >= MIN_ROWS_TO_JUDGE:
        coded = names.names_a_code(column.name) or all(map(HAS_DIGITS.search, probe))
        if coded or rows > MAX_NAMED_ROWS:
            return "skip", "an id"
    return "dimension", ""


def _figure_role(column: Column, sample: np.ndarray) -> tuple[Role, str]:
    name = column.name
    if names.mentions(name, names.COORDINATES):
        return "skip", "a coordinate"
    if (
        names.is_only(name, names.DATES - {"time", "day"} | {"minute", "second"})
        and len(np.unique(sample)) > 31
    ):
        return "skip", "part of a date"
    if column.units or (sample % 1).any() or not len(sample):
        return aggregation(column), ""
    distinct = np.unique(sample)
    repeats = len(distinct) <= 0.5 * len(sample)
    if names.is_only(name, names.ROW_NUMBERS) and not repeats and distinct[-1] <= 2 * len(column.values):
        return "skip", "an id"
    if names.is_only(name, names.CALENDAR | {"of"}):
        return ("dimension", "") if len(distinct) <= 60 else ("skip", "part of a date")
    is_clock = (
        1000 < distinct[-1] <= 2400 and len(distinct) > MIN_ROWS_TO_JUDGE and (distinct % 100 < 60).all()
    )
    if is_clock and names.mentions(name, names.DATES):
        return "skip", "a time of day"
    if names.names_a_code(name) or names.is_only(name, names.GROUPS):
        return ("dimension", "") if repeats else ("skip", "an id")
    if not names.names_a_measure(name):
        if _looks_coded(sample, distinct, len(column.values)):
            return ("dimension", "") if repeats else ("skip", "an id")
        is_flag = distinct.tolist() == [0, 1]
        if len(distinct) <= FEW_VALUES and len(sample) >= MIN_ROWS_TO_JUDGE and not is_flag:
            return "dimension", ""
    return aggregation(column), ""


def _looks_coded(sample: np.ndarray, distinct: np.ndarray, rows: int) -> bool:
    """Whether whole numbers under an unknown name behave like ids or postcodes, not amounts."""
    low, high, count = distinct[0], distinct[-1], len(distinct)
    if low < 0 or len(sample) < 5:
        return False
    if count == len(sample) and high - low < 1.2 * rows:  # a serial number
        return True
    if len(sample) < MIN_ROWS_TO_JUDGE:
        return False
    if count == len(sample) and (np.diff(sample) > 0).all() and np.diff(sample).min() == 1:  # with gaps
        return True
    digits = len(f"{low:.0f}")
    one_width = digits == len(f"{high:.0f}") and (distinct % 10).any()
    if (
        one_width
        and digits >= 4
        and count <= 0.5 * len(sample)
        and (high - low > 5 * count or low % 100 <= 1)
    ):
        return True  # a few codes, used again and again
    evenly_spread = abs(sample.std() * 12**0.5 / (high - low) - 1) < 0.1
    if one_width and digits >= 5 and evenly_spread and high > 3 * low:  # drawn at random
        return True
    return bool(evenly_spread and low <= 1 and count > 200 and count > 0.9 * high)  # keys into another table
