"""Whether some group's values rank apart from the rest: a rank-sum test of each group, corrected for all."""

from typing import NamedTuple

import numpy as np

from insightrank.stats.association import Floats, midranks
from insightrank.stats.contrast import two_sided


class GroupTest(NamedTuple):
    z: Floats  # of each group against the others; NaN for one that is too small
    p: float  # of the farthest, times the number of groups
    explained: float  # the share of the ranks' variance that lies between the groups, beyond chance


def standard_ranks(values: Floats) -> Floats:
    """Ranks with a standard deviation of about 1. NaN stays NaN."""
    return midranks(values) / max(len(values) / 3.5, 1)


def compare_groups(ranks: Floats, codes: np.ndarray, size: int, least: int) -> GroupTest:
    """Of the groups with `least` or more values. A code of -1 is in none."""
    kept = (codes >= 0) & ~np.isnan(ranks)
    ranks, codes = ranks[kept], codes[kept]
    counts = np.bincount(codes, minlength=size)
    named = counts >= least
    if named.sum() < 2 or counts[named].sum() < len(codes) / 2 or np.ptp(ranks) == 0:
        return GroupTest(np.full(size, np.nan), 1, 0)
    scores, total = (ranks - ranks.mean()) / ranks.std(), len(ranks)
    sums, own = np.bincount(codes, scores, size)[named], counts[named]
    spread = np.sqrt(own * (total - own) / (total - 1))
    z = np.full(size, np.nan)
    z[named] = sums / spread
    skewness = (scores**3).mean() * (1 - 2 * own / total) / spread
    tests = len(own) if len(own) > 2 or own.sum() < total else 1
    explained = ((sums**2 / own).sum() - len(own) + 1) / total
    return GroupTest(z, float(two_sided(z[named], skewness).min() * tests), max(float(explained), 0))
