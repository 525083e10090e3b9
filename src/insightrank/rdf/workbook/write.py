"""Tables and their ontologies as a workbook to annotate."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from xlsxwriter.utility import xl_range_abs

from insightrank import xlsx
from insightrank.errors import InputError
from insightrank.rdf.formats import NOT_IN_XML
from insightrank.rdf.ontology import Ontology
from insightrank.rdf.table import CONTEXT, TITLE, Table
from insightrank.rdf.workbook.layout import CHOICES, MARK, PARENT, SENTENCE

MAX_SHEETS = 2_500
CHOICES_ROW, PARENT_ROW, HEADER_ROW, FIRST_ROW = 1, 2, 3, 4  # from 0, below the mark
INSTRUCTIONS = (
    "Write a sentence in column A, and give a fill colour to the cells of its row that it uses. "
    "For a second sentence, copy the row. Correct the Parent row where it is wrong."
)


def check_fits(table: Table) -> None:
    if len(table.rows) > xlsx.MAX_ROWS - FIRST_ROW:
        raise InputError("has a table too large for a worksheet; split it")
    texts = (text for row in [[table.title], table.header, *table.rows] for text in row)
    if max(map(len, texts)) > xlsx.MAX_CHARACTERS:
        raise InputError(
            f"has a cell of over {xlsx.MAX_CHARACTERS:,} characters, which a worksheet cannot hold"
        )


def write_workbook(tables: Sequence[tuple[Table, Ontology]]) -> bytes:
    if len(tables) > MAX_SHEETS:
        raise InputError(
            f"{len(tables):,} tables are over the limit of {MAX_SHEETS:,} a workbook; split them"
        )
    book = xlsx.Workbook()
    for number, (table, ontology) in enumerate(tables, 1):
        name = table.title or PurePath(str(table.origin.get("document", ""))).stem
        _fill(book, book.add_sheet(number, name), table, ontology)
    return book.to_bytes()


def _fill(book: xlsx.Workbook, sheet: Any, table: Table, ontology: Ontology) -> None:
    """The title is a column like the others, so that a sentence can highlight it.

    No style has a fill: every fill in the workbook is then someone's highlight.
    """

    def write(row: int, column: int, texts: Sequence[str], **look: Any) -> None:
        style = book.style(num_format="@", **look)  # "=1+1" and "3-2" stay text, also once edited
        for place, text in enumerate(texts, column):
            if text:
                sheet.write_string(row, place, NOT_IN_XML.sub(" ", text), style)
            else:
                sheet.write_blank(row, place, None, style)

    title = [table.title] if table.title else []
    header = [*table.header, *[TITLE] * len(title)]
    choices = [*table.names, *[TITLE] * len(title), CONTEXT]
    sheet.set_column(0, 0, 60)
    for column, texts in enumerate(
        zip(header, *([*row, *title] for row in table.rows[:100]), strict=True), 1
    ):
        sheet.set_column(column, column, min(40, max(16, *map(len, texts)) + 2))
    sheet.set_row(CHOICES_ROW, options={"hidden": True})
    sheet.freeze_panes(FIRST_ROW, 1)
    menu = {"validate": "list", "source": f"={xl_range_abs(CHOICES_ROW, 1, CHOICES_ROW, len(choices))}"}
    sheet.data_validation(PARENT_ROW, 1, PARENT_ROW, len(table.names), menu | {"show_error": False})
    write(0, 0, [MARK, INSTRUCTIONS])
    write(CHOICES_ROW, 0, [CHOICES, *choices])
    parents = [ontology.get(name) or "" for name in table.names]
    write(PARENT_ROW, 0, [PARENT, *parents], italic=True, font_color="#595959")
    write(HEADER_ROW, 0, [SENTENCE, *header], bold=True, bottom=1)
    for number, row in enumerate(table.rows, FIRST_ROW):
        write(number, 0, [""], text_wrap=True, valign="top")
        write(number, 1, [*row, *title])
