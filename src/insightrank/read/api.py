"""`insightrank.tables`: every figure of a file's tables as a record."""

from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from insightrank.read.collector import collector_paused
from insightrank.read.columns import to_array
from insightrank.read.document import Document
from insightrank.read.files import read_file

if TYPE_CHECKING:
    import pandas as pd

    from insightrank.read.sheets.options import TableOptions


@collector_paused()
def tables(path: str | PathLike[str], **options: Any) -> "pd.DataFrame":
    """One row for each numeric cell of a filing, report, spreadsheet or file of games.

    `value` is signed and scaled. A scale or period that the document does not show is missing, and the
    value is then as printed. `options` are for spreadsheets: `decimal`, `date_order`, `encoding`, `layout`.
    Raises `InputError` if the file cannot be read as any of these.
    """
    import pandas as pd

    from insightrank.read.sheets.options import TableOptions

    records = cell_records(read_tables(path, TableOptions(**options)))
    return records.to_pandas(types_mapper={pa.int32(): pd.Int32Dtype()}.get)


def read_tables(path: str | PathLike[str], options: "TableOptions | None" = None) -> list[Document]:
    """A file's documents, with a cell for every figure."""
    documents = list(read_file(path, options, with_text=False))
    if not any(document.records for document in documents):
        return documents
    from insightrank.read.sheets.cells import with_record_cells

    return [with_record_cells(document) for document in documents]


def cell_records(documents: Sequence[Document]) -> pa.Table:
    """The documents' cells, each with its document's name and its table's title and section."""
    return pa.concat_tables([_records(document) for document in documents])


def _records(document: Document) -> pa.Table:
    cells = document.cells
    about = document.tables.select(["title", "section"]).take(cells["table"])
    cells = cells.add_column(1, "title", about["title"]).add_column(2, "section", about["section"])
    return cells.add_column(0, "document", to_array([document.name] * cells.num_rows, pa.string()))
