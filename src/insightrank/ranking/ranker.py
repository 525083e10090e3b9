"""A trained ranker: all that turns an insight's features into a score."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from insightrank.ranking.arrays import NUMPY, Array, Ops, Weights
from insightrank.ranking.encoding import Encoded, Encoder
from insightrank.ranking.models.model import Model
from insightrank.significance.reference import Reference


@dataclass(frozen=True)
class Ranker:
    model: Model
    encoder: Encoder
    weights: dict[str, np.ndarray]
    reference: Reference
    kinds: tuple[str, ...]  # the kind of document that it learned from, or those that it may have
    calibration: tuple[float, float] = (1.0, 0.0)  # slope and intercept on a logit

    def score(self, features: pa.Table) -> np.ndarray:
        """Scores of one document's insights, from their features and `significance`."""
        tables, primary = features["table"].to_numpy(), features["primary"].to_numpy() > 0
        units = self.model.units(np.zeros_like(tables), tables, primary)
        batches = self.model.scoring_batches(np.arange(len(features)), units)
        return run_network(
            self.model, self.weights, self.encoder.encode(features, units, NUMPY), batches, NUMPY
        )

    def probability(self, scores: np.ndarray) -> np.ndarray:
        if not self.model.gives_logits:
            return scores.clip(0, 1)
        slope, intercept = self.calibration
        return sigmoid(slope * scores + intercept)


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -logits))


def run_network(
    model: Model, weights: Weights, encoded: Encoded, batches: list[Array], ops: Ops
) -> np.ndarray:
    """A score for each row of `encoded`; NaN for those in no batch."""
    scores = ops.asarray(np.full(len(encoded.type) + 1, np.nan, np.float32))
    for rows in batches:
        scores[rows] = model.scores(weights, encoded.batch(rows), ops)  # padding goes to the spare last place
    return ops.to_numpy(scores[:-1]).astype(float)
