"""The operations that networks are written in, so that one definition trains in torch and ranks in NumPy.

A network uses `ops.xp` for what the array API standard has, and the methods of `Ops` for the rest.
`training/tensors.py` has the same methods for torch.
"""

from typing import Any

import numpy as np

from insightrank.stats.normal import normal_cdf

Array = Any  # NumPy's or torch's
Weights = dict[str, Array]

NORM_EPSILON = 1e-5


class Ops:
    xp: Any = np
    training = False

    def asarray(self, values: np.ndarray) -> Array:
        return values

    def to_numpy(self, values: Array) -> np.ndarray:
        return values

    def uniform(self, shape: tuple[int, ...]) -> Array:
        """Random numbers from 0 to 1; when ranking, their mean."""
        return np.full(shape, 0.5, np.float32)

    def kept(self, like: Array, share: float) -> Array:
        """A dropout mask of the shape of `like`: 0 for `share` of it, scaled up elsewhere. 1 when ranking."""
        return (self.uniform(like.shape) >= share) / (1 - share) if self.training else 1.0

    def linear(self, inputs: Array, weight: Array, bias: Array) -> Array:
        """[..., in] by [out, in]."""
        return inputs @ weight.T + bias

    def batched_linear(self, inputs: Array, weight: Array, bias: Array) -> Array:
        """[members, insights, in] by [members, in, out]."""
        return inputs @ weight + bias

    def gelu(self, values: Array) -> Array:
        return values * normal_cdf(values)

    def softplus(self, values: Array) -> Array:
        return np.logaddexp(0, values)

    def softmax(self, values: Array) -> Array:
        """Along the last axis."""
        odds = np.exp(values - values.max(-1, keepdims=True))
        return odds / odds.sum(-1, keepdims=True)

    def normalise(self, values: Array) -> Array:
        """To mean 0 and variance 1 along the last axis."""
        centred = values - values.mean(-1, keepdims=True)
        return centred / np.sqrt((centred * centred).mean(-1, keepdims=True) + NORM_EPSILON)

    def halves(self, values: Array) -> tuple[Array, ...]:
        """The last axis cut in two."""
        return tuple(np.split(values, 2, -1))

    def lookup(self, table: Array, rows: Array) -> Array:
        return table.take(rows, axis=0)

    def bag_sums(self, table: Array, tokens: Array) -> Array:
        """For [insights, tokens], the sum of the table's rows. Token 0 pads."""
        sums = np.zeros((len(tokens), table.shape[1]), table.dtype)
        for column in tokens.T:
            filled = np.flatnonzero(column)
            sums[filled] += table.take(column[filled], axis=0)
        return sums

    def group_codes(self, keys: Array) -> Array:
        """For [insights] keys, the first place that each key takes among them when sorted."""
        return np.sort(keys).searchsorted(keys)

    def group_sums(self, values: Array, groups: Array) -> Array:
        """For [members, insights, ...] values, the sum over each insight's group, given by `group_codes`."""
        order = np.argsort(groups, kind="stable")
        sums = np.zeros_like(values)
        sizes = np.bincount(groups)
        codes = np.flatnonzero(sizes)
        for step in range(sizes.max()):
            codes = codes[sizes[codes] > step]
            sums[:, codes] += values.take(order[codes + step], axis=1)
        return sums.take(groups, axis=1)


NUMPY = Ops()
