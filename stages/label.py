"""Insights and sentences to importance labels."""

from collections import Counter
from functools import partial

import pyarrow as pa

from insightrank.document import Document
from insightrank.labels.assign import LabelSettings, label_insights
from stages.shared.command import Data, Metrics, parameter, run, write_counts
from stages.shared.per_document import for_each_document


def step(
    document: Document, insights: pa.Table, sentences: pa.Table, settings: LabelSettings
) -> tuple[pa.Table, Counter[str]]:
    labels = label_insights(document, insights, sentences, settings)
    counts = Counter(f"kept/{state or 'scored'}" for state in labels["state"].to_pylist())
    return labels.add_column(0, "id", insights["id"]), counts


def label(data: Data, metrics: Metrics) -> None:
    """Write labels.parquet: a label and its evidence for each row of insights.parquet."""
    work = partial(step, settings=parameter("label", LabelSettings))
    inputs = ["tables", "cells", "paragraphs", "insights", "sentences"]
    write_counts(for_each_document(work, data, inputs, "labels"), metrics / "label.json")


if __name__ == "__main__":
    run(label)
