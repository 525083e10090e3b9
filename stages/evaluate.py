"""Predictions and labels to metrics, for the model and every baseline."""

from pathlib import Path
from typing import Annotated

import pandas as pd
import typer

from insightrank.corpus.parquet import read_whole, write_frame
from insightrank.evaluation import report
from insightrank.evaluation.labelled import load_labelled
from stages.shared.command import Data, Metrics, parameter, run, write_json

Predictions = Annotated[
    Path | None, typer.Option(help="Your own model's: document, id, score[, probability].")
]


def evaluate(data: Data, metrics: Metrics, predictions: Predictions = None) -> None:
    """Write quality.json (the model's means), details.json (every ranking) and by_table.parquet."""
    labelled = load_labelled(data)
    scores = read_whole(predictions or data / "predictions.parquet")
    test = report.with_predictions(labelled.test, scores)
    measures = report.GAME_METRICS if labelled.kind == "game" else report.METRICS
    result = report.evaluate(test, labelled.train, measures, parameter("evaluate", report.EvaluationSettings))
    write_json(result.headline, metrics / "quality.json")
    write_json(result.details, metrics / "details.json")
    write_frame(result.by_table, metrics / "by_table.parquet")
    means: pd.DataFrame = result.by_table.groupby("ranking", sort=False)[list(measures)].mean()
    print(f"{data.name}: {result.headline['tables']} test tables\n{means.round(3).rename_axis(None)}")


if __name__ == "__main__":
    run(evaluate)
