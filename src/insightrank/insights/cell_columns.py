"""A document's cells as plain columns, with the name and the period of each."""

from collections import Counter, defaultdict
from datetime import timedelta
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from insightrank.document import EPOCH, Document
from insightrank.finance.lines import line_of
from insightrank.finance.name import Name
from insightrank.finance.statements import Title
from insightrank.insights.filing_names import FilingNames
from insightrank.insights.names import (
    is_consolidated,
    names_a_sibling,
    row_name,
    series_name,
    undated,
)
from insightrank.insights.period_words import When, day, period_ending, weeks_ending
from insightrank.parse.periods import parse_period, stated_weeks
from insightrank.stats.subspaces import Codes

ACTUAL = ("", "restated", "as reported")  # the bases that stand for what happened, and so may be compared
MAX_CELLS_IN_FULL = 20_000  # beyond it, not every cell of a report or spreadsheet is a candidate
FISCAL = "fiscal year"
QUARTERS = (13, 14, 26, 27, 39, 40)  # in weeks; 16 or 36 are no whole number of months
DAYS_A_YEAR = 365.25
YEAR_SLACK = 16  # days by which a 52/53-week year may miss the calendar's


def whole_years(days: int) -> int | None:
    """`days` in years, or None if they are not a whole number of them."""
    years = round(days / DAYS_A_YEAR)
    return years if abs(days - years * DAYS_A_YEAR) <= YEAR_SLACK else None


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
        self.concept, self.line, self.owner = map(self.text, ("concept", "line", "owner"))
        self.is_large = document.kind != "filing" and len(self.value) > MAX_CELLS_IN_FULL
        self._names: dict[int, Name] = {}

    @cached_property
    def titles(self) -> list[Title]:
        about = zip(*self.document.tables.select(["scope", "statement"]).to_pydict().values(), strict=True)
        series, labels = defaultdict[int, set[str]](set), defaultdict[int, set[str]](set)
        for table, own in set(zip(self.table, self.series, strict=True)):
            series[table].add(own)
        for table, path, total in set(zip(self.table, self.path, self.total, strict=True)):
            labels[table].update(path[: len(path) - bool(total)])
        return [
            Title(
                ""
                if scope and any(names_a_sibling(scope, own[table]) for own in (series, labels))
                else scope or "",
                statement,
            )
            for table, (scope, statement) in enumerate(about)
        ]

    @cached_property
    def is_part(self) -> list[bool]:
        return self.array("part", False).tolist()

    @cached_property
    def tagged_lines(self) -> set[str | None]:
        return set(map(line_of, set(self.concept)))

    @cached_property
    def negated(self) -> list[bool]:
        return self.array("negated", False).tolist()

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
    def parents(self) -> Codes:
        """An integer for each cell, the same where the headings above its row are."""
        seen: dict[tuple[str, ...], int] = {}
        return np.array([seen.setdefault(path[:-1], len(seen)) for path in self.path])

    @cached_property
    def column_paths(self) -> list[tuple[str, ...]]:
        return self._paths("column_path")

    @cached_property
    def headers(self) -> list[str]:
        """Each cell's series, with commas between the header rows that it comes from."""
        keys = list(zip(self.series, self.column_paths, strict=True))
        told = {key: series_name(*key) for key in set(keys)}
        return [told[key] for key in keys]

    def _paths(self, name: str) -> list[tuple[str, ...]]:
        codes, words = self._encoded(pc.binary_join(self.arrow[name], "\x1f"))
        paths = [tuple(word.split("\x1f")) for word in words]
        return [paths[code] for code in codes.tolist()]

    @cached_property
    def period(self) -> list[When]:
        """Each cell's period, as a sentence names it."""
        numbers = (self.array(f"period_{name}", 0).tolist() for name in ("end", "months", "year"))
        keys = list(zip(self.text("period_label"), self.text("period_form"), *numbers, strict=True))
        distinct = set(keys)
        named = [
            (end, year) for _, form, end, months, year in distinct if (form, months) == (FISCAL, 12) and end
        ]
        nouns = {key: self._period(max(named, default=None), *key[:4]) for key in distinct}
        periods = [nouns[key] for key in keys]
        for cell, header in enumerate(self.text("column_label") if self.document.kind == "filing" else ()):
            *_, days, months, _ = keys[cell]
            if months == 12 and self.document.form == "10-Q":  # a year that is not stated may be a quarter
                if (stated := parse_period(header)[0]).day and not stated.months:
                    end = EPOCH + timedelta(days)
                    periods[cell] = When(f"the period ended {day(end)}", ended=(0, end))
            elif days and 0 < months < 12 and (weeks := stated_weeks(header)) and weeks not in QUARTERS:
                periods[cell] = weeks_ending(EPOCH + timedelta(days), months, weeks)
        return periods

    @cached_property
    def days(self) -> Codes:
        """What puts each cell's period in order, in days since 1970; 0 for a cell without one."""
        order = self.array("period_order", 0)
        return np.where(order == 0, self.array("period_end", 0), order).astype(np.int64)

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

    def name(self, cell: int) -> Name:
        """What the cell measures, in words that stand alone."""
        if cell not in self._names:
            if self.document.kind == "filing":
                name = self._filing_names.of(self, cell)
            else:
                path = undated(self.path[cell]) if self.period[cell].noun else self.path[cell]
                name = row_name(path, self.headers[cell], self.titles[self.table[cell]])
            basis = self.basis[cell]
            self._names[cell] = name if basis in ACTUAL else name._replace(basis=basis)
        return self._names[cell]

    @cached_property
    def _filing_names(self) -> FilingNames:
        return FilingNames(self)

    def filters(self, cell: int) -> dict[str, str]:
        """What is fixed beside the cell's label: the heading above its row, its series and its basis."""
        path = self.path[cell]
        given = {
            "group": path[-2] if len(path) > 1 else "",
            "series": self.series[cell],
            "basis": self.basis[cell],
        }
        return {key: value for key, value in given.items() if value}

    def _period(self, fiscal: tuple[int, int] | None, label: str, form: str, days: int, months: int) -> When:
        """`fiscal` is the last day and the number of one year that the document calls fiscal."""
        if not days:
            return When(label)
        end = EPOCH + timedelta(days)
        if self.document.kind != "filing":
            return When(label) if label and form != "day" else period_ending(end, months or None)
        is_month_end = (end + timedelta(1)).day == 1
        if not months and (form == "month" or (form in ("year", FISCAL) and not is_month_end)):
            return When(f"the end of {label}", "at")  # no day is named, and a 52-week year's is only a guess
        if months in (0, 3) and form == "fiscal quarter" and not is_month_end:
            return When(f"fiscal {label}") if months else When(f"the end of fiscal {label}", "at")
        if months == 12 and fiscal and (years := whole_years(days - fiscal[0])) is not None:
            return When(f"fiscal {fiscal[1] + years}")
        # Over a quarter, a balance or a year that ends in June, "2023" would read as the calendar year.
        return When(str(end.year)) if months == 12 and end.month == 12 else period_ending(end, months or None)

    @staticmethod
    def _encoded(column: pa.ChunkedArray) -> tuple[Codes, list[str]]:
        encoded = pc.dictionary_encode(column.combine_chunks(), null_encoding="encode")
        return encoded.indices.to_numpy().astype(np.int64), [
            word or "" for word in encoded.dictionary.to_pylist()
        ]
