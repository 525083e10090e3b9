"""What a document's text says about each insight."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import pyarrow as pa

from insightrank.document import from_records

STATES = ("quoted", "named", "none")  # figure quoted, named without the figure, no mention found

SPAN = pa.struct([("start", pa.int32()), ("end", pa.int32()), ("kind", pa.string())])

# One row for each insight, in the insights' order.
LABELS = pa.schema(
    [
        ("label", pa.float64()),  # the training target, from 0 to 1
        ("state", pa.string()),  # one of STATES; null for a similarity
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
    scalars = from_records([mention[:-1] for mention in mentions], LABELS.remove(len(LABELS) - 1))
    spans = from_records([span for mention in mentions for span in mention.spans], pa.schema(SPAN))
    offsets = pa.array(list(accumulate((len(mention.spans) for mention in mentions), initial=0)), pa.int32())
    structs = pa.StructArray.from_arrays([column.chunk(0) for column in spans.columns], fields=list(SPAN))
    return scalars.append_column("spans", pa.ListArray.from_arrays(offsets, structs))
