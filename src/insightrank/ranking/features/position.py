"""Where each cell stands in its table: position, indentation, emphasis, and size beside its neighbours."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from insightrank.finance.statements import KINDS
from insightrank.stats.groups import Floats, Groups, codes, divide


def parent_paths(cells: pa.Table) -> pa.ChunkedArray:
    """The headings above each cell's row, joined."""
    paths = pc.binary_join(cells["row_path"], "\n").fill_null("")
    return pc.replace_substring_regex(paths, r"\n?[^\n]*$", "", max_replacements=1)


def position_features(cells: pa.Table, parents: np.ndarray) -> dict[str, Floats]:
    """Named numbers for every cell of a document. `parents` has a code for each cell's parent path."""
    table, row, column = (cells[name].to_numpy() for name in ("table", "row", "column"))
    total, bold, derived = (cells[name].fill_null(False).to_numpy() for name in ("total", "bold", "derived"))
    indent = cells["indent"].fill_null(0).to_numpy().astype(float)
    size = np.abs(cells["value"].fill_null(0).to_numpy())
    unit = cells["unit"].fill_null("")

    tables, rows, columns = Groups(table), Groups(table, row), Groups(table, column)
    blocks, peers = Groups(table, column, parents), Groups(table, column, total, codes(unit))
    peer_rank = peers.rank(size)
    standing = 1 - divide(peer_rank, peers.size)
    spread = size - peers.mean(size)
    above, below = _neighbours(columns, row)
    return {
        "rows_above": columns.rank(-row),
        "rows_below": columns.rank(row),
        "row_place": divide(columns.rank(-row), columns.size - 1),
        "columns_left": rows.rank(-column),
        "columns_right": rows.rank(column),
        "block_rows": blocks.size,
        "block_rows_above": blocks.rank(-row),
        "block_rows_below": blocks.rank(row),
        "block_rank": blocks.rank(size),
        "block_share": divide(size, blocks.sum(size * ~total)),
        "block_weight": divide(blocks.sum(size), columns.sum(size)),
        "indent": indent,
        "depth": pc.list_value_length(cells["row_path"]).fill_null(0).to_numpy(),
        "bold": bold,
        "bold_share": tables.mean(bold),
        "total": total,
        "totals_in_column": columns.sum(total),
        "total_above": total[above] & (above >= 0),
        "total_below": total[below] & (below >= 0),
        "indent_step_above": np.where(above >= 0, indent[above] - indent, 0),
        "indent_step_below": np.where(below >= 0, indent[below] - indent, 0),
        "rows_skipped_above": np.where(above >= 0, row - row[above], 0),
        "derived": derived,
        "derived_in_row": rows.sum(derived),
        "derived_share": tables.mean(derived),
        "table_rows": tables.distinct(row),
        "table_columns": rows.size,
        "table_series": tables.distinct(codes(cells["series"])),
        "table_periods": tables.distinct(codes(cells["period_label"])),
        "table_place": divide(table, table.max(initial=0)),
        "column_rank": peer_rank,
        "column_rank_from_bottom": peers.rank(-size),
        "column_share": peers.share(size),
        "column_z": divide(spread, np.sqrt(peers.mean(spread**2))),
        "row_rank": rows.rank(size),
        "row_share": rows.share(size),
        "row_standing": rows.mean(standing),
        "row_best_standing": rows.max(standing),
        "row_first_standing": rows.sum(standing * (column == rows.min(column))),
        "is_percent": pc.equal(unit, "percent").to_numpy(),
        "is_per_share": pc.ends_with(unit, "/share").to_numpy(),
        "is_shares": pc.equal(unit, "shares").to_numpy(),
        "has_unit": pc.not_equal(unit, "").to_numpy(),
        "has_basis": cells["basis"].is_valid().to_numpy(),
        "has_series": pc.not_equal(cells["series"].fill_null(""), "").to_numpy(),
        "scale": cells["scale"].fill_null(0).to_numpy(),
        "printed_size": size / cells["scale"].fill_null(1).to_numpy(),
        "digits": _significant_digits(size),
        "tables_with_value": Groups(size).distinct(table),
        "tables_with_label": Groups(codes(pc.utf8_lower(cells["row_label"]))).distinct(table),
        "zeros_in_row": rows.mean(size == 0),
        "period_months": cells["period_months"].fill_null(0).to_numpy(),
    }


def statement_features(tables: pa.Table) -> dict[str, Floats]:
    """For every table, whether it is one of the filer's own statements, and which."""
    is_own = pc.equal(tables["scope"].fill_null(""), "").to_numpy()
    statement = tables["statement"].fill_null("")
    kinds = {f"in_{kind}_statement": pc.equal(statement, kind).to_numpy() & is_own for kind in KINDS[:3]}
    return kinds | {"has_scope": ~is_own}


def _significant_digits(sizes: Floats) -> Floats:
    """2 for 250,000 and 4 for 12.35. A round figure is often a contract's, and is named in the text."""
    digits = np.round(sizes / 10 ** np.floor(np.log10(np.where(sizes > 0, sizes, 1))) * 1e7)
    return 8.0 - (digits[:, None] % 10.0 ** np.arange(1, 9) == 0).sum(axis=1)


def _neighbours(columns: Groups, row: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The positions of the cells above and below each, or -1."""
    order = np.lexsort((row, columns.codes))
    same = columns.codes[order][1:] == columns.codes[order][:-1]
    above, below = np.full(len(row), -1), np.full(len(row), -1)
    above[order[1:][same]] = order[:-1][same]
    below[order[:-1][same]] = order[1:][same]
    return above, below
