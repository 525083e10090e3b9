"""Cells of a summary that is no set of accounts, without the conventions of accounts."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from insightrank.parse.dates import odd_day_range
from insightrank.read.arrow import with_columns
from insightrank.read.layout.totals import ROUNDING
from insightrank.read.records.aggregates import overlapping
from insightrank.read.sheets.summaries import with_column_scales
from insightrank.stats.groups import Groups, codes
from insightrank.stats.subspaces import subspaces

MOSTLY = 0.8  # of a column's cells
BARE_FIGURE = r"^[-−\d.,]+$"


def plain_cells(cells: pa.Table, notes: list[str]) -> pa.Table:
    if not len(cells):
        return cells
    cells = _with_day_ranges(with_column_scales(_with_column_units(cells)))
    return _with_overlapping_rows(_without_missing_figures(cells, notes))


def _with_column_units(cells: pa.Table) -> pa.Table:
    """Under a header that names the measure, "Social media shares" is an item and not a number of shares."""
    is_shares = pc.equal(cells["unit"], "shares").fill_null(False).to_numpy()
    if not is_shares.any():
        return cells
    table, column, units = cells["table"].to_numpy(), cells["column"].to_numpy(), codes(cells["unit"])
    is_usual = Groups(table, column, units).size >= MOSTLY * Groups(table, column).size
    places = np.arange(len(cells))
    usual = Groups(table, column).max(np.where(is_usual, places, -1)).astype(int)
    is_named = pc.not_equal(cells["series"], "").fill_null(False).to_numpy()
    is_bare = pc.match_substring_regex(cells["text"], BARE_FIGURE).to_numpy()
    odd = is_shares & is_named & is_bare & (usual >= 0)
    return with_columns(cells, unit=cells["unit"].take(np.where(odd, usual, places)))


def _with_day_ranges(cells: pa.Table) -> pa.Table:
    """A period such as "April 27 - May 3, 2020" keeps its own name, and is not rounded to a month."""
    for header in ("column_label", "row_label"):
        dated = cells.filter(pc.equal(cells["period_form"], "day")).select([header, "period_end"]).drop_null()
        for own in dated.group_by([header, "period_end"]).aggregate([]).to_pylist():
            if days := odd_day_range(own[header], own["period_end"]):
                chosen = pc.equal(cells[header], own[header]).fill_null(False)
                period = {"period_label": f"the period {days}", "period_form": None, "period_months": None}
                changed = {
                    name: pc.if_else(chosen, pa.scalar(value, cells[name].type), cells[name])
                    for name, value in period.items()
                }
                cells = with_columns(cells, **changed)
    return cells


def _without_missing_figures(cells: pa.Table, notes: list[str]) -> pa.Table:
    """A dash is nil only where a total of its row or column shows that it adds nothing."""
    value = cells["value"].to_numpy()
    missing = (value == 0) & ~pc.match_substring_regex(cells["text"], r"\d|(?i:nil)").to_numpy()
    if not missing.any():
        return cells
    for line, total in (("column", "total_row"), ("row", "total_column")):
        lines, is_total = Groups(cells["table"].to_numpy(), cells[line].to_numpy()), cells[total].to_numpy()
        parts = lines.sum(np.where(is_total | cells["derived"].to_numpy(), 0, value))
        missing &= (
            lines.sum(is_total & (value != 0) & (np.abs(value - parts) <= ROUNDING * np.abs(value))) == 0
        )
    if missing.any():
        notes.append(f"dashes that no total shows to be nil count as blank: {missing.sum():,}")
    return cells.filter(~missing)


def _with_overlapping_rows(cells: pa.Table) -> pa.Table:
    """Rows such as "Developing regions" are set apart as totals are, so as not to rank among their parts."""
    labels, found = cells["row_label"].to_numpy(), np.zeros(len(cells), dtype=bool)
    for table in subspaces([cells["table"].to_numpy()], cells["row"].to_numpy()) if len(cells) else ():
        distinct = [label for label in dict.fromkeys(labels[table]) if label]
        groups = pa.array([distinct[place] for place in overlapping(distinct)], pa.string())
        found[table] = pc.is_in(cells["row_label"].take(table), groups).to_numpy()
    return with_columns(cells, total_row=pa.array(cells["total_row"].to_numpy() | found))
