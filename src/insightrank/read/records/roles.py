"""Which columns of a table of records are dimensions, time and measures, and how each measure adds up."""

import re
from typing import Literal

import numpy as np

from insightrank.parse.currencies import is_money
from insightrank.parse.words import singular
from insightrank.read.records import column_names as names
from insightrank.read.records.columns import Column

Role = Literal["dimension", "time", "sum", "amount", "level", "average", "skip"]

MEASURE_ROLES: tuple[Role, ...] = ("sum", "amount", "level", "average")
SAMPLE_ROWS = 50_000
FEW_VALUES = 6
MAX_LEVEL = 12  # groups are numbered from below it; 45 to 49 are a quantity that varies little
MIN_ROWS_TO_JUDGE = 20  # in a shorter column, any figures can look like ids or groups
MAX_NAMED_ROWS = 300  # up to here a label for each row is what the table is about; beyond, it is an id
LONG_TEXT = 80

HAS_DIGITS = re.compile(r"\d\d")
ADDRESS = re.compile(r"https?://|www\.|\S+@\S+$")
BIRTH_PART = re.compile(r"birth(?:d|day|mo|month|y|yr|year)")
TIME_OF_DAY = re.compile(r"\d\d?:\d\d")


def infer_role(column: Column, rows: int) -> tuple[Role, str]:
    """The column's role, with the reason when it is skipped.

    A level is summed over groups but not time. An amount is summed only if the table bears that out.
    """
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
    """What the name and unit suggest. A sum can be nonsense, so doubt means an average."""
    name, unit = column.name, column.unit
    words = [singular(word) for word in names.name_words(name) if not word.isdecimal()]
    is_total = words[:1] == ["total"]
    each = name.lower().startswith("unit") and words[:1] == ["unit"] and words[1:2] not in ([], ["sold"])
    if (
        unit == "percent"
        or each
        or (names.mentions(name, names.RATES) and not (is_total and "price" in words))
    ):
        return "average"
    is_counted = "of" in words[1:2] and words[0] in names.QUANTITIES | {"no"}  # "number of days"
    is_bill = is_total and names.mentions(name, frozenset({"price", "bill", "cost", "charge", "value"}))
    if words[-1:] and words[-1] in names.QUALITIES and not (is_counted or is_bill):
        return "average"
    if names.mentions(name, names.LEVELS):
        is_ratio = not unit and np.nanmax(column.values) < 100 and (column.values % 1 > 0).any()
        return "average" if is_ratio else "level"  # such as months of inventory
    is_frequency = names.is_only(name, names.FREQUENCIES)
    if is_counted or is_bill or is_frequency or names.mentions(name, names.SURE_AMOUNTS):
        return "sum"
    if names.mentions(name, names.AMOUNTS):
        return "sum" if is_money(unit) and not names.mentions(name, names.PAY) else "amount"
    return "amount" if is_money(unit) and not names.mentions(name, names.QUALITIES) else "average"


def is_score(column: Column) -> bool:
    """Whether a column holds four or more small whole numbers in a row, and is not named as a group."""
    if column.kind != "figures" or names.mentions(column.name, names.GROUPS | names.CALENDAR | names.CODES):
        return False
    distinct = np.unique(column.values[~np.isnan(column.values)])
    return len(distinct) > 3 and bool(0 <= distinct[0] <= 1 and np.ptp(distinct) == len(distinct) - 1)


