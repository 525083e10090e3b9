"""What a summary spreadsheet has that a printed table lacks: labels in several columns, or in any."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from insightrank.read.arrow import with_columns
from insightrank.read.records import column_names as names
from insightrank.read.records.columns import column_names
from insightrank.read.records.figures import are_figures, as_text, spread
from insightrank.read.sheets.sheet import Block
from insightrank.stats.groups import Groups, codes

MIN_SORTED, MOSTLY = 10, 0.9


def labels_first(block: Block) -> Block:
    """The block with its labels on the left, and without the columns of ids and codes beside them."""
    worded = [place for place, column in enumerate(block.body) if _holds_words(column)]
    if not worded:
        return block
    named = column_names(block)
    coded = [
        names.names_a_code(name, surely=True) or (names.is_only(name, names.ROW_NUMBERS) and len(named) > 2)
        for name in named
    ]
    order = [*worded, *(place for place in range(len(named)) if place not in worded and not coded[place])]
    if order == list(range(len(named))) or (worded[0] == 0 and not any(coded)):
        return block
    return replace(
        block,
        sheet=replace(block.sheet, styles={}),
        header=[[row[place] for place in order] for row in block.header],
        body=[block.body[place] for place in order],
        places=[block.places[place] for place in order],
    )


def without_empty_items(block: Block) -> Block:
    """Without the rows that have an item's labels and no figures, which would pass for headings.

    A heading has one label where the items have several, and does not keep their alphabetical order.
    """
    worded = [_holds_words(column) for column in block.body]
    filled = np.array([pc.not_equal(as_text(column), "").to_numpy() for column in block.body])
    if all(worded) or not any(worded):
        return block
    empty, labels = ~filled[np.logical_not(worded)].any(axis=0), filled[worded].sum(axis=0)
    items = as_text(block.body[worded.index(True)]).to_pylist()
    in_order = len(items) >= MIN_SORTED and np.mean([a < b for a, b in pairwise(items)]) >= MOSTLY
    lost = empty & ((labels > 1) | in_order)
    return block.keep(~lost) if lost.any() and not lost.all() else block


def with_column_scales(cells: pa.Table) -> pa.Table:
    """CELLS, where a column's scale holds for figures with cents too, which in accounts are prices."""
    if not 0 < cells["scale"].null_count < len(cells):
        return cells
    scale, value = (cells[name].to_numpy() for name in ("scale", "value"))
    columns = Groups(cells["table"].to_numpy(), cells["column"].to_numpy(), codes(cells["unit"]))
    stated = columns.max(np.nan_to_num(scale))
    lacking = np.isnan(scale) & (stated > 1) & (columns.min(np.nan_to_num(scale, nan=np.inf)) == stated)
    value, scale = np.where(lacking, np.round(value * stated, 3), value), np.where(lacking, stated, scale)
    return with_columns(cells, value=pa.array(value), scale=pa.array(scale, from_pandas=True))


def empty_columns(block: Block) -> list[str]:
    """The names of the columns that have nothing under their header."""
    named = zip(column_names(block), block.body, strict=True)
    return [name for name, column in named if not pc.max(pc.utf8_length(as_text(column))).as_py()]


def _holds_words(column: pa.ChunkedArray) -> bool:
    filled = spread(column)
    return pc.sum(are_figures(filled), min_count=0).as_py() < len(filled) / 2


def row_paths(block: Block) -> dict[int, list[str]]:
    """By grid row, the labels from several columns: as many as it takes to tell the rows apart."""
    stubs: list[tuple[str, list[str]]] = []
    for name, column in zip(column_names(block), block.body, strict=True):
        texts = as_text(column).to_pylist()
        if not _holds_words(column):
            break
        if len(set(texts)) > 1 and not names.names_a_code(name):
            stubs.append((name, texts))
    if len(stubs) < 2:
        return {}
    stubs.sort(key=lambda stub: not names.mentions(stub[0], names.KINDS))
    paths: list[tuple[str, ...]] = [()] * block.height
    for depth, (_, texts) in enumerate(stubs):
        if depth and len(set(paths)) == len(paths):
            break
        above = ""
        for row, text in enumerate(texts):
            # A pivot table prints an outer label once, over the rows that it covers.
            above = text or (above if any(inner[row] for _, inner in stubs[depth + 1 :]) else "")
            paths[row] += (above,) if above else ()
    return {len(block.header) + row: list(path) for row, path in enumerate(paths)}
