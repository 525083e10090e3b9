"""`insightrank rank`."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from insightrank.cli import table_options as table
from insightrank.cli.files import convert_files
from insightrank.cli.messages import printable, say
from insightrank.cli.output import Output
from insightrank.errors import InputError

if TYPE_CHECKING:
    from insightrank.brief.items import Brief

Format = Literal["text", "json", "csv", "html", "dart"]

TOP, TOP_OF_PAGE = 10, 25
PLAIN_WIDTH, WIDTHS = 80, (40, 110)


def rank(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE", help="Filings, reports, games or spreadsheets.")
    ],
    top: Annotated[
        int | None,
        typer.Option(metavar="N", help=f"How many for each document: {TOP}, or {TOP_OF_PAGE} in HTML."),
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="List every candidate, with no repeats merged.")
    ] = False,
    per_table: Annotated[bool, typer.Option("--per-table", help="Rank within each table.")] = False,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A model that the pipeline trained.")
    ] = None,
    format: Annotated[Format, typer.Option(help="The form of the output.")] = "text",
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
    from insightrank.brief.compose import compose
    from insightrank.brief.items import BriefSettings
    from insightrank.ranking.predict import open_model
    from insightrank.read.files import read_file

    if every and top is not None:
        raise InputError("give either --top or --all, not both")
    if top is None and not every:
        top = TOP_OF_PAGE if format == "html" else TOP
    settings = BriefSettings(top, per_table)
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
    if model:
        open_model(model)  # a bad model is one error, not one for each file
        if output and output.exists() and output.samefile(model):
            raise InputError(f"{output} is also the model; choose another file for --output")

    def read(file: str) -> Iterator["Brief"]:
        for document in read_file(file, options):
            brief = compose(document, settings, model)
            for note in brief.notes:
                say(f"note: {document.name}: {note}")
            yield brief

    convert_files(files, read, lambda briefs: _render(briefs, format, output), output)


def _render(briefs: list["Brief"], format: Format, output: Path | None) -> str | bytes:
    if format == "text":
        from insightrank.output.terminal import TextView

        watched = output is None and sys.stdout.isatty()
        width = min(max(shutil.get_terminal_size().columns, WIDTHS[0]), WIDTHS[1]) if watched else PLAIN_WIDTH
        colour = watched and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return TextView(printable, width, colour).render(briefs)
    if format == "html":
        from insightrank.output.page import to_html

        return to_html(briefs)

    from insightrank.output import export
    from insightrank.output.ranking_records import to_entries, to_table

    if format == "dart":
        from insightrank.rdf.formats import to_json

        return to_json(to_entries(briefs))
    return export.to_json(to_table(briefs)) if format == "json" else export.to_csv(to_table(briefs))
