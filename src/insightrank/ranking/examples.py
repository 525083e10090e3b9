"""Labelled insights as a model learns from them."""

from dataclasses import dataclass

import numpy as np

from insightrank.ranking.encoding import Columns


@dataclass(frozen=True)
class Examples:
    """Each array has a value for each row of `features`."""

    features: Columns
    labels: np.ndarray
    documents: np.ndarray  # a code for each document
    tables: np.ndarray  # a code for each table of the corpus
    primary: np.ndarray
    group_documents: np.ndarray  # how many documents the same company has
    train: np.ndarray  # True on the training part's insights that pass the significance threshold
    validation: np.ndarray
    test: np.ndarray
    kind: str  # of all the documents
