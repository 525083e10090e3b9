"""The point test of Tang et al. (2017): does a value stand out from a long-tailed set?"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from insightrank.stats.normal import normal_cdf

MIN_VALUES = 4  # the extreme, and three more for a two-parameter fit that leaves a residual
MIN_RELATIVE_SPREAD = 0.01  # a perfect fit would otherwise make any excess infinitely significant


class PowerLaw(NamedTuple):
    """What the null hypothesis expects of the largest size: a Gaussian's mean and standard deviation."""

    expected: float
    spread: float


def fit_power_law(values: NDArray[np.float64]) -> PowerLaw | None:
    """Fit size = a * rank ** -b to all sizes but the largest, and a Gaussian to the residuals.

    None when too few values are non-zero.
    """
    sizes = np.sort(np.abs(values[np.isfinite(values) & (values != 0)]))[::-1]
    if len(sizes) < MIN_VALUES:
        return None
    rest = sizes[1:]
    log_rank, log_size = np.log(np.arange(2, len(sizes) + 1)), np.log(rest)
    centred = log_rank - log_rank.mean()
    slope = centred @ log_size / (centred @ centred)
    intercept = log_size.mean() - slope * log_rank.mean()
    residuals = rest - np.exp(intercept + slope * log_rank)
    spread = max(residuals.std(), MIN_RELATIVE_SPREAD * rest.mean())
    return PowerLaw(float(np.exp(intercept) + residuals.mean()), float(spread))


def point_significance(values: NDArray[np.float64], law: PowerLaw) -> NDArray[np.float64]:
    """1 - p of each value's residual, were it the largest of the set that `law` was fitted to."""
    return np.nan_to_num(normal_cdf((np.abs(values) - law.expected) / law.spread))
