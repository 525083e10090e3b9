"""A table of records: typed columns, each with its role."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from insightrank.parse.dates import Grain
from insightrank.read.sheets.sheet import Block

PROBE_ROWS = 2_000

RowCodes = NDArray[np.int32]  # one for each record: a place in `labels`, or -1 for none


@dataclass(frozen=True, slots=True)
class Dimension:
    name: str
    labels: list[str]
    codes: RowCodes
    apart: bool = False  # its values are different measures, currencies or scenarios: never added or compared
    column: int = -1  # its place in the table


@dataclass(frozen=True, slots=True)
class Measure:
    name: str
    column: int  # its place in the table
    values: NDArray[np.float64]  # NaN where blank
    summed: bool  # else averaged
    unit: str | None = None
    level: bool = False  # a stock, such as a population, which is never summed over time
    closing: NDArray[np.bool_] | None = None  # of a level with several dates a period: the rows that count
    running: bool = False  # a running total, which cannot but rise
    weights: Measure | None = None  # what its average is weighted by
    sources: tuple[str, ...] = ()  # the columns that it is worked out from, if it is none itself
    unread: int = 0  # cells with digits that count as blank: ">500", "1E+131"


@dataclass(frozen=True, slots=True)
class Timeline:
    """The whole periods that have records, oldest first. A record of an unfinished period has code -1."""

    name: str
    grain: Grain | Literal["period"]
    span: str  # of all the records: "January 2021 to May 2023"
    labels: list[str]
    ends: list[date | None]  # None for months that name no year
    steps: NDArray[np.int64]  # each period's number, counted in `grain`s
    exposure: NDArray[np.float64]  # each period's length, as the number of records would feel it
    codes: RowCodes
    footnoted: frozenset[int] = frozenset()  # periods such as "2025*", whose figures are unlike the rest

    def as_dimension(self) -> Dimension:
        return Dimension(self.name, self.labels, self.codes)


@dataclass(frozen=True, slots=True)
class Records:
    table: int  # its number in the document
    rows: int
    places: NDArray[np.int64]  # each record's row in the table, header rows included
    dimensions: list[Dimension]
    time: Timeline | None
    days: Timeline | None  # the same by day, where daily dates were rolled up
    measures: list[Measure]  # none when only rows can be counted
    exact: bool  # one row for each combination: a summary in long form, with no noise to judge by
    notes: list[str]  # what was inferred and skipped
    source: Block | None  # the table as it was typed, unless it is too large to list
    months: Timeline | None = None  # the same by month, where they were rolled up further
    dates: NDArray[np.float64] | None = None  # each record's day since 1970, where the time names days
    noun: str = "records"  # what the rows are: "orders", "passengers"
    row_names: Dimension | None = None  # a name for each row, where no dimension is one
    whole: Whole | None = None
    sparse_panel: bool = False  # members with at most one row a period, of which most periods have few

    @property
    def columns(self) -> list[Dimension | Measure]:
        return [*self.measures, *self.dimensions]

    @property
    def is_series(self) -> bool:
        """Whether the records are readings of one thing, a date apiece and in order."""
        if self.dates is None or self.noun != "records":
            return False
        steps = np.diff(self.dates[:PROBE_ROWS])
        return bool(((steps > 0).all() or (steps < 0).all()) and len(np.unique(self.dates)) == self.rows)


class Whole(NamedTuple):
    """The rows that the table gives for all of its groups together, such as those of "World"."""

    dimension: str
    label: str
    records: Records


def combined(dimensions: Sequence[Dimension], rows: int) -> NDArray[np.int64]:
    """A code for each row, the same where all of `dimensions` are."""
    key = np.zeros(rows, dtype=np.int64)
    for dimension in dimensions:
        if key.max(initial=0) > 2**31:
            key = np.unique(key, return_inverse=True)[1]
        key = key * (len(dimension.labels) + 1) + dimension.codes + 1
    return key


def count_distinct(key: NDArray[np.int64]) -> int:
    """Several times as fast as `np.unique` where most are distinct."""
    return int(np.count_nonzero(np.diff(np.sort(key)))) + bool(len(key))


def implies(fine: Dimension, coarse: Dimension) -> bool:
    """Whether each label of `fine` goes with one label of `coarse`, as a country does with its continent."""
    for rows in (slice(PROBE_ROWS), slice(None)):  # nearly all pairs fail on the first rows
        codes, partners = fine.codes[rows], coarse.codes[rows]
        partner = np.zeros(len(fine.labels) + 1, dtype=np.int32)
        partner[codes] = partners
        if ((partner[codes] != partners) & (codes >= 0)).any():
            return False
    return True


def are_same_groups(one: Dimension, other: Dimension) -> bool:
    """Whether the two split the records alike, as a country and its code do."""
    return implies(one, other) and implies(other, one)
