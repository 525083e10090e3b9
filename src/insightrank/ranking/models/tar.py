"""TAR as published (Zeng et al. 2019, equations 4 to 11)."""

import torch
from torch import Tensor, nn

from insightrank.ranking.encoding import FIRST_WORD, Batch, Encoder
from insightrank.ranking.features.movement import SERIES_LENGTH
from insightrank.ranking.models.layers import SubspaceCnn
from insightrank.ranking.settings import ModelSettings


class Tar(nn.Module):
    def __init__(self, settings: ModelSettings, encoder: Encoder) -> None:
        super().__init__()
        size = settings.dimension
        self.memory = settings.memory
        self.significance = nn.Linear(1, size)
        self.words = nn.Embedding(FIRST_WORD + len(encoder.vocabulary), size)  # A, shared with the types
        self.subspace = SubspaceCnn(SERIES_LENGTH, size) if settings.cnn else None
        self.score = nn.Sequential(nn.Linear(size, size), nn.Tanh(), nn.Linear(size, 1))
        for parameter in self.parameters():
            nn.init.uniform_(parameter, -0.1, 0.1)

    def forward(self, batch: Batch) -> Tensor:
        """Scores [lists, insights]."""
        header = batch.tokens.get("header", batch.type[..., None] * 0)  # without semantics, an empty bag
        vectors = self.words(torch.cat([batch.type[..., None], header], -1))  # [..., 1 + words, size]
        semantics = (vectors[..., 1:, :] * (header > 0)[..., None]).sum(-2)  # equation 6
        insights = self.significance(batch.significance[..., None]) + vectors[..., 0, :] + semantics  # 7
        if self.subspace:
            insights = insights + self.subspace(batch.series)
        if self.memory:
            insights = read_memory(semantics, insights, batch.mask)
        return self.score(insights).squeeze(-1)


def read_memory(keys: Tensor, values: Tensor, mask: Tensor) -> Tensor:
    """Equations 9 and 10: o = Σ_k softmax(q · s_k) I_k, where each insight's own key is its query.

    `keys` and `values` are [lists, insights, size]; `mask` [lists, insights] is False on padding.
    """
    affinity = (keys @ keys.mT).masked_fill(~mask[:, None, :], -torch.inf)
    return affinity.softmax(-1) @ values
