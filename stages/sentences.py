"""Paragraphs to filtered, year-normalised sentences."""

from collections import Counter
from functools import partial

import pyarrow as pa

from insightrank.document import Document
from insightrank.text.sentences import SentenceSettings, split_sentences
from stages.shared.command import Data, Metrics, parameter, run, write_counts
from stages.shared.per_document import for_each_document


def step(document: Document, settings: SentenceSettings) -> tuple[pa.Table, Counter[str]]:
    found, dropped = split_sentences(document, settings)
    return found, Counter(
        {"kept/sentences": len(found)} | {f"dropped/{why}": n for why, n in dropped.items()}
    )


def sentences(data: Data, metrics: Metrics) -> None:
    """Write sentences.parquet, with each sentence as written and as normalised."""
    work = partial(step, settings=parameter("sentences", SentenceSettings))
    write_counts(
        for_each_document(work, data, ["cells", "paragraphs"], "sentences"), metrics / "sentences.json"
    )


if __name__ == "__main__":
    run(sentences)
