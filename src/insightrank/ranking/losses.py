"""Losses. Scores, labels and masks are [lists, insights]; a mask is False where an insight does not count."""

import torch
from torch import Tensor
from torch.nn import functional

LABEL_TEMPERATURE = 0.05


def squared_error(scores: Tensor, labels: Tensor, mask: Tensor) -> Tensor:
    """Zeng et al. (2019), equation 11: ½ Σ (score - label)² over a list, averaged over the lists."""
    return ((scores - labels).square() * mask).sum() / (2 * len(scores))


def log_loss(logits: Tensor, labels: Tensor, mask: Tensor) -> Tensor:
    """Binary cross-entropy, averaged over the insights. It makes probabilities comparable across tables."""
    losses = functional.binary_cross_entropy_with_logits(logits, labels, reduction="none")
    return (losses * mask).sum() / mask.sum()


def list_loss(logits: Tensor, labels: Tensor, mask: Tensor) -> Tensor:
    """ListNet (Cao et al. 2007): -Σ softmax(label / T) log softmax(logit), summed over lists whose labels differ.

    With 0/1 labels the target is even over the positives; with similarities it favours the best few.
    """
    far = torch.finfo(logits.dtype).min / 2
    target = (labels / LABEL_TEMPERATURE).masked_fill(~mask, far).softmax(-1)
    losses = -(target * logits.masked_fill(~mask, far).log_softmax(-1).masked_fill(~mask, 0)).sum(-1)
    differ = labels.masked_fill(~mask, 0).amax(-1) > labels.masked_fill(~mask, 1).amin(-1)
    return (losses * differ).sum()
