"""Data frames and Parquet files, whose columns are typed already."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from insightrank.errors import InputError
from insightrank.read.sheets.limits import check_size
from insightrank.read.sheets.sheet import Block, Sheet

if TYPE_CHECKING:
    import pandas as pd

UNNAMED_INDEX = "__index_level_"  # how pandas names one in Parquet
UNNAMED_SERIES = "value"


def parquet_block(data: bytes) -> Block:
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        check_size(file.metadata.num_rows, file.metadata.num_columns)
        texts = [field.name for field in file.schema_arrow if _is_text(field.type)]
        table = pq.ParquetFile(pa.BufferReader(data), read_dictionary=texts).read(use_threads=False)
        table.validate(full=True)
        index = [
            name
            for name in (table.schema.pandas_metadata or {}).get("index_columns", [])
            if isinstance(name, str)
        ]
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError) as error:
        raise InputError("is not a readable Parquet file: it is cut short or damaged") from error
    columns = sorted(
        zip(table.column_names, table.columns, strict=True), key=lambda named: named[0] not in index
    )
    kept = [
        ("" if name.startswith(UNNAMED_INDEX) else name, column)
        for name, column in columns
        if not (name.startswith(UNNAMED_INDEX) and pa.types.is_integer(column.type))
    ]
    return _block([[name for name, _ in kept]], [column for _, column in kept])


def frame_block(frame: Any) -> Block:
    """A pandas frame or series, whose index counts unless it only numbers the rows; or any Arrow stream."""
    if not hasattr(frame, "iloc"):
        table = _arrow_table(frame)
        return _block([table.column_names], table.columns)
    frame = frame.to_frame(UNNAMED_SERIES if frame.name is None else frame.name) if frame.ndim == 1 else frame
    check_size(*frame.shape)
    depth = frame.columns.nlevels
    levels = [frame.index.get_level_values(level) for level in range(frame.index.nlevels)]
    levels = [level for level in levels if level.name is not None or not _numbers_rows(level)]
    names = [("",) * (depth - 1) + (level.name or "",) for level in levels]
    names += [name if depth > 1 else (name,) for name in frame.columns]
    columns = [*levels, *(frame.iloc[:, place] for place in range(frame.shape[1]))]
    header = [[str(name[row]).removesuffix(" 00:00:00") for name in names] for row in range(depth)]
    return _block(header, [_arrow(column) for column in columns])


def _arrow_table(frame: Any) -> pa.Table:
    """A stream of records, or of one column's values."""
    try:
        stream = pa.chunked_array(frame) if hasattr(frame, "__arrow_c_stream__") else None
        if stream is None:
            return pa.table(frame)
        if pa.types.is_struct(stream.type):
            return pa.Table.from_struct_array(stream)
        return pa.table({getattr(frame, "name", "") or UNNAMED_SERIES: stream})
    except (TypeError, ValueError) as error:
        raise InputError(f"expected a path or a data frame, not {type(frame).__name__}") from error


def _numbers_rows(index: pd.Index) -> bool:
    return index.dtype.kind in "iu" and not (len(index) and index.min() >= 1900 and index.max() <= 2100)


def _arrow(column: pd.Series | pd.Index) -> pa.ChunkedArray:
    try:
        array = pa.array(column, from_pandas=True)
        values = array.type.value_type if pa.types.is_dictionary(array.type) else array.type
        if not isinstance(values, pa.ExtensionType):  # as periods and intervals are
            return array if isinstance(array, pa.ChunkedArray) else pa.chunked_array([array])
    except pa.ArrowException, OverflowError:
        pass  # Python objects of mixed types
    texts = np.asarray(column.astype(str), dtype=object)
    return pa.chunked_array([pa.array(texts, pa.string(), mask=np.asarray(column.isna()))])


def _is_text(kind: pa.DataType) -> bool:
    return pa.types.is_string(kind) or pa.types.is_large_string(kind)


def _block(header: list[list[str]], columns: list[pa.ChunkedArray]) -> Block:
    if not columns:
        raise InputError("has no columns")
    check_size(len(columns[0]), len(columns))
    header = [[" ".join(name.split()) for name in row] for row in header]
    rows = np.arange(len(header) + len(columns[0]))
    return Block(
        Sheet("", []), [], header, [_flat(column) for column in columns], [], rows, list(range(len(columns)))
    )


def _flat(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """`column`, with lists, structs and bytes as blanks: they are neither labels nor figures."""
    kind = column.type
    if pa.types.is_nested(kind) or "binary" in str(kind) or isinstance(kind, pa.BaseExtensionType):
        return pa.chunked_array([pa.nulls(len(column))])
    if pa.types.is_dictionary(kind) and pa.types.is_string_view(kind.value_type):  # as polars has categories
        return column.cast(pa.dictionary(pa.int32(), pa.string()))
    return column.cast(pa.string()) if pa.types.is_string_view(kind) else column
