"""Training either model. The same data, settings and seed give the same weights on a CPU."""

import copy
from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
import torch
from scipy.optimize import minimize
from scipy.special import expit
from torch import Tensor

from insightrank.errors import require
from insightrank.evaluation.metrics import Lists
from insightrank.ranking.batches import scoring_batches, unit_codes
from insightrank.ranking.encoding import Encoder
from insightrank.ranking.ranker import NETWORKS, Ranker, one_thread, run_network
from insightrank.ranking.settings import ModelSettings, Schedule, TrainSettings
from insightrank.ranking.training.examples import Examples
from insightrank.ranking.training.recipes import RECIPES
from insightrank.ranking.training.replay import Replayed
from insightrank.significance.reference import Reference

VALIDATION_METRIC = "NDCG@10"
MIN_CANDIDATES = 5
RECENCY = 3  # on average, the averaged weights are 1 / (1 + RECENCY) of the steps so far old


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
        self._units = unit_codes(examples.documents, examples.tables, examples.primary, model)
        self._encoded = self.encoder.encode(examples.features, self._units, self.device)
        self._recipe = RECIPES[model.name](examples, self._units, self.schedule.batch_size, self.device)
        self._random = np.random.default_rng(seed)
        torch.manual_seed(seed)
        self._learner = NETWORKS[model.name](model, self.encoder).to(self.device)
        self._rate = torch.zeros((), device=self.device)
        self._optimiser = self._recipe.optimiser(self._learner, self._rate)
        self._steps_taken = 0
        is_context = model.name == "context"
        # The context ranker scores with an average of its recent weights.
        self.network = copy.deepcopy(self._learner) if is_context else self._learner
        self._step = Replayed(self._learn) if is_context and self.device.type == "cuda" else self._learn

    def loss(self, rows: Tensor) -> Tensor:
        return self._recipe.loss(self._learner(self._encoded.batch(rows)), rows)

    def steps(self, epoch: int) -> Iterator[Tensor]:
        """Train for the 0-based `epoch`, yielding each step's loss without waiting for the device."""
        batches = self._recipe.batches(self._random)
        for step, rows in enumerate(batches):
            if not self._learner.training:
                self._learner.train()
            done = (epoch + (step + 0.5) / len(batches)) / self.schedule.epochs
            self._rate.fill_(self.schedule.learning_rate * self._recipe.rate(done))
            loss = self._step(rows)
            if self.network is not self._learner:
                self._average()
            yield loss

    def _learn(self, rows: Tensor) -> Tensor:
        self._optimiser.zero_grad()
        loss = self.loss(rows)
        loss.backward()
        self._optimiser.step()
        return loss.detach()

    @torch.no_grad()
    def _average(self) -> None:
        """Polynomial-decay averaging (Shamir and Zhang 2013)."""
        for mean, latest in zip(self.network.parameters(), self._learner.parameters(), strict=True):
            mean.lerp_(latest, RECENCY / (RECENCY + self._steps_taken))
        self._steps_taken += 1

    def scores(self, rows: np.ndarray) -> np.ndarray:
        """The scores of the examples where `rows` is True."""
        batches = scoring_batches(np.flatnonzero(rows), self._units, self.model, self.device)
        return run_network(self.network, self._encoded, batches)[rows]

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
    ranker = Ranker(trainer.model, trainer.encoder, trainer.network, reference, calibration)
    return ranker, pd.DataFrame(curve)


def fit_calibration(logits: np.ndarray, labels: np.ndarray) -> tuple[float, float]:
    """Platt scaling: the slope and intercept on the logits with the least cross-entropy.

    The slope stays positive, so that the order never changes.
    """

    def loss(line: np.ndarray) -> tuple[float, np.ndarray]:
        scaled = line[0] * logits + line[1]
        error = expit(scaled) - labels
        gradient = np.array([error @ logits, error.sum()]) / len(error)
        return np.mean(np.logaddexp(0, scaled) - labels * scaled), gradient

    slope, intercept = minimize(loss, [1.0, 0.0], jac=True, bounds=[(0.05, 5), (None, None)]).x
    return float(slope), float(intercept)
