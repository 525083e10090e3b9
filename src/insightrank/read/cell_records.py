"""Every figure of a file's tables as a record."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pyarrow as pa

from insightrank.document import LISTED_FIELDS, Document
from insightrank.read.files import read_bytes

if TYPE_CHECKING:
    from insightrank.read.options import TableOptions


def read_tables(data: bytes, name: str, options: TableOptions | None = None) -> list[Document]:
    """A file's documents, with a cell for every figure."""
    documents = list(read_bytes(data, name, options, with_text=False))
    if not any(document.records for document in documents):
        return documents
    from insightrank.read.records.listing import with_record_cells

    return [with_record_cells(document) for document in documents]


def cell_records(documents: Sequence[Document]) -> pa.Table:
    """The documents' cells, each with its document's name and its table's title and section."""
    return pa.concat_tables([_records(document) for document in documents])


def _records(document: Document) -> pa.Table:
    cells = document.cells.select(LISTED_FIELDS)
    about = document.tables.select(["title", "section"]).take(cells["table"])
    cells = cells.add_column(1, "title", about["title"]).add_column(2, "section", about["section"])
    return cells.add_column(0, "document", pa.array([document.name] * cells.num_rows, pa.string()))
