"""`insightrank tables`."""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from insightrank.cli.files import convert_files
from insightrank.cli.messages import printable, say
from insightrank.cli.output import Output
from insightrank.cli.table_options import DateOrder, Decimal, Encoding, Layout, table_options
from insightrank.errors import InputError
from insightrank.read.collector import collector_paused

if TYPE_CHECKING:
    from insightrank.document import Document
    from insightrank.read.options import TableOptions

Format = Literal["text", "json", "csv", "xlsx"]
_BY_SUFFIX: dict[str, Format] = {".json": "json", ".csv": "csv", ".xlsx": "xlsx"}


def tables(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Filings, reports, spreadsheets or games.")
    ],
    format: Annotated[
        Format | None, typer.Option("--format", help="By default text, or what --output's suffix says.")
    ] = None,
    output: Output = None,
    layout: Layout = None,
    decimal: Decimal = None,
    date_order: DateOrder = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Extract every table, with each figure's sign, scale, unit and period."""
    chosen = format or _BY_SUFFIX.get((output or Path()).suffix.lower(), "text")
    if chosen == "xlsx" and output is None and sys.stdout.isatty():
        raise InputError("a workbook cannot be shown in a terminal; add --output FILE.xlsx")
    options = table_options(layout=layout, decimal=decimal, date_order=date_order, encoding=encoding)
    with collector_paused():
        convert_files(files, lambda file: _read(file, options, chosen), partial(_render, chosen), output)


def _read(file: str, options: "TableOptions", format: Format) -> "list[Document]":
    from insightrank.read.cell_records import read_tables

    documents = read_tables(file, options)
    if not any(document.cells.num_rows for document in documents):
        say(f"note: {file}: no table of figures was found")
    # Grids are most of a document's memory, and records do not need them.
    return [replace(document, grids=[]) for document in documents] if format in ("json", "csv") else documents


def _render(format: Format, documents: "list[Document]") -> str | bytes:
    if format in ("json", "csv"):
        from insightrank.output import export
        from insightrank.read.cell_records import cell_records

        return (export.to_json if format == "json" else export.to_csv)(cell_records(documents))
    from insightrank.output import printed_tables

    if format == "xlsx":
        return printed_tables.to_workbook(documents)
    return "\n".join(
        line if line.isprintable() else printable(line) for line in printed_tables.text_lines(documents)
    )
