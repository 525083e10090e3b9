"""Layers that models share. Each has a function that lists its weights, and one that applies them."""

from typing import NamedTuple

from insightrank.ranking.arrays import Array, Ops, Weights
from insightrank.ranking.features.movement import SERIES_LENGTH

WINDOW = 3
CHANNELS = 16


class Weight(NamedTuple):
    """An array that a network learns. It starts uniform between -bound and bound."""

    shape: tuple[int, ...]
    bound: float


def linear_weights(name: str, inputs: int, outputs: int) -> dict[str, Weight]:
    bound = inputs**-0.5
    return {f"{name}.weight": Weight((outputs, inputs), bound), f"{name}.bias": Weight((outputs,), bound)}


def linear(weights: Weights, name: str, inputs: Array, ops: Ops) -> Array:
    return ops.linear(inputs, weights[f"{name}.weight"], weights[f"{name}.bias"])


def subspace_weights(outputs: int) -> dict[str, Weight]:
    filters = linear_weights("subspace.filters", WINDOW, CHANNELS)
    return filters | linear_weights("subspace.project", (SERIES_LENGTH - WINDOW + 1) * CHANNELS, outputs)


def subspace_cnn(weights: Weights, series: Array, ops: Ops) -> Array:
    """Zeng et al. (2019), equation 4: z = tanh(W · C + b) over each window of a subspace's values C."""
    count = series.shape[-1] - WINDOW + 1
    windows = ops.xp.stack([series[..., start : start + count] for start in range(WINDOW)], -1)
    maps = ops.xp.tanh(linear(weights, "subspace.filters", windows, ops))  # [..., windows, channels]
    return linear(weights, "subspace.project", maps.reshape(*series.shape[:-1], -1), ops)
