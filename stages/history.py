"""Earlier documents to what the models are told of them."""

from collections import Counter
from collections.abc import Iterator

from insightrank.corpus.batches import Batch, documents_of, stack
from insightrank.corpus.parquet import count_batches, read_batches, write_batches
from insightrank.history.earlier import Archive
from insightrank.history.features import history_features
from insightrank.history.rows import Rows, remember
from stages.shared.command import Data, Metrics, run, write_counts
from stages.shared.per_document import in_parallel


def remember_batch(batch: Batch) -> list[Rows]:
    groups = batch.tables["documents"]["group"].to_pylist()
    return [
        remember(document, own["insights"], own["labels"], group)
        for (document, own), group in zip(documents_of(batch), groups, strict=True)
    ]


def history(data: Data, metrics: Metrics) -> None:
    """Write history.parquet: for each insight, what documents for earlier periods said of its row."""
    inputs = read_batches(data, ["tables", "cells", "insights", "labels"])
    remembered = list(in_parallel(remember_batch, inputs, count_batches(data), "rows"))
    archive = Archive(rows for batch in remembered for rows in batch)

    def batches() -> Iterator[Batch]:
        for batch in remembered:
            features, counts = {}, Counter[str]()
            for rows in batch:
                earlier = archive.before(rows)
                features[rows.edition.name] = history_features(rows, earlier)
                counts["kept/documents with history" if earlier else "kept/documents without"] += 1
            yield Batch({"history": stack(features)}, counts)

    write_counts(write_batches(batches(), data), metrics / "history.json")


if __name__ == "__main__":
    run(history)
