"""What a model must say of itself, and what it may leave to these defaults."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from insightrank.ranking import losses
from insightrank.ranking.arrays import Array, Ops, Weights
from insightrank.ranking.batches import equal_runs, whole_units
from insightrank.ranking.encoding import Batch, Encoder
from insightrank.ranking.examples import Examples
from insightrank.ranking.features.extract import TEXTS
from insightrank.ranking.models.layers import Weight
from insightrank.ranking.settings import ModelSettings, Schedule

MIN_STEPS = 50  # an epoch of a small corpus takes smaller batches, so as to take this many


class Model(ABC):
    """By default a model reads every feature of [insights], gives logits, and learns by Adam on log loss."""

    schedule = Schedule(epochs=7, batch_size=2048, learning_rate=0.003)  # unless `train.NAME` is given
    texts: tuple[str, ...] = TEXTS
    reads_numbers = True
    gives_logits = True  # else its score is the label itself, and is not calibrated
    averages_weights = False  # scores with the mean of its recent weights
    has_one_batch_shape = True  # so a GPU can record a step and replay it
    weight_decay = 0.0
    epsilons: ClassVar[dict[str, float]] = {}  # Adam's, for the weights that need their own

    def __init__(self, settings: ModelSettings) -> None:
        self.settings = settings

    @abstractmethod
    def weights(self, encoder: Encoder) -> dict[str, Weight]:
        """What it learns, by the names that the model file gives them."""

    @abstractmethod
    def scores(self, weights: Weights, batch: Batch, ops: Ops) -> Array:
        """A score for each row of the batch. In training, it may be anything that `loss` takes."""

    def units(self, documents: np.ndarray, tables: np.ndarray, primary: np.ndarray) -> np.ndarray:
        """A code for the insights that are read together: a document's primary ones, or its others."""
        return 2 * documents.astype(np.int64) + primary

    def scoring_batches(self, rows: np.ndarray, units: np.ndarray) -> list[np.ndarray]:
        """Batches that hold each of `rows` once; -1 pads."""
        return whole_units(rows, units)

    def epoch(
        self, examples: Examples, units: np.ndarray, batch_size: int, random: np.random.Generator
    ) -> list[np.ndarray]:
        """The batches of one epoch of training."""
        rows = np.flatnonzero(examples.train)
        return equal_runs(rows, units, fitted_size(batch_size, len(rows)), random)

    def targets(self, examples: Examples) -> dict[str, np.ndarray]:
        """What `loss` needs to know of each example."""
        return {"label": examples.labels.astype(np.float32)}

    def loss(self, scores: Array, targets: dict[str, Array], batch: Batch, ops: Ops) -> Array:
        return losses.log_loss(scores, targets["label"], ops) / len(batch.mask)

    def rate(self, done: float) -> float:
        """The share of the learning rate to use when this share of the training is done."""
        return 1.0


def fitted_size(batch_size: int, examples: int) -> int:
    return min(batch_size, 1 + examples // MIN_STEPS)