def _label_role(column: Column, rows: int) -> tuple[Role, str]:
    distinct = len(column.labels)
    if distinct < 2:
        return "skip", "constant" if distinct else "empty"
    probe = column.labels[:: max(1, distinct // 50)]
    if sum(map(len, probe)) > LONG_TEXT * len(probe):
        return "skip", "free text"
    if all(map(ADDRESS.match, probe)):
        return "skip", "an address"
    if distinct > 24 and all(map(TIME_OF_DAY.match, probe)):
        return "skip", "a time of day"
    if distinct > 0.9 * rows and rows >= MIN_ROWS_TO_JUDGE:
        coded = names.names_a_code(column.name) or all(map(HAS_DIGITS.search, probe))
        if coded or rows > MAX_NAMED_ROWS:
            return "skip", "an id"
    return "dimension", ""


def _figure_role(column: Column, sample: np.ndarray) -> tuple[Role, str]:
    name, words = column.name, names.name_words(column.name)
    is_place = words[-1:] and words[-1] in names.COORDINATES and (words[-1] != "long" or len(words) == 1)
    if (is_place or "coord" in name.lower()) and np.abs(sample).max(initial=0) <= 360:
        return "skip", "a coordinate"
    distinct = np.unique(sample)
    if names.is_only(name, names.DATES - {"time", "day"} | {"minute", "second"}) and len(distinct) > 31:
        return "skip", "part of a date"
    if column.units or (sample % 1).any() or not len(sample):
        return aggregation(column), ""
    repeats = len(distinct) <= 0.5 * len(sample)
    as_code: tuple[Role, str] = ("dimension", "") if repeats else ("skip", "an id")
    if names.is_only(name, names.ROW_NUMBERS) and (
        words == ("rownames",)
        or (len(distinct) >= 0.9 * len(sample) and distinct[-1] <= 2 * len(column.values))
    ):
        return "skip", "an id"
    is_of_birth = BIRTH_PART.fullmatch("".join(words)) is not None
    if names.is_only(name, names.CALENDAR | {"of", "date"}) or is_of_birth:
        return ("dimension", "") if len(distinct) <= 60 and not is_of_birth else ("skip", "part of a date")
    is_clock = (
        1000 < distinct[-1] <= 2400 and len(distinct) > MIN_ROWS_TO_JUDGE and (distinct % 100 < 60).all()
    )
    if is_clock and names.mentions(name, names.DATES):
        return "skip", "a time of day"
    if names.names_a_code(name, surely=True) or (
        names.is_only(name, names.GROUPS) and len(distinct) < len(sample)
    ):
        return as_code
    if repeats and distinct[0] >= 0 and names.names_numbered_groups(name):
        return as_code
    may_be_code = names.names_a_code(name) or (name.lower().endswith(("num", "number")) and len(sample) > 100)
    if may_be_code and (repeats or _is_numbering(sample, distinct)):
        return as_code
    is_judged = len(sample) >= MIN_ROWS_TO_JUDGE
    if is_judged and distinct.tolist() == [0, 1] and not names.mentions(name, names.SURE_AMOUNTS):
        return "dimension", ""
    if not names.names_a_measure(name):
        if _looks_coded(sample, distinct, len(column.values)):
            return as_code
        is_narrow = len(distinct) > 2 and MAX_LEVEL < distinct[0] < 100 and np.diff(distinct).mean() < 2
        if is_judged and len(distinct) <= FEW_VALUES and not is_narrow:
            return "dimension", ""
    return aggregation(column), ""


def _is_numbering(sample: np.ndarray, distinct: np.ndarray) -> bool:
    """Whether whole numbers are in order, nearly unbroken or all of one length, as serial numbers are."""
    one_width = len(f"{distinct[0]:.0f}") == len(f"{distinct[-1]:.0f}")
    return bool(one_width or (np.diff(sample) >= 0).all() or distinct[-1] - distinct[0] < 2 * len(distinct))


def _count_from_101(distinct: np.ndarray, uses: np.ndarray) -> bool:
    """Whether numbers run 101, 102 ... or 2001, 2002 ..., and all recur. A quantity's least value is rare."""
    starts = len(distinct) > 2 and distinct[0] > 100 and distinct[0] % 100 == 1 and distinct[1] % 100 == 2
    return bool(starts and uses.min() > 1 and uses[0] >= np.median(uses) / 2)


def _looks_coded(sample: np.ndarray, distinct: np.ndarray, rows: int) -> bool:
    """Whether whole numbers under an unknown name behave like ids or postcodes, not amounts."""
    low, high, count = distinct[0], distinct[-1], len(distinct)
    if low < 0 or len(sample) < 5:
        return False
    in_order = (np.diff(sample) >= 0).all()
    if count == len(sample) and high - low < 1.2 * rows and (in_order or count >= MIN_ROWS_TO_JUDGE):
        return True  # a serial number
    uses = np.unique(sample, return_counts=True)[1]
    if _count_from_101(distinct, uses):
        return True
    if len(sample) < MIN_ROWS_TO_JUDGE:
        return False
    if count == len(sample) and (np.diff(sample) > 0).all() and np.diff(sample).min() == 1:  # with gaps
        return True
    if low > 10_000 and high - low < 0.001 * low:  # numbered from a prefix
        return True
    if low <= 1 and high - low < 1.2 * count and uses.min() == uses.max() > 1:
        return True  # the members of a panel, or the steps of a design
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
