"""The context ranker: each insight's words and numbers, then attention over the insights related to it.

Several networks, the members, start apart and learn apart. They run as one: every array of activations is
[members, insights, size].
"""

import math
from typing import ClassVar

import numpy as np

from insightrank.ranking import losses
from insightrank.ranking.arrays import Array, Ops, Weights
from insightrank.ranking.batches import equal_runs
from insightrank.ranking.encoding import Batch, Encoder
from insightrank.ranking.examples import Examples
from insightrank.ranking.features.extract import RELATIONS
from insightrank.ranking.levels import LEVELS
from insightrank.ranking.models.layers import Weight, linear, linear_weights, subspace_cnn, subspace_weights
from insightrank.ranking.models.model import Model, fitted_size
from insightrank.stats.groups import Groups

WAVES = 4
WAVE_HEIGHT = 0.7
WORD_SIZE = 32
WORD_BOUND = 0.2
MAX_ATTENTION_LOGIT = 6.0

# A few hundred companies are soon learned by heart, so training hides something of every kind of input.
NUMBER_DROPOUT = 0.15
WORD_DROPOUT = 0.15
TEXT_DROPOUT = 0.25
RELATION_DROPOUT = 0.2
DROPOUT = 0.35

DOCUMENTS_PER_GROUP = 4  # in an epoch, since a company repeats its tables every year
OTHER_INSIGHTS = 0.1  # the share of documents whose insights beside the primary ones are read in an epoch
GAIN_SCALE = 0.02  # a label this far below its table's best has 1/e of the gain
PEERS = 16
PAIR_WEIGHT = 12.0
TOP_WEIGHT = 5.0
WARM_UP = 0.02  # of all steps
LAST_RATE = 0.3


class ContextRanker(Model):
    averages_weights = True
    weight_decay = 0.05
    # With so large an epsilon, Adam moves a word as little as it is seen, so no filer's words are memorised.
    epsilons: ClassVar[dict[str, float]] = {"words.weight": 1e-3}

    def weights(self, encoder: Encoder) -> dict[str, Weight]:
        members, size = self.settings.members, self.settings.dimension
        weights = linear_weights("numbers", WAVES * len(encoder.numbers), members * 2 * size)
        weights["words.weight"] = Weight((encoder.tokens, members * WORD_SIZE), WORD_BOUND)
        weights |= subspace_weights(members * size) if self.settings.cnn else {}
        layers = {
            "texts": (WORD_SIZE * (1 + len(encoder.texts)), 2 * size),
            "read.2": (2 * size, size),
            "feed.1": (size, 2 * size),
            "feed.3": (2 * size, size),
            "score.1": (size, 1),
        }
        if self.settings.memory:
            layers |= {"attend.keys": (size, size), "attend.merge": (len(RELATIONS) * size, size)}
        for name, (inputs, outputs) in layers.items():
            weights[f"{name}.weight"] = Weight((members, inputs, outputs), inputs**-0.5)
            weights[f"{name}.bias"] = Weight((members, 1, outputs), 0)
        return weights

    def scores(self, weights: Weights, batch: Batch, ops: Ops) -> Array:
        """The logit of being quoted: [members, insights] in training, else their mean."""
        numbers = waves(batch.levels, ops)
        numbers = _dropped(numbers, numbers[..., :1], NUMBER_DROPOUT, ops).reshape(len(numbers), -1)
        words = weights["words.weight"]
        bags = [self._by_member(ops.bag_sums(words, batch.type[:, None]))]
        bags += [self._bag(words, tokens, ops) for tokens in batch.tokens.values()]
        read = self._by_member(linear(weights, "numbers", numbers, ops))
        read = ops.gelu(read + _each(weights, "texts", ops.xp.concat(bags, -1), ops))
        insights = _each(weights, "read.2", _dropped(read, read, DROPOUT, ops), ops)
        if self.settings.cnn:
            insights = insights + self._by_member(subspace_cnn(weights, batch.series, ops))
        if self.settings.memory:
            insights = insights + attend(weights, ops.normalise(insights), batch.relations, ops)
        hidden = ops.gelu(_each(weights, "feed.1", ops.normalise(insights), ops))
        insights = insights + _each(weights, "feed.3", hidden, ops)
        logits = _each(weights, "score.1", ops.normalise(insights), ops)[..., 0]
        return logits if ops.training else logits.mean(0)

    def _bag(self, words: Array, tokens: Array, ops: Ops) -> Array:
        """The sum of a text's word vectors over the root of their number."""
        tokens = tokens * (ops.kept(tokens, WORD_DROPOUT) > 0)
        bags = self._by_member(ops.bag_sums(words, tokens))
        lengths = ops.xp.sum(tokens > 0, axis=-1, keepdims=True, dtype=ops.xp.float32).clip(min=1)
        return bags * (lengths**-0.5 * ops.kept(bags[..., :1], TEXT_DROPOUT))

    def _by_member(self, vectors: Array) -> Array:
        """[insights, members * size] to [members, insights, size]."""
        return vectors.reshape(len(vectors), self.settings.members, -1).swapaxes(0, 1)

    def epoch(
        self, examples: Examples, units: np.ndarray, batch_size: int, random: np.random.Generator
    ) -> list[np.ndarray]:
        """A fresh sample of each company's documents."""
        rows = np.flatnonzero(examples.train)
        share = np.where(examples.primary[rows], 1, OTHER_INSIGHTS)
        chances = share * np.minimum(1, DOCUMENTS_PER_GROUP / examples.group_documents[rows])
        draws = random.random(units.max() + 1)[units[rows]]
        chosen = rows[(draws < chances) | (draws == draws.min())]  # so that no epoch is empty
        return equal_runs(chosen, units, fitted_size(batch_size, int(chances.sum())), random)

    def targets(self, examples: Examples) -> dict[str, np.ndarray]:
        lists = 2 * examples.tables.astype(np.int64) + examples.primary
        gains = top_gains(examples.labels, lists) * examples.primary
        return super().targets(examples) | {"list": lists, "gain": gains.astype(np.float32)}

    def loss(self, scores: Array, targets: dict[str, Array], batch: Batch, ops: Ops) -> Array:
        """Log loss for calibration, and two losses for the order in a table. Each member has its own."""
        gains, lists = targets["gain"], ops.group_codes(targets["list"])
        peers, sizes = losses.draw_peers(lists, PEERS, ops)
        gaps = losses.pair_gaps(gains, peers)
        # A list whose gaps sum to G counts log2(1 + G) times their mean, so that long lists drown no others.
        list_gaps = ops.group_sums(gaps.mean(1)[None] * sizes, lists)[0]
        weights = sizes * ops.xp.log2(1 + list_gaps) / list_gaps.clip(min=1e-6)
        total = losses.log_loss(scores, targets["label"], ops)
        total = total + PAIR_WEIGHT * losses.pair_loss(scores, gaps, peers, weights, ops)
        return (total + TOP_WEIGHT * losses.top_loss(scores, gains, lists, ops)) / len(gains)

    def rate(self, done: float) -> float:
        return min(done / WARM_UP, 1 - (1 - LAST_RATE) * done)


