"""A document's cells as plain columns, and the rows of INSIGHTS that are made from them."""

import re
from collections import Counter
from datetime import date, timedelta
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from insightrank.document import Document
from insightrank.insights import wording
from insightrank.insights.names import is_consolidated, row_name, series_name, undated
from insightrank.insights.subspaces import Codes
from insightrank.insights.titles import read_titles
from insightrank.parse.periods import YEAR, parse_period

FISCAL_YEAR = re.compile(r"(?<=^fiscal )\d{4}$")
BARE_YEAR = re.compile(r"(?:fiscal )?\d{4}")
BARE_MONTH = re.compile(r"(?!fiscal)[A-Za-z]+ \d{4}")
ACTUAL = ("", "restated", "as reported")  # the bases that stand for what happened, and so may be compared
EPOCH = date(1970, 1, 1)
DAYS_A_YEAR = 365.25
YEAR_SLACK = 16  # days by which a 52/53-week year may miss the calendar's


def whole_years(days: int) -> int | None:
    """`days` in years, or None if they are not a whole number of them."""
    years = round(days / DAYS_A_YEAR)
    return years if abs(days - years * DAYS_A_YEAR) <= YEAR_SLACK else None


class Candidate(NamedTuple):
    """What differs between the insights of one focus cell."""

    focus: int
    type: str
    primary: bool
    members: list[int]
    value_labels: list[str]
    point: float
    description: str


class Cells:
    """Columns of CELLS, converted once: lists to read single cells from, and codes to group them by."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.arrow = document.cells
        self.value: list[float] = self.column("value")
        self.table: list[int] = self.column("table")
        self.label = self.text("row_label")
        self.series = self.text("series")
        self.unit = self.text("unit")
        self.basis = self.text("basis")
        self.total: list[bool] = self.column("total")
        self.titles = read_titles(document.tables)

    def __len__(self) -> int:
        return len(self.value)

    def array(self, name: str, missing: Any = None) -> NDArray[Any]:
        column = self.arrow[name]
        if pa.types.is_date(column.type):
            column = column.cast(pa.int32())
        if missing is not None and column.null_count:
            column = pc.fill_null(column, missing)
        return column.to_numpy()

    def column(self, name: str) -> list[Any]:
        return self.array(name).tolist()

    def codes(self, name: str) -> Codes:
        """An integer for each cell, the same where column `name` is."""
        return self._encoded(self.arrow[name])[0]

    def text(self, name: str) -> list[str]:
        """Column `name`, with "" for a null."""
        codes, words = self._encoded(self.arrow[name])
        return np.array(words, dtype=object)[codes].tolist()

    @cached_property
    def path(self) -> list[tuple[str, ...]]:
        return self._paths("row_path")

    @cached_property
    def headers(self) -> list[str]:
        """Each cell's series, with commas between the header rows that it comes from."""
        keys = list(zip(self.series, self._paths("column_path"), strict=True))
        told = {key: series_name(*key) for key in set(keys)}
        return [told[key] for key in keys]

    def _paths(self, name: str) -> list[tuple[str, ...]]:
        codes, words = self._encoded(pc.binary_join(self.arrow[name], "\x1f"))
        paths = [tuple(word.split("\x1f")) for word in words]
        return [paths[code] for code in codes.tolist()]

    @cached_property
    def period(self) -> list[str]:
        """Each cell's period as a noun, or ""."""
        keys = list(
            zip(
                self.text("period_label"),
                self.array("period_end", 0).tolist(),
                self.array("period_months", 0).tolist(),
                strict=True,
            )
        )
        distinct = set(keys)
        named = [
            (end, int(year[0]))
            for label, end, months in distinct
            if months == 12 and end and (year := FISCAL_YEAR.search(label))
        ]
        fiscal = max(named, default=None)
        nouns = {key: self._period(*key, fiscal) for key in distinct}
        periods = [nouns[key] for key in keys]
        if self.document.form == "10-Q":  # there, a year that no header states may well be a quarter
            for cell, header in enumerate(self.text("column_label")):
                if keys[cell][2] == 12 and (stated := parse_period(header)[0]).day and not stated.months:
                    periods[cell] = f"the period ended {wording.day(EPOCH + timedelta(keys[cell][1]))}"
        return periods

    @cached_property
    def days(self) -> Codes:
        """Days since 1970 of each period's end, or 0. A bare year stands in where there is no date."""
        days = self.array("period_end", 0).astype(np.int64)
        undated = np.flatnonzero(days == 0)
        codes, labels = self._encoded(self.arrow["period_label"])
        years = [YEAR.search(label) for label in labels]
        year_ends = np.array([(date(int(year[0]), 12, 31) - EPOCH).days if year else 0 for year in years])
        days[undated] = year_ends[codes[undated]]
        return days

    @cached_property
    def day(self) -> list[int]:
        return self.days.tolist()

    def part(self, cell: int) -> str:
        """The cell's series, unless that is the whole: a total, or the only series of a primary statement."""
        series = self.series[cell]
        return "" if not series or is_consolidated(series) or self.table[cell] in self._undivided else series

    @cached_property
    def _undivided(self) -> set[int]:
        counts = Counter(table for table, _ in set(zip(self.table, self.series, strict=True)))
        return {table for table, count in counts.items() if count == 1 and self.titles[table].is_primary}

    def name(self, cell: int) -> str:
        """What the cell measures, in words that stand alone."""
        title = self.titles[self.table[cell]]
        if self.document.kind == "filing":
            name = row_name(self.path[cell], self.part(cell), title)
        else:
            path = undated(self.path[cell]) if self.period[cell] else self.path[cell]
            name = row_name(path, self.headers[cell], title)
        basis = self.basis[cell]
        return f"{basis.capitalize()}{',' if ': ' in name else ':'} {name}" if basis not in ACTUAL else name

    def _period(self, label: str, days: int, months: int, fiscal: tuple[int, int] | None) -> str:
        """`fiscal` is the last day and the number of one year that the document calls fiscal."""
        end = EPOCH + timedelta(days) if days else None
        if end and self.document.kind == "filing":
            is_month_end = (end + timedelta(1)).day == 1
            if not months and (
                BARE_MONTH.fullmatch(label) or (BARE_YEAR.fullmatch(label) and not is_month_end)
            ):
                return f"the end of {label}"  # the header names no day, and a 52-week year's is only a guess
            # Over a quarter, a balance or a year that ends in June, "2023" would read as the calendar year.
            label = str(end.year) if months == 12 and end.month == 12 else ""
            if months == 12 and fiscal and (years := whole_years(days - fiscal[0])) is not None:
                label = f"fiscal {fiscal[1] + years}"
        return wording.period(label, end, months or None)

    @staticmethod
    def _encoded(column: pa.ChunkedArray) -> tuple[Codes, list[str]]:
        encoded = pc.dictionary_encode(column.combine_chunks(), null_encoding="encode")
        return encoded.indices.to_numpy().astype(np.int64), [
            word or "" for word in encoded.dictionary.to_pylist()
        ]
