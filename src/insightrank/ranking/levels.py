"""A number as its quantile among the training values, in one byte."""

from functools import cache

import numpy as np

LEVELS = 128
ABSENT = LEVELS  # the level of a number that is unknown, or that this version does not make
MANY = 1 << 18  # values, from which a table is quicker than a search for each
UNSURE = 255


def fit_quantiles(values: np.ndarray) -> np.ndarray:
    """The LEVELS - 1 quantiles of the values that are known."""
    known = np.sort(values[~np.isnan(values)])
    return known[(np.arange(1, LEVELS) * len(known)) // LEVELS]


def to_levels(values: np.ndarray, quantiles: np.ndarray) -> np.ndarray:
    """How many of the float32 `quantiles` lie below each value, or ABSENT for a NaN.

    A value that equals several takes the middle.
    """
    levels = _levels(values, quantiles)
    levels[np.isnan(values)] = ABSENT
    return levels


def _levels(values: np.ndarray, quantiles: np.ndarray) -> np.ndarray:
    with np.errstate(over="ignore"):
        edges = np.sort(np.concatenate([quantiles, np.nextafter(quantiles, np.float32("inf"))]))

    def search(own: np.ndarray) -> np.ndarray:
        return (edges.searchsorted(own, "right") >> 1).astype(np.uint8)

    if len(values) < MANY:
        return search(values)
    table, slots = search(_examples()), _slots(quantiles)
    table[slots[slots % 2 == 1]] = UNSURE  # a run has one level, unless a quantile lies in it
    levels = table.take(_slots(values))
    unsure = np.flatnonzero(levels == UNSURE)
    levels[unsure] = search(values[unsure])
    return levels


def _slots(values: np.ndarray) -> np.ndarray:
    """An even slot for a float32 whose low 16 bits are zero, as in 0, 1 or 12; the next for the run after."""
    bits = values.view(np.uint32)
    return (bits >> 16) * 2 + (bits.astype(np.uint16) > 0)


@cache
def _examples() -> np.ndarray:
    """A value in each slot."""
    slots = np.arange(1 << 17, dtype=np.uint32)
    return (((slots // 2) << 16) + slots % 2).view(np.float32)
