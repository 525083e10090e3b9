"""Whether a table is a summary, to be read cell by cell, or records, to be aggregated."""

import numpy as np

from insightrank.parse.dates import is_span
from insightrank.parse.periods import parse_period
from insightrank.parse.totals import is_total
from insightrank.read.layout.typed_periods import YEAR_SUFFIX
from insightrank.read.records.columns import Column
from insightrank.read.records.date_columns import as_dates
from insightrank.read.records.roles import infer_role
from insightrank.read.sheets.sheet import Block

MAX_ITEMS = 300  # rows of a summary that has no periods in its header
MAX_COMPARED = 12  # a longer list with several measures is searched, for how they go together
MAX_STUBS = 4  # columns of labels


def has_periods_across(block: Block) -> bool:
    """Whether the columns are headed by two or more periods, and not just a few of many names by a year."""
    for row in block.header:
        periods = [period for period in map(_period_in, row) if period]
        is_mostly = 2 * len(periods) >= sum(map(bool, row)) - MAX_STUBS or block.height <= MAX_ITEMS / 10
        if len(set(periods)) > 1 and is_mostly:
            return True
    return False


def _period_in(text: str) -> object:
    phrase, suffixed = parse_period(text.replace("_", " "))[0], YEAR_SUFFIX.fullmatch(text)
    return text if is_span(text) else phrase if phrase.year else suffixed and suffixed[2]


def is_summary(block: Block, columns: list[Column]) -> bool:
    """Items down the side, under headings or each once, and nothing but measures or groups across."""
    figures = [column for column in columns if column.kind == "figures" and not np.isnan(column.values).all()]
    labels = [column for column in columns if column.kind == "labels" and column.labels]
    if not figures or block.height > MAX_ITEMS or len(labels) != 1:
        return False
    if any(column.kind == "dates" for column in (*columns, as_dates(labels[0]))):
        return False
    empty = np.logical_and.reduce([np.isnan(column.values) for column in figures])
    indented = any(style.indent for style in block.sheet.styles.values())
    if (empty[0] and empty.sum() > 1) or indented or block.height == 1:
        return True
    if (
        len(figures) > 1
        and block.height > MAX_COMPARED
        and len(block.header) == 1
        and not _has_totals(labels[0])
    ):
        return False
    items = [labels[0].labels[code] for code in labels[0].codes.tolist() if code >= 0]
    items = [item for item in items if not is_total(item)]
    roles = [infer_role(as_dates(column), block.height) for column in figures]
    has_keys = any(role in ("time", "dimension") or reason == "an id" for role, reason in roles)
    return len(set(items)) == len(items) and not has_keys and infer_role(labels[0], block.height)[0] != "skip"


def _has_totals(column: Column) -> bool:
    return any(map(is_total, column.labels))
