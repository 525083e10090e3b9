"""Documents to the training, validation and test parts."""

from insightrank.corpus.parquet import read_whole, write_frame
from insightrank.evaluation.split import SplitSettings, split_documents
from stages.shared.command import Data, Metrics, parameter, run, write_counts


def split(data: Data, metrics: Metrics) -> None:
    """Write split.parquet: each document's group and part."""
    settings = parameter("split", SplitSettings)
    parts = split_documents(read_whole(data / "documents.parquet"), settings)
    write_frame(parts, data / "split.parquet")
    counts = {f"kept/{part} documents": count for part, count in parts["part"].value_counts().items()}
    write_counts(counts, metrics / "split.json")


if __name__ == "__main__":
    run(split)
