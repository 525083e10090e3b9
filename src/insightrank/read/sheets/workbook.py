"""A workbook's visible sheets as text, with the signs, indents and merges that give the figures meaning."""

import io
from datetime import datetime
from typing import Any

import pyarrow as pa
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from insightrank.errors import InputError
from insightrank.read import signatures
from insightrank.read.sheets.far_cells import without_gaps
from insightrank.read.sheets.limits import MAX_WORKBOOK_CELLS, check_size
from insightrank.read.sheets.looks import PLAIN, Look, Shown
from insightrank.read.sheets.ods_looks import is_ods, ods_looks
from insightrank.read.sheets.sheet import Sheet, Style
from insightrank.read.sheets.xls_looks import xls_looks
from insightrank.read.sheets.xlsb_looks import is_xlsb, xlsb_looks
from insightrank.read.sheets.xlsx_looks import is_xlsx, xlsx_looks

UNREADABLE = "is not a readable workbook (damaged, with a password, or another format); save it as XLSX"


def read_workbook(data: bytes) -> list[Sheet]:
    """XLSX, XLS, XLSB or ODS."""
    try:
        data = without_gaps(data) if data.startswith(b"PK") else data
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        merges = is_xlsx(data) or not data.startswith(b"PK")  # calamine has them of XLSX and XLS
        shown = _shown(data, names)
        return [
            _sheet(book.get_sheet_by_name(name, load_merged_cells=merges), shown.get(name, Shown()), merges)
            for name in names
        ]
    except InputError, KeyboardInterrupt:
        raise
    except BaseException as error:  # the parsers' many errors, and a Rust panic, which is no Exception
        raise InputError(UNREADABLE) from error


def _shown(data: bytes, names: list[str]) -> dict[str, Shown]:
    if data.startswith(signatures.OLD_OFFICE):
        return {name: Shown(looks) for name, looks in xls_looks(data).items()}
    if is_xlsx(data):
        return {name: Shown(looks) for name, looks in xlsx_looks(data, names).items()}
    if is_ods(data):
        return ods_looks(data)
    return xlsb_looks(data, names) if is_xlsb(data) else {}


def _sheet(sheet: CalamineSheet, shown: Shown, merges: bool) -> Sheet:
    looks = shown.looks
    bottom, right = sheet.end or (0, 0)
    check_size(bottom + 1, right + 1, MAX_WORKBOOK_CELLS)
    rows = sheet.to_python(skip_empty_area=False)
    columns = []
    for place, values in enumerate(zip(*rows, strict=True)):
        texts = [
            value if type(value) is str else _text(value, looks.get((row, place), PLAIN))
            for row, value in enumerate(values)
        ]
        columns.append(pa.chunked_array([texts], pa.string()))
    styles = {
        (row, place): Style(look.indent, look.bold)
        for (row, place), look in looks.items()
        if (look.indent or look.bold) and row <= bottom and place <= right
        if type(value := rows[row][place]) is str and value
    }
    for (top, left), (last_row, last_column) in (merges and sheet.merged_cell_ranges) or shown.merges:
        style = styles.get((top, left), Style())
        styles[top, left] = style._replace(row_span=last_row - top + 1, column_span=last_column - left + 1)
    return Sheet(sheet.name, columns, styles)


def _text(value: Any, look: Look) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if look.is_percent:
        return f"{100 * value:.13g}%"
    return f"{'-' if value < 0 else ''}{look.currency}{abs(value):.15g}"
