"""`insightrank rank`."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from insightrank.cli import table_options as table
from insightrank.cli.files import chosen_format, convert_files
from insightrank.cli.messages import printable
from insightrank.cli.output import Output, keep_apart
from insightrank.errors import InputError
from insightrank.output import streams
from insightrank.read.options import TableOptions
from insightrank.read.sources import Source, content, file_names, history_files
from insightrank.workers import worker_count

if TYPE_CHECKING:
    from insightrank.brief.items import Brief, BriefSettings
Format = Literal["text", "json", "csv", "html", "dart"]

BY_SUFFIX: dict[str, Format] = {".json": "json", ".csv": "csv", ".html": "html", ".htm": "html"}
TOP, TOP_OF_PAGE = 10, 25  # as in `brief.items`, which is too slow to import for --help
DOCUMENTS_COUNTED = 100  # of one file, before the first is written
PLAIN_WIDTH, WIDTHS = 80, (40, 110)


def rank(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...", help="Filings, reports, games or spreadsheets; folders of them; or -."
        ),
    ],
    top: Annotated[
        int | None,
        typer.Option(
            metavar="N", help=f"How many for each document: {TOP}; of a filing or in HTML, {TOP_OF_PAGE}."
        ),
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="List every candidate, with no repeats merged.")
    ] = False,
    per_table: Annotated[bool, typer.Option("--per-table", help="Rank within each table.")] = False,
    about: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Keep to this column or row; in records, explain it.")
    ] = None,
    unmentioned: Annotated[
        bool, typer.Option("--unmentioned", help="List the large changes that a filing's text passes over.")
    ] = False,
    history: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PATH", help="A file or folder with the same company's earlier ones. Repeatable."
        ),
    ] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A model that the pipeline trained.")
    ] = None,
    format: Annotated[
        Format | None, typer.Option(help="By default text, or what --output's suffix says.")
    ] = None,
    output: Output = None,
    dimensions: table.Dimensions = None,
    measures: table.Measures = None,
    sums: table.Sums = None,
    averages: table.Averages = None,
    ignore: table.Ignore = None,
    time: table.Time = None,
    grain: table.Grain = None,
    layout: table.Layout = None,
    decimal: table.Decimal = None,
    date_order: table.DateOrder = None,
    encoding: table.Encoding = "utf-8",
) -> None:
    """List the insights in each file's tables, best first."""
    from insightrank.brief.items import BriefSettings

    chosen = chosen_format(format, output, BY_SUFFIX, "text")
    if every and top is not None:
        raise InputError("give either --top or --all, not both")
    if is_default := top is None and not every:
        top = TOP_OF_PAGE if chosen == "html" else TOP
    settings = BriefSettings(top, per_table, about, unmentioned, history_files(history or []), is_default)
    keep_apart(settings.history, [output])
    options = table.table_options(
        dimensions=dimensions,
        measures=measures,
        sums=sums,
        averages=averages,
        ignore=ignore,
        time=time,
        grain=grain,
        layout=layout,
        decimal=decimal,
        date_order=date_order,
        encoding=encoding,
    )
    if not format and output and output.suffix.lower() == ".xlsx":
        raise InputError("a ranking cannot be written as a workbook; use a .csv file, which opens in Excel")
    if model:
        from insightrank.ranking.predict import open_model

        open_model(model)  # a bad model is one error, not one for each file
        keep_apart([model], [output])
    names = file_names(files)
    render, write = _writer(chosen, output, len(names))
    convert = partial(_rank_file, options, settings, model, render)
    convert_files(names, convert, write, output, worker_count(len(names)))


def _rank_file(
    options: TableOptions,
    settings: BriefSettings,
    model: Path | None,
    render: Callable[[Brief], Any],
    source: Source,
    say: Callable[[str], None],
) -> Iterator[Any]:
    from insightrank.brief.compose import compose
    from insightrank.read.files import read_bytes

    documents = read_bytes(content(source), source.name, options)
    first = list(islice(documents, DOCUMENTS_COUNTED))
    for document in chain(first, documents):
        brief = compose(document, settings, model)
        brief.documents_in_file = len(first)
        for note in brief.notes:
            say(f"note: {document.name}: {note}")
        yield render(brief)


def _writer(
    format: Format, output: Path | None, files: int
) -> tuple[Callable[[Brief], Any], Callable[..., None]]:
    """What makes a piece of each brief, and what writes the pieces."""
    if format == "text":
        from insightrank.output.terminal import TextView

        watched = output is None and sys.stdout.isatty()
        width = min(max(shutil.get_terminal_size().columns, WIDTHS[0]), WIDTHS[1]) if watched else PLAIN_WIDTH
        colour = watched and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return TextView(printable, width, colour).render, streams.write_text
    if format == "html":
        from insightrank.output.page import page_part, write_page

        return partial(page_part, files=files), write_page
    from insightrank.output import ranking_records

    if format == "csv":
        return ranking_records.to_csv, streams.write_csv
    return ranking_records.to_json if format == "json" else ranking_records.to_dart, streams.write_json
