"""Features and labels to a model file and its predictions."""

from safetensors.numpy import load_file

from insightrank.atomic import replacing
from insightrank.cli.messages import say
from insightrank.corpus.parquet import read_frame, write_frame
from insightrank.evaluation.labelled import ALONE
from insightrank.ranking.model_file import save_ranker
from insightrank.ranking.models.registry import MODELS, model_for
from insightrank.ranking.settings import ModelSettings, Schedule
from insightrank.ranking.training import trainer as training
from insightrank.ranking.training.corpus import load_examples
from insightrank.ranking.training.devices import DeviceName, choose_device
from insightrank.significance.reference import Reference
from stages.shared.command import Data, Metrics, parameter, require_only, run, seed


def train(data: Data, metrics: Metrics) -> None:
    """Write model.safetensors, the training curve, and predictions.parquet for the held-out parts."""
    model = model_for(parameter("model", ModelSettings))
    require_only("train", ["device", *MODELS])
    schedule = parameter(f"train.{model.settings.name}", Schedule, model.schedule)
    device = choose_device(parameter("train.device", DeviceName, "auto"))
    examples = load_examples(data)
    trainer = training.Trainer(examples, model, schedule, device, seed())
    reference = Reference.from_tensors(load_file(data / "reference.safetensors"))
    ranker, curve = training.train(trainer, reference, say)
    save_ranker(ranker, data / "model.safetensors")

    held_out = examples.validation | examples.test
    predictions = read_frame(data / "features.parquet", ["document", "id"])[held_out].astype(str)
    for suffix, history in (("", True), (ALONE, False)):
        predictions[f"score{suffix}"] = scores = trainer.scores(held_out, history)
        predictions[f"probability{suffix}"] = ranker.probability(scores)
    write_frame(predictions, data / "predictions.parquet")
    with replacing(metrics / "curve.csv") as file:
        curve.round(4).to_csv(file, index=False)


if __name__ == "__main__":
    run(train)
