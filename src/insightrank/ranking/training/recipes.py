"""How each model learns: the batches of an epoch, the loss, the optimiser and its rate."""

import numpy as np
import pandas as pd
import torch
from torch import Tensor, nn

from insightrank.ranking.batches import equal_runs, padded_lists
from insightrank.ranking.training import losses
from insightrank.ranking.training.examples import Examples
from insightrank.ranking.training.peers import draw_peers, group_codes, group_sums

MIN_STEPS = 50  # an epoch of a small corpus takes smaller batches, so as to take this many
DOCUMENTS_PER_GROUP = 3
OTHER_INSIGHTS = 0.2  # the share of documents whose insights beside the primary ones are read in an epoch
GAIN_SCALE = 0.02  # a label this far below its table's best has 1/e of the gain
PEERS = 16
PAIR_WEIGHT = 12.0
TOP_WEIGHT = 5.0
WARM_UP = 0.02  # of all steps
LAST_RATE = 0.3
WEIGHT_DECAY = 0.05
# With so large an epsilon, Adam moves a word as little as it is seen, so one filer's words are not memorised.
WORD_EPSILON = 1e-3


class PaperRecipe:
    """Every list in every epoch, squared error, and Adam at a constant rate."""

    def __init__(self, examples: Examples, units: np.ndarray, batch_size: int, device: torch.device) -> None:
        self._rows, self._units, self._device = np.flatnonzero(examples.train), units, device
        self._batch_size = min(batch_size, 1 + len(self._rows) // MIN_STEPS)
        self._labels = torch.tensor(examples.labels, dtype=torch.float32, device=device)

    def batches(self, random: np.random.Generator) -> list[Tensor]:
        return padded_lists(self._rows, self._units, self._batch_size, self._device, random)

    def loss(self, scores: Tensor, rows: Tensor) -> Tensor:
        return losses.squared_error(scores, self._labels[rows], rows >= 0)

    def optimiser(self, network: nn.Module, rate: Tensor) -> torch.optim.Optimizer:
        return torch.optim.Adam(network.parameters(), rate, fused=True)

    def rate(self, done: float) -> float:
        """The share of the learning rate to use when this share of the training is done."""
        return 1.0


class ContextRecipe(PaperRecipe):
    """Log loss for calibration, and two losses for the order in a table, on a fresh sample in each epoch.

    A company repeats its tables every year, so an epoch reads only a few documents of each company.
    """

    def __init__(self, examples: Examples, units: np.ndarray, batch_size: int, device: torch.device) -> None:
        super().__init__(examples, units, batch_size, device)
        share = np.where(examples.primary, 1, OTHER_INSIGHTS)
        self._chances = (share * np.minimum(1, DOCUMENTS_PER_GROUP / examples.group_documents))[self._rows]
        self._batch_size = min(batch_size, 1 + int(self._chances.sum()) // MIN_STEPS)
        lists = 2 * examples.tables.astype(np.int64) + examples.primary
        self._lists = torch.tensor(lists, device=device)
        gains = top_gains(examples.labels, lists) * examples.primary
        self._gains = torch.tensor(gains, dtype=torch.float32, device=device)

    def batches(self, random: np.random.Generator) -> list[Tensor]:
        draws = random.random(self._units.max() + 1)[self._units[self._rows]]
        # The least draw always counts, so that no epoch is empty.
        chosen = self._rows[(draws < self._chances) | (draws == draws.min())]
        return equal_runs(chosen, self._units, self._batch_size, self._device, random)

    def loss(self, scores: Tensor, rows: Tensor) -> Tensor:
        """`scores` is [members, insights]; each member has a loss of its own."""
        gains, lists = self._gains[rows], group_codes(self._lists[rows])
        peers, sizes = draw_peers(lists, PEERS)
        gaps = losses.pair_gaps(gains, peers)
        # A list whose gaps sum to G counts log2(1 + G) times their mean, so that long lists drown no others.
        list_gaps = group_sums(gaps.mean(1)[None] * sizes, lists)[0]
        weights = sizes * torch.log2(1 + list_gaps) / list_gaps.clamp(min=1e-6)
        total = losses.log_loss(scores, self._labels[rows])
        total = total + PAIR_WEIGHT * losses.pair_loss(scores, gaps, peers, weights)
        return (total + TOP_WEIGHT * losses.top_loss(scores, gains, lists)) / len(rows)

    def optimiser(self, network: nn.Module, rate: Tensor) -> torch.optim.Optimizer:
        rest = dict(network.named_parameters())
        groups: list[dict] = [
            {"params": [rest.pop("words.weight")], "eps": WORD_EPSILON},
            {"params": list(rest.values())},
        ]
        return torch.optim.AdamW(groups, rate, weight_decay=WEIGHT_DECAY, fused=True, capturable=rate.is_cuda)

    def rate(self, done: float) -> float:
        return min(done / WARM_UP, 1 - (1 - LAST_RATE) * done)


def top_gains(labels: np.ndarray, lists: np.ndarray) -> np.ndarray:
    """1 for a list's best labels, falling fast below them; 0 in a list whose labels are all alike.

    Labels of 0 and 1 are their own gains. A table's similarities lie close together, and this parts them.
    """
    by_list = pd.Series(labels).groupby(lists)
    best, worst = (by_list.transform(name).to_numpy() for name in ("max", "min"))
    return np.exp((labels - best) / GAIN_SCALE) * (labels > worst)


RECIPES = {"context": ContextRecipe, "tar": PaperRecipe}
