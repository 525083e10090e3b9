"""The context ranker: each insight's words and numbers, then attention over the insights related to it.

Several networks, the members, start apart and learn apart. They run as one: every tensor of activations is
[members, insights, size].
"""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from insightrank.ranking.encoding import FIRST_WORD, LEVELS, Batch, Encoder
from insightrank.ranking.features.extract import RELATIONS
from insightrank.ranking.features.movement import SERIES_LENGTH
from insightrank.ranking.models.layers import SubspaceCnn
from insightrank.ranking.settings import ModelSettings
from insightrank.ranking.training.peers import group_codes, group_sums

WAVES = 4
WAVE_HEIGHT = 0.7
WORD_SIZE = 32
WORD_SCALE = 0.12
MAX_ATTENTION_LOGIT = 6.0
# A few hundred companies are soon learned by heart, so training hides something of every kind of input.
NUMBER_DROPOUT = 0.15
WORD_DROPOUT = 0.15
TEXT_DROPOUT = 0.25
RELATION_DROPOUT = 0.2
DROPOUT = 0.35


class ContextRanker(nn.Module):
    def __init__(self, settings: ModelSettings, encoder: Encoder) -> None:
        super().__init__()
        members, size = settings.members, settings.dimension
        self.numbers = nn.Linear(WAVES * len(encoder.numbers), members * 2 * size)
        self.words = nn.Embedding(FIRST_WORD + len(encoder.vocabulary), members * WORD_SIZE, padding_idx=0)
        nn.init.normal_(self.words.weight, std=WORD_SCALE)
        self.texts = Linear(members, WORD_SIZE * (1 + len(encoder.texts)), 2 * size)
        self.read = nn.Sequential(nn.GELU(), Dropout(DROPOUT), Linear(members, 2 * size, size))
        self.subspace = SubspaceCnn(SERIES_LENGTH, members * size) if settings.cnn else None
        self.attend = Attention(members, size) if settings.memory else None
        self.feed = nn.Sequential(
            _norm(size), Linear(members, size, 2 * size), nn.GELU(), Linear(members, 2 * size, size)
        )
        self.score = nn.Sequential(_norm(size), Linear(members, size, 1))
        self.members = members

    def forward(self, batch: Batch) -> Tensor:
        """The logit of being quoted: [members, insights] in training, else their mean."""
        numbers = waves(batch.levels)
        numbers = numbers * _kept(numbers[..., :1], NUMBER_DROPOUT, self.training)
        bags = [self._by_member(self.words(batch.type)), *map(self._bag, batch.tokens.values())]
        insights = self._by_member(self.numbers(numbers.flatten(1))) + self.texts(torch.cat(bags, -1))
        insights = self.read(insights)
        if self.subspace:
            insights = insights + self._by_member(self.subspace(batch.series))
        if self.attend:
            insights = insights + self.attend(insights, batch.relations)
        logits = self.score(insights + self.feed(insights)).squeeze(-1)
        return logits if self.training else logits.mean(0)

    def _bag(self, tokens: Tensor) -> Tensor:
        """The sum of a text's word vectors over the root of their number."""
        tokens = tokens * (_kept(tokens, WORD_DROPOUT, self.training) > 0)
        sums = functional.embedding_bag(tokens, self.words.weight, mode="sum", padding_idx=0)
        bags = self._by_member(sums)
        weights = (tokens > 0).sum(-1, keepdim=True).clamp(min=1).rsqrt()
        return bags * (weights * _kept(bags[..., :1], TEXT_DROPOUT, self.training))

    def _by_member(self, vectors: Tensor) -> Tensor:
        """[insights, members * size] to [members, insights, size]."""
        return vectors.unflatten(-1, (self.members, -1)).transpose(0, 1)


def waves(levels: Tensor) -> Tensor:
    """[..., numbers] to [..., numbers, WAVES]: cos(kπq) / √k for k = 1, 2 ..., where q is the quantile.

    Their sums are the smooth functions of a number, so one linear layer can bend each as it needs.
    """
    quantiles = (torch.arange(LEVELS, device=levels.device)[:, None] + 0.5) / LEVELS
    orders = torch.arange(1, 1 + WAVES, device=levels.device)
    return functional.embedding(
        levels.int(), WAVE_HEIGHT * torch.cos(math.pi * quantiles * orders) / orders**0.5
    )


class Attention(nn.Module):
    """What an insight reads from each group of its `RELATIONS`: a softmax-weighted mean, channel by channel.

    The weights depend on the key alone, so the cost is linear and a whole document fits. The result is added
    to the insight. That residual path is what equations 9 and 10 lack: there, equal headers must tie.
    """

    def __init__(self, members: int, size: int) -> None:
        super().__init__()
        self.norm = _norm(size)
        self.keys = Linear(members, size, size)
        self.merge = Linear(members, len(RELATIONS) * size, size)

    def forward(self, insights: Tensor, relations: Tensor) -> Tensor:
        values = self.norm(insights)
        weights = self.keys(values).clamp(-MAX_ATTENTION_LOGIT, MAX_ATTENTION_LOGIT).exp()
        both = torch.cat([values * weights, weights], -1)
        reads = []
        for groups in group_codes(relations.T):
            weighted, total = group_sums(both, groups).chunk(2, -1)
            reads.append(weighted / total * _kept(total[..., :1], RELATION_DROPOUT, self.training))
        return self.merge(torch.cat(reads, -1))


class Linear(nn.Module):
    """A linear layer for each member."""

    def __init__(self, members: int, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.empty(members, inputs, outputs).uniform_(-1, 1) / inputs**0.5)
        self.bias = nn.Parameter(torch.zeros(members, 1, outputs))

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.baddbmm(self.bias, inputs, self.weight)


class Dropout(nn.Module):
    def __init__(self, share: float) -> None:
        super().__init__()
        self.share = share

    def forward(self, inputs: Tensor) -> Tensor:
        return inputs * _kept(inputs, self.share, self.training)


def _kept(like: Tensor, share: float, training: bool) -> Tensor | float:
    """A dropout mask. On a CPU, torch draws uniform numbers several times faster than Bernoulli ones."""
    return (torch.rand(like.shape, device=like.device) >= share) / (1 - share) if training else 1.0


def _norm(size: int) -> nn.Module:
    return nn.LayerNorm(size, elementwise_affine=False)
