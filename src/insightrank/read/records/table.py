"""A table of records: typed columns, each with its role."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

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


@dataclass(frozen=True, slots=True)
class Measure:
    name: str
    column: int  # its place in the table
    values: NDArray[np.float64]  # NaN where blank
    summed: bool  # else averaged
    unit: str | None = None
    level: bool = False  # a stock, such as a population, which is never summed over time


@dataclass(frozen=True, slots=True)
class Timeline:
    """The whole periods that have records, oldest first. A record of an unfinished period has code -1."""

    name: str
    grain: Grain | Literal["period"]
    span: str  # of all the records: "the period January 2021 to May 2023"
    labels: list[str]
    ends: list[date | None]  # None for months that name no year
    steps: NDArray[np.int64]  # each period's number, counted in `grain`s
    exposure: NDArray[np.float64]  # each period's length, as the number of records would feel it
    codes: RowCodes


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


def implies(fine: Dimension, coarse: Dimension) -> bool:
    """Whether each label of `fine` goes with one label of `coarse`, as a country does with its continent."""
    for rows in (slice(PROBE_ROWS), slice(None)):  # nearly all pairs fail on the first rows
        codes, partners = fine.codes[rows], coarse.codes[rows]
        partner = np.zeros(len(fine.labels) + 1, dtype=np.int32)
        partner[codes] = partners
        if ((partner[codes] != partners) & (codes >= 0)).any():
            return False
    return True
