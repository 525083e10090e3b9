"""Training either model. The same data, settings and seed give the same weights on a CPU."""

import copy
from collections.abc import Callable, Iterator
from importlib.util import find_spec

import numpy as np
import pandas as pd
import torch
from scipy.optimize import minimize
from scipy.special import expit
from torch import Tensor

from insightrank.errors import require
from insightrank.evaluation.metrics import Lists
from insightrank.ranking import losses
from insightrank.ranking.batches import MAX_LIST, list_starts, make_batches
from insightrank.ranking.encoding import Encoder
from insightrank.ranking.examples import Examples
from insightrank.ranking.ranker import NETWORKS, SCORING_BATCH, Ranker, run_network
from insightrank.ranking.settings import ModelSettings, Recipe, TrainSettings
from insightrank.significance.reference import Reference

VALIDATION_METRIC = "NDCG@10"
MIN_CANDIDATES = 5
MIN_STEPS = 40  # an epoch of a small corpus takes smaller batches, so as to take this many
WARM_UP = 0.02  # of all steps
WEIGHT_DECAY = 0.1
LIST_WEIGHT = 3.0


def choose_device(name: str) -> torch.device:
    available = torch.cuda.is_available()
    require(
        name != "cuda" or available, "train.device is cuda, but torch finds no CUDA device; use auto or cpu"
    )
    return torch.device("cuda" if available and name != "cpu" else "cpu")


class Trainer:
    def __init__(self, examples: Examples, model: ModelSettings, settings: TrainSettings, seed: int) -> None:
        self.examples, self.model = examples, model
        self.recipe: Recipe = getattr(settings, model.name)
        self.device = choose_device(settings.device)
        self._random = np.random.default_rng(seed)
        self._rows = np.flatnonzero(examples.train)
        require(len(self._rows) > 0, "no insight is left to train on; lower significance.threshold")
        primary = examples.features["primary"].to_numpy() > 0
        self._judged = np.flatnonzero(examples.validation & primary)
        self._lists = Lists(examples.tables[self._judged], examples.labels[self._judged], MIN_CANDIDATES)
        require(
            len(self._lists) > 0,
            f"no validation table has {MIN_CANDIDATES} candidates whose labels differ; "
            "add documents whose text quotes their tables",
        )

        self.encoder = Encoder.fit(examples.features, self._rows, model)
        self._encoded = self.encoder.encode(examples.features, self.device)
        self._labels = torch.tensor(examples.labels, dtype=torch.float32, device=self.device)
        self._primary = torch.tensor(primary, device=self.device)
        torch.manual_seed(seed)
        self.network = NETWORKS[model.name](model, self.encoder).to(self.device)
        decay = 0.0 if model.name == "tar" else WEIGHT_DECAY  # without decay, AdamW is the paper's Adam
        self._optimiser = torch.optim.AdamW(self.network.parameters(), weight_decay=decay, fused=True)
        compiles = self.device.type == "cuda" and find_spec("triton") is not None
        self._loss: Callable[[Tensor], Tensor] = (
            torch.compile(self.loss, dynamic=True) if compiles else self.loss
        )

    def loss(self, rows: Tensor) -> Tensor:
        """The loss of one batch of rows [lists, insights]."""
        batch = self._encoded.batch(rows)
        scores, labels = self.network(batch), self._labels[rows]
        if self.model.name == "tar":
            return losses.squared_error(scores, labels, batch.mask)
        listwise = losses.list_loss(scores, labels, batch.mask & self._primary[rows]) / batch.mask.sum()
        return losses.log_loss(scores, labels, batch.mask) + LIST_WEIGHT * listwise

    def steps(self, epoch: int) -> Iterator[Tensor]:
        """Train for the 0-based `epoch`, yielding each step's loss without waiting for the device."""
        by_insight = self.model.name == "tar" and not self.model.memory
        starts = list_starts(self.examples.tables[self._rows], 1 if by_insight else MAX_LIST)
        size = min(self.recipe.batch_size, 1 + len(self._rows) // MIN_STEPS)
        batches = make_batches(self._rows, starts, size, self.device, self._random)
        for step, rows in enumerate(batches):
            if not self.network.training:
                self.network.train()
            self._optimiser.param_groups[0]["lr"] = self._rate((epoch + (step + 1) / len(batches)))
            loss = self._loss(rows)
            loss.backward()
            self._optimiser.step()
            self._optimiser.zero_grad()
            yield loss.detach()

    def scores(self, rows: np.ndarray) -> np.ndarray:
        """A score for each row of the examples; NaN where `rows` is False."""
        places = np.flatnonzero(rows)
        batches = make_batches(places, list_starts(self.examples.tables[places]), SCORING_BATCH, self.device)
        return run_network(self.network, self._encoded, batches)

    def validate(self) -> dict[str, float]:
        scores = self.scores(self.examples.validation)[self._judged]
        return {
            str(name): mean
            for name, mean in self._lists.score(scores, ("P@1", VALIDATION_METRIC)).mean().items()
        }

    def _rate(self, epochs_done: float) -> float:
        """The paper's rate is constant. The context ranker's climbs briefly, then falls to zero."""
        if self.model.name == "tar":
            return self.recipe.learning_rate
        done = epochs_done / self.recipe.epochs
        return self.recipe.learning_rate * min(done / WARM_UP, 1 - done)


def train(
    trainer: Trainer, reference: Reference, report: Callable[[str], None]
) -> tuple[Ranker, pd.DataFrame]:
    """The ranker of the epoch that is best on validation, and the training curve."""
    curve = []
    best = (-np.inf, trainer.network.state_dict())
    for epoch in range(trainer.recipe.epochs):
        loss = torch.stack(list(trainer.steps(epoch))).mean().item()
        require(bool(np.isfinite(loss)), "training diverged; lower the learning_rate")
        quality = trainer.validate()
        curve.append({"epoch": epoch + 1, "loss": loss, **quality})
        report(f"epoch {epoch + 1}/{trainer.recipe.epochs}: loss {loss:.4f}, P@1 {quality['P@1']:.3f}")
        if quality[VALIDATION_METRIC] > best[0]:
            best = (quality[VALIDATION_METRIC], copy.deepcopy(trainer.network.state_dict()))
    trainer.network.load_state_dict(best[1])

    calibration = (1.0, 0.0)
    if trainer.model.name == "context":
        held_out = trainer.examples.validation
        calibration = fit_calibration(trainer.scores(held_out)[held_out], trainer.examples.labels[held_out])
    return Ranker(trainer.model, trainer.encoder, trainer.network, reference, calibration), pd.DataFrame(
        curve
    )


def fit_calibration(logits: np.ndarray, labels: np.ndarray) -> tuple[float, float]:
    """Platt scaling: the slope and intercept on the logits with the least cross-entropy.

    The slope stays positive, so that the order never changes.
    """

    def loss(line: np.ndarray) -> tuple[float, np.ndarray]:
        scaled = line[0] * logits + line[1]
        error = expit(scaled) - labels
        return np.mean(np.logaddexp(0, scaled) - labels * scaled), np.array(
            [error @ logits, error.sum()]
        ) / len(error)

    slope, intercept = minimize(loss, [1.0, 0.0], jac=True, bounds=[(0.05, 5), (None, None)]).x
    return float(slope), float(intercept)
