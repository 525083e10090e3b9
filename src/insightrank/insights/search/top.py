"""The best insights of a document's tables of records."""

from itertools import zip_longest
from typing import NamedTuple

import pyarrow as pa

from insightrank.document import Document
from insightrank.insights.search.finding import Finding
from insightrank.insights.search.focus import has_column
from insightrank.insights.search.in_records import search_records
from insightrank.insights.search.merge import distinct, score, varied
from insightrank.insights.search.overview import SPARE
from insightrank.insights.search.panel import PANEL_LIMIT, Siblings
from insightrank.insights.search.results import tabulate
from insightrank.insights.search.scopes import SAMPLE_ROWS

MIN_SCORE = 0.15  # below it a pattern is true, and no one's news
FEW_ROWS = 20  # without figures, beside other tables: a list of contents
ENOUGH = 4  # insights, beyond which another plain fact would only delay the patterns


class Findings(NamedTuple):
    document: Document  # whose cells and grids `members` and `focus` point into
    insights: pa.Table  # INSIGHTS with `score`, best first
    notes: list[str]  # what was inferred or skipped, and why nothing was found


def search(document: Document, top: int | None = 10, about: str | None = None) -> Findings:
    """The plain facts and then the patterns, `top` in all, each a story of its own.

    With None, every candidate, unmerged. With `about`, only what concerns that column.
    """
    limit = None if top is None else PANEL_LIMIT
    several = len(document.tables) > 1
    titles = dict(
        zip(document.tables["table"].to_pylist(), document.tables["title"].to_pylist(), strict=True)
    )
    opening: list[list[Finding]] = []
    patterns: list[Finding] = []
    notes: list[str] = []
    for records in document.records:
        is_contents = several and not records.measures and records.rows < FEW_ROWS
        if is_contents or (about and not has_column(records, about)):
            continue
        facts, found, more = search_records(records, limit, about)
        if top is not None:
            facts, found = _told_once(facts, distinct(found, min(records.rows, SAMPLE_ROWS)))
        opening.append(facts)
        patterns += found
        where = f"{titles[records.table] or f'table {records.table}'}: " if several else ""
        notes += [f"{where}{note}" for note in (*records.notes, *more)]
    ranked = [(fact, 1.0) for facts in zip_longest(*opening) for fact in facts if fact]
    if top is None:
        ranked += sorted(((found, score(found)) for found in patterns), key=lambda pair: -pair[1])
    else:
        ranked = [*ranked, *varied(patterns, top)][:top]
    return Findings(*tabulate(document, ranked), notes)


def _told_once(facts: list[Finding], patterns: list[Finding]) -> tuple[list[Finding], list[Finding]]:
    """(what opens the table, the other patterns). A pattern that tells a fact's story takes its place."""
    patterns = [found for found in patterns if score(found) >= MIN_SCORE]
    opening: list[Finding] = []
    for fact in facts:
        is_explained = any(
            own.type == "driver" and own.scope.measure == fact.scope.measure for own in patterns
        )
        is_weaker = is_explained and fact.story[0] == "pair"  # than the groups that do stand apart
        if opening and fact.significance == SPARE and (is_weaker or len(opening) + len(patterns) >= ENOUGH):
            continue
        same = [found for found in patterns if _tells(found, fact)]
        patterns = [found for found in patterns if not _tells(found, fact)]
        same = [found for found in same if found.scope.measure == fact.scope.measure]
        opening.append(max(same, key=score) if same and opening else fact)
    return opening, patterns


def _tells(pattern: Finding, fact: Finding) -> bool:
    if pattern.type in ("change", "trend"):
        return fact.story == (pattern.type, pattern.scope.measure, *pattern.scope.filters.items())
    go_together = pattern.panel.exact or (pattern.scope.words.adds and fact.scope.words.adds)
    if pattern.type in ("share", "outstanding") and go_together:
        same_leader = {**pattern.scope.filters, _dimension(pattern): pattern.subject} == fact.scope.filters
        return pattern.story == fact.story or same_leader
    return pattern.story == fact.story and pattern.type != "loss"


def _dimension(found: Finding) -> str:
    assert isinstance(found.panel, Siblings)
    return found.panel.dimension
