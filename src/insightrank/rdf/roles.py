"""Whether a column of text is a time or an amount, as the reader of spreadsheets would have it."""

from typing import Literal

import numpy as np
import pyarrow as pa

from insightrank.errors import InputError
from insightrank.rdf.columns import KEY_ROWS
from insightrank.rdf.table import Table
from insightrank.read.options import TableOptions
from insightrank.read.records.columns import typed_column
from insightrank.read.records.date_columns import as_dates
from insightrank.read.records.roles import MEASURE_ROLES, infer_role


def column_role(table: Table, place: int) -> Literal["time", "amount"] | None:
    """Whole numbers may number the rows, so a measure is an amount only by a unit, a fraction or its name."""
    texts = pa.chunked_array([[row[place] for row in table.rows[:KEY_ROWS]]], pa.string())
    try:
        column = as_dates(typed_column(table.names[place], place, texts, "point", TableOptions()))
    except InputError:  # dates whose order is in doubt
        return "time"
    role = infer_role(column, len(texts))[0]
    if role not in MEASURE_ROLES:
        return "time" if role == "time" else None
    has_fractions = (np.nan_to_num(column.values) % 1).any()
    return "amount" if column.units or has_fractions or role == "sum" else None
