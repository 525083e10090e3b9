"""What a document's text says about each insight."""

from collections.abc import Sequence
from typing import NamedTuple

import pyarrow as pa

STATES = ("quoted", "named", "none")

SPAN = pa.struct([("start", pa.int32()), ("end", pa.int32()), ("kind", pa.string())])

# One row for each insight, in the insights' order.
LABELS = pa.schema(
    [
        ("label", pa.float64()),  # the training target, from 0 to 1
        (
            "state",
            pa.string(),
        ),  # figure quoted, named without the figure, no mention found; null for similarity
        ("match", pa.float64()),  # how well the sentence matches, from 0 to 1
        ("sentence", pa.string()),  # as written; the one that quotes or names it, or the most similar
        ("spans", pa.list_(SPAN)),  # what matched in it: "value", "change", "percent" or "header"
    ]
)

Span = tuple[int, int, str]


class Mention(NamedTuple):
    """What the text says about one insight: a row of LABELS."""

    label: float = 0.0
    state: str | None = "none"
    match: float = 0.0
    sentence: str | None = None
    spans: Sequence[Span] = ()


def labels_table(mentions: Sequence[Mention]) -> pa.Table:
    columns = zip(*mentions, strict=True) if mentions else [()] * len(LABELS)
    return pa.table(list(columns), schema=LABELS)
