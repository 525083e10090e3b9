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
from insightrank.ranking.batches import list_codes, make_batches
from insightrank.ranking.encoding import Encoder
from insightrank.ranking.examples import Examples
from insightrank.ranking.ranker import NETWORKS, SCORING_BATCH, Ranker, one_thread, pool_copies, run_network
from insightrank.ranking.recipes import RECIPES
from insightrank.ranking.settings import ModelSettings, Schedule, TrainSettings
from insightrank.significance.reference import Reference

VALIDATION_METRIC = "NDCG@10"
MIN_CANDIDATES = 5
MIN_STEPS = 50  # an epoch of a small corpus takes smaller batches, so as to take this many


def choose_device(name: str) -> torch.device:
    available = torch.cuda.is_available()
    require(
        name != "cuda" or available, "train.device is cuda, but torch finds no CUDA device; use auto or cpu"
    )
    return torch.device("cuda" if available and name != "cpu" else "cpu")


class Trainer:
    def __init__(self, examples: Examples, model: ModelSettings, settings: TrainSettings, seed: int) -> None:
        self.examples, self.model = examples, model
        self.schedule: Schedule = getattr(settings, model.name)
        self.device = choose_device(settings.device)
        require(bool(examples.train.any()), "no insight is left to train on; lower significance.threshold")
        self._judged = examples.validation & examples.primary
        self._judge = Lists(examples.tables[self._judged], examples.labels[self._judged], MIN_CANDIDATES)
        require(
            len(self._judge) > 0,
            f"no validation table has {MIN_CANDIDATES} candidates whose labels differ; "
            "add documents whose text quotes their tables",
        )
        self.encoder = Encoder.fit(examples.features, np.flatnonzero(examples.train), model)
        self._encoded = self.encoder.encode(examples.features, self.device)
        self._lists = list_codes(examples.tables, examples.primary, model)
        self._recipe = RECIPES[model.name](examples, self._lists, self.device)
        self._random = np.random.default_rng(seed)
        torch.manual_seed(seed)
        self.network = NETWORKS[model.name](model, self.encoder).to(self.device)
        self._optimiser = self._recipe.optimiser(self.network)
        compiles = self.device.type == "cuda" and find_spec("triton") is not None
        self._loss: Callable[[Tensor], Tensor] = (
            torch.compile(self.loss, dynamic=True) if compiles else self.loss
        )

    def loss(self, rows: Tensor) -> Tensor:
        """The loss of one batch of rows [lists, insights]."""
        return self._recipe.loss(self.network(self._encoded.batch(rows)), rows)

    def steps(self, epoch: int) -> Iterator[Tensor]:
        """Train for the 0-based `epoch`, yielding each step's loss without waiting for the device."""
        draws = self._random.random(self._lists.max() + 1)[self._lists]
        chosen = np.flatnonzero(self.examples.train & (draws < self._recipe.chances))
        size = min(self.schedule.batch_size, 1 + len(chosen) // MIN_STEPS)
        batches = make_batches(chosen, self._lists, size, self.device, self._random)
        for step, rows in enumerate(batches):
            if not self.network.training:
                self.network.train()
            done = (epoch + (step + 0.5) / len(batches)) / self.schedule.epochs
            for group in self._optimiser.param_groups:
                group["lr"] = self.schedule.learning_rate * self._recipe.rate(done)
            loss = self._loss(rows)
            loss.backward()
            self._optimiser.step()
            self._optimiser.zero_grad()
            yield loss.detach()

    def scores(self, rows: np.ndarray) -> np.ndarray:
        """The scores of the examples where `rows` is True."""
        batches = make_batches(np.flatnonzero(rows), self._lists, SCORING_BATCH, self.device)
        scores = run_network(self.network, self._encoded, batches)[rows]
        return pool_copies(scores, self.examples.figures[rows], self.model)

    def validate(self) -> dict[str, float]:
        means = self._judge.score(self.scores(self._judged), ("P@1", VALIDATION_METRIC)).mean()
        return {str(name): mean for name, mean in means.items()}


@one_thread()
def train(
    trainer: Trainer, reference: Reference, report: Callable[[str], None]
) -> tuple[Ranker, pd.DataFrame]:
    """The ranker of the epoch that is best on validation, and the training curve."""
    curve = []
    best = (-np.inf, trainer.network.state_dict())
    for epoch in range(trainer.schedule.epochs):
        loss = torch.stack(list(trainer.steps(epoch))).mean().item()
        require(bool(np.isfinite(loss)), "training diverged; lower the learning_rate")
        quality = trainer.validate()
        curve.append({"epoch": epoch + 1, "loss": loss, **quality})
        report(f"epoch {epoch + 1}/{trainer.schedule.epochs}: loss {loss:.4f}, P@1 {quality['P@1']:.3f}")
        if quality[VALIDATION_METRIC] > best[0]:
            best = (quality[VALIDATION_METRIC], copy.deepcopy(trainer.network.state_dict()))
    trainer.network.load_state_dict(best[1])

    calibration = (1.0, 0.0)
    if trainer.model.name == "context":
        held_out = trainer.examples.validation
        calibration = fit_calibration(trainer.scores(held_out), trainer.examples.labels[held_out])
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
