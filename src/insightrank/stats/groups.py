"""Sums, maxima and ranks within groups, given back for each member."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from insightrank.stats.subspaces import subspaces

Floats = NDArray[np.float64]


class Groups:
    """The items that agree on every one of `keys`."""

    def __init__(self, *keys: np.ndarray) -> None:
        found = subspaces(keys, along=keys[0])
        self._sizes = found.sizes
        self.codes = np.empty(len(found.members), dtype=np.int64)
        self.codes[found.members] = np.repeat(np.arange(len(found)), self._sizes)

    @property
    def size(self) -> Floats:
        return self._sizes[self.codes].astype(float)

    def sum(self, values: np.ndarray) -> Floats:
        return np.bincount(self.codes, values.astype(float))[self.codes].astype(float)

    def mean(self, values: np.ndarray) -> Floats:
        return self.sum(values) / self.size

    def max(self, values: np.ndarray) -> Floats:
        largest = np.full(len(self._sizes), -np.inf)
        np.maximum.at(largest, self.codes, values)
        return largest[self.codes]

    def min(self, values: np.ndarray) -> Floats:
        return -self.max(-values.astype(float))

    def distinct(self, values: np.ndarray) -> Floats:
        return np.round(self.sum(1 / Groups(self.codes, values).size))

    def rank(self, values: np.ndarray) -> Floats:
        """How many in the group are larger."""
        order = np.lexsort((-values, self.codes))
        place = np.empty(len(order))
        place[order] = np.arange(len(order))
        return Groups(self.codes, values).min(place) - self.min(place)

    def share(self, sizes: Floats) -> Floats:
        """Each size over the group's largest."""
        return divide(sizes, self.max(sizes))


def divide(numerator: np.ndarray, denominator: np.ndarray | float) -> Floats:
    """0 where the denominator is."""
    return np.divide(numerator, denominator, out=np.zeros(len(numerator)), where=np.not_equal(denominator, 0))


def codes(column: pa.ChunkedArray) -> NDArray[np.int32]:
    """An integer for each distinct value, null included."""
    return column.combine_chunks().dictionary_encode("encode").indices.to_numpy()
