"""A batch of documents as Arrow tables. It is the unit of work, and one row group of each Parquet file."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from insightrank.document import Document

DOCUMENTS = pa.schema(
    [
        ("document", pa.string()),  # the path below the corpus folder
        ("group", pa.string()),  # the company, game or report that it belongs to
        ("fingerprint", pa.string()),  # of its figures; a joint filing has the same under each filer
        ("kind", pa.string()),
        ("company", pa.string()),
        ("cik", pa.int64()),
        ("form", pa.string()),
        ("period_end", pa.date32()),
    ]
)
PARTS = ("tables", "cells", "paragraphs")  # a Document's own tables


@dataclass
class Batch:
    """Named tables whose first column is `document`, and what was counted while making them."""

    tables: dict[str, pa.Table]
    counts: Counter[str] = field(default_factory=Counter)


def stack(tables: dict[str, pa.Table]) -> pa.Table:
    """Documents' tables, one below the other, with each one's name as `document`."""
    names = pa.array(list(tables), pa.string()).take(
        np.repeat(np.arange(len(tables)), [len(table) for table in tables.values()])
    )
    return pa.concat_tables(tables.values()).combine_chunks().add_column(0, "document", names)


def unstack(table: pa.Table) -> Callable[[str], pa.Table]:
    """The inverse of `stack`: a function from a document's name to its rows."""
    runs = table["document"].value_counts().to_pylist()  # in order of first appearance
    stops = np.cumsum([run["counts"] for run in runs]).tolist()
    spans = {
        run["values"]: (stop - run["counts"], run["counts"]) for run, stop in zip(runs, stops, strict=True)
    }
    rows = table.drop_columns("document").combine_chunks()
    return lambda name: rows.slice(*spans.get(name, (0, 0)))


def documents_of(batch: Batch) -> Iterator[tuple[Document, dict[str, pa.Table]]]:
    """Each document, with its rows of the batch's other tables. A part that the batch lacks is empty."""
    rows_of = {name: unstack(table) for name, table in batch.tables.items() if name != "documents"}
    for record in batch.tables["documents"].drop_columns(["group", "fingerprint"]).to_pylist():
        name = record.pop("document")
        own = {table: rows(name) for table, rows in rows_of.items()}
        parts = {part: own.pop(part, pa.table({})) for part in PARTS}
        yield Document(name=name, **record, **parts), own


def map_documents(step: Callable[..., tuple[pa.Table, Counter[str]]], output: str, batch: Batch) -> Batch:
    """Call `step(document, **other_tables)` on each document, and stack the results as the table `output`."""
    results, counts = {}, Counter[str]()
    for document, others in documents_of(batch):
        results[document.name], own = step(document, **others)
        counts.update(own)
    return Batch({output: stack(results)}, counts)
