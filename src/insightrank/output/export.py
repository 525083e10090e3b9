"""Arrow records as JSON or CSV, with the same fields in each."""

import io

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

# The start of a formula. A signed figure or a dash for nil is none. (RE2 syntax.)
FORMULA = r"^(?:[=@\t\r]|[+-]+[0-9.,%$]*[^0-9.,%$-]|[+-]+[0-9.,%$]+-)"


def json_lines(records: pa.Table) -> bytes:
    """The records of an array, one on each line. Dates are ISO; maps are objects."""
    if not len(records):
        return b""
    pieces: list[str | pa.Array] = []
    for name, column in zip(records.column_names, records.columns, strict=True):
        pieces += [f'{"," if pieces else "{"}"{name}":', _as_json(column)]
    lines = pc.binary_join_element_wise(*pieces, "},\n", "")
    return (
        pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "")[0].as_buffer().to_pybytes()[:-2]
    )


def to_csv(records: pa.Table) -> bytes:
    """A header and one line for each record. Lists and maps are JSON; null is empty.

    Text that a spreadsheet would run as a formula gets a leading apostrophe.
    """
    buffer = io.BytesIO()
    columns = [_csv_column(column) for column in records.columns]
    csv.write_csv(pa.Table.from_arrays(columns, records.column_names), buffer)
    return buffer.getvalue()


def _as_json(chunks: pa.ChunkedArray) -> pa.Array:
    """Each value as JSON. Most columns have few distinct values, and only those pass through Python."""
    column = chunks.combine_chunks()
    places = None
    if column.type == pa.list_(pa.string()):
        keys = pc.binary_join_element_wise(
            pc.list_value_length(column).cast(pa.string()), pc.binary_join(column, "\0"), "\0"
        )
        places = keys.dictionary_encode("encode").indices
        column = column.take(np.unique(places.to_numpy(), return_index=True)[1])
    elif not pa.types.is_nested(column.type):
        encoded = column.dictionary_encode("encode")
        column, places = encoded.dictionary, encoded.indices
    values = column.to_pylist(maps_as_pydicts="lossy") if pa.types.is_map(column.type) else column.to_pylist()
    texts = pa.array([*map(orjson.dumps, values)], pa.string())
    return texts if places is None else texts.take(places)


def _csv_column(column: pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    if pa.types.is_nested(column.type):
        return pc.if_else(column.is_valid(), _as_json(column), None)
    if pa.types.is_string(column.type):
        return pc.replace_substring_regex(column, FORMULA, r"'\0")
    return column
