"""`insightrank triples` and `insightrank sheet`."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO, Literal

import typer

from insightrank.cli.files import convert_files
from insightrank.cli.output import Output, keep_apart, keep_foreign_file, opened
from insightrank.cli.table_options import Encoding
from insightrank.read.sources import Source, content

if TYPE_CHECKING:
    from insightrank.rdf.api import Converted

Say = Callable[[str], None]
Files = Annotated[
    list[str],
    typer.Argument(metavar="FILE...", help="Spreadsheets, HTML, WikiSQL or WikiTableQuestions tables."),
]
OntologyFile = Annotated[
    Path | None, typer.Option("--ontology", help='JSON: {"column": "parent"}. Inferred when left out.')
]
Title = Annotated[str | None, typer.Option("--title", help="The tables' title, in place of their own.")]


def triples(
    files: Files,
    ontology: OntologyFile = None,
    title: Title = None,
    format: Annotated[
        Literal["json", "xml", "ttl"] | None,
        typer.Option(
            "--format", help="DART's JSON or XML, or Turtle. Default: the output's suffix, or json."
        ),
    ] = None,
    output: Output = None,
    save_ontology: Annotated[
        Path | None, typer.Option("--save-ontology", help="Write the ontology here, to edit and pass back.")
    ] = None,
    base: Annotated[str, typer.Option("--base", help="What Turtle's IRIs begin with.")] = "urn:insightrank:",
    encoding: Encoding = "utf-8",
) -> None:
    """Turn tables into triples, or an annotated workbook into record-sentence pairs."""
    from insightrank.rdf import formats
    from insightrank.rdf.ontology import dump

    formats.check_base(base)
    keep_apart([*map(Path, files), ontology], [output, save_ontology])
    chosen = format or (output.suffix[1:].lower() if output else "")

    def write(items: Iterable[Converted], out: BinaryIO) -> None:
        converted = list(items)
        if save_ontology:
            with opened(save_ontology) as file:
                file.write(dump((item.table, item.ontology) for item in converted))
        entries = (entry for item in converted for entry in item.entries)
        writers: dict[str, Callable[..., bytes]] = {
            "ttl": partial(formats.to_turtle, base=base),
            "xml": formats.to_xml,
        }
        out.write(writers.get(chosen, formats.to_json)(entries))

    convert_files(files, _reader(ontology, title, encoding), write, output)


def sheet(
    files: Files,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="WORKBOOK.xlsx", help="The workbook to write.")
    ],
    ontology: OntologyFile = None,
    title: Title = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Write a workbook in which people write a sentence for a row, and highlight the cells that it uses."""
    from insightrank.rdf.workbook.write import check_fits, write_workbook

    keep_apart([ontology], [output])
    keep_foreign_file(output)
    convert = _reader(ontology, title, encoding)

    def read(source: Source, say: Say) -> list[Converted]:
        converted = convert(source, say)
        for item in converted:
            check_fits(item.table)
        return converted

    def write(items: Iterable[Converted], out: BinaryIO) -> None:
        out.write(write_workbook([item[:2] for item in items]))

    convert_files(files, read, write, output)


def _reader(
    ontology: Path | None, title: str | None, encoding: str
) -> Callable[[Source, Say], list[Converted]]:
    from insightrank.rdf.api import TripleSettings, convert_bytes, read_ontologies

    settings = TripleSettings(read_ontologies(ontology), title, encoding)
    return lambda source, say: convert_bytes(
        content(source), source.name, settings, lambda note: say(f"warning: {source.name}: {note}")
    )
