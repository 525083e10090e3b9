"""Whether a table is a summary, to be read cell by cell, or records, to be aggregated."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from insightrank.parse.dates import is_period
from insightrank.read.records.columns import Column
from insightrank.read.records.date_columns import as_dates
from insightrank.read.records.roles import infer_role
from insightrank.read.records.total_rows import TOTAL
from insightrank.read.sheets.sheet import Block

MAX_ITEMS = 300  # rows of a summary that has no periods in its header
MIN_STATEMENT_LINES = 3

STATEMENT_LINES = re.compile(
    r"(revenues?|net sales)|(cost of (?:sales|revenue|goods)|cogs)|(gross (?:profit|margin))"
    r"|(operating (?:income|profit|loss)|(?:income|loss) from operations|ebitda?)|(operating expenses)"
    r"|(net (?:income|earnings|loss|profit))|(income tax)|(per share)|(total (?:current )?assets)"
    r"|(total (?:current )?liabilities)|(holders.? equity|retained earnings)"
    r"|(accounts (?:receivable|payable))"
    r"|(operating activities)|(investing activities)|(financing activities)"
)
NAMES_A_YEAR = re.compile(r"(?i)(?<![\d.])(?:19|20)\d\d(?![\d.])|\bfy ?'?\d\d\b")


def has_periods_across(block: Block) -> bool:
    """Whether two or more columns are headed by periods."""
    return any(
        sum(bool(NAMES_A_YEAR.search(text)) or is_period(text) for text in row) > 1 for row in block.header
    )


def is_summary(block: Block, columns: list[Column]) -> bool:
    """Items down the side, under headings or each once, and nothing but measures or groups across."""
    figures = [column for column in columns if column.kind == "figures" and not np.isnan(column.values).all()]
    labels = [column for column in columns if column.kind == "labels" and column.labels]
    if not figures or block.height > MAX_ITEMS or len(labels) != 1:
        return False
    if any(column.kind == "dates" for column in columns):
        return False
    empty = np.logical_and.reduce([np.isnan(column.values) for column in figures])
    indented = any(style.indent for style in block.sheet.styles.values())
    if (empty[0] and empty.sum() > 1) or indented or block.height == 1:
        return True
    items = [labels[0].labels[code] for code in labels[0].codes.tolist() if code >= 0]
    items = [item for item in items if not TOTAL.fullmatch(item)]
    roles = [infer_role(as_dates(column), block.height) for column in figures]
    has_keys = any(role in ("time", "dimension") or reason == "an id" for role, reason in roles)
    return len(set(items)) == len(items) and not has_keys and infer_role(labels[0], block.height)[0] != "skip"


def is_statement(cells: pa.Table) -> bool:
    """Whether the rows with figures for periods name several of the lines of a financial statement."""
    dated = cells.filter(pc.or_(cells["period_end"].is_valid(), cells["period_label"].is_valid()))
    labels = " | ".join(dated["row_label"].unique().to_pylist()[:MAX_ITEMS]).lower()
    return len({match.lastindex for match in STATEMENT_LINES.finditer(labels)}) >= MIN_STATEMENT_LINES
