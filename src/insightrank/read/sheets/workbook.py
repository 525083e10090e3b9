"""A workbook's visible sheets as text, with the signs, indents and merges that give the figures meaning."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import pyarrow as pa
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from insightrank.errors import InputError
from insightrank.parse.caches import cached_by_label
from insightrank.parse.currencies import SIGNS
from insightrank.read.sheets.far_cells import without_gaps
from insightrank.read.sheets.limits import MAX_WORKBOOK_CELLS, check_size
from insightrank.read.sheets.sheet import Place, Sheet, Style

STYLED_ROWS = 300  # styles are slow to read; the rows below take the number format of the last of these
STYLED_COLUMNS = 200
UNREADABLE = "is not a readable XLSX workbook (damaged, with a password, or another format); save it as XLSX"

LITERALS = re.compile(r'"[^"]*"|\\.|[_*].')  # parts of a number format that are only printed
CURRENCY = re.compile(rf"(?!(?<=\[)\$)[{SIGNS}]")  # "[$-409]" names a locale, not dollars

Formats = dict[Place, str]


def read_workbook(data: bytes) -> list[Sheet]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(without_gaps(data)))
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        looks = dict(_looks(data, names))
        return [_sheet(book.get_sheet_by_name(name, load_merged_cells=True), *looks[name]) for name in names]
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException as error:  # two parsers' many errors, and a Rust panic, which is no Exception
        raise InputError(UNREADABLE) from error


def _looks(data: bytes, names: list[str]) -> Iterator[tuple[str, tuple[Formats, dict[Place, Style]]]]:
    """Each sheet's number formats and styles, which calamine does not give."""
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # about parts of a workbook that are not needed here
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        for name in names:
            formats, styles = {}, {}
            for row in book[name].iter_rows(max_row=STYLED_ROWS, max_col=STYLED_COLUMNS):
                for cell in row:
                    if cell.value is None:
                        continue
                    place = (cell.row - 1, cell.column - 1)
                    if not isinstance(cell.value, str):
                        formats[place] = cell.number_format
                    elif cell.alignment.indent or cell.font.b:
                        styles[place] = Style(cell.alignment.indent or 0, bool(cell.font.b))
            yield name, (formats, styles)


def _sheet(sheet: CalamineSheet, formats: Formats, styles: dict[Place, Style]) -> Sheet:
    bottom, right = sheet.end or (0, 0)
    check_size(bottom + 1, right + 1, MAX_WORKBOOK_CELLS)
    columns = []
    for place, values in enumerate(zip(*sheet.to_python(skip_empty_area=False), strict=True)):
        shown = [formats.get((row, place), "") for row in range(min(len(values), STYLED_ROWS))]
        shown += [next(filter(None, reversed(shown)), "")] * (len(values) - len(shown))
        texts = [v if type(v) is str else _text(v, form) for v, form in zip(values, shown, strict=True)]
        columns.append(pa.chunked_array([texts], pa.string()))
    for (top, left), (last_row, last_column) in sheet.merged_cell_ranges or []:
        style = styles.get((top, left), Style())
        styles[top, left] = style._replace(row_span=last_row - top + 1, column_span=last_column - left + 1)
    return Sheet(sheet.name, columns, styles)


def _text(value: Any, number_format: str) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    currency, is_percent = _signs(number_format)
    if is_percent:
        return f"{100 * value:.13g}%"
    return f"{'-' if value < 0 else ''}{currency}{abs(value):.15g}"


@cached_by_label
def _signs(number_format: str) -> tuple[str, bool]:
    """The currency sign that a number format shows, and whether it multiplies by 100."""
    currency = CURRENCY.search(number_format)
    return currency[0] if currency else "", "%" in LITERALS.sub("", number_format)
