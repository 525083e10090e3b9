"""Losses. TAR's takes [lists, insights]; the others take [members, insights] logits, and sum over both."""

from insightrank.ranking.arrays import Array, Ops

MAX_LOGIT = 20.0
TINY = 1e-12


def squared_error(scores: Array, labels: Array, mask: Array) -> Array:
    """Zeng et al. (2019), equation 11: ½ Σ (score - label)² over a list, averaged over the lists."""
    return ((scores - labels) ** 2 * mask).sum() / (2 * len(scores))


def log_loss(logits: Array, labels: Array, ops: Ops) -> Array:
    """Binary cross-entropy. It makes probabilities comparable across tables."""
    return (ops.softplus(logits) - labels * logits).sum()


def draw_peers(lists: Array, count: int, ops: Ops) -> tuple[Array, Array]:
    """For [insights] group codes: [count] places in the same group, drawn evenly, and the group's size."""
    xp = ops.xp
    order = xp.argsort(lists)
    sizes = xp.searchsorted(lists[order], lists, side="right") - lists
    steps = (xp.arange(count, device=lists.device) + ops.uniform((len(lists), 1))) / count
    places = xp.minimum(xp.asarray(steps * sizes[:, None], dtype=xp.int64), sizes[:, None] - 1)
    return order[lists[:, None] + places], sizes


def pair_gaps(gains: Array, peers: Array) -> Array:
    """[insights, count]: how much more gain each insight has than each of its `peers`, or else 0."""
    return (gains[:, None] - gains[peers]).clip(min=0)


def pair_loss(logits: Array, gaps: Array, peers: Array, weights: Array, ops: Ops) -> Array:
    """RankNet (Burges et al. 2005): log(1 + exp(worse - better)), weighted by the pair's gap in gain.

    Each insight is paired with its [insights, count] `peers`, and its pairs count `weights` times their mean.
    """
    weighted = gaps * weights[:, None] / peers.shape[1]
    own = logits.T  # [insights, members]
    return (ops.softplus(ops.lookup(own, peers) - own[:, None]) * weighted[..., None]).sum()


def top_loss(logits: Array, gains: Array, lists: Array, ops: Ops) -> Array:
    """-log of the expected gain of one insight drawn from each list's softmax: a smooth P@1.

    `lists` has each insight's list as a group code. A list with no gain adds nothing.
    """
    xp = ops.xp
    odds = xp.exp(logits.clip(-MAX_LOGIT, MAX_LOGIT))
    sums = ops.group_sums(xp.stack([odds * gains, odds, xp.broadcast_to(gains, odds.shape)], -1), lists)
    gained, total, available = sums[..., 0], sums[..., 1], sums[..., 2]
    return -((xp.log(gained + TINY) - xp.log(total)) * (gains / (available + TINY))).sum()
