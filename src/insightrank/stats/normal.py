"""The normal distribution without SciPy, whose import would take a fifth of a ranking's time."""

import numpy as np

# Abramowitz and Stegun (1964), 26.2.17. The error is below 7.5e-8.
P = 0.2316419
B = (1.330274429, -1.821255978, 1.781477937, -0.356563782, 0.319381530)
ROOT_TWO_PI = 2.5066282746310002


def normal_cdf(z: np.ndarray) -> np.ndarray:
    """Φ(z), in the precision of `z`."""
    size = np.minimum(np.abs(z), 40)
    t = 1 / (1 + P * size)
    tail = np.exp(-0.5 * size * size) / ROOT_TWO_PI
    series = B[0] * t
    for coefficient in B[1:]:
        series += coefficient
        series *= t
    tail *= series
    return np.where(z > 0, 1 - tail, tail)
