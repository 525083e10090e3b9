"""Tables and their ontologies as a workbook to annotate."""

import io
import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Border, Font, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from insightrank.errors import InputError
from insightrank.rdf.formats import NOT_IN_XML
from insightrank.rdf.ontology import Ontology
from insightrank.rdf.table import CONTEXT, TITLE, Table
from insightrank.rdf.workbook.layout import CHOICES, MARK, PARENT, SENTENCE

MAX_SHEETS = 2_500
MAX_ROWS, MAX_CHARACTERS = 1_048_572, 32_767  # Excel's, less our own rows
NOT_IN_SHEET_NAME = re.compile(r"[\x00-\x1f\\/?*\[\]:']")
INSTRUCTIONS = (
    "Write a sentence in column A, and give a fill colour to the cells of its row that it uses. "
    "For a second sentence, copy the row. Correct the Parent row where it is wrong."
)
# No fills here: every fill in the workbook is then someone's highlight.
PARENT_STYLE = {"font": Font(italic=True, color="FF595959")}
HEADER_STYLE = {"font": Font(bold=True), "border": Border(bottom=Side("thin"))}
SENTENCE_STYLE = {"alignment": Alignment(wrap_text=True, vertical="top")}


def check_fits(table: Table) -> None:
    if len(table.rows) > MAX_ROWS:
        raise InputError("has a table too large for a worksheet; split it")
    if any(len(text) > MAX_CHARACTERS for row in [[table.title], table.header, *table.rows] for text in row):
        raise InputError(f"has a cell of over {MAX_CHARACTERS:,} characters, which a worksheet cannot hold")


def write_workbook(tables: Sequence[tuple[Table, Ontology]]) -> bytes:
    if len(tables) > MAX_SHEETS:
        raise InputError(
            f"{len(tables):,} tables are over the limit of {MAX_SHEETS:,} a workbook; split them"
        )
    book = Workbook(write_only=True)
    for number, (table, ontology) in enumerate(tables, 1):
        name = table.title or PurePath(str(table.origin.get("document", ""))).stem
        sheet = book.create_sheet(f"{number} {NOT_IN_SHEET_NAME.sub(' ', name)}"[:30].strip())
        _fill(sheet, table, ontology)
        sheet.close()  # each open sheet holds a temporary file
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _fill(sheet: Any, table: Table, ontology: Ontology) -> None:
    """The title is a column like the others, so that a sentence can highlight it."""

    def cell(text: str, **style: Any) -> WriteOnlyCell:
        made = WriteOnlyCell(sheet, NOT_IN_XML.sub(" ", text) or None)
        made.data_type, made.number_format = "s", "@"  # "=1+1" and "3-2" stay text, also once edited
        for name, value in style.items():
            setattr(made, name, value)
        return made

    title = [table.title] if table.title else []
    header = [*table.header, *[TITLE] * len(title)]
    choices = [*table.names, *[TITLE] * len(title), CONTEXT]
    sheet.column_dimensions["A"].width = 60
    for number, texts in enumerate(
        zip(header, *([*row, *title] for row in table.rows[:100]), strict=True), 2
    ):
        sheet.column_dimensions[get_column_letter(number)].width = min(40, max(16, *map(len, texts)) + 2)
    sheet.row_dimensions[2].hidden = True
    sheet.freeze_panes = "B5"
    menu = DataValidation("list", f"$B$2:${get_column_letter(len(choices) + 1)}$2", allow_blank=True)
    menu.add(f"B3:{get_column_letter(len(table.names) + 1)}3")
    sheet.data_validations.append(menu)
    sheet.append([MARK, INSTRUCTIONS])
    sheet.append([cell(text) for text in [CHOICES, *choices]])
    sheet.append([cell(text or "", **PARENT_STYLE) for text in [PARENT, *map(ontology.get, table.names)]])
    sheet.append([cell(text, **HEADER_STYLE) for text in [SENTENCE, *header]])
    for row in table.rows:
        sheet.append([cell("", **SENTENCE_STYLE), *map(cell, row), *map(cell, title)])
