"""Arrow records as JSON or CSV, with the same fields in each."""

import csv
import io
from typing import Any

import orjson
import pyarrow as pa

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def to_json(records: pa.Table) -> bytes:
    """One array, with a record on each line. Dates are ISO; maps are objects."""
    lines = [orjson.dumps(dict(zip(records.column_names, row, strict=True))) for row in _rows(records)]
    return b"[\n" + b",\n".join(lines) + b"\n]\n" if lines else b"[]\n"


def to_csv(records: pa.Table) -> bytes:
    """A header and one line for each record. Lists and maps are JSON; null is empty.

    Text that a spreadsheet would run as a formula gets a leading apostrophe.
    """
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(records.column_names)
    writer.writerows(zip(*map(_csv_column, records.columns), strict=True))
    return buffer.getvalue().encode()


def _rows(records: pa.Table) -> Any:
    return zip(*map(_values, records.columns), strict=True)


def _values(column: pa.ChunkedArray) -> list[Any]:
    return column.to_pylist(maps_as_pydicts="lossy") if pa.types.is_map(column.type) else column.to_pylist()


def _csv_column(column: pa.ChunkedArray) -> list[Any]:
    values = _values(column)
    if pa.types.is_nested(column.type):
        return [None if value is None else orjson.dumps(value).decode() for value in values]
    if pa.types.is_string(column.type) or pa.types.is_large_string(column.type):
        return [_as_text(value) if value and value.startswith(_FORMULA_STARTS) else value for value in values]
    return values


def _as_text(value: str) -> str:
    harmless = not value[1:].strip("0123456789.,%$-")  # a signed figure, or a dash for nil
    return value if harmless and value[0] in "+-" and "-" not in value[1:].lstrip("-") else "'" + value
