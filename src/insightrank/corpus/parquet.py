"""Batches to and from Parquet. Row group `i` of every file of a corpus holds the same documents."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from insightrank.atomic import replacing
from insightrank.corpus.batches import Batch
from insightrank.errors import InputError


def write_batches(batches: Iterable[Batch], folder: Path) -> Counter[str]:
    """Write each table to `folder/NAME.parquet`, and return the summed counts.

    No file appears, and no earlier one is touched, unless every batch is written.
    """
    counts = Counter[str]()
    with ExitStack() as files, ExitStack() as open_writers:
        writers: dict[str, pq.ParquetWriter] = {}
        for batch in batches:
            counts.update(batch.counts)
            for name, table in batch.tables.items():
                if name not in writers:
                    partial = files.enter_context(replacing(folder / f"{name}.parquet"))
                    writer = pq.ParquetWriter(
                        partial, table.schema, compression="zstd", write_statistics=False
                    )
                    writers[name] = open_writers.enter_context(writer)
                writers[name].write_table(table, row_group_size=max(len(table), 1))
    return counts


def write_frame(frame: pd.DataFrame, path: Path) -> None:
    with replacing(path) as partial:
        frame.to_parquet(partial, index=False)


def open_parquet(path: Path, **options: object) -> pq.ParquetFile:
    try:
        return pq.ParquetFile(path, **options)
    except pa.ArrowInvalid as error:
        raise InputError(f"{path} is not a Parquet file") from error


def count_batches(folder: Path) -> int:
    return open_parquet(folder / "documents.parquet").num_row_groups


def read_batches(folder: Path, names: Iterable[str]) -> Iterator[Batch]:
    files = {name: open_parquet(folder / f"{name}.parquet") for name in ("documents", *names)}
    for group in range(count_batches(folder)):
        yield Batch({name: file.read_row_group(group, use_threads=False) for name, file in files.items()})


def read_whole(path: Path) -> pd.DataFrame:
    """Not `pandas.read_parquet`: a process that ends soon after calling it sometimes aborts."""
    return open_parquet(path).read().to_pandas()


def read_frame(path: Path, columns: list[str]) -> pd.DataFrame:
    """Some columns of a file."""
    return _with_categories(path).read(columns).to_pandas()


def _with_categories(path: Path) -> pq.ParquetFile:
    """Texts recur, so all but `id` are read as categories."""
    schema = open_parquet(path).schema_arrow
    texts = [field.name for field in schema if field.name != "id" and field.type == pa.string()]
    return open_parquet(path, read_dictionary=texts, pre_buffer=False)


class LazyColumns:
    """Parquet files and some more columns, read a column at a time so that the whole is never in memory."""

    def __init__(self, *paths: Path, **more: pa.ChunkedArray) -> None:
        files = [*map(_with_categories, paths)]
        self._files = {name: file for file in files for name in file.schema_arrow.names}
        self._more, self._rows = more, files[0].metadata.num_rows
        self.column_names: list[str] = [*self._files, *more]

    def __len__(self) -> int:
        return self._rows

    def __getitem__(self, name: str) -> pa.ChunkedArray:
        if name in self._more:
            return self._more[name]
        return self._files[name].read([name], use_threads=False)[name]
