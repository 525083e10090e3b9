"""How soon the context ranker reaches the best validation quality of TAR under the paper's recipe."""

import time
from collections.abc import Iterator
from pathlib import Path

import torch
import typer

from insightrank.ranking.examples import Examples
from insightrank.ranking.models.registry import model_for
from insightrank.ranking.settings import ModelSettings
from insightrank.ranking.training.corpus import load_examples
from insightrank.ranking.training.devices import choose_device
from insightrank.ranking.training.trainer import VALIDATION_METRIC, Trainer

STEPS_BETWEEN_CHECKS = {"tar": 4000, "context": 5}


def progress(trainer: Trainer) -> Iterator[tuple[float, float]]:
    """(seconds of training so far, validation quality), now and then, until the schedule's patience is out.

    Validation is not timed.
    """
    clock = time.process_time if trainer.device.type == "cpu" else time.perf_counter
    spent, started, steps, (best, best_epoch) = 0.0, clock(), 0, (0.0, 0)
    for epoch in range(trainer.schedule.epochs):
        for loss in trainer.steps(epoch):
            steps += 1
            if steps % STEPS_BETWEEN_CHECKS[trainer.model.settings.name] == 0:
                loss.item()  # wait for the device
                spent += clock() - started
                quality = trainer.validate()[VALIDATION_METRIC]
                best, best_epoch = max((best, best_epoch), (quality, epoch))
                yield spent, quality
                started = clock()
        if epoch - best_epoch == trainer.schedule.patience:
            return


def prepared(examples: Examples, settings: ModelSettings) -> tuple[Trainer, float]:
    started, model = time.process_time(), model_for(settings)
    trainer = Trainer(examples, model, model.schedule, choose_device("auto"), seed=0)
    return trainer, time.process_time() - started


def main(data: Path) -> None:
    """DATA is a corpus's folder of Parquet files, after the significance stage."""
    torch.set_num_threads(1)
    examples = load_examples(data)
    torch.optim.AdamW([torch.zeros(1)])  # the first optimiser imports modules, which is neither model's cost
    tar, tar_setup = prepared(examples, ModelSettings("tar"))
    curve = list(progress(tar))
    tar_seconds, target = max(curve, key=lambda point: point[1])
    context, setup = prepared(examples, ModelSettings("context"))
    seconds = next((spent for spent, quality in progress(context) if quality >= target), float("nan"))
    print(f"device {context.device}; target {VALIDATION_METRIC} {target:.3f}")
    print(f"TAR, a table a step: {tar_seconds:.1f} s, after {tar_setup:.1f} s of building tensors")
    print(f"  it stops after {curve[-1][0]:.1f} s")
    print(f"context ranker: {seconds:.1f} s, after {setup:.1f} s")
    with_setup = (tar_seconds + tar_setup) / (seconds + setup)
    print(f"{tar_seconds / seconds:.0f} times sooner, or {with_setup:.1f} times with the building of tensors")


if __name__ == "__main__":
    typer.run(main)
