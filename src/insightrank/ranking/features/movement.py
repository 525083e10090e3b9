"""How large each figure and its change are, beside its table's and its document's."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from insightrank.document import Document
from insightrank.stats.groups import Floats, Groups, codes, divide

SERIES_LENGTH = 8  # the latest values that the CNN reads


class Figures(NamedTuple):
    """Each insight's figure and, where it runs over time, the two before; otherwise 0."""

    value: Floats
    previous: Floats
    earlier: Floats
    over_time: np.ndarray
    series: Floats  # [insights, SERIES_LENGTH]: the subspace up to its focus, over its largest size


def figures(document: Document, insights: pa.Table) -> Figures:
    focus = insights["focus"].to_numpy()
    lengths = pc.list_value_length(insights["values"]).to_numpy()
    flat = np.nan_to_num(pc.list_flatten(insights["values"]).to_numpy())
    starts = np.cumsum(lengths) - lengths
    at_focus = np.flatnonzero(pc.list_flatten(insights["members"]).to_numpy() == np.repeat(focus, lengths))
    last = starts + lengths - 1
    last[np.searchsorted(starts, at_focus, side="right") - 1] = at_focus

    places = last[:, None] + np.arange(1 - SERIES_LENGTH, 1)
    window = np.where(places >= starts[:, None], flat[np.maximum(places, 0)], 0)
    largest = np.maximum.reduceat(np.abs(flat), starts)
    over_time = insights["over_time"].to_numpy()
    series = window / np.where(largest > 0, largest, 1)[:, None]
    return Figures(window[:, -1], window[:, -2] * over_time, window[:, -3] * over_time, over_time, series)


def movement_features(
    document: Document, insights: pa.Table, known: Figures, layout: dict[str, Floats], parents: np.ndarray
) -> dict[str, Floats]:
    """Named numbers for each insight. `layout` and `parents` are those of its focus cell."""
    value, previous, earlier, over_time, _ = known
    change = (value - previous) * over_time
    size, moved = np.abs(value), np.abs(change)
    ratio = divide(change, np.abs(previous))
    primary = insights["primary"].to_numpy()
    table, kind = insights["table"].to_numpy(), codes(insights["type"])
    measure = layout["is_percent"] + 2 * layout["is_per_share"] + 4 * layout["is_shares"]
    part = 1 - layout["total"]

    peers = Groups(table, kind, primary, measure)
    blocks = Groups(peers.codes, parents)
    everywhere = Groups(measure)
    typical = float(np.quantile(size, 0.9)) if len(size) else 0.0
    period_end = insights["period_end"].cast(pa.int32()).fill_null(0).to_numpy()
    dated = period_end[(period_end != 0) & primary]
    return {
        "primary": primary,
        "values": pc.list_value_length(insights["values"]).to_numpy(),
        "size": size,
        "sign": np.sign(value),
        "previous_sign": np.sign(previous),
        "moved": moved,
        "growth": np.sign(size - np.abs(previous)) * over_time,
        "ratio": ratio,
        "ratio_size": np.abs(ratio),
        "relative_move": divide(moved, size + np.abs(previous)),
        "previous_ratio": divide(previous - earlier, np.abs(earlier)),
        "size_share": peers.share(size),
        "size_rank": peers.rank(size),
        "size_share_of_parts": divide(size, peers.sum(size * part)),
        "move_share": peers.share(moved),
        "move_rank": peers.rank(moved),
        "move_rank_among_parts": Groups(peers.codes, part).rank(moved),
        "move_share_of_parts": divide(moved, peers.sum(moved * part)),
        "move_beside_table": divide(moved, peers.max(size)),
        "move_with_table": np.sign(change) * np.sign(peers.sum(change * part)),
        "block_move_share": divide(moved, blocks.sum(moved * part)),
        "block_move_rank": blocks.rank(moved),
        "ratio_rank": peers.rank(np.abs(ratio)),
        "peers": peers.size,
        "table_insights": Groups(table).size,
        "size_beside_document": divide(size, typical),
        "move_beside_document": divide(moved, typical),
        "table_beside_document": divide(peers.max(size), typical),
        "document_size_rank": divide(everywhere.rank(size), everywhere.size),
        "document_move_rank": divide(everywhere.rank(moved), everywhere.size),
        "days_before_latest": np.where(period_end != 0, np.median(dated) - period_end, -1)
        if len(dated)
        else np.full(len(size), -1.0),
        "document_size": np.full(len(size), typical),
        "document_tables": np.full(len(size), len(document.tables)),
        "quarterly": np.full(len(size), (document.form or "").startswith("10-Q")),
        "release": np.full(len(size), (document.form or "").startswith(("EX", "8-K"))),
    }
