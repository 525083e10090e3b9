"""An insight (the paper's Definition 3): a subspace, a type, a tested quantity and a description."""

import pyarrow as pa

# Ordered by table, then by the focus cell's row and column.
INSIGHTS = pa.schema(
    [
        ("table", pa.int32()),
        ("id", pa.string()),  # stable, and unique in its document
        ("type", pa.string()),
        ("primary", pa.bool_()),  # one of the candidates that the headline metrics are taken over
        ("subject", pa.string()),  # the row label or dimension value that it is about
        ("header", pa.string()),  # the subspace's row and column headers, without periods (equation 5)
        ("filters", pa.map_(pa.string(), pa.string())),  # the fixed dimensions
        ("period_end", pa.date32()),
        ("period_months", pa.int32()),
        ("values", pa.list_(pa.float64())),  # oldest first; a change ends with the two compared
        ("value_labels", pa.list_(pa.string())),  # the period or sibling that each value belongs to
        ("members", pa.list_(pa.int32())),  # each value's position in the document's cells
        ("focus", pa.int32()),  # the position of the cell that it is about
        ("point", pa.float64()),  # what is tested: change ratio, value, or slope in percent of the mean size
        ("over_time", pa.bool_()),  # its values run along periods, and not among siblings
        ("test_score", pa.float64()),  # 1 - p by its type's own test; null for a change or a standing
        ("interest", pa.float64()),  # outside filings and games: impact × significance, or 0 for a repeat
        ("description", pa.string()),
    ]
)
