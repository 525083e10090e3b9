"""Rankings that need no model."""

import numpy as np
import pandas as pd

from insightrank.significance.scopes import SCOPES


def baseline_scores(test: pd.DataFrame, train: pd.DataFrame, seed: int) -> dict[str, np.ndarray]:
    """A score for each row of `test`, by name of baseline."""
    return {
        **{scope: test[scope].to_numpy() for scope in SCOPES},
        "random": np.random.default_rng(seed).random(len(test)),
        "row_order": -np.arange(len(test), dtype=float),
        "largest_value": test["size"].to_numpy(dtype=float),
        "header_lookup": header_lookup(test, train),
        "last_label": test["earlier_last_quoted"].fillna(0).to_numpy(dtype=float),
    }


def header_lookup(test: pd.DataFrame, train: pd.DataFrame) -> np.ndarray:
    """The mean training label of the same header.

    A rare header leans on the means of its row label and of its column, and those on the overall mean.
    """

    def mean_by(key: str, prior: np.ndarray | float) -> np.ndarray:
        seen = train.groupby(key, observed=True)["label"].agg(["sum", "size"])
        own = seen.set_axis(seen.index.astype(str)).reindex(test[key].astype(str), fill_value=0)
        return (own["sum"].to_numpy() + prior) / (own["size"].to_numpy() + 1)

    overall = max(float(train["label"].mean()), 1e-9)
    prior = mean_by("row_label", overall) * mean_by("column_words", overall) / overall
    return mean_by("header", prior.clip(0, 1))
