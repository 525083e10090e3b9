"""Insights to Sig_table, Sig_dataset and Sig_cluster."""

from collections import Counter
from functools import partial

import pyarrow as pa
import pyarrow.parquet as pq
from safetensors.numpy import save

from insightrank.atomic import replacing
from insightrank.document import Document
from insightrank.significance import scopes
from insightrank.significance.reference import Reference, SignificanceSettings, fit_reference
from stages.shared.command import Data, Metrics, parameter, run, seed, write_counts
from stages.shared.per_document import for_each_document


def step(
    _: Document, insights: pa.Table, reference: Reference, threshold: float
) -> tuple[pa.Table, Counter[str]]:
    scores = scopes.significance(insights, reference)
    significant = scores["sig_cluster"] >= threshold
    counts = Counter(
        {"kept/insights": significant.sum(), "dropped/below the threshold": (~significant).sum()}
    )
    return pa.table({"id": insights["id"], **scores, "significant": significant}), counts


def significance(data: Data, metrics: Metrics) -> None:
    """Fit reference.safetensors to the training part, and score each row of insights.parquet against it."""
    settings = parameter("significance", SignificanceSettings)
    training = pq.read_table(data / "split.parquet", filters=[("part", "=", "train")])["document"].to_pylist()
    columns = ["type", "header", "point"]
    insights = pq.read_table(
        data / "insights.parquet", columns=columns, filters=[("document", "in", training)]
    )
    reference = fit_reference(insights, settings, seed())
    with replacing(data / "reference.safetensors") as file:
        file.write_bytes(save(reference.to_tensors()))
    work = partial(step, reference=reference, threshold=settings.threshold)
    write_counts(for_each_document(work, data, ["insights"], "significance"), metrics / "significance.json")


if __name__ == "__main__":
    run(significance)
