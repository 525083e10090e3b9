"""A workbook with its far-off cells brought near.

calamine allocates a sheet's whole rectangle, so one stray cell in a far corner would take gigabytes.
"""

import io
import re
import zipfile
from collections.abc import Iterable

from openpyxl.utils import column_index_from_string, get_column_letter

from insightrank.errors import InputError
from insightrank.read.sheets.limits import MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS, check_size

_OF_A_FILLED_CELL = rb"""(?=["'][^>]{0,200}(?<!/)>)"""
FILLED = re.compile(rb"""( r=["'])([A-Za-z]{1,3})(\d{1,9})""" + _OF_A_FILLED_CELL)
FAR_COLUMN = re.compile(rb""" r=["']([A-Za-z]{2,3})\d{1,9}""" + _OF_A_FILLED_CELL)
FAR_ROW = re.compile(rb""" r=["'][A-Za-z]{1,3}(\d{5,9})""" + _OF_A_FILLED_CELL)
NEAR_ROWS, NEAR_COLUMNS = 9_999, 26  # those that the last two patterns pass over
WIDEST_GAP = 50  # empty rows or columns; a wider gap becomes one


def without_gaps(data: bytes) -> bytes:
    """`data` itself, unless some sheet is mostly gaps."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
            raise InputError(f"unpacks to over the limit of {MAX_WORKBOOK_BYTES >> 30} GB; save it as CSV")
        sheets = (name for name in archive.namelist() if name.lower().endswith(".xml"))
        closed = {name: xml for name in sheets if (xml := _closed_up(archive.read(name)))}
        if not closed:
            return data
        saved = io.BytesIO()
        with zipfile.ZipFile(saved, "w") as copy:
            for name in archive.namelist():
                copy.writestr(name, closed.get(name) or archive.read(name))
    return saved.getvalue()


def _closed_up(xml: bytes) -> bytes | None:
    """A sheet's XML with its cells renumbered; None if it needs no change."""
    columns = {column_index_from_string(letters.decode()) for letters in set(FAR_COLUMN.findall(xml))}
    width = max(columns, default=NEAR_COLUMNS)
    rows = set(map(int, FAR_ROW.findall(xml))) if columns or _may_skip_rows(xml) else set()
    if width * max(rows, default=1) <= NEAR_ROWS * NEAR_COLUMNS and width <= WIDEST_GAP + NEAR_COLUMNS + len(
        columns
    ):
        return None
    cells = FILLED.findall(xml)
    new_rows = _renumbered(int(row) for _, _, row in cells)
    new_columns = _renumbered(
        column_index_from_string(letters.decode()) for letters in {cell[1] for cell in cells}
    )
    check_size(max(new_rows.values()), max(new_columns.values()), MAX_WORKBOOK_CELLS)
    if all(old == new for own in (new_rows, new_columns) for old, new in own.items()):
        return None

    def moved(cell: re.Match[bytes]) -> bytes:
        letters = get_column_letter(new_columns[column_index_from_string(cell[2].decode())])
        return b"%b%b%d" % (cell[1], letters.encode(), new_rows[int(cell[3])])

    return FILLED.sub(moved, xml)


def _may_skip_rows(xml: bytes) -> bool:
    """Whether the last filled cell lies further down than there are rows that end in one."""
    last = max(xml.rfind(b"v>"), xml.rfind(b"is>"))
    found = FAR_ROW.search(xml, max(xml.rfind(b" r=", 0, last), 0), last + 3)
    return found is not None and int(found[1]) > xml.count(b"</c></row>") + WIDEST_GAP


def _renumbered(places: Iterable[int]) -> dict[int, int]:
    numbers, old, new = {}, 0, 0
    for place in sorted(set(places)):
        new += place - old if place - old <= WIDEST_GAP else 2
        numbers[old := place] = new
    return numbers
