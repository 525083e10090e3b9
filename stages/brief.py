"""A model and the filings' own highlights to the order of a brief, and how much of those the brief holds."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from insightrank.brief import highlights
from insightrank.brief.order import Order
from insightrank.brief.order_model import FittedOrder, shipped_order
from insightrank.corpus.parquet import read_whole
from insightrank.document import Document
from insightrank.evaluation.bootstrap import intervals
from insightrank.ranking.predict import open_model
from stages.shared.command import Data, Metrics, run, write_json
from stages.shared.per_document import results_by_document


def _if_highlighted(
    step: Callable[..., Any], model: Path, document: Document, insights: pa.Table, history: pa.Table
) -> Any:
    filing = highlights.keyed(document, insights, history, open_model(model))
    return step(filing) if filing else None


def _each(step: Callable[..., Any], data: Path, names: pd.Index) -> Iterator[tuple[str, Any]]:
    work = partial(_if_highlighted, step, data / "model.safetensors")
    inputs = ["tables", "cells", "paragraphs", "insights", "history"]
    return results_by_document(work, data, inputs, names, "briefs")


def _scores(orders: dict[str, Order], filing: highlights.Keyed) -> dict[tuple[str, str], float]:
    recalls = {name: highlights.recalls(filing, order) for name, order in orders.items()}
    return {(measure, name): value for name, own in recalls.items() for measure, value in own.items()}


def brief(data: Data, metrics: Metrics) -> None:
    """Write order.json, fitted to the other companies' highlights, and brief.json, on the test companies'."""
    split = read_whole(data / "split.parquet").set_index("document")
    is_test = split["part"] == "test"
    found = [own for _, own in _each(highlights.examples, data, split.index[~is_test])]
    order = shipped_order()  # for a corpus without highlights
    if found:
        features = {name: np.concatenate([own[name] for own, _ in found]) for name in found[0][0]}
        order = FittedOrder.fit(features, np.concatenate([is_key for _, is_key in found]))
    write_json(order.coefficients, data / "order.json")

    step = partial(_scores, {"fitted": order, **highlights.BASELINES})
    scores = pd.DataFrame.from_dict(dict(_each(step, data, split.index[is_test])), orient="index")
    result: dict[str, Any] = {"fitted to": len(found)}
    for measure in scores.columns.get_level_values(0).unique():
        own = scores[measure].dropna()
        leads = {f"lead over {name}": own["fitted"] - own[name] for name in highlights.BASELINES}
        if len(own):
            summary = intervals(own.assign(**leads), split["group"][own.index]).round(3).to_dict("index")
            result[measure] = {"filings": len(own), **summary}
    write_json(result, metrics / "brief.json")


if __name__ == "__main__":
    run(brief)
