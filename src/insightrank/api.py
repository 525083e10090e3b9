"""`insightrank.rank` and `insightrank.tables`."""

from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from insightrank.brief.compose import compose
from insightrank.brief.items import BriefSettings
from insightrank.output.ranking_records import RANKING, to_records
from insightrank.read.cell_records import cell_records, read_tables
from insightrank.read.collector import collector_paused
from insightrank.read.files import read_file
from insightrank.read.options import TableOptions
from insightrank.read.sheets.load import read_frame


def rank(
    source: str | PathLike[str] | pd.DataFrame,
    top: int | None = 10,
    *,
    per_table: bool = False,
    model: str | PathLike[str] | None = None,
    **table_options: Any,
) -> pd.DataFrame:
    """The insights of a file or a data frame, best first, one in each row.

    `top` counts for each document, or with `per_table` for each table; None gives every candidate, with no
    repeats merged. `model` is a model file to use instead of the shipped one. `table_options` are the fields
    of `TableOptions`. What was inferred or skipped is listed in the result's `attrs["notes"]`.
    Raises `InputError` for input that cannot be used.
    """
    settings, options = BriefSettings(top, per_table), TableOptions(**table_options)
    documents = (
        [read_frame(source, options)] if isinstance(source, pd.DataFrame) else read_file(source, options)
    )
    briefs = [compose(document, settings, Path(model) if model else None) for document in documents]
    frame = pd.DataFrame(to_records(briefs), columns=RANKING.names)
    frame = frame.astype({"probability": float, "period_months": "Int32"})
    frame.attrs["notes"] = [note for brief in briefs for note in brief.notes]
    return frame


@collector_paused()
def tables(path: str | PathLike[str], **options: Any) -> "pd.DataFrame":
    """One row for each numeric cell of a filing, report, spreadsheet or file of games.

    `value` is signed and scaled. A scale or period that the document does not show is missing, and the
    value is then as printed. `options` are for spreadsheets: `decimal`, `date_order`, `encoding`, `layout`.
    Raises `InputError` if the file cannot be read as any of these.
    """
    records = cell_records(read_tables(path, TableOptions(**options)))
    return records.to_pandas(types_mapper={pa.int32(): pd.Int32Dtype()}.get)
