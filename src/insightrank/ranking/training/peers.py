"""Groups of insights within a batch. No shape depends on the data, so none of this waits for the device."""

import torch
from torch import Tensor


def group_codes(keys: Tensor) -> Tensor:
    """For [..., insights] keys, codes below the number of insights that are equal where the keys are."""
    keys = keys.contiguous()
    return torch.searchsorted(keys.sort().values, keys)


def group_sums(values: Tensor, groups: Tensor) -> Tensor:
    """For [members, insights, ...] values, the sum over each insight's group."""
    members, insights = values.shape[:2]
    places = (groups + insights * torch.arange(members, device=groups.device)[:, None]).flatten()
    flat = values.flatten(0, 1)
    return torch.zeros_like(flat).index_add(0, places, flat).index_select(0, places).view(values.shape)


def draw_peers(keys: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """For each of [insights] keys: [count] places with the same key, drawn evenly, and how many there are."""
    ordered, order = keys.sort()
    first = torch.searchsorted(ordered, keys)
    sizes = torch.searchsorted(ordered, keys, right=True) - first
    steps = (torch.arange(count, device=keys.device) + torch.rand(len(keys), 1, device=keys.device)) / count
    return order[first[:, None] + (steps * sizes[:, None]).long().minimum(sizes[:, None] - 1)], sizes
