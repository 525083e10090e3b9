"""`outstanding` candidates of filings: the largest part of a total.

A column of a statement mixes revenue, costs and profit, so a row stands out only among rows that add up.
"""

from collections.abc import Iterator

import numpy as np

from insightrank.insights import figure_words, wording
from insightrank.insights.cell_columns import Cells
from insightrank.insights.types.insight_type import Candidate
from insightrank.stats.subspaces import subspaces

MIN_PARTS = 3
ROUNDING = 0.001  # of the total


def largest_parts(cells: Cells) -> Iterator[Candidate]:
    """The largest of the three or more positive parts that make a total, in a table's latest period."""
    table, days = cells.array("table"), cells.days
    latest = np.zeros(table.max(initial=0) + 1, dtype=np.int64)
    np.maximum.at(latest, table, days)
    kept = np.flatnonzero(
        (days == latest[table])
        & (days != 0)
        & ~cells.array("derived", False)
        & ~cells.array("doubtful", False)
    )
    columns = subspaces([table[kept], cells.array("column")[kept]], cells.array("row")[kept])
    ordered = kept[columns.members]
    first = np.repeat(columns.offsets[:-1], columns.sizes)
    for place in np.flatnonzero(cells.array("total", False)[ordered]).tolist():
        total = int(ordered[place])
        parts = _parts(cells, total, ordered[first[place] : place])
        if len(parts) >= MIN_PARTS:
            yield _largest(cells, total, parts)


def _parts(cells: Cells, total: int, above: np.ndarray) -> list[int]:
    """The run of cells just above `total` that adds up to it, or none."""
    target, parts, running = cells.value[total], [], 0.0
    if target <= 0 or cells.unit[total] == "percent":
        return []
    for cell in map(int, above[::-1]):
        if cells.total[cell] or cells.value[cell] < 0 or not cells.label[cell]:
            break
        parts.append(cell)
        running += cells.value[cell]
    return parts[::-1] if abs(running - target) <= ROUNDING * target else []


def _largest(cells: Cells, total: int, parts: list[int]) -> Candidate:
    focus = max(parts, key=cells.value.__getitem__)
    value, label, period = cells.value[focus], cells.label[focus], cells.period[focus]

    def describe() -> str:
        amount, share = (
            figure_words.figure(value, cells.unit[focus]),
            figure_words.percent(value / cells.value[total]),
        )
        return wording.sentence(
            f"{cells.name(total)}: the largest part{period.phrase} was {label}, at {amount} ({share})"
        )

    return Candidate(focus, False, parts, [cells.label[cell] for cell in parts], value, describe)
