"""Total and subtotal rows among records. They are left out, since the search works out its own."""

import numpy as np
from numpy.typing import NDArray

from insightrank.parse.totals import is_bare_total, is_total
from insightrank.read.records.column_names import AMOUNTS, LEVELS, RATES, mentions
from insightrank.read.records.columns import Column

MAX_LABELS = 5_000
ROUNDING = 0.005


def total_rows(columns: list[Column], rows: int) -> NDArray[np.bool_]:
    """Rows that are called totals and bear it out, and rows that add up the others under any name.

    A product called "Total Care", or a company called "Total", is neither.
    """
    amounts = [
        np.nan_to_num(column.values) for column in columns if column.kind == "figures" and rows < 10**6
    ]
    keys = [column for column in columns if column.kind != "figures"]
    totals = np.zeros(rows, dtype=bool)
    for column in columns:
        totals[[row for row, text in column.strays.items() if is_total(text)]] = True
    can_add = any(
        column.kind == "figures"
        and mentions(column.name, AMOUNTS | LEVELS)
        and not mentions(column.name, RATES)
        for column in columns
    )
    for column in keys:
        if column.kind == "labels" and len(column.labels) <= MAX_LABELS:
            others = [key for key in keys if key is not column]
            totals |= _named_totals(column, others, columns, ~totals, can_add)
            totals |= _unnamed_total(column, amounts, ~totals)
    if rows > 2 and keys and all(_blank(key, slice(-1, None))[0] for key in keys):
        totals[-1] |= any(_close(values[-1], values[:-1][~totals[:-1]].sum()) for values in amounts)
    return totals


def _named_totals(
    column: Column, others: list[Column], columns: list[Column], live: NDArray[np.bool_], can_add: bool
) -> NDArray[np.bool_] | bool:
    named = [code for code, label in enumerate(column.labels) if is_total(label)]
    if not named or len(column.labels) - len(named) < (1 if others else 2):
        return False
    rows = np.isin(column.codes, named)
    adds_up = any(
        _close(np.nansum(other.values[rows & live]) / layers, np.nansum(other.values[~rows & live]))
        for other in columns
        if other.kind == "figures"
        for layers in (1, 2)  # subtotals, with or without a grand total
    )
    if adds_up:
        return rows
    lacks_keys = np.any([_blank(other, slice(None)) for other in others], axis=0)
    bare = np.isin(column.codes, [code for code in named if is_bare_total(column.labels[code])])
    return rows & (lacks_keys | (bare & (not can_add)))


def _unnamed_total(
    column: Column, amounts: list[np.ndarray], live: NDArray[np.bool_]
) -> NDArray[np.bool_] | bool:
    """The first or last label, if it has no more rows than the others and exactly their sum: "EU"."""
    counts = np.bincount(column.codes + 1, live)[1:]
    if np.count_nonzero(counts) < 4:
        return False
    for values in amounts:
        sums = np.bincount(column.codes + 1, values * live)[1:]
        top = sums.argmax()
        is_sum = sums[top] > 1000 and abs(2 * sums[top] - sums.sum()) < 1e-6 * sums[top]
        if is_sum and top in column.codes[[0, -1]] and counts[top] <= np.median(counts):
            return column.codes == top
    return False


def _blank(column: Column, rows: slice) -> NDArray[np.bool_]:
    return column.codes[rows] < 0 if column.kind == "labels" else np.isnan(column.values[rows])


def _close(total: float, parts: float) -> bool:
    return bool(total != 0 and abs(total - parts) <= ROUNDING * abs(total))
