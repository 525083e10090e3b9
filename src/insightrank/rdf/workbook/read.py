"""A filled-in workbook's tables, parents, sentences and highlights."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import openpyxl

from insightrank.errors import InputError
from insightrank.rdf.ontology import Ontology, tidy
from insightrank.rdf.table import TITLE, Table
from insightrank.rdf.workbook.layout import ANY_MARK, PARENT, SENTENCE, VERSION
from insightrank.read.sheets.limits import MAX_GRID_CELLS, MAX_WORKBOOK_BYTES, check_size

MAX_SHEET_CELLS = 10 * MAX_GRID_CELLS  # empty ones count
LABEL_ROWS = 30  # within which the top rows are looked for
WHITES = {("theme", 0), ("indexed", 1), ("indexed", 9), ("indexed", 65), ("rgb", "FFFFFF")}


class Line(NamedTuple):
    """A row of a sheet, as typed."""

    number: int  # as the spreadsheet shows it
    texts: list[str]
    highlights: set[int]


class Annotated(NamedTuple):
    line: int
    sentence: str
    nodes: set[int]  # the highlighted columns; the title is the one after the last


@dataclass(slots=True)
class FilledSheet:
    name: str
    table: Table | None  # None for a sheet that someone added
    ontology: Ontology
    rows: list[Annotated]  # one for each of the table's


def read_annotations(data: bytes) -> list[FilledSheet] | None:
    """The sheets, hidden ones too; None if this is some other workbook, or not one at all."""
    with _worksheets(data) as sheets:
        if not any(map(_is_ours, sheets)):
            return None
        lines = {sheet.title: list(_lines(sheet)) for sheet in sheets}
    return [_sheet(name, own) for name, own in lines.items() if own]


def may_be_annotated(data: bytes) -> bool:
    """Whether a workbook is one to annotate, or too damaged to tell."""
    try:
        with _worksheets(data) as sheets:
            return any(map(_is_ours, sheets))
    except InputError:
        return True


@contextmanager
def _worksheets(data: bytes) -> Iterator[list[Any]]:
    """The workbook's sheets; none if it unpacks to more than any that we write."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            fits = sum(member.file_size for member in archive.infolist()) <= MAX_WORKBOOK_BYTES
        with warnings.catch_warnings(action="ignore"):  # about parts of a workbook that are not needed here
            options = {"read_only": True, "data_only": True, "keep_links": False}
            yield openpyxl.load_workbook(io.BytesIO(data), **options).worksheets if fits else []
    except InputError:
        raise
    except Exception as error:  # zip, XML and openpyxl each have their own
        raise InputError("is not a readable XLSX workbook: it is damaged, or in another format") from error


def _is_ours(sheet: Any) -> bool:
    labels = [str(row[0]) for row in sheet.iter_rows(max_row=LABEL_ROWS, max_col=1, values_only=True)]
    marks = [int(mark[1]) for label in labels if (mark := ANY_MARK.fullmatch(label))]
    if max(marks, default=0) > VERSION:
        raise InputError("was written by a newer insightrank; upgrade to read it")
    return bool(marks) or (PARENT in labels and SENTENCE in labels[labels.index(PARENT) :][:2])


def _lines(sheet: Any) -> Iterator[Line]:
    sheet.reset_dimensions()  # some programs state a size that is too small
    cells = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        if (cells := cells + len(row) + 1) > MAX_SHEET_CELLS:
            raise InputError(f"sheet {sheet.title!r} has over {MAX_SHEET_CELLS:,} cells; split it")
        texts = [
            "" if cell.value is None else str(cell.value).strip().removesuffix(" 00:00:00") for cell in row
        ]
        if any(texts):
            yield Line(number, texts, {place for place, cell in enumerate(row) if _is_highlight(cell.fill)})


def _is_highlight(fill: Any) -> bool:
    """Any fill but white, which people use to take a highlight away."""
    if fill is None or fill.fill_type is None:
        return False
    if fill.fill_type != "solid":
        return True
    colour = fill.fgColor
    value = colour.value[-6:].upper() if colour.type == "rgb" else colour.value
    return (colour.type, value) not in WHITES or colour.tint < 0


def _sheet(name: str, lines: list[Line]) -> FilledSheet:
    labels = [line.texts[0] for line in lines[:LABEL_ROWS]]
    if PARENT not in labels or SENTENCE not in labels:
        if any(label in (PARENT, SENTENCE) or ANY_MARK.fullmatch(label) for label in labels):
            raise InputError(f"sheet {name!r} has lost the label {PARENT!r} or {SENTENCE!r} from column A")
        return FilledSheet(name, None, {}, [])
    header, *body = lines[labels.index(SENTENCE) :]
    used = sorted(
        {place for line in [header, *body] for place, text in enumerate(line.texts) if place and text}
    )
    check_size(len(body), len(used), MAX_SHEET_CELLS)
    by_column = {
        place: ["".join(line.texts[place : place + 1]) for line in [header, *body]] for place in used
    }
    titles = [place for place in used if by_column[place][0] == TITLE][-1:]
    places = [place for place in used if place not in titles]
    title = next((text for place in titles for text in by_column[place][1:] if text), "")
    names, *rows = (
        zip(*(by_column[place] for place in places), strict=True) if places else [()] * (len(body) + 1)
    )
    table = Table.from_text(names, rows, title)
    parents = dict(enumerate(lines[labels.index(PARENT)].texts))
    ontology = tidy({column: parents.get(place) for column, place in zip(table.names, places, strict=True)})
    node = {place: number for number, place in enumerate([*places, *titles])}
    annotated = [
        Annotated(line.number, line.texts[0], {node[place] for place in line.highlights if place in node})
        for line in body
    ]
    return FilledSheet(name, table, ontology, annotated)
