"""How each cell of an XLS workbook is shown, which calamine does not give.

The file is a small file system ([MS-CFB]). Its stream "Workbook" is a run of records ([MS-XLS]).
"""

from collections.abc import Iterator, Sequence
from struct import unpack_from

from openpyxl.styles.numbers import BUILTIN_FORMATS

from insightrank.read.sheets.looks import PLAIN, Look, format_look
from insightrank.read.sheets.sheet import Place

SIGNATURE = b"\xd0\xcf\x11\xe0"
ENTRY_BYTES, MINI_SECTOR_BYTES, MINI_STREAM_BYTES = 128, 64, 4096
BEGIN, END, FONT, FORMAT, STYLE, SHEET, RUN_OF_FIGURES = 0x809, 0x0A, 0x31, 0x41E, 0xE0, 0x85, 0xBD
ONE_CELL = frozenset({0x06, 0xFD, 0x203, 0x204, 0x27E})  # Formula, LabelSst, Number, Label, RK
EXCEL_97 = 0x600  # earlier versions have no Unicode and no indents
BOLD_WEIGHT = 600
SKIPPED_FONT = 4  # no font has this number


def xls_looks(data: bytes) -> list[dict[Place, Look]]:
    """For each sheet in order, the look of every cell that is not plain."""
    stream = _workbook_stream(data)
    is_recent = unpack_from("<H", stream, 4)[0] >= EXCEL_97
    formats, bold, styles, starts = dict(BUILTIN_FORMATS), list[bool](), list[Look](), list[int]()
    for kind, body in _records(stream, 0):
        if kind == FONT:
            bold += [unpack_from("<H", body, 6)[0] >= BOLD_WEIGHT] * (1 + (len(bold) == SKIPPED_FONT - 1))
        elif kind == FORMAT:
            text, is_wide = (body[5:], body[4] & 1) if is_recent else (body[3:], False)
            formats[unpack_from("<H", body)[0]] = text.decode("utf-16-le" if is_wide else "cp1252", "replace")
        elif kind == STYLE:
            font, number = unpack_from("<HH", body)
            indent = body[8] & 0x0F if is_recent else 0
            styles.append(format_look(formats.get(number, ""), indent, any(bold[font : font + 1])))
        elif kind == SHEET:
            starts.append(unpack_from("<I", body)[0])
    telling = {number: look for number, look in enumerate(styles) if look != PLAIN}
    return [
        {place: telling[style] for place, style in _cells(stream, start) if style in telling}
        for start in starts
    ]


def _cells(stream: bytes, start: int) -> Iterator[tuple[Place, int]]:
    """Each filled cell of a sheet, with the number of its style."""
    for kind, body in _records(stream, start):
        if kind in ONE_CELL:
            row, column, style = unpack_from("<HHH", body)
            yield (row, column), style
        elif kind == RUN_OF_FIGURES:
            row, first = unpack_from("<HH", body)
            for column, at in enumerate(range(4, len(body) - 2, 6), first):
                yield (row, column), unpack_from("<H", body, at)[0]


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    """(kind, body) from a beginning to its end, without those of the charts that lie between."""
    depth = 0
    while at + 4 <= len(stream):
        kind, size = unpack_from("<HH", stream, at)
        depth += (kind == BEGIN) - (kind == END)
        if depth < 1:
            return
        if depth == 1:
            yield kind, stream[at + 4 : at + 4 + size]
        at += 4 + size


def _workbook_stream(data: bytes) -> bytes:
    size = 1 << unpack_from("<H", data, 30)[0]
    directory, _, _, mini_table, _, more, _ = unpack_from("<7I", data, 48)
    sectors = _split(data[size:], size)
    listed = _numbers(data[76:512])  # the sectors that hold the table of which sector follows which
    for _ in sectors:
        if more >= len(sectors):
            break
        *others, more = _numbers(sectors[more])
        listed += others
    following = _numbers(b"".join(sectors[own] for own in listed[: len(sectors)] if own < len(sectors)))
    entries = _split(_chain(sectors, following, directory), ENTRY_BYTES)
    names = [entry[:64].decode("utf-16-le", "replace").partition("\0")[0].lower() for entry in entries]
    start, length = unpack_from(
        "<II", entries[names.index("workbook" if "workbook" in names else "book")], 116
    )
    if length < MINI_STREAM_BYTES:
        small = _chain(sectors, following, unpack_from("<I", entries[0], 116)[0])
        following = _numbers(_chain(sectors, following, mini_table))
        sectors = _split(small, MINI_SECTOR_BYTES)
    return _chain(sectors, following, start)[:length]


def _chain(sectors: Sequence[bytes], following: Sequence[int], sector: int) -> bytes:
    parts: dict[int, bytes] = {}
    while sector < min(len(sectors), len(following)) and sector not in parts:
        parts[sector] = sectors[sector]
        sector = following[sector]
    return b"".join(parts.values())


def _split(data: bytes, size: int) -> list[bytes]:
    return [data[at : at + size] for at in range(0, len(data), size)]


def _numbers(data: bytes) -> list[int]:
    return list(unpack_from(f"<{len(data) // 4}I", data))
