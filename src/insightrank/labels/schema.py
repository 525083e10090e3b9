"""What a document's text says about each insight."""

import pyarrow as pa

STATES = ("quoted", "named", "none")

SPAN = pa.struct([("start", pa.int32()), ("end", pa.int32()), ("kind", pa.string())])

# One row for each insight, in the insights' order.
LABELS = pa.schema(
    [
        ("label", pa.float64()),  # the training target, from 0 to 1
        ("state", pa.string()),  # figure quoted, named without the figure, or no mention found
        ("match", pa.float64()),  # how well the sentence matches, from 0 to 1
        ("sentence", pa.string()),  # as written; the one that quotes or names it, or the most similar
        ("spans", pa.list_(SPAN)),  # what matched in it: "value", "change", "percent" or "header"
    ]
)
