"""How unusual a value is: 1 - p, where p is the chance of one at least as far out."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

import numpy as np
from numpy.typing import NDArray

from insightrank.stats.normal import normal_cdf

Floats = NDArray[np.float64]

KNOTS = 200
MIN_VALUES = 3  # with fewer, nothing tells an unusual value from an ordinary one
LEAST_SPREAD = 0.25  # of the mean distance from the median, for sets in which half the values tie


@dataclass(frozen=True)
class Distribution:
    """A distribution function, as z-scores at rising `sizes`. It is linear between them, and beyond."""

    sizes: tuple[float, ...]
    z: tuple[float, ...]

    @classmethod
    def fit(cls, sizes: Floats) -> Self | None:
        """The sizes' own distribution, with ties at their middle rank. None if it has no spread."""
        ordered = np.sort(sizes[np.isfinite(sizes)])
        if len(ordered) < MIN_VALUES or ordered[0] == ordered[-1]:
            return None
        knots = np.unique(ordered[np.linspace(0, len(ordered) - 1, KNOTS).astype(int)])
        shares = (ordered.searchsorted(knots) + ordered.searchsorted(knots, "right")) / (2 * len(ordered))
        return cls(tuple(knots.tolist()), tuple(map(NormalDist().inv_cdf, shares)))

    def below(self, values: Floats) -> Floats:
        """The share of the distribution below each value."""
        sizes, z = np.array(self.sizes), np.array(self.z)
        left = np.clip(sizes.searchsorted(values) - 1, 0, len(sizes) - 2)
        with np.errstate(over="ignore"):
            between = (values - sizes[left]) / (sizes[left + 1] - sizes[left])
            return np.nan_to_num(normal_cdf(z[left] + between * (z[left + 1] - z[left])))


def angle_from_median(values: Floats, peers: Floats) -> Floats:
    """From -1 to 1: 2 arctan(d / s) / π, for each value's distance d from the median of `peers`.

    Its size is 1 - p under a Cauchy distribution whose scale s is the peers' median distance; accounts have
    tails as long as that. Values are compared as arcsinh, a logarithm that takes zeros and negatives.
    """
    if len(peers) < MIN_VALUES:
        return np.zeros(len(values))
    logs = np.sort(np.arcsinh(peers))
    centre = _median(logs)
    distances = np.sort(np.abs(logs - centre))
    spread = max(_median(distances), LEAST_SPREAD * distances.mean())
    return np.nan_to_num(np.arctan2(np.arcsinh(values) - centre, spread) * 2 / np.pi)


def _median(ordered: Floats) -> float:
    return (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2
