"""The shape test of Tang et al. (2017): is a series' slope steep, and does a line fit it?"""

import numpy as np
from numpy.typing import NDArray

NULL_LOCATION, NULL_SCALE = 0.2, 2.0  # of the logistic distribution that slopes have by chance


def line_fit(values: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """(slope, r²) of evenly spaced series along the last axis.

    The slope is in percent of the series' mean size for each step, so that it does not depend on the unit.
    """
    steps = np.arange(values.shape[-1]) - (values.shape[-1] - 1) / 2
    centred = values - values.mean(axis=-1, keepdims=True)
    slope = centred @ steps / (steps @ steps)
    with np.errstate(divide="ignore", invalid="ignore"):
        r_squared = slope**2 * (steps @ steps) / (centred**2).sum(axis=-1)
        percent = 100 * slope / np.abs(values).mean(axis=-1)
    return np.nan_to_num(percent), np.nan_to_num(r_squared)


def shape_significance(slope: NDArray[np.float64], r_squared: NDArray[np.float64]) -> NDArray[np.float64]:
    """r² × (1 - p), where p is the chance of a slope at least this steep."""
    return r_squared / (1 + np.exp((NULL_LOCATION - np.abs(slope)) / NULL_SCALE))
