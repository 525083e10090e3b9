"""How each cell of an XLSX workbook is shown, which calamine does not give.

openpyxl reads the workbook's few styles. The cells that use them are found in the sheet's XML, since
openpyxl takes twenty times as long to walk them.
"""

import io
import re
import warnings
import zipfile
from typing import Any

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import column_index_from_string

from insightrank.read.sheets.looks import PLAIN, Look, format_look
from insightrank.read.sheets.sheet import Place

STYLE_NUMBER = re.compile(rb""" s=["'](\d{1,6})["']""")
# A cell that is not empty, and has one of the styles that are put in place of %b.
STYLED_CELL = (
    rb"""[<:]c(?=[^>]{0,200}? s=["'](%b)["'])[^>]{0,200}? r=["']([A-Z]{1,3})(\d{1,9})[^>]{0,200}(?<!/)>"""
)


def is_xlsx(data: bytes) -> bool:
    if not data.startswith(b"PK"):
        return False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return any(name.lower().endswith("workbook.xml") for name in archive.namelist())


def xlsx_looks(data: bytes, names: list[str]) -> dict[str, dict[Place, Look]]:
    """For each of the sheets `names`, the look of every cell that is not plain."""
    with warnings.catch_warnings(action="ignore"):  # about parts of a workbook that are not needed here
        reader = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
        reader.read()
    return {
        sheet.name: _looks(reader.wb[sheet.name], reader.archive.read(part.target))
        for sheet, part in reader.parser.find_sheets()
        if sheet.name in names
    }


def _looks(sheet: Any, xml: bytes) -> dict[Place, Look]:
    used = {number: _look(sheet, int(number)) for number in set(STYLE_NUMBER.findall(xml))}
    telling = b"|".join(number for number, look in used.items() if look != PLAIN)
    return {
        (int(row) - 1, column_index_from_string(letters.decode()) - 1): used[number]
        for number, letters, row in (re.findall(STYLED_CELL % telling, xml) if telling else [])
    }


def _look(sheet: Any, style: int) -> Look:
    cell = ReadOnlyCell(sheet, 0, 0, None, style_id=style)
    return format_look(cell.number_format, cell.alignment.indent or 0, bool(cell.font.b))
