"""How each model learns: which lists an epoch reads, the loss, the optimiser and its rate."""

import numpy as np
import pandas as pd
import torch
from torch import Tensor, nn

from insightrank.ranking import losses
from insightrank.ranking.examples import Examples

DOCUMENTS_PER_GROUP = 2
OTHER_LISTS = 0.2
PAIR_WEIGHT = 15.0
WARM_UP = 0.02  # of all steps
WEIGHT_DECAY = 0.5
# With so large an epsilon, Adam moves a word as little as it is seen, so one filer's words are not memorised.
WORD_EPSILON = 1e-3


class PaperRecipe:
    """Every list in every epoch, squared error, and Adam at a constant rate."""

    def __init__(self, examples: Examples, lists: np.ndarray, device: torch.device) -> None:
        self.chances = np.ones(len(lists))  # that a row's list is read in an epoch
        self._labels = torch.tensor(examples.labels, dtype=torch.float32, device=device)

    def loss(self, scores: Tensor, rows: Tensor) -> Tensor:
        return losses.squared_error(scores, self._labels[rows], rows >= 0)

    def optimiser(self, network: nn.Module) -> torch.optim.Optimizer:
        return torch.optim.Adam(network.parameters(), fused=True)

    def rate(self, done: float) -> float:
        """The share of the learning rate to use when this share of the training is done."""
        return 1.0


class ContextRecipe(PaperRecipe):
    """Log loss for calibration and a pairwise loss for order, on a fresh sample of lists in each epoch.

    A company repeats its tables every year, so an epoch reads only a few documents' worth of each company.
    It reads all of those lists that teach an order, and a share of the others, weighted up to match.
    """

    def __init__(self, examples: Examples, lists: np.ndarray, device: torch.device) -> None:
        super().__init__(examples, lists, device)
        by_list = pd.Series(examples.labels).groupby(lists)
        ordered = examples.primary & (by_list.transform("max") > by_list.transform("min")).to_numpy()
        share = np.where(ordered, 1, OTHER_LISTS)
        self.chances = share * np.minimum(1, DOCUMENTS_PER_GROUP / examples.group_documents)
        self._weights = torch.tensor(1 / share, dtype=torch.float32, device=device)
        self._ordered = torch.tensor(ordered, device=device)

    def loss(self, scores: Tensor, rows: Tensor) -> Tensor:
        """`scores` is [members, lists, insights]; each member has a loss of its own."""
        labels, mask = self._labels[rows], rows >= 0
        weights, ordered = mask * self._weights[rows], mask & self._ordered[rows]
        each = [
            losses.log_loss(own, labels, weights) + PAIR_WEIGHT * losses.pair_loss(own, labels, ordered)
            for own in scores
        ]
        return torch.stack(each).sum() / mask.sum()

    def optimiser(self, network: nn.Module) -> torch.optim.Optimizer:
        rest = dict(network.named_parameters())
        words = [rest.pop(name) for name in list(rest) if name.endswith("words.weight")]
        groups: list[dict] = [{"params": words, "eps": WORD_EPSILON}, {"params": list(rest.values())}]
        return torch.optim.AdamW(groups, weight_decay=WEIGHT_DECAY, fused=True)

    def rate(self, done: float) -> float:
        return min(done / WARM_UP, 1 - done)


RECIPES = {"context": ContextRecipe, "tar": PaperRecipe}
