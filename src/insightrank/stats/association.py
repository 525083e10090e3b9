"""Rank correlation between the rows of a matrix that has blanks."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from insightrank.stats.distributions import t_tail

Floats = NDArray[np.float64]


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


def correlation_p(r: Floats, n: Floats) -> Floats:
    """Two-sided, from t = r √((n - 2) / (1 - r²))."""
    df = np.maximum(n - 2, 1)
    return np.where(n > 3, t_tail(df, r * np.sqrt(df / np.maximum(1 - r**2, 1e-12))), 1)
