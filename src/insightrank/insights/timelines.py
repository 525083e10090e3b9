"""Timelines: the cells of one measure over like periods (the same length, unit and basis), oldest first."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np

from insightrank.document import EPOCH
from insightrank.insights.cell_columns import ACTUAL, Cells, whole_years
from insightrank.insights.names import undated
from insightrank.stats.subspaces import Codes, subspaces

MAX_LISTED = 2_000
FUTURE_SLACK = 45  # days past a filing's own period after which a column is a schedule, not a result


class Timelines:
    """Finds the timelines of a document."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.days, self.day = cells.days, cells.day
        self.months: list[int] = cells.array("period_months", 0).tolist()

    @cached_property
    def found(self) -> list[list[int]]:
        """Timelines of two or more periods: along rows, then down columns for rows that hold one period."""
        return list(self._find())

    @cached_property
    def listed(self) -> list[list[int]]:
        """Those that get a change and a trend: in a large table, only the largest."""
        if not self.cells.is_large:
            return self.found
        sizes = self.cells.value
        return sorted(self.found, key=lambda timeline: -abs(sizes[timeline[-1]]))[:MAX_LISTED]

    def _find(self) -> Iterator[list[int]]:
        cells = self.cells
        usable = (self.days != 0) & ~cells.array("derived", False) & np.isfinite(cells.array("value"))
        usable &= ~cells.array("doubtful", False)
        usable[self._unpriced()] = False
        basis = np.array(cells.basis, dtype=object)
        usable &= basis != "adjustment"
        own_period = cells.document.period_end
        if cells.document.kind == "filing" and own_period:
            usable &= self.days <= (own_period - EPOCH).days + FUTURE_SLACK
        bases = np.where(np.isin(basis, ACTUAL), -1, cells.codes("basis"))
        table, row = cells.array("table"), cells.array("row")
        like = [table, cells.codes("series"), cells.codes("unit"), bases, cells.array("period_months", 0)]
        kept = np.flatnonzero(usable)
        yield from self._group(kept, [table, row, *like[1:]])

        rows = subspaces([table[kept], row[kept]], self.days[kept])
        ordered = kept[rows.members]
        if len(ordered):
            one_period = self.days[ordered[rows.offsets[:-1]]] == self.days[ordered[rows.offsets[1:] - 1]]
            stacked = ordered[np.repeat(one_period, rows.sizes)]
            yield from self._group(stacked, [*like, self._undated_paths(stacked)])

    def _unpriced(self) -> list[int]:
        """Where no award was made, its average price is a dash, which is not a price of nothing."""
        cells = self.cells
        zeros = np.flatnonzero(cells.array("value") == 0).tolist()
        prices = (cell for cell in zeros if cells.unit[cell].endswith("/share"))
        return [cell for cell in prices if "average" in f"{cells.label[cell]} {cells.series[cell]}".lower()]

    def like_periods(self, timeline: list[int]) -> list[int]:
        """The cells that lead up to the last: a year apart where there are such, else all of them."""
        last = self.day[timeline[-1]]
        if len(timeline) == 2 or self.months[timeline[-1]] >= 12:
            return timeline
        yearly = [cell for cell in timeline if whole_years(last - self.day[cell]) is not None]
        return yearly if len(yearly) > 1 else timeline

    def evenly_spaced(self, timeline: list[int]) -> bool:
        """Whether no gap is nearly twice another, or more, so that the cells can be read as one run."""
        gaps = [self.day[after] - self.day[before] for before, after in pairwise(timeline)]
        return max(gaps) < 1.9 * min(gaps)

    def _group(self, kept: Codes, fixed: list[Codes]) -> Iterator[list[int]]:
        groups = subspaces([codes[kept] for codes in fixed], self.days[kept])
        members, day = kept[groups.members].tolist(), self.day
        for start, stop in pairwise(groups.offsets.tolist()):
            if stop - start < 2:
                continue
            timeline = members[start:stop]
            if len({day[cell] for cell in timeline}) < len(timeline):
                timeline = self._one_a_period(timeline)
            if len(timeline) > 1:
                yield timeline

    def _one_a_period(self, timeline: list[int]) -> list[int]:
        """Prefer restated figures. Two that still differ for one period are unlike: no timeline."""
        basis, value = self.cells.basis, self.cells.value
        restated = {self.day[cell] for cell in timeline if basis[cell] == "restated"}
        chosen: dict[int, int] = {}
        for cell in timeline:
            if basis[cell] == "restated" or self.day[cell] not in restated:
                first = chosen.setdefault(self.day[cell], cell)
                if value[first] != value[cell]:
                    return []
        return list(chosen.values())

    def _undated_paths(self, kept: Codes) -> Codes:
        codes = np.zeros(len(self.cells), dtype=np.int64)
        seen: dict[tuple[str, ...], int] = {}
        codes[kept] = [seen.setdefault(undated(self.cells.path[cell]), len(seen)) for cell in kept.tolist()]
        return codes
