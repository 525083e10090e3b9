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
    }


def header_lookup(test: pd.DataFrame, train: pd.DataFrame) -> np.ndarray:
    """The mean training label of the same header, with one more observation at the overall mean."""
    overall = train["label"].mean()
    seen = train.groupby("header", observed=True)["label"].agg(["sum", "size"])
    means = (seen["sum"] + overall) / (seen["size"] + 1)
    return means.reindex(test["header"]).fillna(overall).to_numpy(dtype=float)
