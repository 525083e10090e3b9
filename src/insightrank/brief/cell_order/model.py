"""Boosted trees over `cell_features`, and their file."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from insightrank.errors import InputError
from insightrank.stats.groups import Floats

FORMAT_VERSION = "1"
SHIPPED = Path(__file__).with_name("order.safetensors")
RANKER_WEIGHT = 0.6  # of the reports model's log-odds, beside 1 for the trees'


class Trees(NamedTuple):
    """Arrays over the nodes of all the trees. A leaf is its own child."""

    roots: NDArray[np.int32]
    feature: NDArray[np.uint8]
    limit: NDArray[np.float32]  # to the left if the feature is no more; a leaf's score
    left: NDArray[np.int32]  # the right child is the next node

    def log_odds(self, features: Floats) -> Floats:
        values = features.astype(np.float32)
        scores = np.zeros(len(values))
        cell = np.repeat(np.arange(len(values)), len(self.roots))
        node = np.tile(self.roots, len(values))
        while len(node):
            is_leaf = self.left[node] == node
            scores += np.bincount(cell[is_leaf], self.limit[node[is_leaf]], len(values))
            cell, node = cell[~is_leaf], node[~is_leaf]
            node = self.left[node] + (values[cell, self.feature[node]] > self.limit[node])
        return scores

    def cell_scores(self, features: Floats, probability: Floats) -> Floats:
        """From 0 to 1: a weighted mean, in log-odds, of the trees and the reports model's `probability`."""
        probability = np.clip(probability, 1e-6, 1 - 1e-6)
        blend = self.log_odds(features) + RANKER_WEIGHT * np.log(probability / (1 - probability))
        return 1 / (1 + np.exp(-blend / (1 + RANKER_WEIGHT)))

    def to_bytes(self) -> bytes:
        return save(self._asdict(), {"version": FORMAT_VERSION})


@cache
def shipped_trees() -> Trees:
    try:
        with safe_open(SHIPPED, "numpy") as file:
            return Trees(*map(file.get_tensor, Trees._fields))
    except (SafetensorError, OSError) as error:
        raise InputError(f"{SHIPPED} is missing or damaged; reinstall insightrank") from error
