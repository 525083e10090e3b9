"""Files to ontologies and entries: what the commands and `insightrank.triples` call."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any, NamedTuple

from insightrank.errors import InputError
from insightrank.rdf.entries import Entry
from insightrank.rdf.ontology import Ontologies, Ontology, check, parse
from insightrank.rdf.pivot import Pivot
from insightrank.rdf.sources import frame_table, read_tables
from insightrank.rdf.table import Table
from insightrank.read import signatures
from insightrank.read.files import load

if TYPE_CHECKING:
    from insightrank.rdf.workbook.read import FilledSheet

FilePath = str | PathLike[str]
Say = Callable[[str], None]


@dataclass(frozen=True)
class TripleSettings:
    ontologies: Ontologies | None = None  # inferred for a table that has none
    title: str | None = None  # in place of each table's own
    encoding: str = "utf-8"


class Converted(NamedTuple):
    table: Table
    ontology: Ontology
    entries: Iterator[Entry]  # made as they are taken


def triples(
    source: FilePath | Any,
    ontology: FilePath | Mapping[str, Any] | None = None,
    title: str | None = None,
    encoding: str = "utf-8",
) -> list[dict[str, Any]]:
    """DART's entries for a file or a data frame: one for each row, or each sentence of a filled-in workbook.

    `ontology` is `{"column": "parent"}` or a file of it, and is inferred when left out. Doubts about
    annotations come as warnings.
    """
    notes: list[str] = []
    settings = TripleSettings(read_ontologies(ontology), title, encoding)
    if isinstance(source, str | PathLike):
        converted = convert_file(source, settings, notes.append)
    else:
        converted = _convert_tables([frame_table(source)], settings, notes.append)
    records = [
        entry.as_dict() | {"tripleset": [list(triple) for triple in entry.tripleset]}
        for item in converted
        for entry in item.entries
    ]
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return records


def read_ontologies(source: FilePath | Mapping[str, Any] | None) -> Ontologies | None:
    if source is None:
        return None
    return parse(load(source) if isinstance(source, str | PathLike) else source)


def convert_file(path: FilePath, settings: TripleSettings, say: Say) -> list[Converted]:
    """Each table of the file, with its ontology and entries. `say` gets notes for the user."""
    return convert_bytes(load(path), fspath(path), settings, say)


def convert_bytes(data: bytes, name: str, settings: TripleSettings, say: Say) -> list[Converted]:
    if data.startswith(signatures.ZIP):
        from insightrank.rdf.workbook.read import read_annotations

        if sheets := read_annotations(data):
            return list(_convert_sheets(sheets, name, settings, say))
    return _convert_tables(read_tables(data, name, settings.encoding), settings, say)


def _convert_tables(tables: list[Table], settings: TripleSettings, say: Say) -> list[Converted]:
    converted = []
    for table, given in zip(tables, _given(tables, settings, say), strict=True):
        if given is None:
            from insightrank.rdf.infer import infer_ontology

            given = infer_ontology(table)
        converted.append(Converted(table, given, Pivot(table, given).rows()))
    return converted


def _convert_sheets(
    sheets: list[FilledSheet], name: str, settings: TripleSettings, say: Say
) -> Iterator[Converted]:
    from insightrank.rdf.workbook.align import align

    tables = [(sheet, sheet.table) for sheet in sheets if sheet.table and sheet.table.names]
    for sheet in sheets:
        if sheet.table and sheet.table.names:
            sheet.table.origin = {"document": name, "table": sheet.name}
        else:
            say(f"sheet {sheet.name!r} is not a table to annotate, and was left out")
    filled_in = any(row.sentence for sheet, _ in tables for row in sheet.rows)
    found = _given([table for _, table in tables], settings, say)
    for (sheet, table), given in zip(tables, found, strict=True):
        ontology = sheet.ontology if given is None else given
        try:
            pivot = Pivot(table, ontology)
        except InputError as error:
            raise InputError(f"sheet {sheet.name!r}: {error}") from None
        doubts: list[str] = []
        pairs = list(align(pivot, sheet.rows, doubts.append))
        for doubt in doubts:
            say(f"sheet {sheet.name!r}, {doubt}")
        yield Converted(table, ontology, iter(pairs) if filled_in else pivot.rows())


def _given(tables: list[Table], settings: TripleSettings, say: Say) -> list[Ontology | None]:
    """Set the user's title, and find the user's ontology for each table. It must fit one of them."""
    if settings.title is not None:
        for table in tables:
            table.title = settings.title.strip()
    if settings.ontologies is None or not tables:
        return [None] * len(tables)
    found = [settings.ontologies.find(table) for table in tables]
    if (unfitted := found.count(None)) == len(tables):
        if (shared := settings.ontologies.shared) is not None:
            check(shared, max(tables, key=lambda table: len(shared.keys() & table.names)))
        raise InputError("the ontology lists none of its tables")
    if unfitted:
        say(f"the ontology does not fit {unfitted:,} of its {len(tables):,} tables, which keep their own")
    for table, ontology in zip(tables, found, strict=True):
        named = {*table.names} if ontology is None else {*ontology, *ontology.values()}
        if left_out := [column for column in table.names if column not in named]:
            say(f"columns that the ontology leaves out: {', '.join(left_out)}")
    return found
