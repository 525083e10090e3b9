"""The brief of summary tables: the cells that are likeliest to be quoted, and the search's patterns."""

from itertools import zip_longest

import numpy as np

from insightrank.brief.cell_order.features import cell_features
from insightrank.brief.cell_order.model import Trees, shipped_trees
from insightrank.brief.items import BriefSettings, Insight, Item
from insightrank.brief.summary_facts import plain_facts
from insightrank.document import Document
from insightrank.errors import require
from insightrank.insights.cell_columns import Cells
from insightrank.insights.search.merge import varied_order
from insightrank.insights.search.overview import MAX_FACTS
from insightrank.stats.groups import Floats, Groups

SAME_SUBJECT, SAME_COLUMN = 0.7, 0.8
SMALLEST_CHANGE = 0.2


def summary_items(
    cells: Cells,
    insights: list[Insight],
    settings: BriefSettings,
    own_model: bool = False,
    trees: Trees | None = None,
) -> list[Item]:
    """The likeliest cell first, then the rest, each discounted for its likeness to those above it.

    A spreadsheet opens with its plain facts, and leaves out the cells that are neither latest nor leading.
    A pattern scores its interest times the score of its table's likeliest cell, since texts quote figures and
    not shapes. A user's `own_model` orders the cells alone. With no top, nothing is left out or discounted.
    """
    if (doubtful := cells.array("doubtful", False)).any():  # such as those of a period that is not over
        insights = [own for own in insights if not doubtful[own.members].any()]
    scores = _cell_scores(cells, insights, None if own_model else trees or shipped_trees())
    best = np.zeros(len(cells.titles))
    np.maximum.at(best, cells.table, scores)

    def score(own: Insight) -> float:
        if not own.primary:
            return float((own.interest or 0) * best[own.table])
        return float(scores[own.focus]) * sizes.get(own.id, 1)

    facts = plain_facts(cells, insights) if cells.document.kind == "spreadsheet" else []
    sizes = {} if own_model else _sizes_of_changes(cells, facts)
    facts, insights = (
        [own for own in found if _is_about(cells, own, settings.about)] for found in (facts, insights)
    )
    opening = _opening(cells, sorted(facts, key=score, reverse=True))
    items = [Item.of(own._replace(type="overview", id=f"overview-{own.id}"), 1.0) for own in opening]
    if settings.depth is None:
        return items + sorted((Item.of(own, score(own)) for own in insights), key=lambda item: -item.score)
    if cells.document.kind == "spreadsheet":
        led = {own.focus for own in facts if own.type == "outstanding"}
        insights = [
            own for own in insights if not own.primary and not (own.type == "share" and own.focus in led)
        ]
        told = {tuple(own.members) for own in insights if own.interest and len(own.members) == 2}
        insights += [own for own in facts if own not in opening and tuple(own.members) not in told]
    kept = [own for own in insights if own.primary or own.interest]
    columns = cells.column("column")
    likenesses: list[dict[tuple, float]] = [
        {
            ("subject", own.table, own.subject): SAME_SUBJECT,
            ("column", own.table, own.type, columns[own.focus]): SAME_COLUMN,
        }
        for own in kept
    ]
    order = varied_order([*map(score, kept)], likenesses, settings.depth)
    return items + [Item.of(kept[place], left) for place, left in order]


def require_about(document: Document, about: str | None) -> None:
    """That some table has a measure, a dimension or a label of this name."""
    names = [own.name for records in document.records for own in records.columns]
    names += [
        name
        for field in ("series", "row_label")
        for name in document.cells[field].unique().to_pylist()
        if name
    ]
    known = ", ".join(dict.fromkeys(names[:30]))
    found = not about or about.casefold() in map(str.casefold, names)
    require(found, f"has no figures or groups named {about!r}; give --about one of {known}")


def _is_about(cells: Cells, insight: Insight, about: str | None) -> bool:
    names = (cells.label[insight.focus], cells.series[insight.focus])
    return not about or about.casefold() in map(str.casefold, names)


def _cell_scores(cells: Cells, insights: list[Insight], trees: Trees | None) -> Floats:
    """A table too large for the models scores impact × significance."""
    scores = np.zeros(len(cells))
    primary = [own for own in insights if own.primary]
    scores[[own.focus for own in primary]] = [
        (own.interest or 0) * own.significance if own.probability is None else own.probability
        for own in primary
    ]
    return trees.cell_scores(cell_features(cells), scores) if trees and not cells.is_large else scores


def _sizes_of_changes(cells: Cells, facts: list[Insight]) -> dict[str, float]:
    """By id, from SMALLEST_CHANGE to 1: each change beside the largest of its table and unit."""
    changes = [own for own in facts if own.type == "change"]
    moves = np.array([abs(own.values[-1] - own.values[-2]) for own in changes])
    focus = np.array([own.focus for own in changes], dtype=int)
    shares = (
        Groups(cells.array("table")[focus], cells.codes("unit")[focus]).share(moves) if changes else moves
    )
    weights = SMALLEST_CHANGE + (1 - SMALLEST_CHANGE) * np.sqrt(shares)
    return {own.id: weight for own, weight in zip(changes, weights.tolist(), strict=True)}


def _opening(cells: Cells, facts: list[Insight]) -> list[Insight]:
    """Of each table, the best of `facts` of each sort: a part's change, a leader, the whole."""
    tables: dict[int, dict[str, Insight]] = {}
    for own in facts:
        sort = (
            "whole"
            if (cells.total[own.focus] and own.type == "change") or len(own.members) == 1
            else own.type
        )
        tables.setdefault(own.table, {}).setdefault(sort, own)
    ordered = [
        sorted(sorts.values(), key=lambda own: len(own.members) == 1)[:MAX_FACTS] for sorts in tables.values()
    ]
    return [own for turn in zip_longest(*ordered) for own in turn if own]
