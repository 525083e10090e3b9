"""Arrow records as JSON or CSV, with the same fields in each."""

import io
from itertools import repeat
from typing import Any

import orjson
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

# The start of a formula. A signed figure or a dash for nil is none. (RE2 syntax.)
FORMULA = r"^(?:[=@\t\r]|[+-]+[0-9.,%$]*[^0-9.,%$-]|[+-]+[0-9.,%$]+-)"

_BATCH = 200  # records; small enough that the buffers are reused, and stay in cache


def json_lines(records: pa.Table) -> bytes:
    """The records of an array, one on each line. Dates are ISO; maps are objects."""
    names, parts = records.column_names, []
    for batch in records.to_batches(_BATCH):
        rows = zip(*map(_values, batch.columns), strict=True)
        if objects := list(map(dict, map(zip, repeat(names), rows))):
            # Quotes inside strings are escaped, so this sequence only ever stands between two objects.
            parts.append(orjson.dumps(objects)[1:-1].replace(b'},{"', b'},\n{"'))
    return b",\n".join(parts)


def to_csv(records: pa.Table) -> bytes:
    """A header and one line for each record. Lists and maps are JSON; null is empty.

    Text that a spreadsheet would run as a formula gets a leading apostrophe.
    """
    buffer = io.BytesIO()
    columns = [_csv_column(column) for column in records.columns]
    csv.write_csv(pa.Table.from_arrays(columns, records.column_names), buffer)
    return buffer.getvalue()


def _values(column: pa.Array | pa.ChunkedArray) -> list[Any]:
    if pa.types.is_date(column.type):
        return column.cast(pa.string()).to_pylist()
    return column.to_pylist(maps_as_pydicts="lossy") if pa.types.is_map(column.type) else column.to_pylist()


def _csv_column(column: pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    if pa.types.is_nested(column.type):
        texts = [None if value is None else orjson.dumps(value).decode() for value in _values(column)]
        return pa.array(texts, pa.string())
    if pa.types.is_string(column.type):
        return pc.replace_substring_regex(column, FORMULA, r"'\0")
    return column
