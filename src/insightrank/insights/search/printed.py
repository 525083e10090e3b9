"""How the cells of summary tables relate: which are totals of which, and how much of its table each is."""

from collections import defaultdict
from functools import cached_property

import numpy as np

from insightrank.document import Document
from insightrank.insights.cell_columns import EPOCH, Cells
from insightrank.insights.search.panel import Scope
from insightrank.insights.subspaces import Codes, subspaces
from insightrank.parse.dates import read_periods
from insightrank.read.records.total_rows import BARE_TOTAL, TOTAL
from insightrank.stats.contrast import Floats

Lines = dict[tuple[int, int], Codes]  # the cells of each (table, row), or of each (table, column)

ROUNDING = 0.005
RATE_IMPACT = 0.4  # a percentage says nothing of its row's size
MIN_IMPACT = 0.001


class Outline:
    """Arrays with one entry for each cell of the document."""

    def __init__(self, document: Document) -> None:
        self.cells = cells = Cells(document)
        cells.days = _days(cells)
        self.table, self.row, self.column = (cells.array(name) for name in ("table", "row", "column"))
        self.value, self.months = cells.array("value"), cells.array("period_months", 0)
        self.ends = document.cells["period_end"].to_pylist()
        in_records = np.isin(self.table, [records.table for records in document.records])
        self.searched = ~in_records & np.isfinite(self.value)
        parents: dict[tuple[str, ...], int] = {}
        self.parents = np.array([parents.setdefault(path[:-1], len(parents)) for path in cells.path])
        self._down = _groups(self.table, self.column, self.row)
        self._across = _groups(self.table, self.row, self.column)
        cells.series = [  # the reader gives "Actual" as no series, and beside "Budget" it is one
            series or ("" if day else label)
            for series, label, day in zip(cells.series, cells.text("column_label"), cells.day, strict=True)
        ]
        self.total_column = self._totals(cells.series, self._down, self._across)
        self.total_row = self._totals(cells.label, self._across, self._down)
        self.column_size, self.impact = self._sizes()
        self._series_bits = {series: 1 << bit for bit, series in enumerate(dict.fromkeys(cells.series))}
        self._latest = np.full(self.table.max() + 1, np.iinfo(np.int64).min)
        np.maximum.at(self._latest, self.table[cells.days != 0], cells.days[cells.days != 0])

    def values(self, members: Codes) -> Floats:
        return np.where(members >= 0, self.value[members], np.nan)

    def column_path(self, cell: int) -> list[str]:
        return self.cells.arrow["column_path"][int(cell)].as_py()

    def height(self, table: int) -> int:
        return int(self.row[self.table == table].max()) + 1

    def is_total(self, cell: int) -> bool:
        return bool(self.total_row[cell])

    def is_latest(self, cell: int) -> bool:
        return self.cells.day[cell] in (0, self._latest[self.table[cell]])

    def whole(self, members: Codes, down: bool) -> int | None:
        """The cell of the same column (or row) that `members` add up to."""
        first = members[0]
        line = (
            self._down[self.table[first], self.column[first]]
            if down
            else self._across[self.table[first], self.row[first]]
        )
        total = self.value[members].sum()
        near = line[(np.abs(self.value[line] - total) <= ROUNDING * abs(total)) & ~np.isin(line, members)]
        if down:
            parent = self.cells.path[first][:-1]
            return next((int(c) for c in near if self.total_row[c] or self.cells.path[c] == parent), None)
        return next((int(cell) for cell in near if self.total_column[cell]), None)

    def covers(self, cell: int) -> tuple[int, int]:
        """Masks of the rows and the series that a cell stands for: a total stands for its parts too."""
        path = self.cells.path[cell]
        prefix = path[:-1] if self.total_row[cell] else path
        rows = self._rows_under[self.table[cell], prefix] | 1 << int(self.row[cell])
        return rows, -1 if self.total_column[cell] else self._series_bits[self.cells.series[cell]]

    def cell_scope(self, cells: list[int], row: int) -> Scope:
        """The scope of the timeline that ends with `cells[row]`."""
        cell = cells[row]
        series, label = self.cells.series[cell], self.cells.label[cell]
        name = self.cells.name(cell)
        return Scope(
            name, series, label or name, self._filters(cell), self.cells.unit[cell], *self.covers(cell)
        )

    def siblings_scope(self, cell: int, down: bool) -> Scope:
        """The scope of the siblings in `cell`'s column, or in its row."""
        path, series = self.cells.path[cell], self.cells.series[cell]
        filters = self._filters(cell)
        if down:
            measure = "total" if BARE_TOTAL.fullmatch(series) else series
            heading = path[-2] if len(path) > 1 else ""
            name = f"{measure or 'value'} ({heading})" if heading else measure or "value"
        else:
            filters = {"row": path[-1], **{key: value for key, value in filters.items() if key != "series"}}
            name = "the total" if BARE_TOTAL.fullmatch(": ".join(path)) else ": ".join(filter(None, path))
        return Scope(name or "value", series if down else "", name, filters, self.cells.unit[cell], -1, -1)

    def _filters(self, cell: int) -> dict[str, str]:
        path = self.cells.path[cell]
        given = {
            "group": path[-2] if len(path) > 1 else "",
            "series": self.cells.series[cell],
            "basis": self.cells.basis[cell],
        }
        return {key: value for key, value in given.items() if value}

    @cached_property
    def _rows_under(self) -> dict[tuple, int]:
        masks: dict[tuple, int] = defaultdict(int)
        for (table, row), line in self._across.items():
            path = self.cells.path[line[0]]
            for depth in range(len(path) + 1):
                masks[table, path[:depth]] |= 1 << row
        return masks

    def _totals(self, names: list[str], lines: Lines, crossing: Lines) -> np.ndarray:
        """The cells of `lines` that are named as totals, marked as such by the reader, or add up."""
        named = np.array([bool(TOTAL.fullmatch(name)) for name in names])
        marked = self._everywhere(self.cells.array("total", False), lines)
        totals = self._sums(lines, crossing)
        for flags in (named, marked):  # where every line is a total, none is the total of the others
            totals |= flags & (np.bincount(self.table, ~flags) > 0)[self.table]
        return totals

    def _everywhere(self, flags: np.ndarray, lines: Lines) -> np.ndarray:
        result = np.zeros(len(flags), dtype=bool)
        for line in lines.values():
            result[line] = len(line) > 1 and flags[line].all()
        return result

    def _sums(self, lines: Lines, crossing: Lines) -> np.ndarray:
        """Lines that, under any name, are the sum of two or more others, before or after them."""
        is_sum = np.zeros(len(self.value), dtype=bool)
        for line in crossing.values():
            tops = line[
                np.array([len(self.cells.path[cell]) for cell in line]) == len(self.cells.path[line[0]])
            ]
            values = self.value[tops]
            if len(tops) > 2 and (values >= 0).all():
                ends = [0, -1]
                is_sum[tops[ends]] = np.abs(2 * values[ends] - values.sum()) <= ROUNDING * values[ends]
                is_sum[tops[ends]] &= values[ends] > 0
        result = np.zeros(len(is_sum), dtype=bool)
        for line in lines.values():  # rates beside the counts do not add up; one small sum may be chance
            adding = is_sum[line]
            result[line] = adding.sum() > max(1, len(line) / 4) or (
                adding.all() and self.value[line[0]] > 100
            )
        return result

    def _sizes(self) -> tuple[Floats, Floats]:
        """(each cell's column's median size, its size as a share of the largest of its column and unit)."""
        size, typical, share = np.abs(self.value), np.zeros(len(self.value)), np.zeros(len(self.value))
        units = self.cells.codes("unit")
        for line in subspaces([self.table, self.cells.codes("series"), units, self.cells.days], self.row):
            typical[line] = np.median(size[line])
            share[line] = size[line] / max(size[line].max(), 1e-300)
        for line in subspaces([self.table, units, self.cells.days], self.row):
            if self.total_column[line].any():  # then the columns are parts of one whole
                share[line] = size[line] / max(size[line].max(), 1e-300)
        for line in subspaces([self.table, self.row, self.cells.codes("series"), units], self.column):
            share[line] = share[line].max()  # a row that has collapsed matters as much as it once did
        is_rate = np.array(self.cells.unit) == "percent"
        return typical, np.where(
            is_rate & ~self.total_row, RATE_IMPACT, np.where(is_rate, 1, np.maximum(share, MIN_IMPACT))
        )


def _groups(table: Codes, fixed: Codes, along: Codes) -> Lines:
    return {(int(table[line[0]]), int(fixed[line[0]])): line for line in subspaces([table, fixed], along)}


def _days(cells: Cells) -> Codes:
    """The cells' days, with months and quarters that have no date put in their order."""
    days = cells.days.copy()
    labels = cells.text("period_label")
    undated = np.flatnonzero(cells.array("period_end", 0) == 0).tolist()
    distinct = sorted({labels[cell] for cell in undated if not labels[cell][:1].isdigit()})
    ends = {
        label: (period.start - EPOCH).days + (90 if period.grain == "quarter" else 30)
        for label, period in zip(distinct, read_periods(distinct, "mdy", ""), strict=True)
        if period and period.grain in ("month", "quarter")
    }
    days[undated] = [ends.get(labels[cell], days[cell]) for cell in undated]
    return days
