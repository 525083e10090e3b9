"""Training any model. The same data, settings and seed give the same weights on one kind of CPU."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
import torch
from scipy.optimize import minimize
from torch import Tensor

from insightrank.errors import require
from insightrank.evaluation.metrics import Lists
from insightrank.ranking.arrays import Ops
from insightrank.ranking.encoding import Encoded, Encoder
from insightrank.ranking.examples import Examples
from insightrank.ranking.models.model import Model
from insightrank.ranking.ranker import Ranker, run_network, sigmoid
from insightrank.ranking.settings import Schedule
from insightrank.ranking.training.devices import one_thread
from insightrank.ranking.training.replay import Replay
from insightrank.ranking.training.tensors import TorchOps
from insightrank.significance.reference import Reference

VALIDATION_METRIC = "NDCG@10"
MIN_CANDIDATES = 5
FORGETTING = 0.25  # the share of documents whose history an epoch hides, so that a model serves without one
RECENCY = 3  # on average, the averaged weights are 1 / (1 + RECENCY) of the steps so far old


class Trainer:
    def __init__(
        self, examples: Examples, model: Model, schedule: Schedule, device: torch.device, seed: int
    ) -> None:
        self.examples, self.model, self.schedule, self.device = examples, model, schedule, device
        require(bool(examples.train.any()), "no insight is left to train on; lower significance.threshold")
        self._judged = examples.validation & examples.primary
        self._judge = Lists(examples.tables[self._judged], examples.labels[self._judged], MIN_CANDIDATES)
        require(
            len(self._judge) > 0,
            f"no validation table has {MIN_CANDIDATES} candidates whose labels differ; "
            "add documents whose text quotes their tables",
        )
        self._learning, self._scoring = TorchOps(device, training=True), TorchOps(device, training=False)
        self._units = model.units(examples.documents, examples.tables, examples.primary)
        self.encoder, self._encoded = fit_encoder(examples, model, self._units, self._learning)
        self._targets = {name: self._learning.asarray(own) for name, own in model.targets(examples).items()}
        self._random = np.random.default_rng(seed)
        torch.manual_seed(seed)
        self._learned = {
            name: torch.empty(shape).uniform_(-bound, bound).to(device).requires_grad_()
            for name, (shape, bound) in model.weights(self.encoder).items()
        }
        self.weights = {  # those that score
            name: own.detach().clone() if model.averages_weights else own.detach()
            for name, own in self._learned.items()
        }
        self._rate = torch.zeros((), device=device)
        self._replay = Replay() if model.has_one_batch_shape and device.type == "cuda" else None
        self._optimiser = self._adam()
        self._steps_taken = 0

    def _adam(self) -> torch.optim.Optimizer:
        epsilons = self.model.epsilons
        groups: list[dict] = [
            {"params": [own for name, own in self._learned.items() if name not in epsilons]}
        ]
        groups += [{"params": [self._learned[name]], "eps": epsilon} for name, epsilon in epsilons.items()]
        return torch.optim.AdamW(
            groups,
            self._rate,
            weight_decay=self.model.weight_decay,
            fused=True,
            capturable=bool(self._replay),
        )

    def loss(self, rows: Tensor) -> Tensor:
        batch, targets = self._encoded.batch(rows), {name: own[rows] for name, own in self._targets.items()}
        return self.model.loss(
            self.model.scores(self._learned, batch, self._learning), targets, batch, self._learning
        )

    def steps(self, epoch: int) -> Iterator[Tensor]:
        """Train for the 0-based `epoch`, yielding each step's loss without waiting for the device."""
        batches = self.model.epoch(self.examples, self._units, self.schedule.batch_size, self._random)
        self._forget(self._random.random(self.examples.documents.max() + 1) < FORGETTING)
        for step, rows in enumerate(self._on_device(batches)):
            done = (epoch + (step + 0.5) / len(batches)) / self.schedule.epochs
            self._rate.fill_(self.schedule.learning_rate * self.model.rate(done))
            loss = self._replay(self._learn, rows) if self._replay else self._learn(rows)
            if self.model.averages_weights:
                self._average()
            yield loss

    def _forget(self, documents: np.ndarray) -> None:
        self._encoded.forgotten.copy_(self._learning.asarray(documents[self.examples.documents]))

    def _on_device(self, batches: list[np.ndarray]) -> list[Tensor]:
        """All the batches, in one copy."""
        flat = self._learning.asarray(np.concatenate([batch.ravel() for batch in batches]))
        pieces = flat.split([batch.size for batch in batches])
        return [piece.view(batch.shape) for piece, batch in zip(pieces, batches, strict=True)]

    def _learn(self, rows: Tensor) -> Tensor:
        self._optimiser.zero_grad()
        loss = self.loss(rows)
        loss.backward()
        self._optimiser.step()
        return loss.detach()

    @torch.no_grad()
    def _average(self) -> None:
        """Polynomial-decay averaging (Shamir and Zhang 2013)."""
        for name, mean in self.weights.items():
            mean.lerp_(self._learned[name], RECENCY / (RECENCY + self._steps_taken))
        self._steps_taken += 1

    @one_thread()
    def scores(self, rows: np.ndarray, history: bool = True) -> np.ndarray:
        """The scores of the examples where `rows` is True. Each is read in its whole unit."""
        self._forget(np.full(self.examples.documents.max() + 1, not history))
        whole = np.isin(self._units, self._units[rows])
        batches = self._on_device(self.model.scoring_batches(np.flatnonzero(whole), self._units))
        return run_network(self.model, self.weights, self._encoded, batches, self._scoring)[rows]

    def validate(self) -> dict[str, float]:
        means = self._judge.score(self.scores(self._judged), ("P@1", VALIDATION_METRIC)).mean()
        return {str(name): mean for name, mean in means.items()}


