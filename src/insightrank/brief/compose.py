"""A document to its brief: find the insights, score them, look for them in the text, and order them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from insightrank.brief.items import FILING_TOP, Brief, BriefSettings, Insight, Item, insight_records
from insightrank.document import Document
from insightrank.errors import require
from insightrank.insights.candidates import insights_of
from insightrank.insights.cell_columns import Cells
from insightrank.labels.assign import find_mentions
from insightrank.ranking.predict import ranker_for, score_insights
from insightrank.read.layout.typed_figures import NOT_FIGURES
from insightrank.significance.scopes import table_significance

if TYPE_CHECKING:
    from insightrank.brief.past.recall import History


def compose(document: Document, settings: BriefSettings, model: Path | None = None) -> Brief:
    """The brief of `document`, by `model` or else the shipped one. Tables of records are always searched."""
    by_kind = {"filing": _of_filing, "game": _of_game}
    require(
        document.kind == "filing" or not settings.unmentioned,
        "only a filing has a list of unmentioned changes",
    )
    if settings.is_default and document.kind == "filing" and not (settings.per_table or settings.unmentioned):
        settings = replace(settings, top=max(settings.top or 0, FILING_TOP))
    history = None
    if settings.history and len(document.cells):
        from insightrank.brief.past.recall import History

        history = History(Cells(document), settings.history)
    brief = by_kind.get(document.kind, _of_tables)(document, settings, model, history)
    if history:
        brief.earlier, brief.notes = history.names, [*history.notes, *brief.notes]
    brief.notes += document.notes
    brief.settings = settings
    brief.items = _top(brief.items, settings)
    return brief


def scored_insights(
    cells: Cells, model: Path | None = None, described: bool = True, history: History | None = None
) -> list[Insight]:
    """Every candidate of the printed tables. A large summary has no probabilities, unless `model` is given.

    The shipped model learned from tables of a few hundred cells.
    """
    document = cells.document
    ranker = None if cells.is_large and not model else ranker_for(document, model)
    insights = insights_of(cells, described)
    if ranker:
        scores = score_insights(document, insights, ranker, history.features if history else None).columns
    else:
        scores = [pa.nulls(len(insights)), pa.array(table_significance(insights))]
    records = _records(document, insights, scores)
    return [*map(history.annotate, records)] if history else records


def _records(document: Document, insights: pa.Table, scores: Sequence[pa.Array]) -> list[Insight]:
    mentions = find_mentions(document, insights) if len(document.paragraphs) else [None] * len(insights)
    return insight_records(insights, mentions, scores)


def _of_filing(
    document: Document, settings: BriefSettings, model: Path | None, history: History | None
) -> Brief:
    from insightrank.brief.filing import filing_brief

    cells = Cells(document)
    insights = scored_insights(cells, model, settings.top is None, history)
    brief = filing_brief(cells, insights, settings, history) if len(cells) else Brief(document, [])
    has_change = any(own.type == "change" for own in insights)
    if insights and not (brief.items or has_change or settings.unmentioned):  # then all there is, is told
        return filing_brief(cells, scored_insights(cells, model, history=history), BriefSettings(top=None))
    return brief if insights or brief.items else _empty(document)


def _of_game(
    document: Document, settings: BriefSettings, model: Path | None, history: History | None
) -> Brief:
    insights = scored_insights(Cells(document), model, history=history)
    items = [Item.of(own, own.probability or 0) for own in insights if own.primary or not settings.top]
    return Brief(document, sorted(items, key=lambda item: -item.score)) if insights else _empty(document)


def _empty(document: Document) -> Brief:
    lack = "row with figures for two like periods" if len(document.cells) else "table of figures"
    return Brief(document, [], notes=[f"found no {lack}"])


def _of_tables(
    document: Document, settings: BriefSettings, model: Path | None, history: History | None
) -> Brief:
    """A report or spreadsheet: its summary tables by the model, and its records by the search."""
    from insightrank.brief.summaries import require_about, summary_items
    from insightrank.insights.search.top import search

    require_about(document, settings.about)
    brief, of_records = Brief(document, []), {records.table for records in document.records}
    if not of_records.issuperset(pc.unique(document.cells["table"]).to_pylist()):
        cells = Cells(document)
        insights = [
            own for own in scored_insights(cells, model, history=history) if own.table not in of_records
        ]
        brief.items = summary_items(cells, insights, settings, own_model=model is not None)
    if of_records:
        brief.document, found, brief.notes = search(document, settings.depth, settings.about)
        insights = _records(brief.document, found, [pa.nulls(len(found)), found["test_score"]])
        brief.items += map(Item.of, insights, found["score"].to_pylist(), strict=True)
        brief.items.sort(key=lambda item: -item.score)
    summaries = len(document.tables) - len(of_records)
    if summaries and document.kind == "spreadsheet":
        brief.notes.append(
            f"summary tables, whose figures are taken as exact: {summaries} (or pass --layout records)"
        )
    if strays := document.dropped[NOT_FIGURES]:
        brief.notes.append(f"cells of text among the figures, which count as blank: {strays:,}")
    if not (brief.items or of_records):
        brief.notes.append("nothing to rank: no table has two figures that can be compared")
    return brief


def _top(items: list[Item], settings: BriefSettings) -> list[Item]:
    """Number the items, best first, and keep the top of the document or of each table."""
    if settings.per_table:
        items = sorted(items, key=lambda item: item.insight.table)
    counts: Counter[int] = Counter()
    kept = []
    for item in items:
        group = item.insight.table if settings.per_table else 0
        counts[group] += 1
        if settings.top is None or counts[group] <= settings.top:
            item.rank = counts[group]
            kept.append(item)
    return kept
