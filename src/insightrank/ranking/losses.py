"""Losses. All arguments are [lists, insights]; a mask is False where an insight does not count."""

import torch
from torch import Tensor
from torch.nn import functional


def squared_error(scores: Tensor, labels: Tensor, mask: Tensor) -> Tensor:
    """Zeng et al. (2019), equation 11: ½ Σ (score - label)² over a list, averaged over the lists."""
    return ((scores - labels).square() * mask).sum() / (2 * len(scores))


def log_loss(logits: Tensor, labels: Tensor, weights: Tensor) -> Tensor:
    """The weighted sum of binary cross-entropies. It makes probabilities comparable across tables."""
    return (functional.binary_cross_entropy_with_logits(logits, labels, reduction="none") * weights).sum()


def pair_loss(logits: Tensor, labels: Tensor, mask: Tensor) -> Tensor:
    """RankNet (Burges et al. 2005): log(1 + exp(worse - better)) for each pair, weighted by its label gap.

    A list whose gaps sum to G counts log2(1 + G) times its mean, so that long lists do not drown short ones.
    """
    gaps = (labels[:, :, None] - labels[:, None]).clamp(min=0) * (mask[:, :, None] & mask[:, None])
    total = gaps.sum((1, 2))  # [lists]
    summed = (functional.softplus(logits[:, None] - logits[:, :, None]) * gaps).sum((1, 2))
    return (summed * torch.log2(1 + total) / total.clamp(min=1e-6)).sum()
