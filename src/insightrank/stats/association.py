"""Rank correlation between the rows of a matrix that has blanks."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from insightrank.stats.distributions import t_tail

Floats = NDArray[np.float64]

PROBED = 100  # columns
MANY_VALUES, FEW_SUMS = 20, 3


def midranks(values: Floats) -> Floats:
    """Each value's rank, with ties sharing theirs, centred on zero. NaN stays NaN."""
    quantiles = pc.rank_quantile(pa.array(values)).to_numpy()  # NaN ranks last
    present = ~np.isnan(values)
    return np.where(present, quantiles * len(values) - present.sum() / 2, np.nan)


def correlations(rows: Floats) -> tuple[Floats, Floats]:
    """(Pearson's r, the number of columns behind it) for each pair of rows, over the columns both fill."""
    present, filled = (~np.isnan(rows)).astype(float), np.nan_to_num(rows)
    n = present @ present.T
    sums, squares = filled @ present.T, filled**2 @ present.T
    with np.errstate(divide="ignore", invalid="ignore"):
        spread = squares - sums**2 / n
        r = (filled @ filled.T - sums * sums.T / n) / np.sqrt(spread * spread.T)
    return np.clip(np.nan_to_num(r, posinf=0, neginf=0), -1, 1), n


def drift(values: Floats) -> float:
    """The correlation of each value with the one before it."""
    return float(correlations(np.array([values[1:], values[:-1]]))[0][0, 1])


def tied_rows(rows: Floats) -> NDArray[np.bool_]:
    """[row, row]: the pairs that one equation ties together, such as a total and its part.

    A sum is a direction in which the standardised rows do not vary, and a product one of their logarithms.
    """
    tied = np.zeros((len(rows), len(rows)), dtype=bool)
    for values in (rows, np.log(np.where(rows > 0, rows, np.nan))):
        usable = np.flatnonzero((~np.isnan(values)).mean(axis=1) > 0.7)
        complete = values[usable][:, ~np.isnan(values[usable]).any(axis=0)]
        if complete.shape[1] > 1.5 * len(usable) + 5:
            variances, directions = np.linalg.eigh(correlations(complete)[0])
            still = directions[:, variances < 1e-3]
            tied[np.ix_(usable, usable)] |= np.abs(still @ still.T) > 0.005
    return tied


def few_sums(rows: Floats) -> NDArray[np.bool_]:
    """[row, row]: the pairs of many values whose sum takes only a few, as aid and net price make a fee."""

    def distinct(values: Floats) -> NDArray[np.int64]:
        steps = np.diff(np.sort(values))  # NaN sorts last, and makes no step
        return 1 + (steps > 1e-9 * np.nan_to_num(np.abs(values)).max(axis=-1, keepdims=True)).sum(axis=-1)

    rows = rows[:, :: max(1, rows.shape[1] // PROBED)]
    tied = np.zeros((len(rows), len(rows)), dtype=bool)
    for place, row in enumerate(rows):
        sums = row + rows
        varied = distinct(np.where(np.isnan(sums), np.nan, row)) >= MANY_VALUES
        tied[place] = varied & (distinct(sums) <= FEW_SUMS)
    return tied & tied.T


def near_copies(rows: Floats) -> NDArray[np.bool_]:
    """[row, row]: the pairs in much the same order whose values are mostly within a tenth of each other."""
    copies = np.zeros((len(rows), len(rows)), dtype=bool)
    r = correlations(np.array([midranks(row) for row in rows]))[0]
    for own, other in np.argwhere(np.triu(r > 0.95, 1)):
        gap = np.nanmedian(np.abs(rows[own] - rows[other]))
        copies[own, other] = gap <= 0.1 * np.nanmedian(np.abs(rows[own]))
    return copies | copies.T


def correlation_p(r: Floats, n: Floats) -> Floats:
    """Two-sided, from t = r √((n - 2) / (1 - r²))."""
    df = np.maximum(n - 2, 1)
    return np.where(n > 3, t_tail(df, r * np.sqrt(df / np.maximum(1 - r**2, 1e-12))), 1)
