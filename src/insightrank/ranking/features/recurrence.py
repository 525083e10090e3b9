"""Where an insight's figures are printed again on their own, and what else its row and column print."""

import numpy as np

from insightrank.document import Document
from insightrank.ranking.features.movement import Figures
from insightrank.stats.groups import Floats, Groups, codes, divide


def recurrence_features(
    document: Document, focus: np.ndarray, known: Figures, parents: np.ndarray, discussed: np.ndarray
) -> dict[str, Floats]:
    """`discussed` is True for each table of the discussion."""
    cells = document.cells
    table, row, column = (cells[name].to_numpy() for name in ("table", "row", "column"))
    size = np.abs(cells["value"].fill_null(0).to_numpy())
    equal, rows, columns = Groups(size), Groups(table, row), Groups(table, column)
    table_rows = Groups(table).distinct(row)
    order = np.argsort(size)

    def where_printed(figures: Floats, values: Floats) -> Floats:
        """The value of a cell that prints each figure; 0 where none does."""
        cell = order[np.minimum(size[order].searchsorted(figures * (1 - 1e-9)), len(size) - 1)]
        return np.where(np.isclose(size[cell], figures, rtol=1e-9) & (figures > 0), values[cell], 0)

    tables_with, in_discussion = equal.distinct(table), equal.sum(discussed[table])
    before, moved = np.abs(known.previous), np.abs(known.value - known.previous) * known.over_time
    first = column == rows.min(column)
    row_first = rows.sum(size * first)
    blocks = Groups(table, column, parents)
    own = {
        "value_labels": equal.distinct(codes(cells["row_label"])),
        "value_cells_in_discussion": in_discussion,
        "value_fewest_rows": equal.min(table_rows),
        "value_sections": equal.distinct(codes(document.tables["section"])[table]),
        "value_in_total": equal.mean(cells["total"].fill_null(False).to_numpy()),
        "row_first": row_first,
        "row_first_rank": columns.rank(row_first),
        "row_first_share": columns.share(row_first),
        "row_first_block_rank": blocks.rank(row_first),
        "block_first_weight": divide(blocks.sum(row_first), columns.sum(row_first)),
        "row_mean": rows.mean(size),
        "row_tables": rows.mean(tables_with),
        "column_gap": divide(columns.max(size) - size, np.maximum(size, 1)),
    }
    return {name: values[focus] for name, values in own.items()} | {
        "previous_tables": where_printed(before, tables_with),
        "previous_in_discussion": where_printed(before, in_discussion),
        "move_tables": where_printed(moved, tables_with),
        "move_in_discussion": where_printed(moved, in_discussion),
    }
