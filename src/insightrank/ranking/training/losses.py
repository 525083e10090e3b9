"""Losses. TAR's takes [lists, insights]; the others take [members, insights] logits, and sum over both."""

import torch
from torch import Tensor
from torch.nn import functional

from insightrank.ranking.training.peers import group_sums

MAX_LOGIT = 20.0
TINY = 1e-12


def squared_error(scores: Tensor, labels: Tensor, mask: Tensor) -> Tensor:
    """Zeng et al. (2019), equation 11: ½ Σ (score - label)² over a list, averaged over the lists."""
    return ((scores - labels).square() * mask).sum() / (2 * len(scores))


def log_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Binary cross-entropy. It makes probabilities comparable across tables."""
    return functional.binary_cross_entropy_with_logits(logits, labels.expand_as(logits), reduction="sum")


def pair_gaps(gains: Tensor, peers: Tensor) -> Tensor:
    """[insights, count]: how much more gain each insight has than each of its `peers`, or else 0."""
    return (gains[:, None] - gains[peers]).clamp(min=0)


def pair_loss(logits: Tensor, gaps: Tensor, peers: Tensor, weights: Tensor) -> Tensor:
    """RankNet (Burges et al. 2005): log(1 + exp(worse - better)), weighted by the pair's gap in gain.

    Each insight is paired with its [insights, count] `peers`, and its pairs count `weights` times their mean.
    """
    weighted = gaps * weights[:, None] / peers.shape[1]
    others = logits.index_select(1, peers.flatten()).unflatten(1, peers.shape)
    return (functional.softplus(others - logits[..., None]) * weighted).sum()


def top_loss(logits: Tensor, gains: Tensor, lists: Tensor) -> Tensor:
    """-log of the expected gain of one insight drawn from each list's softmax: a smooth P@1.

    `lists` has each insight's list as a group code. A list with no gain adds nothing.
    """
    odds = logits.clamp(-MAX_LOGIT, MAX_LOGIT).exp()
    terms = torch.stack([odds * gains, odds, gains.expand_as(odds)], -1)
    gained, total, available = group_sums(terms, lists).unbind(-1)
    return -((gained + TINY).log() - total.log()).mul(gains / (available + TINY)).sum()
