"""Rows that are wholes of other rows. They are left out, so as not to be added to or ranked among them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from insightrank.parse.totals import is_bare_total, is_total
from insightrank.read.records.aggregates import find_aggregates
from insightrank.read.records.column_names import may_add_up, names_a_code
from insightrank.read.records.columns import Column
from insightrank.read.records.date_columns import as_dates
from insightrank.read.records.dimensions import MAX_KINDS, as_dimension
from insightrank.read.records.table import combined

Flags = NDArray[np.bool_]

MAX_LABELS = 5_000
MAX_PANEL_ROWS = 200_000
ROUNDING = 0.005
FEW = 0.1  # of the rows
MIN_RELISTED = 20  # records


class Totals(NamedTuple):
    rows: Flags
    adding: set[int]  # the places of the columns whose figures they show to add up
    labels: list[str]  # of those that only their figures give away
    whole: tuple[Column, int] | None  # the column and code of the one that covers all the others


def total_rows(columns: list[Column], rows: int) -> Totals:
    """Rows that are called totals and bear it out, and rows that add up others under any name.

    A product called "Total Care", or a company called "Total", is neither.
    """
    figures = [column for column in columns if column.kind == "figures"]
    keys = [column for column in columns if column.kind != "figures"]
    totals = _among_members(columns, rows) if rows <= MAX_PANEL_ROWS else None
    totals = totals or Totals(np.zeros(rows, dtype=bool), set(), [], None)
    found = totals.rows
    for column in columns:
        found[[row for row, text in column.strays.items() if is_total(text)]] = True
    for column in keys:
        if column.kind == "labels" and len(column.labels) <= MAX_LABELS:
            found |= _named_totals(column, [key for key in keys if key is not column], figures, totals)
    if rows > 2 and keys and all(_blank(key, slice(-1, None))[0] for key in keys):
        parts = ~found[:-1]
        adding = {c.place for c in figures if _close(c.values[-1], np.nansum(c.values[:-1][parts]))}
        found[-1] |= bool(adding)
        totals.adding.update(adding)
    return totals


def lists_records_again(column: Column, columns: list[Column]) -> bool:
    """Whether a label such as "All polls" lists the records of the other labels again, as their ids show."""
    if column.kind != "labels" or len(column.labels) > MAX_KINDS:
        return False
    for whole in (column.codes == code for code, label in enumerate(column.labels) if is_total(label)):
        for other in (own for own in columns if own is not column and names_a_code(own.name)):
            ids, known = other.codes if other.kind == "labels" else other.values, ~_blank(other, slice(None))
            listed, rest = np.unique(ids[whole & known]), ids[~whole & known]
            names_rows = len(listed) >= max(MIN_RELISTED, (1 - FEW) * whole.sum())
            if names_rows and len(rest) and np.isin(rest, listed).mean() >= 1 - FEW:
                return True
    return False


def _among_members(columns: list[Column], rows: int) -> Totals | None:
    """The aggregates of a column whose labels have one row each for every period and other label."""
    dated = [as_dates(column) if column.kind == "figures" else column for column in columns]
    figures = [column for column in dated if column.kind == "figures"]
    keys = {column.place: as_dimension(column) for column in dated if column.kind == "dates"}
    labelled = [column for column in columns if column.kind == "labels" and column.labels]
    for column in sorted(labelled, key=lambda own: -sum(map(len, own.labels)))[:3]:
        if not 3 < len(column.labels) <= MAX_LABELS or (column.codes < 0).any():
            continue
        rivals = [as_dimension(other) for other in labelled if len(other.labels) < len(column.labels) / 2]
        for crossing in ([*keys.values()], [*keys.values(), *rivals]):
            key = np.unique(combined(crossing, rows), return_inverse=True)[1]
            is_panel = len(np.unique(key * len(column.labels) + column.codes)) == rows
            if is_panel and (key.max() + 1) * len(column.labels) <= 10 * rows:
                if found := find_aggregates(column, key, figures):
                    labels = [column.labels[code] for code in found.codes]
                    return Totals(
                        np.isin(column.codes, found.codes), found.adding, labels, (column, found.whole)
                    )
                break
    return None


def _named_totals(
    column: Column, others: list[Column], figures: list[Column], totals: Totals
) -> Flags | bool:
    named = [code for code, label in enumerate(column.labels) if is_total(label)]
    if not named or len(column.labels) - len(named) < (1 if others else 2):
        return False
    rows, live = np.isin(column.codes, named), ~totals.rows
    adding = {
        other.place
        for other in figures
        for layers in (1, 2)  # subtotals, with or without a grand total
        if _close(np.nansum(other.values[rows & live]) / layers, np.nansum(other.values[~rows & live]))
    }
    if adding:
        totals.adding.update(adding)
        return rows
    can_add = any(may_add_up(own.name) for own in figures)
    blanks = [_blank(other, slice(None)) for other in others]
    # A blank marks a total only in a column that the parts fill.
    lacks_keys = np.any([own for own in blanks if np.sum(own & ~rows) <= FEW * np.sum(~rows)], axis=0)
    bare = np.isin(column.codes, [code for code in named if is_bare_total(column.labels[code])])
    # And only under a label that has one in most of its rows: a record may lack a label by chance.
    usual = np.bincount(column.codes + 1, rows & lacks_keys) >= np.bincount(column.codes + 1) / 2
    return rows & ((lacks_keys & (bare | usual[column.codes + 1])) | (bare & (not can_add)))


def _blank(column: Column, rows: slice) -> Flags:
    return column.codes[rows] < 0 if column.kind == "labels" else np.isnan(column.values[rows])


def _close(total: float, parts: float) -> bool:
    return bool(total != 0 and abs(total - parts) <= ROUNDING * abs(total))
