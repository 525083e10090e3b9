"""How the per-document stages stream their input and share the work."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import pyarrow as pa

from insightrank.cli.messages import progress
from insightrank.corpus.batches import Batch, documents_of, map_documents
from insightrank.corpus.parquet import count_batches, read_batches, write_batches
from insightrank.workers import map_in_order, on_one_thread, worker_count


def in_parallel[Task, Result](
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


def results_by_document[Result](
    step: Callable[..., Result | None], data: Path, inputs: list[str], names: Iterable[str], title: str
) -> Iterator[tuple[str, Result]]:
    """(name, `step(document, **other inputs)`) of each document in `names`, unless the result is empty."""
    work = partial(_results_of_batch, step, set(names))
    for results in in_parallel(work, read_batches(data, inputs), count_batches(data), title):
        yield from results


def _results_of_batch[Result](
    step: Callable[..., Result | None], names: set[str], batch: Batch
) -> list[tuple[str, Result]]:
    with on_one_thread():
        return [
            (document.name, result)
            for document, others in documents_of(batch)
            if document.name in names and (result := step(document, **others))
        ]
