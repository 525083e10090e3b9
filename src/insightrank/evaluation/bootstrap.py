"""Confidence intervals that respect companies: one company's tables are not independent."""

import numpy as np
import pandas as pd

RESAMPLES = 2000


def intervals(scores: pd.DataFrame, groups: pd.Series, seed: int = 0) -> pd.DataFrame:
    """`mean`, `low` and `high` (95%) of each column, resampling whole groups with replacement.

    For a paired interval, pass the differences between two rankings' scores.
    """
    by_group = scores.groupby(groups.to_numpy())
    sums, sizes = by_group.sum().to_numpy(), by_group.size().to_numpy()
    draws = np.random.default_rng(seed).multinomial(len(sizes), [1 / len(sizes)] * len(sizes), RESAMPLES)
    low, high = np.percentile(draws @ sums / (draws @ sizes)[:, None], [2.5, 97.5], axis=0)
    return pd.DataFrame({"mean": scores.mean(), "low": low, "high": high})
