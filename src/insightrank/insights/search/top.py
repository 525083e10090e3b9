"""The best insights of a spreadsheet, a data frame or a report."""

from typing import NamedTuple

import pyarrow as pa

from insightrank.document import Document
from insightrank.insights.search.finding import Finding
from insightrank.insights.search.in_records import search_records
from insightrank.insights.search.in_summaries import search_summaries
from insightrank.insights.search.merge import distinct, score, varied
from insightrank.insights.search.results import tabulate
from insightrank.insights.search.scopes import SAMPLE_ROWS
from insightrank.read.sheets.summaries import NOT_FIGURES

PANEL_LIMIT = 50  # insights of one type from one panel


class Findings(NamedTuple):
    document: Document  # whose cells and grids `members` and `focus` point into
    insights: pa.Table  # INSIGHTS with `significance`, `impact` and `score`, best first
    notes: list[str]  # what was inferred or skipped, and why nothing was found


def search(document: Document, top: int | None = 10) -> Findings:
    """The `top` best insights, each a story of its own; with None, every candidate, unmerged."""
    limit = None if top is None else PANEL_LIMIT
    several = len(document.tables) > 1
    titles = dict(
        zip(document.tables["table"].to_pylist(), document.tables["title"].to_pylist(), strict=True)
    )
    by_table: list[tuple[list[Finding], int]] = list(search_summaries(document, limit))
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
    summaries = len(document.tables) - len(document.records)
    if summaries and document.kind == "spreadsheet":
        notes.append(
            f"summary tables, whose figures are taken as exact: {summaries} (or pass --layout records)"
        )
    if document.dropped[NOT_FIGURES]:
        notes.append(
            f"cells of text among the figures, which count as blank: {document.dropped[NOT_FIGURES]:,}"
        )
    if not document.records and not any(findings for findings, _ in by_table):
        notes.append("nothing to rank: no table has two figures that can be compared")
    return Findings(*tabulate(document, ranked), notes)
