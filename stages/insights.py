"""Cells to subspaces and insights."""

from collections import Counter

import pyarrow as pa

from insightrank.document import Document
from insightrank.insights.candidates import find_insights
from stages.shared.command import Data, Metrics, run, write_counts
from stages.shared.per_document import for_each_document


def step(document: Document) -> tuple[pa.Table, Counter[str]]:
    found = find_insights(document)
    counts = Counter(f"kept/{kind}" for kind in found["type"].to_pylist())
    counts["dropped/table with nothing to compare"] = len(document.tables) - len(found["table"].unique())
    counts["dropped/document with nothing to compare"] = int(not len(found))
    return found, counts


def insights(data: Data, metrics: Metrics) -> None:
    """Write insights.parquet: every candidate, before any significance threshold."""
    write_counts(for_each_document(step, data, ["tables", "cells"], "insights"), metrics / "insights.json")


if __name__ == "__main__":
    run(insights)
