"""How the cells of summary tables relate: which are totals of which, and how much of its table each is."""

from collections import defaultdict
from functools import cached_property

import numpy as np

from insightrank.finance.name import Name
from insightrank.insights.cell_columns import Cells
from insightrank.insights.search.panel import Scope
from insightrank.parse.totals import is_bare_total
from insightrank.stats.contrast import Floats
from insightrank.stats.subspaces import Codes, subspaces

Lines = dict[tuple[int, int], Codes]  # the cells of each (table, row), or of each (table, column)

ROUNDING = 0.005
RATE_IMPACT = 0.4  # a percentage says nothing of its row's size
MIN_IMPACT = 0.001


class Hierarchy:
    """Arrays with one entry for each cell of the document."""

    def __init__(self, cells: Cells) -> None:
        self.cells, document = cells, cells.document
        self.table, self.row, self.column = (cells.array(name) for name in ("table", "row", "column"))
        self.value, self.months = cells.array("value"), cells.array("period_months", 0)
        self.ends = document.cells["period_end"].to_pylist()
        self.searched = np.isfinite(self.value) & ~cells.array("doubtful", False)
        self._down = _groups(self.table, self.column, self.row)
        self._across = _groups(self.table, self.row, self.column)
        self.series = [  # the reader gives "Actual" as no series, and beside "Budget" it is one
            series or ("" if day else label)
            for series, label, day in zip(cells.series, cells.text("column_label"), cells.day, strict=True)
        ]
        self.total_column, self.total_row = (
            cells.array("total_column", False),
            cells.array("total_row", False),
        )
        self.column_size, self.impact = self._sizes()
        self._series_bits = {series: 1 << bit for bit, series in enumerate(dict.fromkeys(self.series))}
        self._latest = np.full(self.table.max() + 1, np.iinfo(np.int64).min)
        dated = (cells.days != 0) & ~cells.array("doubtful", False)
        np.maximum.at(self._latest, self.table[dated], cells.days[dated])

    def values(self, members: Codes) -> Floats:
        return np.where(members >= 0, self.value[members], np.nan)

    def height(self, table: int) -> int:
        return int(self.row[self.table.searchsorted(table, "right") - 1]) + 1

    def is_total(self, cell: int) -> bool:
        return bool(self.total_row[cell])

    def is_latest(self, cell: int) -> bool:
        return self.cells.day[cell] in (0, self._latest[self.table[cell]])

    def is_news(self, cell: int) -> bool:
        """Whether the cell is compared with its siblings: in a large table, only in the latest period."""
        return not self.cells.is_large or self.is_latest(cell)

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
        return rows, -1 if self.total_column[cell] else self._series_bits[self.series[cell]]

    def cell_scope(self, cells: list[int], row: int) -> Scope:
        """The scope of the timeline that ends with `cells[row]`."""
        cell = cells[row]
        series, label = self.series[cell], self.cells.label[cell]
        name = self.cells.name(cell)
        return Scope(
            name,
            series,
            label or str(name),
            self.cells.filters(cell),
            self.cells.unit[cell],
            *self.covers(cell),
        )

    def siblings_scope(self, cell: int, down: bool) -> Scope:
        """The scope of the siblings in `cell`'s column, or in its row."""
        path, series = self.cells.path[cell], self.series[cell]
        filters = self.cells.filters(cell)
        if down:
            name = Name(
                "the total" if not series or is_bare_total(series) else series,
                filters=filters.get("group", ""),
            )
        else:
            filters = {"row": path[-1], **{key: value for key, value in filters.items() if key != "series"}}
            label = ": ".join(filter(None, path))
            name = Name("the total" if not label or is_bare_total(label) else label)
        return Scope(name, series if down else "", name.core, filters, self.cells.unit[cell], -1, -1)

    @cached_property
    def _rows_under(self) -> dict[tuple, int]:
        masks: dict[tuple, int] = defaultdict(int)
        for (table, row), line in self._across.items():
            path = self.cells.path[line[0]]
            for depth in range(len(path) + 1):
                masks[table, path[:depth]] |= 1 << row
        return masks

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