def waves(levels: Array, ops: Ops) -> Array:
    """[..., numbers] to [..., numbers, WAVES]: cos(kπq) / √k for k = 1, 2 ..., where q is the quantile.

    Their sums are the smooth functions of a number, so one linear layer can bend each as it needs. An
    absent number has no waves, just as one that training hides.
    """
    xp, like = ops.xp, {"dtype": ops.xp.float32, "device": levels.device}
    quantiles = (xp.arange(LEVELS + 1, **like)[:, None] + 0.5) / LEVELS
    orders = xp.arange(1, 1 + WAVES, **like)
    table = WAVE_HEIGHT * xp.cos(math.pi * quantiles * orders) / orders**0.5
    return ops.lookup(table * (quantiles < 1), levels)


def attend(weights: Weights, values: Array, relations: Array, ops: Ops) -> Array:
    """What an insight reads from each group of its `RELATIONS`: a softmax-weighted mean, channel by channel.

    The weights depend on the key alone, so the cost is linear and a whole document fits. The result is added
    to the insight. That residual path is what equations 9 and 10 lack: there, equal headers must tie.
    """
    keys = _each(weights, "attend.keys", values, ops)
    odds = ops.xp.exp(keys.clip(-MAX_ATTENTION_LOGIT, MAX_ATTENTION_LOGIT))
    both, reads = ops.xp.concat([values * odds, odds], -1), []
    for relation in relations.T:
        weighted, total = ops.halves(ops.group_sums(both, ops.group_codes(relation)))
        reads.append(_dropped(weighted / total, total[..., :1], RELATION_DROPOUT, ops))
    return _each(weights, "attend.merge", ops.xp.concat(reads, -1), ops)


def top_gains(labels: np.ndarray, lists: np.ndarray) -> np.ndarray:
    """1 for a list's best labels, falling fast below them; 0 in a list whose labels are all alike.

    Labels of 0 and 1 are their own gains. A table's similarities lie close together, and this parts them.
    """
    by_list = Groups(lists)
    return np.exp((labels - by_list.max(labels)) / GAIN_SCALE) * (labels > by_list.min(labels))


def _each(weights: Weights, name: str, inputs: Array, ops: Ops) -> Array:
    """A linear layer for each member."""
    return ops.batched_linear(inputs, weights[f"{name}.weight"], weights[f"{name}.bias"])


def _dropped(values: Array, like: Array, share: float, ops: Ops) -> Array:
    return values * ops.kept(like, share) if ops.training else values
