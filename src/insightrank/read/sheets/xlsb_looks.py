"""How each cell of an XLSB workbook is shown, which calamine does not give. The records are [MS-XLSB]'s."""

import io
import zipfile
from collections.abc import Iterator
from struct import unpack_from

from openpyxl.packaging.relationship import get_dependents
from openpyxl.styles.numbers import BUILTIN_FORMATS

from insightrank.read.sheets.looks import BOLD_WEIGHT, PLAIN, Look, Shown, format_look

WORKBOOK, STYLES, RELATIONS = "xl/workbook.bin", "xl/styles.bin", "xl/_rels/workbook.bin.rels"
ROW, FONT, NUMBER_FORMAT, STYLE, SHEET, MERGE, CELL_STYLES = 0, 43, 44, 47, 156, 176, 617
FILLED_CELLS = frozenset([*range(2, 12), 62])
MORE = 0x80  # in a byte of a record's type or size: another byte follows


def is_xlsb(data: bytes) -> bool:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return WORKBOOK in archive.namelist()


def xlsb_looks(data: bytes, names: list[str]) -> dict[str, Shown]:
    """For each of the sheets `names`, its merges and the look of every filled cell that is not plain."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        looks = _looks(archive.read(STYLES)) if STYLES in archive.namelist() else {}
        parts = {own.Id: own.target for own in get_dependents(archive, RELATIONS)}
        book, shown = archive.read(WORKBOOK), {}
        for kind, start in _records(book):
            if kind == SHEET:
                relation, end = _string(book, start + 8)
                if (name := _string(book, end)[0]) in names:
                    shown[name] = _shown(archive.read(parts[relation]), looks)
    return shown


def _looks(part: bytes) -> dict[int, Look]:
    """By a cell's style number, unless that is plain."""
    formats, weights, looks = dict(BUILTIN_FORMATS), list[int](), list[Look]()
    for kind, start in _records(part):
        if kind == NUMBER_FORMAT:
            formats[unpack_from("<H", part, start)[0]] = _string(part, start + 2)[0]
        elif kind == FONT:
            weights += unpack_from("<4xH", part, start)
        elif kind == CELL_STYLES:  # the styles before it are the named ones, which no cell refers to
            looks = []
        elif kind == STYLE:
            number_format, font, indent = unpack_from("<2xHH5xB", part, start)
            looks.append(format_look(formats.get(number_format, ""), indent, weights[font] >= BOLD_WEIGHT))
    return {number: look for number, look in enumerate(looks) if look != PLAIN}


def _shown(part: bytes, looks: dict[int, Look]) -> Shown:
    shown, row = Shown(), 0
    for kind, start in _records(part):
        if kind in FILLED_CELLS:
            column, style = unpack_from("<II", part, start)
            if look := looks.get(style & 0xFFFFFF):
                shown.looks[row, column] = look
        elif kind == ROW:
            (row,) = unpack_from("<I", part, start)
        elif kind == MERGE:
            top, bottom, left, right = unpack_from("<4I", part, start)
            shown.merges.append(((top, left), (bottom, right)))
    return shown


def _records(part: bytes) -> Iterator[tuple[int, int]]:
    """Each record's type, and where its content starts."""
    place = 0
    while place < len(part):
        kind, place = _number(part, place)
        size, place = _number(part, place)
        yield kind, place
        place += size


def _number(part: bytes, place: int) -> tuple[int, int]:
    """A number of up to four bytes of seven bits, lowest first, and the place after it."""
    number = 0
    for shift in (0, 7, 14, 21):
        byte, place = part[place], place + 1
        number |= byte % MORE << shift
        if byte < MORE:
            break
    return number, place


def _string(part: bytes, place: int) -> tuple[str, int]:
    """A text, and the place after it. A null has the greatest length, and no characters."""
    (length,) = unpack_from("<i", part, place)
    end = place + 4 + 2 * max(length, 0)
    return part[place + 4 : end].decode("utf-16-le"), end
