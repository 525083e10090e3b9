"""Subspaces (the paper's Definition 2): the cells that agree on some dimensions and run along the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Subspaces:
    """Subspace `i` holds the cells `members[offsets[i]:offsets[i + 1]]`, ordered along one dimension."""

    members: Codes
    offsets: Codes

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __iter__(self) -> Iterator[Codes]:
        for start, stop in zip(self.offsets[:-1], self.offsets[1:], strict=True):
            yield self.members[start:stop]

    @property
    def sizes(self) -> Codes:
        return np.diff(self.offsets)


def subspaces(fixed: Sequence[Codes], along: Codes) -> Subspaces:
    """Group cells that share a code on every `fixed` dimension, each group ordered by `along`.

    Each array holds one integer code for each cell.
    """
    members = np.lexsort((along, *reversed(fixed)))
    starts = np.zeros(len(members), dtype=bool)
    starts[:1] = True
    for codes in fixed:
        ordered = codes[members]
        starts[1:] |= ordered[1:] != ordered[:-1]
    return Subspaces(members, np.append(np.flatnonzero(starts), len(members)))


def directions(dimensions: int, max_fixed: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Every (dimensions to fix, dimension to run along) of a table, fewest fixed first."""
    for count in range(min(max_fixed, dimensions - 1) + 1):
        for fixed in combinations(range(dimensions), count):
            for along in range(dimensions):
                if along not in fixed:
                    yield fixed, along
