"""TAR as published (Zeng et al. 2019, equations 4 to 11). A batch is [lists, insights]."""

import numpy as np

from insightrank.ranking import losses
from insightrank.ranking.arrays import Array, Ops, Weights
from insightrank.ranking.batches import SCORING_BATCH, padded_lists
from insightrank.ranking.encoding import Batch, Encoder
from insightrank.ranking.examples import Examples
from insightrank.ranking.models.layers import Weight, linear, linear_weights, subspace_cnn, subspace_weights
from insightrank.ranking.models.model import Model, fitted_size
from insightrank.ranking.settings import Schedule

INITIAL_BOUND = 0.1


class Tar(Model):
    schedule = Schedule(epochs=40, batch_size=1, learning_rate=0.0003, patience=3)
    texts = ("header",)
    reads_numbers = False
    gives_logits = False
    has_one_batch_shape = False

    def weights(self, encoder: Encoder) -> dict[str, Weight]:
        size = self.settings.dimension
        shaped = {
            "words.weight": Weight((encoder.tokens, size), INITIAL_BOUND),  # A, shared with the types
            **linear_weights("significance", 1, size),
            **(subspace_weights(size) if self.settings.cnn else {}),
            **linear_weights("score.0", size, size),
            **linear_weights("score.2", size, 1),
        }
        return {name: own._replace(bound=INITIAL_BOUND) for name, own in shaped.items()}

    def scores(self, weights: Weights, batch: Batch, ops: Ops) -> Array:
        semantics, insights = embed(weights, batch, ops)
        if self.settings.cnn:
            insights = insights + subspace_cnn(weights, batch.series, ops)
        if self.settings.memory:
            insights = read_memory(semantics, insights, batch.mask, ops)
        return linear(weights, "score.2", ops.xp.tanh(linear(weights, "score.0", insights, ops)), ops)[..., 0]

    def units(self, documents: np.ndarray, tables: np.ndarray, primary: np.ndarray) -> np.ndarray:
        """A table at a time with the memory, and an insight at a time without."""
        return tables if self.settings.memory else np.arange(len(tables))

    def scoring_batches(self, rows: np.ndarray, units: np.ndarray) -> list[np.ndarray]:
        return padded_lists(rows, units, SCORING_BATCH)

    def epoch(
        self, examples: Examples, units: np.ndarray, batch_size: int, random: np.random.Generator
    ) -> list[np.ndarray]:
        rows = np.flatnonzero(examples.train)
        return padded_lists(rows, units, fitted_size(batch_size, len(rows)), random)

    def loss(self, scores: Array, targets: dict[str, Array], batch: Batch, ops: Ops) -> Array:
        return losses.squared_error(scores, targets["label"], batch.mask)


def embed(weights: Weights, batch: Batch, ops: Ops) -> tuple[Array, Array]:
    """Equations 6 and 7: (the bag of the header's words, its sum with the type and the significance)."""
    header = batch.tokens.get("header", batch.type[..., None] * 0)  # without semantics, an empty bag
    vectors = ops.lookup(weights["words.weight"], ops.xp.concat([batch.type[..., None], header], -1))
    semantics = (vectors[..., 1:, :] * (header > 0)[..., None]).sum(-2)
    significance = linear(weights, "significance", batch.significance[..., None], ops)
    return semantics, significance + vectors[..., 0, :] + semantics


def read_memory(keys: Array, values: Array, mask: Array, ops: Ops) -> Array:
    """Equations 9 and 10: o = Σ_k softmax(q · s_k) I_k, where each insight's own key is its query.

    `keys` and `values` are [lists, insights, size]; `mask` [lists, insights] is False on padding.
    """
    return ops.softmax(ops.xp.where(mask[:, None, :], keys @ keys.mT, -np.inf)) @ values
