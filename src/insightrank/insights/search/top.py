"""The best insights of a document's tables of records."""

from typing import NamedTuple

import pyarrow as pa

from insightrank.document import Document
from insightrank.insights.search.finding import Finding
from insightrank.insights.search.in_records import search_records
from insightrank.insights.search.merge import distinct, score, varied
from insightrank.insights.search.panel import PANEL_LIMIT
from insightrank.insights.search.results import tabulate
from insightrank.insights.search.scopes import SAMPLE_ROWS


class Findings(NamedTuple):
    document: Document  # whose cells and grids `members` and `focus` point into
    insights: pa.Table  # INSIGHTS with `score`, best first
    notes: list[str]  # what was inferred or skipped, and why nothing was found


def search(document: Document, top: int | None = 10) -> Findings:
    """The `top` best insights, each a story of its own; with None, every candidate, unmerged."""
    limit = None if top is None else PANEL_LIMIT
    several = len(document.tables) > 1
    titles = dict(
        zip(document.tables["table"].to_pylist(), document.tables["title"].to_pylist(), strict=True)
    )
    by_table: list[tuple[list[Finding], int]] = []
    notes: list[str] = []
    for records in document.records:
        found, more = search_records(records, limit)
        by_table.append((found, min(records.rows, SAMPLE_ROWS)))
        where = f"{titles[records.table] or f'table {records.table}'}: " if several else ""
        notes += [f"{where}{note}" for note in (*records.notes, *more)]
    if top is None:
        ranked = [(found, score(found)) for findings, _ in by_table for found in findings]
        ranked.sort(key=lambda pair: -pair[1])
    else:
        ranked = varied([found for findings, rows in by_table for found in distinct(findings, rows)], top)
    return Findings(*tabulate(document, ranked), notes)
