"""Insights to what the models see of them."""

from collections import Counter

import pyarrow as pa

from insightrank.document import Document
from insightrank.ranking.features.extract import extract_features
from stages.shared.command import Data, run
from stages.shared.per_document import for_each_document


def step(document: Document, insights: pa.Table) -> tuple[pa.Table, Counter[str]]:
    return extract_features(document, insights), Counter()


def features(data: Data) -> None:
    """Write features.parquet: a row for each row of insights.parquet. Of the text, it reads only headings."""
    for_each_document(step, data, ["tables", "cells", "paragraphs", "insights"], "features")


if __name__ == "__main__":
    run(features)
