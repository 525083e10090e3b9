"""The figures of tables of records as cells, for listing them. The search aggregates them instead."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from insightrank.document import CELLS, Document
from insightrank.errors import InputError
from insightrank.parse.dates import MONTHS_IN
from insightrank.read.records.table import Measure, Records, RowCodes
from insightrank.read.sheets.grids import block_grid
from insightrank.read.sheets.limits import MAX_LISTED_CELLS


def with_record_cells(document: Document) -> Document:
    """A spreadsheet with one cell for each measure of each record. A row's path is its dimensions' labels."""
    if document.kind != "spreadsheet" or not document.records:
        return document
    grids = list(document.grids)
    for records in document.records:
        if records.source is None:
            raise InputError(f"has records over the limit of {MAX_LISTED_CELLS:,} cells that can be listed")
        grid = block_grid(records.source, MAX_LISTED_CELLS)
        grids[records.table] = replace(grid, title=grids[records.table].title)
    tables = [document.cells, *(_cells(records) for records in document.records if _own(records))]
    return replace(document, cells=pa.concat_tables(tables).sort_by("table"), grids=grids)


def _own(records: Records) -> list[Measure]:
    return [measure for measure in records.measures if not measure.sources]


def _cells(records: Records) -> pa.Table:
    measures, time = _own(records), records.time
    values = np.column_stack([measure.values for measure in measures])
    row, measure = np.nonzero(~np.isnan(values))
    count = len(row)
    labels = [_decoded(d.labels, d.codes[row], pa.string()).fill_null("") for d in records.dimensions]
    labels = labels or [pa.repeat("", count)]
    interleaved = np.arange(count * len(labels)).reshape(len(labels), count).T.ravel()
    name = pa.array([measure.name for measure in measures]).take(measure)
    columns = {
        "table": pa.repeat(records.table, count),
        "row": records.places[row],
        "column": np.array([measure.column for measure in measures])[measure],
        "row_label": labels[-1],
        "row_path": _lists(pa.concat_arrays(labels).take(interleaved), len(labels)),
        "column_label": name,
        "column_path": _lists(name, 1),
        "series": name,
        "text": pc.cast(pa.array(values[row, measure]), pa.string()),
        "value": values[row, measure],
        "unit": pa.array([measure.unit for measure in measures], pa.string()).take(measure),
        "indent": pa.repeat(0, count),
        **dict.fromkeys(("derived", "total", "total_row", "total_column", "bold"), pa.repeat(False, count)),
    }
    if time:
        columns["period_end"] = _decoded(time.ends, time.codes[row], pa.date32())
        columns["period_label"] = _decoded(time.labels, time.codes[row], pa.string())
        columns["period_months"] = _decoded(
            [MONTHS_IN.get(time.grain)] * len(time.ends), time.codes[row], pa.int32()
        )
    return pa.table([columns.get(name, pa.nulls(count)) for name in CELLS.names], names=CELLS.names).cast(
        CELLS
    )


def _decoded(labels: list, codes: RowCodes, kind: pa.DataType) -> pa.Array:
    return pa.array(labels, kind).take(pa.array(codes, mask=codes < 0))


def _lists(items: pa.Array, size: int) -> pa.ListArray:
    return pa.ListArray.from_arrays(np.arange(0, len(items) + 1, size, dtype=np.int32), items)
