"""What a document's text says about each insight."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import pyarrow as pa

from insightrank.document import from_records

SPAN = pa.struct([("start", pa.int32()), ("end", pa.int32()), ("kind", pa.string())])

# One row for each insight, in the insights' order.
LABELS = pa.schema(
    [
        ("label", pa.float64()),  # the training target, from 0 to 1
        # "quoted" (its figure is), "named" (without the figure) or "none" (no mention found).
        ("state", pa.string()),  # null for a similarity, and where the linker cannot tell
        ("match", pa.float64()),  # how well the sentence matches, from 0 to 1
        ("sentence", pa.string()),  # as written; the one that quotes or names it, or the most similar
        ("spans", pa.list_(SPAN)),  # what matched in it: "value", "change", "percent" or "header"
        ("explanation", pa.string()),  # whole sentences or bullets that say why it moved
        ("cause", pa.string()),  # the words in them that give the cause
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
    explanation: str | None = None
    cause: tuple[int, int] | None = None  # where it stands in the explanation

    @property
    def cause_words(self) -> str | None:
        return self.explanation[slice(*self.cause)] if self.explanation and self.cause else None


def labels_table(mentions: Sequence[Mention]) -> pa.Table:
    place = LABELS.get_field_index("spans")
    records = [(*mention[:place], mention.explanation, mention.cause_words) for mention in mentions]
    scalars = from_records(records, LABELS.remove(place))
    spans = from_records([span for mention in mentions for span in mention.spans], pa.schema(SPAN))
    offsets = pa.array(list(accumulate((len(mention.spans) for mention in mentions), initial=0)), pa.int32())
    structs = pa.StructArray.from_arrays([column.chunk(0) for column in spans.columns], fields=list(SPAN))
    return scalars.add_column(place, "spans", pa.ListArray.from_arrays(offsets, structs))
