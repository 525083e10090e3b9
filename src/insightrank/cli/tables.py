"""`insightrank tables`."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import Annotated, Any, BinaryIO, Literal

import typer

from insightrank.cli.files import chosen_format, convert_files
from insightrank.cli.messages import printable
from insightrank.cli.output import Output
from insightrank.cli.table_options import DateOrder, Decimal, Encoding, Layout, table_options
from insightrank.errors import InputError
from insightrank.output import streams
from insightrank.read.options import TableOptions
from insightrank.read.sources import Source, content, file_names
from insightrank.workers import worker_count

Format = Literal["text", "json", "csv", "xlsx"]
_BY_SUFFIX: dict[str, Format] = {".json": "json", ".csv": "csv", ".xlsx": "xlsx"}


def tables(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...", help="Filings, reports, spreadsheets or games; folders of them; or -."
        ),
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
    chosen = chosen_format(format, output, _BY_SUFFIX, "text")
    if chosen == "xlsx" and output is None and sys.stdout.isatty():
        raise InputError("a workbook cannot be shown in a terminal; add --output FILE.xlsx")
    options = table_options(layout=layout, decimal=decimal, date_order=date_order, encoding=encoding)
    names = file_names(files)
    writers = {"text": streams.write_text, "json": streams.write_json, "csv": streams.write_csv}
    write = writers.get(chosen, _write_workbook)
    convert_files(names, partial(_read, options, chosen), write, output, worker_count(len(names)))


def _read(options: TableOptions, format: Format, source: Source, say: Callable[[str], None]) -> list[Any]:
    from insightrank.read.cell_records import cell_records, read_tables

    documents = read_tables(content(source), source.name, options)
    if not any(document.cells.num_rows for document in documents):
        say(f"note: {source.name}: no table of figures was found")
    if format in ("json", "csv"):
        from insightrank.output import export

        return [(export.json_lines if format == "json" else export.to_csv)(cell_records(documents))]
    if format == "xlsx":
        return documents
    from insightrank.output.printed_tables import text_lines

    lines = [line if line.isprintable() else printable(line) for line in text_lines(documents)]
    return ["\n".join(lines).encode()] if lines else []


def _write_workbook(documents: Iterable[Any], out: BinaryIO) -> None:
    from insightrank.output.printed_tables import to_workbook

    out.write(to_workbook(list(documents)))
