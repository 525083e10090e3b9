"""The scale of a table that states none, from its figures' appearances in tables that do."""

import numpy as np
from numpy.typing import NDArray

_SCALES = np.array([1e3, 1e6, 1e9])
_LARGEST = 20  # times the largest amount whose scale is stated in or above its own table
_FAIR_SHARE = 0.05  # of the scaled amounts: fewer than that say nothing of how large the filer is


def settle_scales(
    table: NDArray[np.int32],
    printed: NDArray[np.float64],
    scale: NDArray[np.float64],
    amount: NDArray[np.bool_],
    stated: NDArray[np.bool_],
) -> NDArray[np.float64]:
    """Each cell's scale, NaN where unknown.

    `amount` marks plain amounts (not shares, rates or prices), and `stated` says by table whether its own
    header or caption gives a scale. A table takes a scale when three, or a third, of its distinct figures
    of three or more digits recur under that scale and no other. It loses a scale that it only inherited
    from the top of the notes if that makes it absurdly large.
    """
    size = np.abs(printed)
    firm = amount & stated[table] & ~np.isnan(scale)
    if not firm.any():
        return scale
    scale = scale.copy()
    if firm.sum() >= _FAIR_SHARE * (amount & ~np.isnan(scale)).sum():
        absurd = amount & ~firm & (size * scale > _LARGEST * (size * scale)[firm].max())
        scale[amount & np.isin(table, table[absurd])] = np.nan
    telling = amount & ((size >= 100) | ((size >= 10) & (size % 1 != 0))) & (size % 100 != 0)
    open_ = np.flatnonzero(telling & np.isnan(scale) & ~stated[table])
    if not open_.size:
        return scale
    tables, sizes = np.unique([table[open_], size[open_]], axis=1)
    tables = tables.astype(np.int64)
    votes = np.array(
        [np.bincount(tables, np.isin(sizes, size[firm & (scale == one)]), len(stated)) for one in _SCALES]
    )
    best, figures = votes.max(axis=0), np.bincount(tables, minlength=len(stated))
    long_enough = np.bincount(tables, sizes >= 1000, len(stated)) > 0
    convincing = (best >= 3) & (10 * best >= figures) | (3 * best >= figures) & (best >= 2 - long_enough)
    adopted = np.where(convincing & (best == votes.sum(axis=0)), _SCALES[votes.argmax(axis=0)], np.nan)
    return np.where(amount & np.isnan(scale) & ~stated[table], adopted[table], scale)
