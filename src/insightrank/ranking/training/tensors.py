"""`arrays.Ops` in torch. No shape depends on the data, so none of this waits for the device."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from insightrank.ranking.arrays import NORM_EPSILON, Ops


class TorchOps(Ops):
    xp = torch

    def __init__(self, device: torch.device, training: bool) -> None:
        self.device, self.training = device, training

    def asarray(self, values: np.ndarray) -> Tensor:
        return torch.from_numpy(np.require(values, requirements=["C", "W"])).to(self.device)

    def to_numpy(self, values: Tensor) -> np.ndarray:
        return values.detach().cpu().numpy()

    def uniform(self, shape: tuple[int, ...]) -> Tensor:
        return torch.rand(shape, device=self.device)

    def linear(self, inputs: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        return functional.linear(inputs, weight, bias)

    def batched_linear(self, inputs: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        return torch.baddbmm(bias, inputs, weight)

    def gelu(self, values: Tensor) -> Tensor:
        return functional.gelu(values)

    def softplus(self, values: Tensor) -> Tensor:
        return functional.softplus(values)

    def softmax(self, values: Tensor) -> Tensor:
        return values.softmax(-1)

    def normalise(self, values: Tensor) -> Tensor:
        return functional.layer_norm(values, values.shape[-1:], eps=NORM_EPSILON)

    def halves(self, values: Tensor) -> tuple[Tensor, ...]:
        return values.chunk(2, -1)

    def lookup(self, table: Tensor, rows: Tensor) -> Tensor:
        return functional.embedding(rows.int(), table)

    def bag_sums(self, table: Tensor, tokens: Tensor) -> Tensor:
        return functional.embedding_bag(tokens, table, mode="sum", padding_idx=0)

    def group_codes(self, keys: Tensor) -> Tensor:
        keys = keys.contiguous()
        return torch.searchsorted(keys.sort().values, keys)

    def group_sums(self, values: Tensor, groups: Tensor) -> Tensor:
        members, insights = values.shape[:2]
        places = (groups + insights * torch.arange(members, device=self.device)[:, None]).flatten()
        flat = values.flatten(0, 1)
        return torch.zeros_like(flat).index_add(0, places, flat).index_select(0, places).view(values.shape)
