"""How the rows of a table add up, found by arithmetic alone."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

MOST_SIGNED = 12  # terms whose signs are all tried; a longer sum must be a plain one
MOST_TERMS = 40


class Sum(NamedTuple):
    row: int
    terms: tuple[tuple[int, Sum], ...] = ()  # each with its sign; none for a row that is no sum

    def rows(self) -> Iterator[int]:
        yield self.row
        for _, term in self.terms:
            yield from term.rows()


def find_sums(figures: Sequence[Sequence[float]], step: float) -> dict[int, Sum]:
    """By row: the rows just above it that add up to it in every column, each added or taken away.

    `figures` are [rows, columns], rounded to `step`. A row that one sum has used is in no other, so the sums
    form trees. A row of zeros is in none.
    """
    values, sums, unused = np.array(figures, float), {}, list[Sum]()
    for row in np.flatnonzero(values.any(1)).tolist():
        signs = _signs(values[[own.row for own in unused[-MOST_TERMS:]]], values[row], step)
        kept = len(unused) - len(signs)
        sums[row] = Sum(row, tuple(zip(signs, unused[kept:], strict=True)))
        unused[kept:] = [sums[row]]
    return sums


def _signs(above: np.ndarray, total: np.ndarray, step: float) -> list[int]:
    """The signs of the last few rows of `above`, for the shortest exact sum, or else the closest."""
    best, closest = [], np.inf
    for count in range(1, len(above) + 1):
        signs = _patterns(count)
        misses = np.abs(signs @ above[-count:] - total).max(1) / step
        found = int(misses.argmin())
        # Rounding may leave half a step for each term, but among many patterns small figures meet by chance.
        chance = len(signs) * np.prod(np.minimum(1, count * step / (np.abs(above[-count:]).max(0) + step)))
        if misses[found] < 0.01 and (count > 1 or signs[found, 0] > 0):
            return signs[found].tolist()
        if count > 1 and misses[found] <= (count + 1) / 2 and chance < 0.05 and misses[found] < closest:
            best, closest = signs[found].tolist(), misses[found]
    return best


@cache
def _patterns(count: int) -> np.ndarray:
    """[patterns, count] signs, the plainest first."""
    if count > MOST_SIGNED:
        return np.array([[1] * count, [1] + [-1] * (count - 1)])
    signs = 1 - 2 * (np.arange(1 << count)[:, None] >> np.arange(count) & 1)
    return signs[np.argsort(np.abs(np.diff(signs, prepend=1)).sum(1), kind="stable")]
