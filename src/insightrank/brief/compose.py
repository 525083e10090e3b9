"""A document to its brief: find the insights, score them, look for them in the text, and order them."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from insightrank.brief.filing import filing_items
from insightrank.brief.items import Brief, BriefSettings, Item
from insightrank.document import Document
from insightrank.insights.candidates import find_insights
from insightrank.insights.titles import read_titles
from insightrank.labels.assign import find_evidence
from insightrank.ranking.predict import ranker_for, score_insights

MAX_MODELLED_CELLS = 20_000  # in summary tables: the shipped model learned from tables of a few hundred
CELL_TYPES = ("change", "outstanding")


def compose(document: Document, settings: BriefSettings, model: Path | None = None) -> Brief:
    """The brief of `document`, by `model` or else the shipped one. Tables of records are always searched."""
    if document.kind in ("filing", "game"):
        brief = _modelled(document, settings, model)
    elif document.records or (len(document.cells) > MAX_MODELLED_CELLS and not model):
        brief = _searched(document, settings)
    else:
        brief = _summarised(document, settings, model)
    brief.per_table = settings.per_table
    brief.items = _top(brief.items, settings)
    return brief


def scored_insights(document: Document, model: Path | None = None) -> pa.Table:
    """Every candidate of the printed tables, with its `probability` and `significance`."""
    insights = find_insights(document)
    return _joined(insights, score_insights(document, insights, ranker_for(document, model)))


def _searched(document: Document, settings: BriefSettings) -> Brief:
    from insightrank.insights.search.top import search  # slow to import, and no filing needs it

    found = search(document, settings.depth)
    insights = found.insights.append_column("probability", pa.nulls(len(found.insights), pa.float64()))
    rows = _with_evidence(found.document, insights).to_pylist()
    return Brief(
        found.document, [Item(row, row["score"], row["description"], row) for row in rows], [], found.notes
    )


def _summarised(document: Document, settings: BriefSettings, model: Path | None) -> Brief:
    from insightrank.brief.summaries import summary_items

    searched = _searched(document, replace(settings, per_table=True))
    by_cell = _with_evidence(document, scored_insights(document, model))
    if not searched.items or not len(by_cell):
        return searched
    patterns = [item.insight for item in searched.items if item.insight["type"] not in CELL_TYPES]
    rows = by_cell.filter(by_cell["primary"]).to_pylist()
    items = summary_items(rows, patterns, document.cells["column"].to_pylist(), settings.depth)
    return Brief(document, items, [], searched.notes)


def _modelled(document: Document, settings: BriefSettings, model: Path | None) -> Brief:
    insights = scored_insights(document, model)
    if not len(insights):
        lack = "row with figures for two like periods" if len(document.cells) else "table of figures"
        return Brief(document, [], notes=[f"found no {lack}"])
    insights = _with_evidence(document, insights)
    if document.kind == "filing":
        items, unmentioned = filing_items(document, insights.to_pylist(), settings)
        return Brief(document, items, unmentioned, _filing_notes(document, items))
    if settings.top:
        insights = insights.filter(insights["primary"])
    scores = insights["probability"].to_numpy()
    order = np.argsort(-scores, kind="stable")[: settings.depth]
    ordered = zip(insights.take(order).to_pylist(), scores[order].tolist(), strict=True)
    return Brief(document, [Item(row, score, row["description"], row) for row, score in ordered])


def _filing_notes(document: Document, items: list[Item]) -> list[str]:
    if not items:
        return ["no figure changed between like periods"]
    if document.form and not any(title.is_primary for title in read_titles(document.tables).values()):
        return ["found no financial statements; if they are in an exhibit, give the whole submission"]
    return []


def _with_evidence(document: Document, insights: pa.Table) -> pa.Table:
    if not len(document.paragraphs):
        return insights
    return _joined(insights, find_evidence(document, insights).select(["state", "sentence", "spans"]))


def _joined(left: pa.Table, right: pa.Table) -> pa.Table:
    return pa.table([*left.columns, *right.columns], names=[*left.column_names, *right.column_names])


def _top(items: list[Item], settings: BriefSettings) -> list[Item]:
    """Number the items, best first, and keep the top of the document or of each table."""
    if settings.per_table:
        items = sorted(items, key=lambda item: item.insight["table"])
    counts: Counter[int] = Counter()
    kept = []
    for item in items:
        group = item.insight["table"] if settings.per_table else 0
        counts[group] += 1
        if settings.top is None or counts[group] <= settings.top:
            item.rank = counts[group]
            kept.append(item)
    return kept
