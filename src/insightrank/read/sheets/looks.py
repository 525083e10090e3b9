"""How each cell of an XLSX workbook is shown, which calamine does not give.

openpyxl reads the workbook's few styles. The cells that use them are found in the sheet's XML, since
openpyxl takes twenty times as long to walk them.
"""

import io
import re
import warnings
import zipfile
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import column_index_from_string

from insightrank.parse.currencies import format_currency
from insightrank.read.sheets.sheet import Place

LITERALS = re.compile(r'"[^"]*"|\\.|[_*].')  # parts of a number format that are only printed
STYLE_NUMBER = re.compile(rb""" s=["'](\d{1,6})["']""")
# A cell that is not empty, and has one of the styles that are put in place of %b.
STYLED_CELL = (
    rb"""[<:]c(?=[^>]{0,200}? s=["'](%b)["'])[^>]{0,200}? r=["']([A-Z]{1,3})(\d{1,9})[^>]{0,200}(?<!/)>"""
)


class Look(NamedTuple):
    currency: str = ""
    is_percent: bool = False  # the figure is shown multiplied by 100
    indent: float = 0.0
    bold: bool = False


PLAIN = Look()


@dataclass(slots=True)
class Shown:
    """What a sheet has beside its values."""

    looks: dict[Place, Look] = field(default_factory=dict)  # of every filled cell that is not plain
    merges: list[tuple[Place, Place]] = field(default_factory=list)  # those that calamine does not give


def is_xlsx(data: bytes) -> bool:
    if not data.startswith(b"PK"):
        return False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return any(name.lower().endswith("workbook.xml") for name in archive.namelist())


def sheet_looks(data: bytes, names: list[str]) -> dict[str, dict[Place, Look]]:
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


def format_look(number_format: str, indent: float, bold: bool) -> Look:
    """The look of a cell with one of Excel's number formats."""
    return Look(format_currency(number_format), "%" in LITERALS.sub("", number_format), indent, bold)
