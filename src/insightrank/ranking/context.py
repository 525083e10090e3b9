"""The context ranker: each insight's words and numbers, then attention over its table."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from insightrank.ranking.encoding import FIRST_WORD, LEVELS, Batch, Encoder
from insightrank.ranking.features.extract import RELATIONS
from insightrank.ranking.features.movement import SERIES_LENGTH
from insightrank.ranking.settings import HEADS, ModelSettings
from insightrank.ranking.subspace_cnn import SubspaceCnn

LAYERS = 2
NUMBER_SIZE = 4
WAVES = 16
FREQUENCY_SCALE = 0.3
UNIT_RANGE = 3**0.5  # evenly spread quantiles within it have unit variance
WORD_SIZE = 32
WORD_SCALE = 0.12
TEXT_DROPOUT = 0.25
DROPOUT = 0.35


class ContextRanker(nn.Module):
    """A few networks that start apart and learn apart; their logits are averaged."""

    def __init__(self, settings: ModelSettings, encoder: Encoder) -> None:
        super().__init__()
        self.members = nn.ModuleList(Member(settings, encoder) for _ in range(settings.members))

    def forward(self, batch: Batch) -> Tensor:
        """The logit of being quoted: [members, lists, insights] in training, else [lists, insights]."""
        logits = torch.stack([member(batch) for member in self.members])
        return logits if self.training else logits.mean(0)


class Member(nn.Module):
    def __init__(self, settings: ModelSettings, encoder: Encoder) -> None:
        super().__init__()
        size = settings.dimension
        self.words = nn.Embedding(FIRST_WORD + len(encoder.vocabulary), WORD_SIZE, padding_idx=0)
        nn.init.normal_(self.words.weight, std=WORD_SCALE)
        self.numbers = NumberEmbedding(len(encoder.numbers))
        inputs = NUMBER_SIZE * len(encoder.numbers) + WORD_SIZE * (1 + len(encoder.texts))
        self.read = nn.Sequential(
            nn.Linear(inputs, 2 * size), nn.GELU(), nn.Dropout(DROPOUT), nn.Linear(2 * size, size)
        )
        self.subspace = SubspaceCnn(SERIES_LENGTH, size) if settings.cnn else None
        self.blocks = nn.ModuleList(Block(size, settings.memory) for _ in range(LAYERS))
        self.score = nn.Sequential(nn.LayerNorm(size), nn.Linear(size, 1))

    def forward(self, batch: Batch) -> Tensor:
        bags = [self._bag(tokens) for tokens in batch.tokens.values()]
        insights = self.read(torch.cat([self.numbers(batch.levels), self.words(batch.type), *bags], -1))
        if self.subspace:
            insights = insights + self.subspace(batch.series)
        related = (
            batch.relations[:, :, None] == batch.relations[:, None]
        )  # [lists, insights, insights, kinds]
        for block in self.blocks:
            insights = block(insights, related.to(insights.dtype), batch.mask)
        return self.score(insights).squeeze(-1)

    def _bag(self, tokens: Tensor) -> Tensor:
        """The sum of a text's word vectors over the root of their number. Training drops whole texts."""
        sums = functional.embedding_bag(tokens.flatten(0, 1), self.words.weight, mode="sum", padding_idx=0)
        weights = (tokens > 0).sum(-1, keepdim=True).clamp(min=1).rsqrt()
        return sums.unflatten(0, tokens.shape[:2]) * functional.dropout(weights, TEXT_DROPOUT, self.training)


class NumberEmbedding(nn.Module):
    """Periodic embeddings (Gorishniy et al. 2022): each number, and learned mixtures of waves over it.

    A number takes one of only `LEVELS` values, so the waves are worked out once a step and then looked up.
    """

    def __init__(self, numbers: int) -> None:
        super().__init__()
        self.frequencies = nn.Parameter(FREQUENCY_SCALE * torch.randn(numbers, 1, WAVES))
        self.phases = nn.Parameter(torch.rand(numbers, 1, WAVES))
        self.mix = nn.Parameter(torch.randn(numbers, WAVES, NUMBER_SIZE - 1) / WAVES**0.5)

    def forward(self, levels: Tensor) -> Tensor:
        """[..., numbers] to [..., numbers * NUMBER_SIZE]."""
        numbers = len(self.mix)
        line = torch.linspace(-UNIT_RANGE, UNIT_RANGE, LEVELS, device=levels.device)[:, None]
        waves = torch.cos(math.tau * (line * self.frequencies + self.phases))  # [numbers, LEVELS, WAVES]
        table = torch.cat([line.expand(numbers, -1, -1), waves @ self.mix], -1).flatten(0, 1) / 2
        places = levels + LEVELS * torch.arange(numbers, device=levels.device)
        return functional.embedding(places, table).flatten(-2)


class Block(nn.Module):
    """Attention, then a feed-forward layer, each on a residual path.

    The residual path is what equations 9 and 10 lack: there, two insights with the same header must tie.
    Each head learns how much to favour insights of the same row, column or block of rows.
    """

    def __init__(self, size: int, attend: bool) -> None:
        super().__init__()
        self.attend = attend
        if attend:
            self.project = nn.Sequential(nn.LayerNorm(size), nn.Linear(size, 3 * size))
            self.favour = nn.Parameter(2 * torch.eye(len(RELATIONS), HEADS))
            self.merge = nn.Linear(size, size)
        self.feed = nn.Sequential(
            nn.LayerNorm(size), nn.Linear(size, 2 * size), nn.GELU(), nn.Linear(2 * size, size)
        )

    def forward(self, insights: Tensor, related: Tensor, mask: Tensor) -> Tensor:
        if self.attend:
            # Each is [lists, heads, insights, size / heads].
            query, key, value = self.project(insights).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
            bias = (related @ self.favour).permute(0, 3, 1, 2).masked_fill(~mask[:, None, None], -torch.inf)
            read = functional.scaled_dot_product_attention(query, key, value, bias)
            insights = insights + self.merge(read.transpose(1, 2).flatten(-2))
        return insights + self.feed(insights)
