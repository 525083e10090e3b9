"""CSV and TSV text to a sheet."""

import csv
import io
import re
from collections import Counter
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.csv

from insightrank.errors import InputError
from insightrank.parse.numbers import is_year, parse_number
from insightrank.read.options import DELIMITERS
from insightrank.read.sheets.limits import MAX_PADDED_CELLS, check_size
from insightrank.read.sheets.sheet import Sheet

HEAD_BYTES = 2**18
HEAD_ROWS = 300
BLOCK_BYTES = 2**22

OPENING_LINES = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:```\w*[\r\n]+)?(?:\"?sep=([^\r\n\w\x80-\xff])\"?(?:\r\n?|\n))?"
)
BINARY = re.compile(r"[\x00-\x08\x0e-\x1a]")
CLOSING_FENCE = re.compile(rb"[\r\n]```\s*\Z")


def read_delimited(data: bytes, encoding: str) -> Sheet:
    """Every field as text. Short rows are padded; a row with a field too many is an error."""
    data = _as_utf8(data, encoding)
    opening = OPENING_LINES.match(data)
    assert opening
    fence = CLOSING_FENCE.search(data, max(0, len(data) - 20))
    data = data[opening.end() : fence.start() if fence else None]
    head = data[:HEAD_BYTES].decode(errors="ignore")
    if len(BINARY.findall(head)) > 0.1 * len(head):
        raise InputError("is binary data, not text; for UTF-16, pass --encoding utf-16")
    if not head.strip():
        raise InputError("is empty")
    delimiter = (
        opening[1].decode() if opening[1] else max(DELIMITERS, key=lambda mark: _regularity(head, mark))
    )
    if f'{delimiter} "' in head:  # Arrow takes a quote after a space as text
        data = data.replace(f'{delimiter} "'.encode(), f'{delimiter}"'.encode())
    rows = _head_rows(head, delimiter)
    if _lacks_a_corner(rows):
        data, rows[0] = delimiter.encode() + data, ["", *rows[0]]
    width = _width(rows)
    check_size(max(data.count(b"\n"), data.count(b"\r")), width)
    columns = _parse(data, delimiter, width)
    last = columns[-1][-1].as_py()
    if last.endswith(("\n", "\r")) and not data.rstrip().endswith(b'"'):
        raise _open_quote(len(columns[-1]))
    return Sheet("", columns, decimal=None if delimiter == ";" else "point")


def _as_utf8(data: bytes, encoding: str) -> bytes:
    try:
        return data if encoding == "utf-8" and data.isascii() else data.decode(encoding).encode()
    except UnicodeError, LookupError:
        raise InputError(
            f"is not {encoding} text; save it as CSV UTF-8, or pass --encoding (cp1252, utf-16 ...)"
        ) from None


def _head_rows(head: str, delimiter: str) -> list[list[str]]:
    lines = io.StringIO(head[: csv.field_size_limit()], newline=None)
    return list(islice(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), HEAD_ROWS))


def _regularity(head: str, delimiter: str) -> int:
    """How many of the first rows `delimiter` cuts into one same number of fields."""
    widths = Counter(len(row) for row in _head_rows(head, delimiter) if len(row) > 1)
    rows = max(widths.values(), default=0)
    return rows if rows > 1 or delimiter == "," else 0


def _lacks_a_corner(rows: list[list[str]]) -> bool:
    """Whether the header has no field over the rows' names, as R writes a table."""
    header, *body = rows
    body = [row for row in body[: HEAD_ROWS - 2] if row]
    body = body[:-1] if len(body) > 2 else body  # the last may be cut short
    if len(header) < 2 or len(body) < 2 or any(len(row) != len(header) + 1 for row in body):
        return False
    names = [row[0] for row in body]
    has_own_header = not any(parse_number(text) for text in body[0]) or is_year(body[0][-1])
    return all(row[-1] for row in body[:2]) and len(set(names)) == len(names) and not has_own_header


def _width(rows: list[list[str]]) -> int:
    """The header's width where nearly all rows share it, so that a longer row shows as the fault it is."""
    widths = [len(row) for row in rows if len(row) > 1]
    if widths and widths.count(widths[0]) >= max(3, 0.9 * len(widths)):
        return widths[0]
    return max(widths, default=1)


def _parse(data: bytes, delimiter: str, width: int) -> list[pa.ChunkedArray]:
    ragged: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        ragged[row.number - 1] = row.text
        return "skip"

    names = [str(column) for column in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data if data.endswith(b"\n") else data + b"\n"),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=BLOCK_BYTES),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter,
                newlines_in_values=b'"' in data,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        raise InputError("has a row over 4 MB long, or a quote that is never closed") from None
    if not ragged:
        return table.columns
    check_size(len(ragged), width, MAX_PADDED_CELLS)
    padded = [_padded(text, row, delimiter, width) for row, text in ragged.items()]
    aside = pa.table([pa.array(column, pa.string()) for column in zip(*padded, strict=True)], names=names)
    is_ragged = np.zeros(len(table) + len(aside), dtype=bool)
    is_ragged[list(ragged)] = True
    order = np.where(is_ragged, len(table) + is_ragged.cumsum(), (~is_ragged).cumsum()) - 1
    return pa.concat_tables([table, aside]).take(order).columns


def _padded(text: str, row: int, delimiter: str, width: int) -> list[str]:
    if text.count('"') % 2 and ("\n" in text or "\r" in text):
        raise _open_quote(row + 1)
    try:
        fields = next(csv.reader([text], delimiter=delimiter), [])
    except csv.Error:
        raise _open_quote(row + 1) from None
    if any(field.strip() for field in fields[width:]):
        raise InputError(
            f"row {row + 1:,} has {len(fields)} fields where the header has {width}; "
            f"put quotes around a value that holds {delimiter!r}"
        )
    return (fields + [""] * width)[:width]


def _open_quote(row: int) -> InputError:
    return InputError(f"row {row:,} opens a quote that is never closed")
