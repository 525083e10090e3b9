"""Raw files to documents, tables, cells and paragraphs."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Literal

import pandas as pd

from insightrank.corpus.batches import Batch
from insightrank.corpus.ingest import ingest_files, load_files, plan_batches
from insightrank.corpus.parquet import write_batches, write_frame
from insightrank.document import Kind
from insightrank.errors import require
from stages.shared.command import Data, Metrics, run, write_counts
from stages.shared.per_document import in_parallel

KINDS: dict[str, Kind] = {"sec": "filing", "sbnation": "game", "reports": "report"}


def ingest(corpus: Literal["sec", "sbnation", "reports"], raw: Path, data: Data, metrics: Metrics) -> None:
    """Read every file below RAW. One that cannot be read is listed in unreadable.parquet, with the reason."""
    kind, plan = KINDS[corpus], plan_batches(raw)
    unreadable: dict[str, str] = {}

    def batches() -> Iterator[Batch]:
        cells = 0
        files = (load_files(paths, raw) for paths in plan)
        for ingested in in_parallel(partial(ingest_files, kind), files, len(plan), "documents"):
            unreadable.update(ingested.unreadable)
            cells += sum(len(batch.tables["cells"]) for batch in ingested.batches)
            yield from ingested.batches
        example = "".join(f" ({name}: {reason})" for name, reason in list(unreadable.items())[:1])
        require(cells > 0, f"{raw} holds no {kind} with a table of numbers{example}")

    counts = write_batches(batches(), data)
    write_frame(
        pd.DataFrame(unreadable.items(), columns=["file", "reason"], dtype=str), data / "unreadable.parquet"
    )
    write_counts({**counts, "dropped/unreadable file": len(unreadable)}, metrics / "ingest.json")


if __name__ == "__main__":
    run(ingest)
