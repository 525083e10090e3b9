"""A table that was laid out for reading, as the plain list that it stands for."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from insightrank.read.records.figures import are_figures
from insightrank.read.sheets.sheet import Block

MAX_ROWS = 20_000  # no longer table is laid out by hand
MIN_GROUPS = 3

WORKED_OUT = r"(?i)^(?:(?:percent(?:age)?|per cent|pct\.?|%) ?(?:change|growth|of total)|change(?: \(?%\)?))$"


def as_a_list(block: Block) -> Block:
    """With outer labels repeated on the rows that they cover, and without rows such as "Percent change"."""
    if block.height > MAX_ROWS or len(block.body) < 3 or not all(c.type == pa.string() for c in block.body):
        return block
    outer, inner = (column.fill_null("").combine_chunks() for column in block.body[:2])
    if _is_printed_once(outer, inner):
        repeated = pc.fill_null_forward(pc.if_else(pc.equal(outer, ""), None, outer))
        block = replace(block, body=[pa.chunked_array([repeated]), *block.body[1:]])
    worked_out = pc.match_substring_regex(inner, WORKED_OUT).to_numpy(zero_copy_only=False)
    return block.keep(~worked_out) if 0 < worked_out.mean() <= 0.5 else block


def _is_printed_once(outer: pa.Array, inner: pa.Array) -> bool:
    """Whether each outer label stands on the first of a run of rows, whose inner labels recur in each run."""
    filled = pc.not_equal(outer, "").to_numpy(zero_copy_only=False)
    groups = int(filled.sum())
    if not (filled[0] and MIN_GROUPS <= groups <= 0.6 * len(outer)):
        return False
    codes = inner.dictionary_encode().indices.to_numpy()
    pairs = len(np.unique(filled.cumsum() * len(inner) + codes))
    is_distinct = len(outer.unique()) > 0.9 * groups and not pc.any(are_figures(outer)).as_py()
    return is_distinct and pairs == len(inner) and codes.max() < len(inner) / 2
