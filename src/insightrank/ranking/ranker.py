"""A trained ranker: all that turns an insight's features into a score."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import torch
from scipy.special import expit
from torch import Tensor, nn

from insightrank.errors import require
from insightrank.ranking.batches import scoring_batches, unit_codes
from insightrank.ranking.encoding import Encoded, Encoder
from insightrank.ranking.models.context import ContextRanker
from insightrank.ranking.models.tar import Tar
from insightrank.ranking.settings import ModelSettings
from insightrank.significance.reference import Reference

NETWORKS = {"context": ContextRanker, "tar": Tar}


@contextmanager
def one_thread() -> Iterator[None]:
    """The operations are too small to share out: on a busy machine, threads that wait for one another after
    each make training fifty times slower. One thread also gives the same weights on any number of cores.
    """
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)


@dataclass(frozen=True)
class Ranker:
    settings: ModelSettings
    encoder: Encoder
    network: nn.Module
    reference: Reference
    calibration: tuple[float, float] = (1.0, 0.0)  # slope and intercept on the context ranker's logit

    @one_thread()
    def score(self, features: pa.Table) -> np.ndarray:
        """Scores of one document's insights, from their features and `significance`."""
        unknown = sorted({*self.encoder.numbers, *self.encoder.texts} - set(features.column_names))
        require(
            not unknown, f"the model needs features from a later insightrank ({', '.join(unknown)}); upgrade"
        )
        device = next(self.network.parameters()).device
        tables, primary = features["table"].to_numpy(), features["primary"].to_numpy() > 0
        units = unit_codes(np.zeros_like(tables), tables, primary, self.settings)
        batches = scoring_batches(np.arange(len(features)), units, self.settings, device)
        return run_network(self.network, self.encoder.encode(features, units, device), batches)

    def probability(self, scores: np.ndarray) -> np.ndarray:
        if self.settings.name == "tar":  # it regresses on the label itself
            return scores.clip(0, 1)
        slope, intercept = self.calibration
        return expit(slope * scores + intercept)


@one_thread()
@torch.no_grad()
def run_network(network: nn.Module, encoded: Encoded, batches: list[Tensor]) -> np.ndarray:
    """A score for each row of `encoded`; NaN for those in no batch."""
    network.eval()
    scores = torch.full((len(encoded.type) + 1,), torch.nan, device=encoded.type.device)
    for rows in batches:
        scores[rows] = network(encoded.batch(rows))  # padding lands in the spare last place
    return scores[:-1].cpu().numpy().astype(float)