def fit_encoder(examples: Examples, model: Model, units: np.ndarray, ops: Ops) -> tuple[Encoder, Encoded]:
    return Encoder.fit(
        examples.features,
        np.flatnonzero(examples.train),
        units,
        ops,
        texts=model.texts if model.settings.semantics else (),
        numbers=model.reads_numbers,
        history=model.settings.memory and model.settings.history,
        words=model.settings.vocabulary,
    )


@one_thread()
def train(
    trainer: Trainer, reference: Reference, report: Callable[[str], None]
) -> tuple[Ranker, pd.DataFrame]:
    """The ranker of the epoch that is best on validation, and the training curve."""
    curve: list[dict[str, float]] = []
    schedule, best_epoch, best = trainer.schedule, 0, {}
    for epoch in range(schedule.epochs):
        loss = torch.stack(list(trainer.steps(epoch))).mean().item()
        require(bool(np.isfinite(loss)), "training diverged; lower the learning_rate")
        quality = trainer.validate()
        curve.append({"epoch": epoch + 1, "loss": loss, **quality})
        report(f"epoch {epoch + 1}/{schedule.epochs}: loss {loss:.4f}, P@1 {quality['P@1']:.3f}")
        if not epoch or quality[VALIDATION_METRIC] > curve[best_epoch][VALIDATION_METRIC]:
            best_epoch, best = epoch, {name: own.clone() for name, own in trainer.weights.items()}
        elif epoch - best_epoch == schedule.patience:
            break
    trainer.weights = best
    calibration = (1.0, 0.0)
    if trainer.model.gives_logits:
        held_out = trainer.examples.validation
        calibration = fit_calibration(trainer.scores(held_out), trainer.examples.labels[held_out])
    weights = {name: own.cpu().numpy() for name, own in best.items()}
    ranker = Ranker(trainer.model, trainer.encoder, weights, reference, (trainer.examples.kind,), calibration)
    return ranker, pd.DataFrame(curve)


def fit_calibration(logits: np.ndarray, labels: np.ndarray) -> tuple[float, float]:
    """Platt scaling: the slope and intercept on the logits with the least cross-entropy.

    The slope stays positive, so that the order never changes.
    """

    def loss(line: np.ndarray) -> tuple[float, np.ndarray]:
        scaled = line[0] * logits + line[1]
        error = sigmoid(scaled) - labels
        gradient = np.array([error @ logits, error.sum()]) / len(error)
        return np.mean(np.logaddexp(0, scaled) - labels * scaled), gradient

    slope, intercept = minimize(loss, [1.0, 0.0], jac=True, bounds=[(0.05, 5), (None, None)]).x
    return float(slope), float(intercept)
