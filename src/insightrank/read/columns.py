"""Python records to Arrow tables without `pyarrow.array`, which imports pandas: a third of a cold start."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

_EPOCH = 719_163  # date(1970, 1, 1).toordinal()


def from_records(records: Sequence[tuple[Any, ...]], schema: pa.Schema) -> pa.Table:
    """A table of int32, float64, bool, date32, string and list-of-string fields. None and NaN are null."""
    columns = zip(*records, strict=True) if records else [()] * len(schema)
    arrays = [to_array(column, field.type) for column, field in zip(columns, schema, strict=True)]
    return pa.Table.from_arrays(arrays, schema=schema)


def to_array(values: Sequence[Any] | NDArray[Any], kind: pa.DataType) -> pa.Array:
    if pa.types.is_list(kind):
        items = to_array(list(chain.from_iterable(values)), kind.value_type)
        return pa.Array.from_buffers(kind, len(values), [None, _offsets(values)], children=[items])
    if pa.types.is_boolean(kind):
        return pa.Array.from_buffers(kind, len(values), [None, _bits(np.array(values, bool))])
    if pa.types.is_string(kind):
        valid = _bits(np.array([text is not None for text in values], bool)) if None in values else None
        encoded = [text.encode("utf-8", "replace") if text else b"" for text in values]
        return pa.Array.from_buffers(
            kind, len(values), [valid, _offsets(encoded), pa.py_buffer(b"".join(encoded))]
        )
    if pa.types.is_date(kind):
        values = [day and day.toordinal() - _EPOCH for day in values]
    numbers = np.array(values, float)
    known = ~np.isnan(numbers)
    data = numbers if pa.types.is_floating(kind) else np.where(known, numbers, 0).astype(np.int32)
    return pa.Array.from_buffers(
        kind, len(values), [None if known.all() else _bits(known), pa.py_buffer(data)]
    )


def _offsets(values: Sequence[Any] | NDArray[Any]) -> pa.Buffer:
    return pa.py_buffer(np.fromiter(chain([0], map(len, values)), np.int32).cumsum(dtype=np.int32))


def _bits(flags: NDArray[np.bool_]) -> pa.Buffer:
    return pa.py_buffer(np.packbits(flags, bitorder="little"))
