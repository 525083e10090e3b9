"""Ranking and calibration metrics. Rankings are scored list by list, so each mean has an uncertainty."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

CALIBRATION_BINS = 15


class Lists:
    """Labelled candidates in lists (a table's, or a filing's), ready to score any number of rankings.

    Only lists with at least `min_candidates` candidates whose labels differ can tell rankings apart; the
    others are left out. Ties in score are broken by one seeded shuffle, never by row order.
    """

    def __init__(self, list_ids: Ints, labels: Floats, min_candidates: int, seed: int = 0) -> None:
        by_list = pd.Series(labels).groupby(list_ids)
        usable = (by_list.transform("size") >= min_candidates) & (
            by_list.transform("max") > by_list.transform("min")
        )
        self._rows = np.random.default_rng(seed).permutation(np.flatnonzero(usable))
        self.ids, self._list, self._sizes = np.unique(
            list_ids[self._rows], return_inverse=True, return_counts=True
        )
        self._labels = labels[self._rows]
        self._starts = np.cumsum(self._sizes) - self._sizes
        # Arrays from here on run list by list, best first.
        self._owner = np.repeat(np.arange(len(self.ids)), self._sizes)
        self._place = np.arange(len(self._rows)) - self._starts[self._owner]
        self._ideal = self._ranked(labels)

    def __len__(self) -> int:
        return len(self.ids)

    def score(self, scores: Floats, metrics: tuple[str, ...]) -> pd.DataFrame:
        """One row for each list, one column for each of `metrics`: P@k, mAP@k, NDCG@k and so on."""
        gains = self._ranked(scores)
        cut = {
            "P": self._precision,
            "mAP": self._average_precision,
            "mAP-found": self._precision_at_hits,
            "NDCG": self._ndcg,
        }
        columns = {}
        for metric in metrics:
            name, _, k = metric.partition("@")
            columns[metric] = self._r_precision(gains) if name == "R-precision" else cut[name](gains, int(k))
        return pd.DataFrame(columns, index=self.ids)

    def _ranked(self, scores: Floats) -> Floats:
        return self._labels[np.lexsort((-scores[self._rows], self._list))]

    def _sum(self, values: NDArray[np.generic]) -> Floats:
        return np.bincount(self._owner, values.astype(float), len(self)).astype(float)

    def _hits(self, gains: Floats, k: int) -> NDArray[np.bool_]:
        """Places in the top k whose label is positive and at least the list's k-th best."""
        kth_best = self._ideal[self._starts + np.minimum(k, self._sizes) - 1]
        return (self._place < k) & (gains > 0) & (gains >= kth_best[self._owner])

    def _precision(self, gains: Floats, k: int) -> Floats:
        return self._sum(self._hits(gains, k)) / np.minimum(k, self._sizes)

    def _average_precision(self, gains: Floats, k: int) -> Floats:
        """The precision at each hit, summed, over the most hits that the top k could hold."""
        return self._summed_precision(self._hits(gains, k)) / self._sum(self._hits(self._ideal, k))

    def _precision_at_hits(self, gains: Floats, k: int) -> Floats:
        """The same sum over the hits found, or 0 with none. By its figures, this is the paper's mAP."""
        hits = self._hits(gains, k)
        return self._summed_precision(hits) / np.maximum(self._sum(hits), 1)

    def _summed_precision(self, hits: NDArray[np.bool_]) -> Floats:
        running = np.cumsum(hits)
        so_far: Ints = running - (running - hits)[self._starts][self._owner]
        return self._sum(hits * so_far / (self._place + 1))

    def _ndcg(self, gains: Floats, k: int) -> Floats:
        """Sum of label / log2(1 + rank) over the top k, as a share of the best possible."""
        discount = (self._place < k) / np.log2(self._place + 2)
        return self._sum(gains * discount) / self._sum(self._ideal * discount)

    def _r_precision(self, gains: Floats) -> Floats:
        """The share of positives in the top R, where R is the list's number of positives."""
        positives = self._sum(self._ideal > 0)
        return self._sum((gains > 0) & (self._place < positives[self._owner])) / positives


def brier_score(probabilities: Floats, labels: Floats) -> float:
    return float(np.mean((probabilities - labels) ** 2))


def calibration_error(probabilities: Floats, labels: Floats) -> float:
    """The gap between mean probability and mean label in equally wide bins, weighted by their size."""
    bins = np.minimum((probabilities * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    return float(np.abs(np.bincount(bins, probabilities - labels)).sum() / len(labels))
