"""How the per-document stages stream their input and share the work."""

import os
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TypeVar

import pyarrow as pa

from insightrank.cli.messages import progress
from insightrank.corpus.batches import map_documents
from insightrank.corpus.parquet import count_batches, read_batches, write_batches
from insightrank.workers import map_in_order, worker_count

Task = TypeVar("Task")
Result = TypeVar("Result")


def in_parallel(
    function: Callable[[Task], Result], tasks: Iterable[Task], total: int, name: str
) -> Iterable[Result]:
    """Workers and clusters do not change results, so they are environment variables, not parameters."""
    results = map_in_order(function, tasks, worker_count(total), os.environ.get("INSIGHTRANK_DASK"))
    return progress(results, name, total)


def for_each_document(
    step: Callable[..., tuple[pa.Table, Counter[str]]], data: Path, inputs: list[str], output: str
) -> Counter[str]:
    """Write `step(document, **other inputs)` of each document to `output`.parquet; return the counts."""
    work = partial(map_documents, step, output)
    return write_batches(in_parallel(work, read_batches(data, inputs), count_batches(data), output), data)
