"""Exact tail probabilities. SciPy is slow to import, and ranking a filing needs none of these."""

import numpy as np


def t_tail(df: np.ndarray, t: np.ndarray) -> np.ndarray:
    """Two-sided."""
    from scipy.special import stdtr

    return 2 * stdtr(df, -np.abs(t))


def f_tail(numerator_df: np.ndarray, denominator_df: np.ndarray, f: np.ndarray) -> np.ndarray:
    from scipy.special import fdtrc

    return fdtrc(numerator_df, denominator_df, f)


def normal_tail(z: np.ndarray) -> np.ndarray:
    """Two-sided. Unlike `normal_cdf`, it is exact far out, where corrected tests look."""
    from scipy.special import ndtr

    return 2 * ndtr(-z)
